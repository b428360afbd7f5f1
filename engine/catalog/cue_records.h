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
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;
    SetDefaults setDefaults;

    bool operator==(const Cue&) const = default;
};

template <>
struct Schema<Cue> {
    struct Table {
        RecordTable<Cue> cues;
    };
    static constexpr KindInfo kind{
        .key = "cues", .noun = "cue", .limit = limits::cues, .whenUnknown = ProblemKind::UnknownLayer};
    static Fields<Cue> fields();
    static constexpr auto lists = listsOf(
        listOf(&Cue::panWeights, {.key = "pan_weights",
                                  .noun = "weight",
                                  .plural = "weights",
                                  .counted = "pan weights",
                                  .limit = 6,
                                  .shape = ListShape::Whole}),
        listOf(&Cue::falloff, {.key = "falloff",
                               .noun = "point",
                               .plural = "points",
                               .counted = "points on one curve",
                               .limit = limits::pointsPerCurve,
                               .shape = ListShape::Whole}),
        curveListOf(&Cue::curves),
        listOf(&Cue::layers, {.key = "layers",
                              .noun = "layer",
                              .plural = "names",
                              .counted = "layers in a cue",
                              .limit = limits::layersPerPlay,
                              .shape = ListShape::Set,
                              .help = "A cue that starts and is stopped with this one, with its own settings."}),
        // Always there and last: a setting then comes and goes as one line, and neighbouring cues merge cleanly.
        listOf(&Cue::clips, {.key = "clips",
                             .noun = "clip",
                             .plural = "clips",
                             .counted = "clips in a cue",
                             .limit = limits::clipsPerCue,
                             .saved = Saved::Always}));
    static constexpr auto references =
        std::tuple(referenceTo<Stack>(&Cue::stack, {.key = "stack"}),
                   referenceTo<Bus>(&Cue::bus, {.key = "bus", .onDelete = OnDelete::UseParent}),
                   referenceTo<Cue>(&Cue::layers, {.key = "layers"}));
};

const PointFields& falloffFields();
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
    BankEncoding encoding = BankEncoding::Copy;
    double oggQuality = 5;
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
