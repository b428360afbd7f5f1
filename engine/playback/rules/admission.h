#pragma once

#include "engine/playback/rules/play_pool.h"
#include "engine/playback/rules/recent_keys.h"

namespace cuestack::playback {

/// The rules that a play meets as it is added: identity, cooldown, merging, and the limits of its cue, its owner, its
/// stack and the engine.
class Admission {
public:
    struct Victim {
        PlayState* play = nullptr;
        Reason reason = Reason::None;
    };

    Admission(const PlayPool& plays, const World& world, const VoiceLimits& limits);

    /// Notes the identity, if it is new.
    bool isDuplicate(const Marks& marks) noexcept;
    void forgetIdentities(Tag scope) noexcept { identities_.forget(scope); }

    /// Why the newcomer is dropped, or `None`. Then it is admitted once `victims` are gone; no rule takes a victim for
    /// a newcomer that a later rule refuses.
    Reason judge(const PlayInstance& newcomer, const PlayState* parent) noexcept;
    std::span<const Victim> victims() const noexcept { return victims_; }
    /// Whether a request is sure to pass the limits with no victim.
    bool hasRoomFor(const AddPlay& request) const noexcept;
    /// The same for the limits of its cue alone.
    bool hasRoomInCue(const AddPlay& request) const noexcept;
    /// From here on the play counts toward the limits.
    void admit(PlayState& play) noexcept;
    std::uint64_t admissions() const noexcept { return admissions_; }

private:
    Reason judgeLimits(const PlayInstance& newcomer) noexcept;
    int playsOfOwner(const AddPlay& request) const noexcept;
    /// Picks victims among the plays of `queue` with this rank that are members, until one more fits.
    template <class IsMember>
    bool makeRoom(const PlayInstance& newcomer, const PlayQueue& queue, std::int64_t rank, int members, int limit,
                  WhenFull rule, Reason reason, const IsMember& isMember) noexcept;

    const PlayPool& plays_;
    const World& world_;
    Frames identityWindowFrames_;
    std::uint64_t admissions_ = 0;
    const PlayState* parent_ = nullptr; ///< Of the play that is being judged.
    RecentKeys identities_;
    RecentKeys clips_;
    std::vector<Victim> victims_;
    std::vector<std::pair<std::pair<double, std::uint64_t>, PlayState*>> candidates_;
};

} // namespace cuestack::playback
