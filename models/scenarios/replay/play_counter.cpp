#include "models/scenarios/replay/play_counter.h"

#include "models/scenarios/replay/play_log.h"

namespace cuestack {

bool PlayCounter::add(const Decision& decision, bool isWhole, bool isWanted) {
    if (std::exchange(frame_, decision.frame) != decision.frame) {
        for (const SoundKey& sound : closed_) losses_.erase(sound);
        closed_.clear();
    }
    if (isWhole && closesPlay(decision.event)) closed_.push_back(soundKeyOf(decision));
    if (!isWanted) return false;
    if (!isWhole && !isLossToSound(decision)) return decision.event == Event::Choose || decision.event == Event::Action;
    if (!isLoss(decision)) return true;

    Losses& losses = losses_[soundKeyOf(decision)];
    const auto event = static_cast<std::size_t>(decision.event);
    const bool isNew = !losses.ofParts[event] && (isWhole || !losses.ofWhole[event]);
    (isWhole ? losses.ofWhole : losses.ofParts).set(event);
    return isNew;
}

bool PlayTally::add(const Decision& decision) {
    const bool counts = counter_.add(decision, sounds_.isWhole(decision));
    counts_[decision.event] += counts ? 1 : 0;
    return counts;
}

void VoiceCounter::add(const Decision& decision) {
    advanceTo(decision.frame);
    if (startsWithoutVoice(decision)) voiceless_.insert(decision.play);
    const bool isVoiceless = voiceless_.contains(decision.play);
    if (isVoiceless || decision.event == Event::Virtual || closesPlay(decision.event))
        sounding_.erase(decision.play);
    else if (beginsToSound(decision.event))
        sounding_.insert(decision.play);
    if (isVoiceless && closesPlay(decision.event)) voiceless_.erase(decision.play);
}

void VoiceCounter::advanceTo(Frames frame) {
    if (frame > frame_) onStretch_({std::exchange(frame_, frame), frame}, static_cast<int>(sounding_.size()));
}

} // namespace cuestack
