#include "engine/playback/control/cue_names.h"

namespace cuestack::playback {

CueNames::Found CueNames::find(std::string_view name) {
    if (const Meaning* meaning = known_.find(name)) {
        if (meaning->id) return {cues_.find(*meaning->id)};
        cues_.renewMedia(*meaning->entry);
        return {meaning->entry};
    }
    if (const CueSpecPtr* fault = unknown_.find(name)) return {.fault = *fault};

    CueLibrary::Entry* entry = cues_.find(name, banks_.open());
    if (!entry) return {.fault = unknown_.add(name, cues_.fault(Reason::UnknownName, std::string(name), std::nullopt))};
    known_.add(name, {entry, entry->spec().id});
    return {entry};
}

void CueNames::forget() {
    known_.clear();
    unknown_.clear();
}

void CueNames::tend(Frames now) {
    constexpr Frames pauseFrames = outputRateHz / 4;
    constexpr std::size_t mostAtOnce = 8;
    const auto names = unknown_.entries();
    if (names.empty() || now < lookedAt_ + pauseFrames) return;
    lookedAt_ = now;
    bool hasFound = false;
    for (std::size_t left = std::min(names.size(), mostAtOnce); left > 0; --left) {
        auto& unknown = names[nextToLookFor_++ % names.size()];
        if (!cues_.find(unknown.name, {})) continue;
        unknown.value = nullptr;
        hasFound = true;
    }
    if (hasFound) unknown_.eraseIf([](const auto& unknown) { return !unknown.value; });
}

} // namespace cuestack::playback
