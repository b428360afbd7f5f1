#pragma once

#include "engine/base/name_cache.h"
#include "engine/playback/api/engine.h"
#include "engine/playback/shared/block_pool.h"
#include "engine/playback/shared/messages.h"

#include <array>
#include <map>
#include <ranges>

namespace cuestack::playback {

/// The controller's account of the plays that have not closed, from the commands sent and the decisions polled.
class PlayLedger {
public:
    explicit PlayLedger(BlockPool& pool) : entries_(Entries::allocator_type(pool)) {}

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
    /// A quick look, which is true for few plays but those.
    bool mayAwaitTurn(std::uint64_t play) const { return awaitingTurn_[play % awaitingTurn_.size()] > 0; }
    /// Itself, whatever has become of its layers.
    bool isOpen(std::uint64_t play) const { return entries_.contains(play); }
    bool isLayer(std::uint64_t play) const;
    /// Calls `visit(std::optional<CueId>, const std::string& name)` for each play.
    template <class Visit>
    void forEachCue(const Visit& visit) const {
        for (const auto& [number, entry] : entries_) visit(entry.cue, *entry.cueName);
    }
    std::vector<OpenPlay> playsIn(StackId stack, std::uint32_t engine) const;

private:
    using Parameters = std::vector<const ParameterState*, BlockPool::Allocator<const ParameterState*>>;
    struct Entry {
        std::uint64_t root = 0;
        std::optional<StackId> stack;
        Turn turn;
        bool hasLanded = false;
        bool isPaused = false;
        OpenPlay::State state = OpenPlay::State::Waiting;
        std::shared_ptr<const std::string> cueName;
        std::optional<CueId> cue;
        Parameters parameters; ///< Those that it has values of its own for.
    };
    using Entries =
        std::map<std::uint64_t, Entry, std::less<>, BlockPool::Allocator<std::pair<const std::uint64_t, Entry>>>;

    Entries::iterator add(Entries::iterator hint, std::uint64_t play, const CueSpec& spec);
    void noteLanded(Entries::value_type& entry);
    /// Those of a play and its layers.
    std::ranges::subrange<Entries::iterator> entriesOf(std::uint64_t play);

    static bool isApart(const Entries::value_type& entry);
    Entries::iterator erase(Entries::iterator entry);

    Entries entries_;
    NameCache<std::shared_ptr<const std::string>, 65'536> cueNames_;
    std::array<std::uint32_t, 4096> awaitingTurn_{}; ///< How many have not landed, by the low bits of their numbers.
    std::map<std::uint64_t, int> apart_;             ///< How many of those each root has.
};

} // namespace cuestack::playback
