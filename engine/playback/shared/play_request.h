#pragma once

#include "engine/playback/shared/cue_spec.h"
#include "engine/playback/shared/sound_laws.h"

namespace cuestack::playback {

/// A name that the game made up, by its hash, so that the audio thread holds no text. 0 is none.
using Tag = std::int64_t;

inline Tag tagOf(std::string_view name) noexcept {
    return name.empty() ? 0 : static_cast<Tag>(hashOfName(name));
}

/// How one play differs from its cue. Its parts take these, and its layers do not.
struct Trims {
    std::optional<bool> loop;
    // These add to the cue's.
    double pan = 0;
    double pitchSt = 0;

    bool operator==(const Trims&) const = default;
};

/// What a command can find a play by.
struct Marks {
    std::uint64_t number = 0;
    StackState* stack = nullptr;
    bool isProbed = false;
    // For a part, those of the play that it is one sound with.
    std::uint64_t sound = 0;
    const CueState* cue = nullptr;
    const CueState* partCue = nullptr; ///< A part's own, or that of the part that a layer lies in.
    // For a layer or a part, those of the play that was asked for.
    std::uint64_t root = 0;
    const CueState* rootCue = nullptr;
    const StackState* rootStack = nullptr;
    Tag owner = 0;
    Tag scope = 0;
    Tag emitter = 0;
    std::optional<std::int64_t> identity;

    /// For a play that is asked for.
    void setNumber(std::uint64_t own) noexcept { number = sound = root = own; }
};

/// What a play is to the one above it.
enum class Role : std::uint8_t { Whole, Layer, Note, Part, Tail };

using OriginPtr = std::shared_ptr<const Origin>;

struct UpdatePlay;
struct AddPlay;
using AddPlays = std::shared_ptr<const std::vector<AddPlay>>;

struct AddPlay {
    Marks marks;
    CueSpecPtr spec;
    CueState* cue = nullptr; ///< As in `BoundSpec`.
    CueState* source = nullptr;
    int priority = 0;
    Role role = Role::Whole;
    bool async = true;
    bool isPreview = false;                  ///< No limit or pause holds it back.
    bool skipsStacks = false;                ///< A score's, or below one.
    bool isShot = false;                     ///< Of an emitter with an interval, or below one.
    bool isScattered = false;                ///< A scatter's shot, or below one.
    bool followsSibling = false;             ///< A note, which starts as the one before it closes.
    bool isPhrase = false;                   ///< Or below one.
    bool passesPriority = false;             ///< A note's, which its layers take.
    bool isSkipped = false;                  ///< It only takes its draws.
    bool isPaused = false;                   ///< By a command to it, or to a play above it.
    bool wasSought = false;                  ///< Until it has started again. Those below that start with it take this.
    const CueOverrides* overrides = nullptr; ///< Read once, as the play is added.
    const StackState* soundStack = nullptr;  ///< For a part: where its sound counts already.
    std::uint64_t parent = 0;
    Trims trims;
    Placement placement;
    Frames deadlineFrames = never;
    Frames holdFrames = 0; ///< For a note: it meets its limits this long after its phrase starts.
    double ruleGainDb = 0; ///< Of its trigger or instrument, which `set_play` does not replace. All below take it.
    Frames crossInFrames = 0;
    OriginPtr origin;
    std::optional<std::uint32_t> track;
    std::optional<std::uint32_t> clip;
    std::optional<Frames> fromFrame;
    std::optional<double> fromMs;
    std::shared_ptr<const std::string> emitter;
    AddPlays notes; ///< Of a phrase.

    /// With the settings of its cue, and no number.
    static AddPlay of(const BoundSpec& bound, bool isPreview) noexcept;

    bool isPart() const noexcept { return role == Role::Part || role == Role::Tail; }
    bool canSeek() const noexcept { return !isPart() && !notes && !spec->isFeed; }
    /// Its cue as it is now. For the audio thread.
    const CueSpecPtr& latest() const noexcept {
        return source && source->latest->revision > spec->revision ? source->latest : spec;
    }
    const CueSpec& latestSpec() const noexcept { return *latest(); }

    /// For one of its parts or layers, or its tail.
    AddPlay below(const BoundSpec& bound, Role as, std::uint64_t number) const noexcept;
    /// How many plays come with it. They take the numbers after its own.
    std::uint64_t fixedPlays() const noexcept;

    /// Calls `visit(AddPlay&&)` for each play that comes directly below it. Each takes `++number`, so a visit that goes
    /// on downward numbers them in the order of the tree.
    template <class Visit>
    void forEachFixed(std::uint64_t& number, const Visit& visit) const {
        if (notes)
            for (const AddPlay& note : *notes) visit(adopted(note, ++number));
        if (spec->fixedPlays == 0 || clip) return;
        if (spec->hasFixedParts())
            for (const BoundSpec& part : spec->parts) visit(below(part, Role::Part, ++number));
        for (const BoundSpec& layer : spec->layers) visit(below(layer, Role::Layer, ++number));
    }
    /// Calls `visit(const AddPlay&)` for it and for all that come with it, in the order of their numbers.
    template <class Visit>
    void forEachPlay(const Visit& visit) const {
        std::uint64_t number = marks.number;
        visitPlays(number, visit);
    }

    /// Takes on all of the update but its values of parameters. A play that is under way must still be told to seek.
    void change(const UpdatePlay& update) noexcept;

private:
    AddPlay adopted(AddPlay child, std::uint64_t number) const noexcept;
    template <class Visit>
    void visitPlays(std::uint64_t& number, const Visit& visit) const {
        visit(*this);
        forEachFixed(number, [&](const AddPlay& child) { child.visitPlays(number, visit); });
    }
};

} // namespace cuestack::playback
