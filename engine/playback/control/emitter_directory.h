#pragma once

#include "engine/base/name_cache.h"
#include "engine/playback/control/request_maker.h"

#include <functional>
#include <tuple>
#include <unordered_set>

namespace cuestack::playback {

/// The controller's view of the emitters. It keeps what each was last stated to be, so that stating it again every
/// frame is cheap, and knows their names, to tell a slip from an emitter that is stated as off every frame.
class EmitterDirectory {
public:
    using AwaitMedia = std::function<void(const AddPlay&)>;

    EmitterDirectory(Outbox& outbox, RequestMaker& requests, std::uint64_t seed, AwaitMedia awaitMedia)
        : outbox_(outbox), requests_(requests), seed_(seed), awaitMedia_(std::move(awaitMedia)) {}

    /// False when the queue is full. `origin` is null but for an event's.
    bool set(const SetEmitter& command, const OriginPtr& origin, double ruleGainDb, const When& at);
    /// After a name may have come to mean something else.
    void forgetStatements();

private:
    using Number = std::optional<double>;
    using Settings =
        std::tuple<std::optional<bool>, std::optional<int>, Number, Number, Number, Number, Number, Number>;
    struct Entry {
        std::shared_ptr<const StateEmitter> statement; ///< Null when the next must be made anew.
        Frames statedAt = 0;
        std::uint64_t names = 0; ///< A hash of those in its command.
        bool hasSettings = false;
        bool isOn = false;
        std::uint32_t place = 0; ///< Among the entries, unless some have since been erased.
        std::shared_ptr<const std::string> name;
        Settings settings;
    };

    void stateInFull(const SetEmitter& command, const OriginPtr& origin, double ruleGainDb, When at);
    void switchOff(const SetEmitter& command, bool logsSlip, When at);
    const Entry* find(std::string_view name);
    Entry& entryFor(const std::string& name);
    void forgetStatement(Entry& entry);
    /// True when the name is new: it has been neither on nor off before.
    bool noteSeen(Tag tag);
    /// Among those last stated as on. Empty when none is close.
    std::string nearest(std::string_view name) const;

    Outbox& outbox_;
    RequestMaker& requests_;
    std::uint64_t seed_;
    AwaitMedia awaitMedia_;
    // Each starts afresh when it is full, since a game may make up names without end.
    NameCache<Entry, 8192> entries_;
    std::unordered_set<Tag> seen_;
    std::size_t likelyPlace_ = 0;
};

} // namespace cuestack::playback
