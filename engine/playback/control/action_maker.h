#pragma once

#include "engine/commands/project_names.h"
#include "engine/playback/control/outbox.h"
#include "engine/playback/shared/action_list.h"

#include <functional>
#include <unordered_map>

namespace cuestack::playback {

/// Makes the programs of the cues' actions. An action goes through the controller as a game's command does, while the
/// outbox collects what would have been sent.
class ActionMaker {
public:
    using Apply = std::function<void(const Command&, When)>;

    /// `catalog` is the controller's own, which it keeps up to date.
    ActionMaker(Outbox& outbox, const Catalog& catalog, Apply apply)
        : outbox_(outbox), catalog_(catalog), apply_(std::move(apply)) {}
    ActionMaker(const ActionMaker&) = delete;
    ActionMaker& operator=(const ActionMaker&) = delete;
    ~ActionMaker();

    /// For a cue or a part that is being compiled. It has no program until `bindNew`.
    std::shared_ptr<const ActionList> listFor(const Cue& cue);
    /// Call it before a request is sent. It compiles the cues that the actions play, so their sounds start loading.
    void bindNew(When at = {});
    /// After the catalog or the open banks have changed.
    void bindAll(When at = {});
    /// Takes what a landed action has set into what the game reads back.
    void follow(const Report& action);

private:
    struct Entry {
        enum class State : std::uint8_t { Unbound, Binding, Bound };

        std::shared_ptr<const ActionList> list;
        Cue cue; ///< Only its names and actions.
        State state = State::Unbound;
    };
    /// What one call of `bindNew` has made so far.
    struct Batch {
        ProjectNames names;
        ActionPrograms programs;
        std::size_t depth = 0;
    };

    void bind(Entry& entry, Batch& batch);
    ActionStep stepFor(const Cue& cue, std::size_t index, Batch& batch);
    /// Binds the lists of all that it may play. False when one of them is being bound, and so has led here.
    bool bindBelow(const AddPlay& request, Batch& batch);
    void addOrigin(AddPlay& request, const Origin& action);

    Outbox& outbox_;
    const Catalog& catalog_;
    Apply apply_;
    std::unordered_map<const ActionList*, Entry> entries_;
    std::multimap<std::string, Entry*> byCueName_;
    std::vector<Entry*> unbound_;
    std::uint64_t revision_ = 0;
    bool isBinding_ = false;
};

} // namespace cuestack::playback
