#pragma once

#include "engine/base/limits.h"
#include "engine/playback/control/bank_list.h"
#include "engine/playback/control/cue_names.h"
#include "engine/playback/control/stack_directory.h"

#include <cmath>

namespace cuestack::playback {

/// Turns what a game asks for into what the audio thread needs: every name resolved, and every number finite.
/// A game's numbers are not checked on the way in, and one NaN would stay in the mix.
class RequestMaker {
public:
    RequestMaker(Outbox& outbox, CueLibrary& cues, const StackDirectory& stacks, const ParameterDirectory& parameters,
                 const BankList& banks)
        : outbox_(outbox), cues_(cues), stacks_(stacks), parameters_(parameters), banks_(banks) {
        emittedNames_.reserve(2 * limits::nameBytes + 1);
    }

    CueNames& cueNames() { return cueNames_; }

    // The requests have no number yet.
    AddPlay of(const Play& play);
    /// This very cue, whatever `play` names.
    AddPlay of(CueId cue, const Play& play);
    /// A play that is logged as missing, for this reason and under this name.
    AddPlay missing(Reason reason, const std::string& name, const Play& play);
    AddPlay of(const Instrument& instrument, const PlayNotes& phrase);
    /// For a score, whose tracks take no turn in any stack.
    AddPlay trackOf(const std::string& cue);
    AddPlay of(const Preview& preview);
    std::vector<AddPlay> tracksOf(const Stack& stack);
    /// Its request does not yet have the emitter's name.
    StateEmitter of(const SetEmitter& emitter, std::uint64_t seed);

    /// Nothing when it has more parameters than a play holds.
    std::optional<UpdatePlay> of(const SetPlay& change) const;
    /// Kept until no play or report holds it.
    OriginPtr share(Origin origin);

private:
    AddPlay withOptions(AddPlay request, const Play& play);
    void addOptions(AddPlay& request, const Play& play);
    AddPlay forNote(const Instrument& instrument, const Note& note);
    void refuse(AddPlay& request, Reason reason, std::string unknownStack = {});

    Outbox& outbox_;
    CueLibrary& cues_;
    const StackDirectory& stacks_;
    const ParameterDirectory& parameters_;
    const BankList& banks_;
    CueNames cueNames_{cues_, banks_};
    std::string emittedNames_; ///< Scratch.
};

[[gnu::always_inline]] inline double finiteWithin(double number, double reach) {
    if (std::abs(number) <= reach) [[likely]]
        return number;
    return std::isnan(number) ? 0 : std::copysign(reach, number);
}

[[gnu::always_inline]] inline double finiteTrim(double trim) {
    constexpr double pastEveryRange = 1000;
    return finiteWithin(trim, pastEveryRange);
}

inline Position finitePosition(const Position& position) {
    return {finiteWithin(position.x, maxMagnitude), finiteWithin(position.y, maxMagnitude),
            finiteWithin(position.z, maxMagnitude)};
}

inline std::optional<Position> finitePosition(const std::optional<Position>& position) {
    return position ? std::optional(finitePosition(*position)) : std::nullopt;
}

/// Whether a `TrimPlay` says all of it.
[[gnu::always_inline]] inline bool onlyTrims(const SetPlay& change) {
    const auto& [play, gainDb, pan, pitchSt, loop, position, distance, parameters, fadeMs, fromMs, paused] = change;
    return (!position || isInRange(*position)) && !loop && !distance && parameters.empty() && !fadeMs && !fromMs &&
           !paused;
}

/// Of length 1. Nothing when it has no direction.
std::optional<Position> directionOf(Position vector);
/// Held to a day.
std::optional<Frames> framesOf(std::optional<double> ms);

} // namespace cuestack::playback
