#include "engine/catalog/queries/clip_odds.h"

#include <algorithm>
#include <numeric>

namespace cuestack {

bool usesWeights(const Cue& cue) noexcept {
    return cue.mode == ClipMode::Random &&
           std::ranges::any_of(cue.clips, [](const Clip& clip) { return clip.weight > 0; });
}

bool avoidsRepeats(const Cue& cue) noexcept {
    return !cue.allowRepeat && cue.clips.size() > 1 && (cue.mode == ClipMode::Shuffle || cue.mode == ClipMode::Random);
}

std::vector<double> clipOdds(const Cue& cue) {
    std::vector<double> odds(cue.clips.size(), 1);
    if (cue.mode == ClipMode::Join) return odds;
    if (usesWeights(cue)) std::ranges::transform(cue.clips, odds.begin(), &Clip::weight);
    double total = std::reduce(odds.begin(), odds.end());
    if (avoidsRepeats(cue) && std::ranges::max(odds) < total) {
        // Going from clip i to j has the chance w[j] / (total - w[i]), and these shares balance it both ways.
        for (double& weight : odds) weight *= total - weight;
        total = std::reduce(odds.begin(), odds.end());
    }
    for (double& weight : odds) weight /= total;
    return odds;
}

} // namespace cuestack
