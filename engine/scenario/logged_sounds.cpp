#include "engine/scenario/logged_sounds.h"

#include "engine/catalog/queries/cue_parts.h"

namespace cuestack {

void LoggedSounds::update(const Catalog& catalog) {
    if (inheritance_.update(catalog) || catalog_.cues != catalog.cues || catalog_.banks != catalog.banks)
        trees_.clear();
    catalog_ = catalog;
}

const SoundNode* LoggedSounds::treeOf(CueId cue) {
    if (const auto known = trees_.find(cue); known != trees_.end()) return &known->second;
    const Cue* written = catalog_.cues.find(cue);
    if (!written) return nullptr;
    if (isComposite(*written)) names_.update(catalog_); // A plain cue is spared the index of every name.
    const std::vector<BankId> banks = banksOpenFirst(catalog_);
    return &(trees_[cue] = soundTreeOf(cue, {catalog_.cues, names_, inheritance_, banks}));
}

std::vector<const SoundNode*> LoggedSounds::wayTo(const Decision& decision) {
    const std::optional<CueId> cue = soundKeyOf(decision).second;
    std::vector way{cue ? treeOf(*cue) : nullptr};
    if (decision.partOf)
        for (const std::size_t step : decision.partOf->path.steps())
            if (way.back()) way.push_back(nodeAt(*way.back(), PartPath().child(step)));
    if (!way.back()) way.clear();
    return way;
}

const SoundNode* LoggedSounds::nodeOf(const Decision& decision) {
    const std::vector<const SoundNode*> way = wayTo(decision);
    return way.empty() ? nullptr : way.back();
}

bool LoggedSounds::isWhole(const Decision& decision) {
    if (!decision.partOf) return true;
    const std::vector<const SoundNode*> way = wayTo(decision);
    return !way.empty() && std::ranges::count(decision.partOf->path.steps(), PartPath::tail) == 0 &&
           std::all_of(way.begin(), way.end() - 1, [](const SoundNode* node) { return node->wasLayers; });
}

} // namespace cuestack
