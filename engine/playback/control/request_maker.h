#pragma once

#include "engine/playback/control/bank_list.h"
#include "engine/playback/control/cue_library.h"
#include "engine/playback/control/stack_directory.h"

namespace cuestack::playback {

/// Turns what a game asks for into what the audio thread needs: every name resolved, and every number finite.
/// A game's numbers are not checked on the way in, and one NaN would stay in the mix.
class RequestMaker {
public:
    RequestMaker(Outbox& outbox, CueLibrary& cues, const StackDirectory& stacks, const ParameterDirectory& parameters,
                 const BankList& banks)
        : outbox_(outbox), cues_(cues), stacks_(stacks), parameters_(parameters), banks_(banks) {}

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
    StateEmitter of(const SetEmitter& emitter, std::uint64_t seed);

    /// Nothing when it has more parameters than a play holds.
    std::optional<UpdatePlay> of(const SetPlay& change) const;
    /// Kept until no play or report holds it.
    OriginPtr share(Origin origin);

private:
    AddPlay withOptions(AddPlay request, const Play& play);
    AddPlay forNote(const Instrument& instrument, const Note& note);
    void refuse(AddPlay& request, Reason reason, std::string unknownStack = {});

    Outbox& outbox_;
    CueLibrary& cues_;
    const StackDirectory& stacks_;
    const ParameterDirectory& parameters_;
    const BankList& banks_;
};

double finiteTrim(double trim);
Position finitePosition(Position position);
/// Of length 1. Nothing when it has no direction.
std::optional<Position> directionOf(Position vector);
/// Held to a day.
std::optional<Frames> framesOf(std::optional<double> ms);

} // namespace cuestack::playback
