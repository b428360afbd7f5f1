#include "engine/playback/control/media_watch.h"

#include "engine/media/file_checks.h"
#include "engine/media/media_plan.h"

#include <unordered_set>

namespace cuestack::playback {

void MediaWatch::follow(std::span<const Decision> decisions, const EngineStatus& status, const PlayLedger& ledger) {
    // Often enough that most of what a stream has read ahead is left when its file is found to have changed.
    const bool isReviewDue = cues_.takeHasReleased() || status.frame >= reviewedAt_ + streamLeadFrames / 5;
    if (isReviewDue) {
        reviewedAt_ = status.frame;
        reviewPlays(ledger);
    }
    // Offline, a play that has not yet been rendered gets its file as it now is.
    if (isReviewDue || !isLive_) {
        MediaSet seen;
        cues_.takeUsed([&](const CueSpec& spec) { checkSoundsOf(spec, seen); });
    }
    // An emitter logs a missing file once, and then waits for it in silence.
    if (const Frames second = status.frame / outputRateHz; std::exchange(checkedFailedAtSecond_, second) != second)
        for (const std::shared_ptr<Media>& media : media_.someFailed()) check(*media);
    if (isLive_)
        for (const Decision& decision : decisions) keepNextRoundReady(decision);
}

void MediaWatch::keepNextRoundReady(const Decision& decision) {
    if (decision.event != Event::Start || !decision.track) return;
    const StackDirectory::Entry* stack = stacks_.find(decision.stack);
    if (const CueSpecPtr& opening = stack ? openingTracks_[stack->id] : nullptr)
        opening->id ? cues_.renew(*opening->id) : void(cues_.find(opening->cue.name, {}));
}

/// Offline, nothing may depend on how far the loaders are.
void MediaWatch::check(Media& media) {
    isLive_ ? media_.checkLater(media) : void(checkFiles(media));
}

void MediaWatch::checkSoundsOf(const CueSpec& whole, MediaSet& seen) {
    const auto visit = [&](const std::shared_ptr<Media>& media) {
        if (media && seen.insert(media.get()).second) check(*media);
    };
    whole.forEachSpec([&](const CueSpec& spec) {
        visit(spec.joined);
        std::ranges::for_each(spec.media, visit);
    });
}

/// A play that is scheduled, or has parts still to come, holds no lease on those sounds yet.
void MediaWatch::reviewPlays(const PlayLedger& ledger) {
    std::unordered_set<const CueSpec*> specs;
    MediaSet needed;
    ledger.forEachCue([&](std::optional<CueId> id, const std::string& name) {
        if (const CueSpec* spec = cues_.specOf(id, name); spec && specs.insert(spec).second)
            checkSoundsOf(*spec, needed);
    });
    media_.trim(needed);
}

} // namespace cuestack::playback
