#include "models/import/sounds/destination.h"

#include "engine/catalog/record_finder.h"
#include "models/base/qt_text.h"
#include "models/import/sounds/cue_memory.h"
#include "models/import/sounds/name_words.h"

namespace cuestack {
namespace {

/// Unlike a game's request, `hit.wav` does not find `hit`.
std::optional<CueId> cueAnsweringTo(const QString& name, const Catalog& catalog, const NameIndex& names,
                                    std::span<const BankId> banks) {
    const std::optional<CueId> cue = names.find(name.toStdString(), banks);
    return cue && matchOf(catalog.cues[*cue], name.toStdString()).isFound() ? cue : std::nullopt;
}

/// The names of the nearest ones, or none.
std::pair<QString, QString> foldersThatDiffer(std::filesystem::path one, std::filesystem::path other) {
    while ((one = one.parent_path()).has_filename() && (other = other.parent_path()).has_filename())
        if (one.filename() != other.filename()) return {asCueName(one.filename()), asCueName(other.filename())};
    return {};
}

} // namespace

const KnownTake* Destination::knownTakeOf(const FoundSound& sound) const {
    if (const auto own = bank ? sound.knownIn.find(*bank) : sound.knownIn.end(); own != sound.knownIn.end())
        return &own->second;
    for (const auto& [other, take] : sound.knownIn)
        if (named == Bank::Default || (named == Bank::Offered && take.replacedKey.empty())) return &take;
    return nullptr;
}

std::optional<CueId> Destination::cueNamed(const QString& name, const Catalog& catalog, const NameIndex& names) const {
    if (const auto own = bank ? cueAnsweringTo(name, catalog, names, std::array{*bank}) : std::nullopt) return own;
    const std::optional<CueId> other =
        named == Bank::Chosen ? std::nullopt : cueAnsweringTo(name, catalog, names, banksOpenFirst(catalog));
    return named == Bank::Default || (other && awaitsSound(catalog.cues[*other])) ? other : std::nullopt;
}

QString Destination::nameFor(const ProposedCue& cue, const Catalog& catalog, const NameIndex& names) const {
    const std::optional<CueId> id = cue.layout.pattern.isEmpty() ? cueNamed(cue.name, catalog, names) : std::nullopt;
    if (!id) return cue.name;
    std::map<QString, const FoundSound*> byStem;
    for (const FoundSound& sound : cue.sounds) {
        if (const KnownTake* known = knownTakeOf(sound); known && known->cue == *id) return cue.name;
        byStem.emplace(asCueName(sound.file.stem()).toCaseFolded(), &sound);
    }
    for (const PlacedSound& take : importMemoryOf(catalog.cues[*id]).takes) {
        const std::filesystem::path older = pathFromUtf8(take.key);
        const auto namesake = byStem.find(asCueName(older.stem()).toCaseFolded());
        const bool isNamesake = namesake != byStem.end();
        const auto [own, other] = foldersThatDiffer((isNamesake ? *namesake->second : cue.sounds.front()).file, older);
        const LabelKind* kind = kindOfLabel(own.toLower());
        if (!own.isEmpty() && (isNamesake || (kind && kind == kindOfLabel(other.toLower()))))
            return own + '_' + cue.name;
    }
    return cue.name;
}

CueFinder cueFinderOf(const Catalog& catalog, const NameIndex& names) {
    return [&catalog, &names, banks = banksOpenFirst(catalog)](const QString& name) {
        return cueAnsweringTo(name, catalog, names, banks);
    };
}

} // namespace cuestack
