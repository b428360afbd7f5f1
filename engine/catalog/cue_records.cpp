#include "engine/catalog/field_infos.h"

namespace cuestack {

using namespace infos;

Fields<Clip> Schema<Clip>::fields() {
    static const auto table = fieldTable<Clip>({
        makeField<&Clip::file>(outsideInspector({.key = "file",
                                                 .label = "File",
                                                 .help = "The audio file, from the project's folder.",
                                                 .type = FieldType::Text,
                                                 .saved = Saved::Required,
                                                 .isPath = true})),
        makeField<&Clip::gainDb>(gainInfo("Added to the cue's gain when this clip plays.")),
        makeField<&Clip::startFrame>(cutInfo("start_frame", "Start", "The first frame that plays.", nullptr)),
        makeField<&Clip::endFrame>(cutInfo("end_frame", "End", "The frame after the last that plays.", "file's end")),
        makeField<&Clip::loopStartFrame>(
            cutInfo("loop_start_frame", "Loop start", "The frame that a loop returns to.", "auto")),
        makeField<&Clip::loopEndFrame>(
            cutInfo("loop_end_frame", "Loop end", "The frame after the last that a loop plays.", "auto")),
        makeField<&Clip::pitchSt>(pitchInfo("Added to the cue's pitch when this clip plays.")),
        makeField<&Clip::weight>({.key = "weight",
                                  .label = "Weight",
                                  .help = "In Random mode, how likely it is beside the other clips. 0 is never.",
                                  .max = maxCount}),
        makeField<&Clip::loop>(
            flagInfo("loop", "Loop", "Whether this clip loops, whatever the cue says.", "", "as the cue")),
        makeField<&Clip::placeholder>(
            flagInfo("placeholder", "Placeholder",
                     "It stands in for a line that is not recorded yet, and goes when a take is added.")),
    });
    return table;
}

Fields<Cue> Schema<Cue>::fields() {
    static const auto table = fieldTable<Cue>({
        makeField<&Cue::gainDb>(gainInfo("The cue's level. -96 dB is silence.")),
        makeField<&Cue::pan>({.key = "pan",
                              .label = "Pan",
                              .help = "From full left to full right.",
                              .unit = Unit::Pan,
                              .min = -1,
                              .max = 1}),
        makeField<&Cue::pitchSt>(pitchInfo("In semitones. Pitch changes speed.")),
        makeField<&Cue::loop>({.key = "loop",
                               .label = "Loop",
                               .help = "Plays from the start, then repeats the loop region.",
                               .type = FieldType::Flag}),
        makeField<&Cue::fadeInMs>(timeInfo("fade_in_ms", "Fade in", "The time to rise from silence.")),
        makeField<&Cue::fadeOutMs>(
            timeInfo("fade_out_ms", "Fade out", "Ends a one-shot, and is the default fade when the cue is stopped.")),
        makeField<&Cue::delayMs>(timeInfo("delay_ms", "Delay", "The time from its turn to its first sound.")),
        makeField<&Cue::mode>(choiceInfo(
            "mode", "Mode",
            "Shuffle: each clip once a round. Random: by weight. Cycle: in order. Join: all of them, end to end.",
            "Variation", choicesOf(ClipMode{}))),
        makeField<&Cue::gainRandomDb>({.key = "gain_random_db",
                                       .label = "Gain spread",
                                       .help = "Each play adds a random gain within plus or minus this.",
                                       .group = "Variation",
                                       .unit = Unit::Decibels,
                                       .max = -silenceDb}),
        makeField<&Cue::pitchRandomSt>({.key = "pitch_random_st",
                                        .label = "Pitch spread",
                                        .help = "Each play adds a random pitch within plus or minus this.",
                                        .group = "Variation",
                                        .unit = Unit::Semitones,
                                        .max = maxPitchSt}),
        makeField<&Cue::allowRepeat>({.key = "allow_repeat",
                                      .label = "Allow repeat",
                                      .help = "Lets one clip play twice running.",
                                      .group = "Variation",
                                      .type = FieldType::Flag}),
        makeField<&Cue::priority>(
            priorityInfo("Lower is more important: it starts first, and takes the voice of a higher one.", nullptr)),
        makeField<&Cue::stack>({.key = "stack",
                                .label = "Stack",
                                .help = "Where its plays queue. With none they start at once.",
                                .unsetLabel = "none"}),
        makeField<&Cue::bus>(busInfo("Where it is mixed.")),
        makeField<&Cue::limit>(limitInfo("limit", "Limit", "The most plays of this cue at once.", "Limits")),
        makeField<&Cue::whenFull>(choiceInfo("when_full", "When full", "What one play more than the limit does.",
                                             "Limits", cueWhenFullChoices())),
        makeField<&Cue::ownerLimit>(limitInfo("owner_limit", "Per owner",
                                              "The most plays of this cue for one owner, such as a unit or a weapon.",
                                              "Limits")),
        makeField<&Cue::ownerWhenFull>(choiceInfo("owner_when_full", "Owner full",
                                                  "What one play more than an owner's limit does.", "Limits",
                                                  cueWhenFullChoices())),
        makeField<&Cue::cooldownMs>(timeInfo(
            "cooldown_ms", "Cooldown", "After one play is admitted, others are dropped for this long.", "Limits")),
        makeField<&Cue::deadlineMs>(timeInfo("deadline_ms", "Deadline",
                                             "A play that would start later than this is dropped.", "Limits", "none")),
        makeField<&Cue::protectAttack>(flagInfo("protect_attack", "Protect attack",
                                                "A play that is stolen still sounds its first 20 ms.", "Limits")),
        makeField<&Cue::space>(
            choiceInfo("space", "Space", "How a play's position counts. 3D: x, y and z. 2D: x and y. None: not at all.",
                       "Space", choicesOf(Space{}))),
        makeField<&Cue::intervalMs>(timeInfo("interval_ms", "Interval",
                                             "On an emitter, it plays again after this long. At 0 it loops instead.",
                                             "Emitter")),
        makeField<&Cue::intervalJitterMs>(timeInfo("interval_jitter_ms", "Interval jitter",
                                                   "Each interval is longer by a random time of up to this.",
                                                   "Emitter")),
        makeField<&Cue::stream>(flagInfo("stream", "Stream",
                                         "On: read from disk as it plays. Off: held in memory, if there is room.",
                                         "Memory", "by its length")),
        makeField<&Cue::tempoBpm>(startingAt(
            120, numberInfo("tempo_bpm", "Tempo",
                            "Its files' beats a minute, so that a change of score can wait for a beat or a bar.",
                            "Music", Unit::None, 10, 999, "none"))),
        makeField<&Cue::beatsPerBar>(
            {"beats_per_bar", "Beats a bar", "The length of a bar.", "Music", FieldType::Integer, Unit::None, 1, 64}),
        makeField<&Cue::firstBarMs>(timeInfo("first_bar_ms", "First bar",
                                             "How far into the file the first bar begins, after a pickup or silence.",
                                             "Music")),
        makeField<&Cue::bars>({"bars", "Bars",
                               "A score moves on after this many bars, while the rest of the file rings out.", "Music",
                               FieldType::Integer, Unit::None, 1, maxCount, "to its end"}),
        makeField<&Cue::text>(
            textInfo("text", "Text",
                     "The words spoken. The game asks for the line by them, and gets them for subtitles.", "Speech")),
        makeField<&Cue::speaker>(textInfo("speaker", "Speaker", "Who says it.", "Speech", "anyone")),
        makeField<&Cue::gender>({.key = "gender",
                                 .label = "Gender",
                                 .help = "Of the voice.",
                                 .group = "Speech",
                                 .type = FieldType::Choice,
                                 .unsetLabel = "any",
                                 .choices = choicesOf(Gender{})}),
        makeField<&Cue::tone>(textInfo("tone", "Tone", "How it is said, such as calm or angry.", "Speech", "any")),
    });
    return table;
}

const PointFields& falloffFields() {
    static const PointFields& fields = *new PointFields{
        {.label = "Distance", .help = "From the listener, in the game's own units.", .max = maxMagnitude},
        {.label = "Gain", .help = "A factor: 1 is the cue's own level, 0 is silence.", .max = 16, .defaultValue = 1.0}};
    return fields;
}

std::span<const FieldInfo, 6> panWeightFields() {
    const auto weight = [](const char* label, const char* help, double initial) {
        return FieldInfo{.label = label, .help = help, .max = 16, .defaultValue = initial};
    };
    static const auto& fields =
        *new std::array{weight("Front", "Reaches the sides through Left and Right.", 1),
                        weight("Back", "Reaches the sides through Left and Right, at -3 dB.", 0),
                        weight("Centre", "Reaches both sides at -3 dB.", 0),
                        weight("LFE", "Reaches both sides at -6 dB.", 0),
                        weight("Left", "Scales Front and Back on the left.", 1),
                        weight("Right", "Scales Front and Back on the right.", 1)};
    return fields;
}

Fields<Bank> Schema<Bank>::fields() {
    static const auto table = fieldTable<Bank>({
        makeField<&Bank::file>(outsideInspector({.key = "file",
                                                 .label = "File",
                                                 .help = "The file that holds its cues, from the project's folder.",
                                                 .type = FieldType::Text,
                                                 .unsetLabel = "in the project",
                                                 .isPath = true})),
        makeField<&Bank::open>({.key = "open",
                                .label = "Open",
                                .help = "Whether the bank starts open. Names are found only in open banks.",
                                .type = FieldType::Flag}),
        makeField<&Bank::preload>(
            flagInfo("preload", "Preload", "Its sounds load as it opens, so that no first play waits for its file.")),
        makeField<&Bank::encoding>(choiceInfo(
            "encoding", "Encoding", "How an export holds its sounds: as they are, lossless, or small and lossy.",
            "Export", choicesOf(BankEncoding{}))),
        makeField<&Bank::oggQuality>(numberInfo(
            "ogg_quality", "Ogg quality", "For Ogg Vorbis, from 0 for the smallest files to 10 for the best sound.",
            "Export", Unit::None, 0, 10)),
    });
    return table;
}

} // namespace cuestack
