#include "models/tables/cue_order.h"

#include "engine/base/unicode.h"
#include "engine/catalog/queries/cue_parts.h"
#include "models/base/text_keys.h"

#include <QStringList>

namespace cuestack {
namespace {

constexpr std::size_t inheritedKeyCount = 3;

/// The settings that a filter searches and that a folder can pass down.
const std::array<const Field<Cue>*, inheritedKeyCount>& searchedFields() {
    static const std::array fields{&fieldOf<Cue>("stack"), &fieldOf<Cue>("bus"), &fieldOf<Cue>("speaker")};
    return fields;
}

std::string searchedTextOf(const Field<Cue>& field, const Cue& cue) {
    Value value = field.get(cue);
    return value == field.defaultValue ? std::string() : std::get<std::string>(std::move(value));
}

bool readsAlike(const Cue& a, const Cue& b) {
    return a.name == b.name && a.stack == b.stack && a.bus == b.bus && a.aliases == b.aliases && a.text == b.text &&
           a.speaker == b.speaker && a.folder == b.folder && a.setDefaults == b.setDefaults &&
           a.comments == b.comments && a.parts == b.parts && a.tail == b.tail &&
           std::ranges::equal(a.clips, b.clips, {}, &Clip::file, &Clip::file);
}

} // namespace

CueOrder::Keys CueOrder::keysOf(const Cue& cue) {
    Keys keys{naturalKey(cue.name)};
    std::string text = cue.name;
    for (std::size_t place = 0; place < inheritedKeyCount; ++place) {
        const Field<Cue>& field = *searchedFields()[place];
        (text += ' ') += searchedTextOf(field, cue);
        if (cue.folder && field.isSet(cue)) keys.ownKeys |= 1U << place;
    }
    for (const std::string& alias : cue.aliases) (text += ' ') += alias;
    for (const auto* words : {&cue.text, &cue.folder})
        if (*words) (text += ' ') += **words;
    forEachClip(cue, [&](const Clip& clip) { (text += ' ') += clip.file; });
    keys.searched = matchKey(text);
    if (!cue.folder) return keys;
    const auto [place, isNew] = folderPlaces_.try_emplace(*cue.folder, static_cast<std::uint32_t>(folders_.size()));
    if (isNew) folders_.push_back(cue.folder);
    keys.folder = place->second;
    return keys;
}

bool CueOrder::update(const RecordTable<Cue>& cues) {
    bool hasChanged = false;
    keys_.resize(std::max(keys_.size(), slotOf(cues.nextId())));
    cues.forEachChange(cues_, [&](CueId id, const Cue* old, const Cue* now) {
        hasChanged = true;
        if (old && now && readsAlike(*old, *now)) return;
        if (!old || !now || old->name != now->name) misplaced_.push_back(id);
        keys_[slotOf(id)] = now ? keysOf(*now) : Keys();
    });
    cues_ = cues;
    return hasChanged;
}

const std::vector<CueId>& CueOrder::byName() {
    if (misplaced_.empty()) return byName_;
    std::vector<bool> isMisplaced(keys_.size());
    for (const CueId id : misplaced_) isMisplaced[slotOf(id)] = true;
    std::erase_if(byName_, [&](CueId id) { return isMisplaced[slotOf(id)]; });

    const auto comesFirst = [&](CueId a, CueId b) {
        return std::tie(keys_[slotOf(a)].name, a) < std::tie(keys_[slotOf(b)].name, b);
    };
    std::erase_if(misplaced_, [&](CueId id) { return !cues_.find(id); });
    std::ranges::sort(misplaced_, comesFirst);
    misplaced_.erase(std::unique(misplaced_.begin(), misplaced_.end()), misplaced_.end());

    // Searching for each one's place leaves the other names unread.
    std::vector<CueId> merged;
    merged.reserve(byName_.size() + misplaced_.size());
    auto rest = byName_.begin();
    for (const CueId id : misplaced_) {
        const auto place = std::lower_bound(rest, byName_.end(), id, comesFirst);
        merged.insert(merged.end(), std::exchange(rest, place), place);
        merged.push_back(id);
    }
    merged.insert(merged.end(), rest, byName_.end());
    misplaced_.clear();
    return byName_ = std::move(merged);
}

void CueOrder::keepMatching(std::vector<CueId>& cues, const QString& filter, const Inheritance& inheritance) const {
    for (const QString& typed : filter.simplified().split(' ', Qt::SkipEmptyParts)) {
        const std::string word = matchKey(typed.toStdString());
        // For each folder, a bit for each setting that it passes down with the word in it.
        std::vector<unsigned> passedKeys(folders_.size());
        for (std::size_t folder = 0; folder < folders_.size(); ++folder)
            if (const Cue* passed = inheritance.passedDownBy(folders_[folder]))
                for (std::size_t place = 0; place < inheritedKeyCount; ++place)
                    if (matchKey(searchedTextOf(*searchedFields()[place], *passed)).find(word) != std::string::npos)
                        passedKeys[folder] |= 1U << place;
        std::erase_if(cues, [&](CueId id) {
            const Keys& keys = keys_[slotOf(id)];
            return (passedKeys[keys.folder] & ~unsigned{keys.ownKeys}) == 0 &&
                   keys.searched.find(word) == std::string::npos;
        });
    }
}

void CueOrder::keepBelow(std::vector<CueId>& cues, FolderId folder, const Inheritance& inheritance) const {
    std::vector<bool> isBelow;
    isBelow.reserve(folders_.size());
    for (const auto& written : folders_) isBelow.push_back(std::ranges::count(inheritance.pathTo(written), folder) > 0);
    std::erase_if(cues, [&](CueId id) { return !isBelow[keys_[slotOf(id)].folder]; });
}

} // namespace cuestack
