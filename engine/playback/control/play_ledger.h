#pragma once

#include "engine/playback/api/engine.h"
#include "engine/playback/shared/messages.h"

#include <map>
#include <ranges>

namespace cuestack::playback {

/// The controller's account of the plays that have not closed, from the commands sent and the decisions polled.
class PlayLedger {
public:
    /// With its layers. Call it before the request is sent, and `noteTurn` afterwards.
    void open(const AddPlay& request);
    void noteTurn(std::uint64_t play, Turn turn);
    /// Counts these among the parameters of a play and its layers. False, with none counted, when one has no room.
    bool addParameters(std::uint64_t play, const OwnValues& values);
    void note(const Report& report);
    /// After decisions were lost: forgets what landed before `frame` and is not among `held`.
    void keepOnly(std::span<const std::uint64_t> held, Frames frame);

    bool isDone(std::uint64_t play) const;
    /// When a play that has had no decision yet will land.
    std::optional<Turn> turnOf(std::uint64_t play) const;
    bool isLayer(std::uint64_t play) const;
    /// Calls `visit(std::optional<CueId>, const std::string& name)` for each play.
    template <class Visit>
    void forEachCue(const Visit& visit) const {
        for (const auto& [number, entry] : entries_) visit(entry.cue, entry.open.cue);
    }
    std::vector<OpenPlay> playsIn(StackId stack, std::uint32_t engine) const;

private:
    struct Entry {
        std::uint64_t root = 0;
        std::optional<StackId> stack;
        Turn turn;
        bool hasLanded = false;
        OpenPlay open;
        std::optional<CueId> cue;
        std::vector<const ParameterState*> parameters; ///< Those that it has values of its own for.
    };
    using Entries = std::map<std::uint64_t, Entry>;

    /// Those of a play and its layers.
    std::ranges::subrange<Entries::iterator> entriesOf(std::uint64_t play);

    static bool isApart(const Entries::value_type& entry);
    Entries::iterator erase(Entries::iterator entry);

    Entries entries_;
    std::map<std::uint64_t, int> apart_; ///< How many of those each root has.
};

} // namespace cuestack::playback
