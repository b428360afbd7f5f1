#include "engine/catalog/checks/part_keys.h"

#include <fmt/format.h>

namespace cuestack {

void checkKeysAsPart(const Cue& written, std::optional<ClipMode> parentMode, const Reporter& report) {
    using enum ClipMode;
    const auto needs = [&](bool isSet, const char* key, bool fits, const char* parent) {
        if (isSet && !fits) report.warn(key, fmt::format("has no effect, except on a part of {}", parent));
    };
    needs(written.weight != 1, "weight", parentMode == Random || parentMode == Scatter, "a random choice or a scatter");
    needs(written.at.has_value(), "at", parentMode == Blend, "a blend");
    needs(!written.when.empty(), "when", parentMode == Switch, "a switch");
    needs(written.whenFrom.has_value(), "when_from", parentMode == Switch, "a switch");
    needs(written.whenBelow.has_value(), "when_below", parentMode == Switch, "a switch");
}

void checkKeysOfModes(const Cue& written, const Cue& settings, const std::function<bool(ClipMode)>& isUsed,
                      const Reporter& report) {
    using enum ClipMode;
    static const double usualFollowMs = Cue().followMs;
    const auto needs = [&](bool isSet, const char* key, ClipMode mode) {
        if (isSet && !isUsed(mode))
            report.warn(key, fmt::format("has no effect, except on the parts of a {}", choiceOf(mode).key));
        return isSet && isUsed(mode) && settings.mode == mode;
    };
    if (written.parameter && !isUsed(Switch) && !isUsed(Blend))
        report.warn("parameter", "has no effect, except on the parts of a switch or a blend");
    needs(written.follow, "follow", Switch);
    if (needs(written.followMs != usualFollowMs, "follow_ms", Switch) && !settings.follow)
        report.warn("follow_ms", R"(has no effect without "follow")");
    needs(written.gapMs > 0, "gap_ms", Sequence);
    if (needs(written.crossfadeMs > 0, "crossfade_ms", Sequence) && settings.gapMs > 0)
        report.warn("crossfade_ms", "has no effect, since the sequence has a gap");
    needs(written.radius > 0, "radius", Scatter);
    if (needs(written.minRadius > 0, "min_radius", Scatter) && settings.minRadius > settings.radius)
        report.warn("min_radius", fmt::format("is beyond the radius, which is {}", settings.radius));
    if (written.bars && !settings.tempoBpm) report.warn("bars", "has no effect without a tempo");
}

} // namespace cuestack
