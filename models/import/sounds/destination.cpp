#include "models/import/sounds/destination.h"

#include "engine/catalog/record_finder.h"

namespace cuestack {
namespace {

/// Unlike a game's request, `hit.wav` does not find `hit`.
std::optional<CueId> cueAnsweringTo(const QString& name, const Catalog& catalog, const NameIndex& names,
                                    std::span<const BankId> banks) {
    const std::optional<CueId> cue = names.find(name.toStdString(), banks);
    return cue && matchOf(catalog.cues[*cue], name.toStdString()).isFound() ? cue : std::nullopt;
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
    const bool awaitsSound = other && std::ranges::all_of(catalog.cues[*other].clips, &Clip::placeholder);
    return named == Bank::Default || awaitsSound ? other : std::nullopt;
}

CueFinder cueFinderOf(const Catalog& catalog, const NameIndex& names) {
    return [&catalog, &names, banks = banksOpenFirst(catalog)](const QString& name) {
        return cueAnsweringTo(name, catalog, names, banks);
    };
}

} // namespace cuestack
