#include "engine/playback/control/emitter_names.h"

#include "engine/base/text.h"

namespace cuestack::playback {

bool EmitterNames::noteSeen(Tag tag) {
    constexpr std::size_t mostSeen = 65'536;
    if (seen_.size() == mostSeen && !seen_.contains(tag)) seen_.clear();
    return seen_.insert(tag).second;
}

void EmitterNames::noteOn(const std::string& name) {
    constexpr std::size_t mostOn = 8192;
    const Tag tag = tagOf(name);
    if (on_.size() == mostOn) on_.clear();
    if (on_.try_emplace(tag, name).second) noteSeen(tag);
}

bool EmitterNames::noteOff(const std::string& name) {
    const Tag tag = tagOf(name);
    const bool wasOn = on_.erase(tag) > 0;
    return noteSeen(tag) && !wasOn;
}

/// A slip leaves most of a name's two ends alone, so only the few names that share the most there are compared in full.
std::string EmitterNames::nearest(std::string_view name) const {
    constexpr std::ptrdiff_t mostCompared = 32;
    std::vector<std::pair<std::ptrdiff_t, std::string_view>> ranked;
    ranked.reserve(on_.size());
    for (const auto& [tag, other] : on_) {
        const auto head = std::ranges::mismatch(name, other).in1 - name.begin();
        const auto tail = std::mismatch(name.rbegin(), name.rend(), other.rbegin(), other.rend()).first - name.rbegin();
        ranked.emplace_back(-(head + tail), other);
    }
    const auto last = ranked.begin() + std::min(std::ssize(ranked), mostCompared);
    std::ranges::partial_sort(ranked, last);
    std::vector<std::string_view> candidates;
    for (auto next = ranked.begin(); next != last; ++next) candidates.push_back(next->second);
    return nearestName(name, candidates);
}

} // namespace cuestack::playback
