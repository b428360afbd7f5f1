#pragma once

#include "engine/catalog/curve_records.h"

namespace cuestack {

/// Cuts count the file's own frames, and an end is exclusive.
struct Clip {
    std::string file;
    double gainDb = 0;
    std::int64_t startFrame = 0;
    std::optional<std::int64_t> endFrame;
    std::optional<std::int64_t> loopStartFrame;
    std::optional<std::int64_t> loopEndFrame;
    double weight = 1;
    double pitchSt = 0;
    std::optional<bool> loop; ///< With none, as the cue.
    bool placeholder = false; ///< Synthesised speech that stands in for a recording.
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;
    SetDefaults setDefaults;

    bool operator==(const Clip&) const = default;
};

template <>
struct Schema<Clip> {
    static constexpr const char* noun = "clip";
    static Fields<Clip> fields();
    static constexpr auto shorthand = &Clip::file;
    static std::string identity(const Clip& clip) { return clip.file; }
};

/// A command that a cue sends as it starts, written as a scenario's step.
struct CueAction {
    std::string command;
    double atMs = 0;
    // The keys that name records are settings, so that renames follow them.
    std::optional<std::string> cue;
    std::optional<std::string> stack;
    std::optional<std::string> bus;
    std::optional<std::string> parameter;
    std::optional<std::string> snapshot;
    std::optional<std::string> score;
    std::optional<std::string> instrument;
    UnknownKeys unknown; ///< The command's other keys, which the command table knows.
    SourceLine line;
    Comments comments;
    SetDefaults setDefaults;

    bool operator==(const CueAction&) const = default;
};

template <>
struct Schema<CueAction> {
    static constexpr const char* noun = "action";
    static Fields<CueAction> fields();
    // With its name gone, a stop would stop everything.
    static constexpr auto references = std::tuple(
        referenceTo<Cue>(&CueAction::cue, {.key = "cue", .onDelete = OnDelete::RemoveElement}),
        referenceTo<Stack>(&CueAction::stack, {.key = "stack", .onDelete = OnDelete::RemoveElement}),
        referenceTo<Bus>(&CueAction::bus, {.key = "bus", .onDelete = OnDelete::RemoveElement}),
        referenceTo<Parameter>(&CueAction::parameter, {.key = "parameter", .onDelete = OnDelete::RemoveElement}),
        referenceTo<Snapshot>(&CueAction::snapshot, {.key = "snapshot", .onDelete = OnDelete::RemoveElement}),
        referenceTo<Score>(&CueAction::score, {.key = "score", .onDelete = OnDelete::RemoveElement}),
        referenceTo<Instrument>(&CueAction::instrument, {.key = "instrument", .onDelete = OnDelete::RemoveElement}));

    static std::string identity(const CueAction& action) { return action.command + '\n' + action.cue.value_or(""); }
};

/// A cue as it is written, or one of its parts, which is a cue with no name. What plays also takes settings from its
/// folder and its parent: see `soundTreeOf`.
struct Cue {
    using Id = CueId;

    std::string name;
    BankId bank{};
    std::vector<Clip> clips;
    double gainDb = 0;
    double pan = 0;
    double pitchSt = 0;
    bool loop = false;
    double fadeInMs = 0;
    double fadeOutMs = 0;
    double gainRandomDb = 0;
    double pitchRandomSt = 0;
    bool allowRepeat = false;
    ClipMode mode = ClipMode::Shuffle;
    int priority = 100;
    std::optional<std::string> stack;
    std::string bus = masterBusName;
    std::vector<std::string> aliases;
    double delayMs = 0;
    std::optional<int> limit;
    std::optional<int> ownerLimit;
    WhenFull whenFull = WhenFull::Discard;
    WhenFull ownerWhenFull = WhenFull::Discard;
    bool protectAttack = false;
    Space space = Space::ThreeD;
    double cooldownMs = 0;
    std::optional<double> deadlineMs;
    double intervalMs = 0; ///< 0 for an emitter that loops.
    double intervalJitterMs = 0;
    std::optional<bool> stream;     ///< With none, by its length.
    std::optional<double> tempoBpm; ///< Of its files, before any pitch.
    int beatsPerBar = 4;
    double firstBarMs = 0;
    std::optional<int> bars; ///< With none, a score plays it to its end.
    std::optional<std::string> text;
    std::optional<std::string> speaker;
    std::optional<Gender> gender;
    std::optional<std::string> tone;
    std::vector<std::string> layers;
    std::vector<Point> falloff;
    std::vector<double> panWeights; ///< Empty, or the six that `panWeightFields` describes.
    std::vector<Curve> curves;
    std::optional<std::string> folder;
    std::optional<std::string> falloffName; ///< Beats `falloff`, whose key it shares.
    double panRandom = 0;
    double delayRandomMs = 0;
    double startRandomMs = 0;
    double chancePercent = 100;
    double loopCrossfadeMs = 0;
    StopAt stopAt = StopAt::Now;
    std::vector<CueAction> actions;
    std::vector<Cue> tail; ///< At most one.

    // For a cue that has parts in place of clips.
    std::vector<Cue> parts;
    std::optional<std::string> parameter;
    bool follow = false;
    double followMs = 100;
    double gapMs = 0;
    double crossfadeMs = 0;
    double radius = 0;
    double minRadius = 0;

    // For a part.
    std::optional<std::string> cue;
    double weight = 1;
    std::optional<double> at;
    std::vector<std::string> when;
    std::optional<double> whenFrom;
    std::optional<double> whenBelow;

    UnknownKeys unknown;
    SourceLine line;
    Comments comments;
    SetDefaults setDefaults;

