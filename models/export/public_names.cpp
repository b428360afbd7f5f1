#include "models/export/public_names.h"

#include "engine/base/text.h"
#include "engine/base/unicode.h"
#include "engine/catalog/queries/references.h"
#include "models/export/outside_paths.h"

#include <map>
#include <unordered_set>

namespace cuestack {
namespace {

/// Calls `visit(name, isOwn)` with each cue's own names, and then with every text that asks for a cue.
template <class Visit>
void forEachCueName(const Catalog& catalog, const Visit& visit) {
    catalog.cues.forEach([&](CueId, const Cue& cue) {
        visit(cue.name, true);
        for (const std::string& alias : cue.aliases) visit(alias, true);
    });
    forEachUse(catalog, kindOf<Cue>, [&](const Use& use) { visit(use.name, false); });
}

/// The names in an export of those that are outside paths. It goes by stems, since a name finds a cue with or without
/// an audio extension.
class PublicNames {
public:
    PublicNames(const Catalog& catalog, const std::filesystem::path& projectFolder) {
        std::unordered_set<std::string> outside;
        forEachCueName(catalog, [&](const std::string& name, bool) {
            if (isOutsidePath(name)) outside.insert(matchKey(withoutAudioExtension(name)));
        });
        if (outside.empty()) return;
        forEachCueName(catalog,
                       [&](const std::string& name, bool) { taken_.insert(matchKey(withoutAudioExtension(name))); });
        std::map<std::string, std::string> byMatchKey;
        forEachCueName(catalog, [&](const std::string& name, bool isOwn) {
            const std::string_view stem = withoutAudioExtension(name);
            const std::string key = matchKey(stem);
            if (!outside.contains(key) || stems_.contains(foldCase(stem))) return;
            const bool asksForAnother = !isOwn && byMatchKey.contains(key);
            const std::string chosen = asksForAnother ? byMatchKey[key] : freeStem(publicPathOf(stem, projectFolder));
            stems_[foldCase(stem)] = chosen;
            byMatchKey.emplace(key, chosen);
        });
    }

    bool isEmpty() const { return stems_.empty(); }

    std::string operator()(const std::string& name) const {
        const std::string_view written = withoutAudioExtension(name);
        const auto stem = stems_.find(foldCase(written));
        return stem == stems_.end() ? name : stem->second + name.substr(written.size());
    }

private:
    std::string freeStem(const std::string& wanted) {
        for (int& copy = copies_[wanted];;)
            if (std::string stem = ++copy == 1 ? wanted : wanted + '~' + std::to_string(copy);
                taken_.insert(matchKey(stem)).second)
                return stem;
    }

    std::map<std::string, std::string> stems_;
    std::unordered_set<std::string> taken_;
    std::map<std::string, int> copies_;
};

} // namespace

void renameOutsidePaths(Catalog& catalog, const std::filesystem::path& projectFolder) {
    const PublicNames names(catalog, projectFolder);
    if (names.isEmpty()) return;
    const auto renamed = std::cref(names);
    for (const CueId id : catalog.cues.ids())
        catalog.cues.update(id, [&](Cue& cue) {
            cue.name = renamed(cue.name);
            std::ranges::transform(cue.aliases, cue.aliases.begin(), renamed);
        });
    rewriteUses(catalog, kindOf<Cue>, [&](const Use& use) { return renamed(use.name); });
}

} // namespace cuestack
