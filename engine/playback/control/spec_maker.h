#pragma once

#include "engine/catalog/queries/sound_tree.h"
#include "engine/playback/control/bus_directory.h"
#include "engine/playback/control/stack_directory.h"

#include <deque>
#include <map>

namespace cuestack::playback {

/// Where the revisions of one part or layer go, so that its plays follow edits even when it is moved.
struct SpecSlot {
    std::string identity;
    CueState* state = nullptr;
    CueSpecPtr spec;
    std::vector<SpecSlot> parts;
    std::vector<SpecSlot> tail;
    std::vector<SpecSlot> layers;
};

/// Compiles a cue, with all that lies below it, into specs.
class SpecMaker {
public:
    /// What all the plays of one named cue share.
    struct Shared {
        CueState* state = nullptr;
        const CueOverrides* overrides = nullptr;
        bool isOpen = true;
    };

    struct Sources {
        Outbox& outbox;
        BusDirectory& buses;
        const ParameterDirectory& parameters;
        const StackDirectory& stacks;
        MediaCache& media;
        const std::filesystem::path& folder;
        std::uint64_t seed = 0;
        std::function<Shared(CueId)> sharedOf;
        std::function<Holding(const CueSpec&)> holdingOf;
        std::function<std::shared_ptr<const ActionList>(const Cue&)> bindActions;
    };

    explicit SpecMaker(Sources sources) : sources_(std::move(sources)) {}

    /// Leaves the new spec in the slot. With `tellsPlays`, those under way follow it.
    void compile(const SoundNode& node, SpecSlot& slot, bool isFile, bool tellsPlays);
    /// With the stack that it names now.
    BoundSpec bind(BoundSpec bound) const;
    std::filesystem::path pathOf(const Clip& clip) const;

private:
    struct Above;

    void make(const SoundNode& node, SpecSlot& slot, const Above& above);
    void addMedia(CueSpec& spec, const CueSpec* before);
    std::vector<BoundSpec> makeAll(const std::vector<SoundNode>& nodes, std::vector<SpecSlot>& slots,
                                   const std::function<Above(std::size_t)>& aboveOf);
    void retire(SpecSlot& slot);

    Sources sources_;
    bool isFile_ = false;
    bool tellsPlays_ = false;
    std::uint64_t revision_ = 0;
    // Never freed, since plays may point to them.
    std::deque<CueState> slotStates_;
    std::map<std::pair<CueId, PartPath>, CueState> partStates_;
};

} // namespace cuestack::playback