    bool operator==(const Cue&) const = default;
};

/// The lists that a folder can pass down. They come first in both, and so have the same bits.
template <class Owner, class... More>
constexpr auto cueListsOf(More... more) {
    return listsOf(listOf<Owner, double>(&Cue::panWeights, {.key = "pan_weights",
                                                            .noun = "weight",
                                                            .plural = "weights",
                                                            .counted = "pan weights",
                                                            .limit = 6,
                                                            .shape = ListShape::Whole}),
                   listOf<Owner, Point>(&Cue::falloff, falloffPointsInfo), curveListOf<Owner>(&Cue::curves),
                   listOf<Owner, CueAction>(&Cue::actions, {.key = "actions",
                                                            .noun = "action",
                                                            .plural = "actions",
                                                            .counted = "actions in a cue",
                                                            .limit = limits::actionsPerCue}),
                   more...);
}

template <class Owner>
constexpr auto cueReferencesOf() {
    using Name = std::optional<std::string>;
    return std::tuple(referenceTo<Stack, Owner, Name>(&Cue::stack, {.key = "stack"}),
                      referenceTo<Bus, Owner, std::string>(&Cue::bus, {.key = "bus", .onDelete = OnDelete::UseParent}),
                      referenceTo<Parameter, Owner, Name>(&Cue::parameter, {.key = "parameter"}),
                      referenceTo<Falloff, Owner, Name>(&Cue::falloffName, {.key = "falloff"}));
}

template <>
struct Schema<Cue> {
    struct Table {
        RecordTable<Cue> cues;
    };

    static constexpr KindInfo kind{
        .key = "cues", .noun = "cue", .limit = limits::cues, .whenUnknown = ProblemKind::UnknownLayer};
    static Fields<Cue> fields();
    static constexpr auto lists = cueListsOf<Cue>(
        listOf(&Cue::layers, {.key = "layers",
                              .noun = "layer",
                              .plural = "names",
                              .counted = "layers in a cue",
                              .limit = limits::layersPerPlay,
                              .shape = ListShape::Set,
                              .help = "A cue that starts and is stopped with this one, with its own settings."}),
        listOf(&Cue::when, {.key = "when",
                            .noun = "label",
                            .plural = "labels",
                            .counted = "labels on a part",
                            .limit = limits::labelsPerParameter,
                            .shape = ListShape::Set,
                            .mayBeBare = true,
                            .help = "In a switch, a label that it is for."}),
        listOf(&Cue::tail, {.key = "tail",
                            .noun = "tail",
                            .plural = "tails",
                            .counted = "tails of a cue",
                            .limit = 1,
                            .isSingle = true}),
        // One of these is always there and last: a setting then comes and goes as one line, and neighbouring cues merge
        // cleanly.
        listOf(&Cue::clips, {.key = "clips",
                             .noun = "clip",
                             .plural = "clips",
                             .counted = "clips in a cue",
                             .limit = limits::clipsPerCue,
                             .saved = Saved::Always}),
        listOf(&Cue::parts, {.key = "parts",
                             .noun = "part",
                             .plural = "parts",
                             .counted = "parts in a cue",
                             .limit = limits::partsPerCue}));
    static constexpr auto references =
        std::tuple_cat(cueReferencesOf<Cue>(),
                       std::tuple(referenceTo<Cue>(&Cue::layers, {.key = "layers"}),
                                  referenceTo<Cue>(&Cue::cue, {.key = "cue", .onDelete = OnDelete::RemoveElement}),
                                  referenceTo<Folder>(&Cue::folder, {.key = "folder"})));

    // As an element of another.
    static constexpr const char* noun = "part";
    static constexpr auto shorthand = &Cue::cue;
    /// The first cue or file that it plays.
    static std::string identity(const Cue& part) {
        if (part.cue) return foldCase(*part.cue);
        if (!part.clips.empty()) return part.clips.front().file;
        return part.parts.empty() ? std::string() : '\n' + identity(part.parts.front());
    }
};

/// Settings for the cues below it. Its name is its path, such as `weapons/guns`. Only the members that its schema
/// lists are used.
struct Folder : Cue {
    using Id = FolderId;
};

template <>
struct Schema<Folder> {
    struct Table {
        RecordTable<Folder> folders;
    };

    static constexpr KindInfo kind{.key = "folders", .noun = "folder", .limit = limits::folders};
    static Fields<Folder> fields();
    static constexpr auto lists = cueListsOf<Folder>();
    static constexpr auto references = cueReferencesOf<Folder>();
};

/// Front, back, centre, LFE, left and right. The defaults together leave both sides at 1.
std::span<const FieldInfo, 6> panWeightFields();

struct Bank {
    using Id = BankId;

    std::string name;
    std::optional<std::string> file; ///< Absent when its cues are written in the project file.
    bool open = true;
    int rank = 0;            ///< Banks are listed, and start open, in rising rank.
    bool unreadable = false; ///< Its file has errors: it holds no cues, and the file is never written.
    std::vector<std::string> aliases;
    UnknownKeys unknown;
    UnknownKeys unknownInFile;
    bool preload = false;
    bool keepsCompressed = false;
    BankEncoding encoding = BankEncoding::Copy;
    double oggQuality = 5;
    std::optional<std::string> pack; ///< The name of the pack that it ships in, if that is not the main one.
    SourceLine line;
    Comments comments;
    Comments commentsInFile; ///< Those of its own file that stand in no cue.
    SetDefaults setDefaults;

    bool operator==(const Bank&) const = default;
};

template <>
struct Schema<Bank> {
    struct Table {
        RecordTable<Bank> banks;
    };
    static constexpr KindInfo kind{.key = "banks", .noun = "bank", .limit = limits::banks};
    static Fields<Bank> fields();
    static constexpr std::array otherKeys{"name", "cues"};
};

} // namespace cuestack
