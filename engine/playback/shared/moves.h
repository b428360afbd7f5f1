#pragma once

#include "engine/playback/shared/messages.h"

#include <limits>

/// Short forms of the messages that a game sends by the hundred each frame. Most of a call's time would go on fetching
/// the queue's memory from the audio thread's cache, so these are small and own nothing. Each means just what its
/// `inFull` gives.
namespace cuestack::playback {

struct MovePlay {
    std::uint64_t play = 0;
    Position position;

    UpdatePlay inFull() const noexcept { return {.play = play, .position = position}; }
};

struct TrimPlay {
    /// In place of an optional, which would take twice the room.
    static constexpr double unchanged = std::numeric_limits<double>::infinity();

    std::uint64_t play = 0;
    std::optional<Position> position;
    double gainDb = unchanged;
    double pan = unchanged;
    double pitchSt = unchanged;

    UpdatePlay inFull() const noexcept {
        const auto given = [](double trim) { return trim == unchanged ? std::nullopt : std::optional(trim); };
        return {
            .play = play, .gainDb = given(gainDb), .pan = given(pan), .pitchSt = given(pitchSt), .position = position};
    }
};

struct MoveEmitter {
    const StateEmitter* statement = nullptr; ///< The controller keeps it until the renderer has taken this.
    std::optional<Position> position;
    double gainDb = 0;
    double pan = 0;
    double pitchSt = 0;

    StateEmitter inFull() const noexcept {
        StateEmitter moved = *statement;
        moved.request.placement.position = position;
        moved.request.placement.gainDb = gainDb;
        moved.request.trims.pan = pan;
        moved.request.trims.pitchSt = pitchSt;
        return moved;
    }
};

struct MoveListener {
    Position position;

    UpdateListener inFull() const noexcept { return {.position = position}; }
};

struct TurnListener {
    Position right;

    UpdateListener inFull() const noexcept { return {.right = right}; }
};

struct MoveParameter {
    ParameterState* parameter = nullptr;
    double value = 0;
    Frames fade = ParameterState::atOwnRates;

    UpdateParameter inFull() const noexcept {
        return {.parameter = parameter,
                .value = value,
                .fade = fade == ParameterState::atOwnRates ? std::nullopt : std::optional(fade)};
    }
};

struct QueuedMove {
    /// It is made in its place in the queue, since a copy of what has just been written stalls the processor.
    template <class Move, class... Members>
    [[gnu::always_inline]] QueuedMove(Frames frame, std::uint64_t sequence, std::uint64_t queued, bool asStep,
                                      std::in_place_type_t<Move> type, const Members&... members) noexcept
        : turn{frame, sequence}, place(static_cast<std::uint32_t>(queued)), isStep(asStep), move(type, members...) {}

    Turn turn;
    std::uint32_t place; ///< The low bits of how many were queued before it, in either queue.
    bool isStep;
    std::variant<MovePlay, TrimPlay, MoveEmitter, MoveListener, TurnListener, MoveParameter> move;
};

} // namespace cuestack::playback
