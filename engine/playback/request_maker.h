#pragma once

#include "engine/playback/bank_list.h"
#include "engine/playback/cue_library.h"
#include "engine/playback/stack_directory.h"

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
    /// Its layers are looked for in `banks`.
    AddPlay of(const Preview& preview, std::span<const BankId> banks);
    std::vector<AddPlay> tracksOf(const Stack& stack);
    StateEmitter of(const SetEmitter& emitter, std::uint64_t seed);

    UpdatePlay of(const SetPlay& change) const;

private:
    AddPlay forEntry(CueLibrary::Entry& entry, bool isPreview) const;
    void addLayers(AddPlay& request, std::span<const BankId> banks);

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
