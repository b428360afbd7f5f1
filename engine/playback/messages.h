#pragma once

#include "engine/playback/cue_spec.h"

#include <variant>

/// What crosses between the two threads. Every shared object has another owner on the controller's side, so the
/// audio thread may let go of a message at any time.
namespace cuestack::playback {

struct StackState;

/// How one play differs from its cue.
struct Trims {
    // These replace the cue's own.
    std::optional<double> cueGainDb;
    std::optional<double> cuePan;
    std::optional<bool> loop;
    // These add to it.
    double gainDb = 0;
    double pan = 0;
    double pitchSt = 0;
};

struct AddPlay {
    std::uint64_t number = 0;
    CueSpecPtr spec;
    CueState* cue = nullptr; ///< Null when the spec is of no cue.
    StackState* stack = nullptr;
    int priority = 0;
    bool async = true;
    Trims trims;
    std::optional<std::uint32_t> track;
    std::optional<std::uint32_t> clip;
    Frames fromFrame = 0;
};

/// Which plays a stop is for. With nothing set, all of them.
struct Scope {
    std::optional<std::uint64_t> play;
    const StackState* stack = nullptr;

    bool holds(std::uint64_t number, const StackState* inStack) const noexcept {
        return (!play || *play == number) && (!stack || stack == inStack);
    }
};

struct StopPlays {
    Scope scope;
    std::optional<Frames> fade;
    Reason reason = Reason::Requested;
    bool precedesPlay = false; ///< It is scheduled to land just before the play that it names.
};

struct UpdateCue {
    CueState* cue = nullptr;
    CueSpecPtr spec;
};

struct UpdateStack {
    StackState* stack = nullptr;
    std::optional<int> limit;
};

struct UpdateBus {
    BusState* bus = nullptr;
    std::optional<double> gainDb;
    std::optional<bool> mute;
};

/// The whole tree at once, since half of a change could hold a cycle. It lands between quanta.
struct RouteBuses {
    struct Route {
        BusState* bus = nullptr;
        BusState* parent = nullptr;
        bool isHeard = true;
    };
    std::shared_ptr<const std::vector<Route>> routes;
};

using Action = std::variant<StopPlays, AddPlay, UpdateCue, UpdateStack, UpdateBus, RouteBuses>;

/// Commands land by frame, then in the order sent.
struct Turn {
    Frames frame = 0;
    std::uint64_t sequence = 0;

    bool operator<(const Turn& other) const noexcept {
        return frame != other.frame ? frame < other.frame : sequence < other.sequence;
    }
    bool operator>(const Turn& other) const noexcept { return other < *this; }
};

struct Command {
    Turn turn;
    Action action;
};

/// A decision before its names are spelt out.
struct Report {
    Frames frame = 0;
    std::uint64_t play = 0;
    CueSpecPtr spec;
    std::optional<StackId> stack;
    std::optional<std::uint32_t> track;
    std::uint32_t clip = 0;
    Event event = Event::Start;
    Reason reason = Reason::None;
};

} // namespace cuestack::playback
