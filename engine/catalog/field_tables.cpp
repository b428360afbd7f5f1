#include "engine/catalog/field_tables.h"

#include <array>

namespace cuestack {
namespace {

constexpr double maxFrame = 1e12;
constexpr double maxFadeMs = 600'000;
constexpr double maxPriority = 1'000'000;

FieldInfo gainInfo(const char* help) {
    return {
        .key = "gain_db", .label = "Gain", .help = help, .unit = Unit::Decibels, .min = silenceDb, .max = maxGainDb};
}

FieldInfo cutInfo(const char* key, const char* label, const char* help, const char* unsetLabel) {
    return {key, label, help, "", FieldType::Integer, Unit::Frames, 0, maxFrame, unsetLabel};
}

FieldInfo fadeInfo(const char* key, const char* label, const char* help) {
    return {.key = key, .label = label, .help = help, .unit = Unit::Milliseconds, .max = maxFadeMs};
}

FieldInfo priorityInfo(const char* help, const char* unsetLabel) {
    return {"priority", "Priority", help, "", FieldType::Integer, Unit::None, -maxPriority, maxPriority, unsetLabel};
}

} // namespace

template <>
Fields<Clip> fieldsOf() {
    static const std::array fields{
        makeField<&Clip::file>({.key = "file",
                                .label = "File",
                                .help = "The audio file, from the project's folder.",
                                .type = FieldType::Text}),
        makeField<&Clip::gainDb>(gainInfo("Added to the cue's gain when this clip plays.")),
        makeField<&Clip::startFrame>(cutInfo("start_frame", "Start", "The first frame that plays.", nullptr)),
        makeField<&Clip::endFrame>(cutInfo("end_frame", "End", "The frame after the last that plays.", "file's end")),
        makeField<&Clip::loopStartFrame>(
            cutInfo("loop_start_frame", "Loop start", "The frame that a loop returns to.", "auto")),
        makeField<&Clip::loopEndFrame>(
            cutInfo("loop_end_frame", "Loop end", "The frame after the last that a loop plays.", "auto")),
    };
    return fields;
}

template <>
Fields<Cue> fieldsOf() {
    static const std::array fields{
        makeField<&Cue::gainDb>(gainInfo("The cue's level. -96 dB is silence.")),
        makeField<&Cue::pan>({.key = "pan",
                              .label = "Pan",
                              .help = "From full left to full right.",
                              .unit = Unit::Pan,
                              .min = -1,
                              .max = 1}),
        makeField<&Cue::pitchSt>({.key = "pitch_st",
                                  .label = "Pitch",
                                  .help = "In semitones. Pitch changes speed.",
                                  .unit = Unit::Semitones,
                                  .min = -maxPitchSt,
                                  .max = maxPitchSt}),
        makeField<&Cue::loop>({.key = "loop",
                               .label = "Loop",
                               .help = "Plays from the start, then repeats the loop region.",
                               .type = FieldType::Flag}),
        makeField<&Cue::fadeInMs>(fadeInfo("fade_in_ms", "Fade in", "The time to rise from silence.")),
        makeField<&Cue::fadeOutMs>(
            fadeInfo("fade_out_ms", "Fade out", "Ends a one-shot, and is the default fade when the cue is stopped.")),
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
        makeField<&Cue::priority>(priorityInfo("Lower is more important, and starts first in a stack.", nullptr)),
        makeField<&Cue::stack>({.key = "stack",
                                .label = "Stack",
                                .help = "Where its plays queue. With none they start at once.",
                                .type = FieldType::StackName,
                                .unsetLabel = "none"}),
        makeField<&Cue::bus>({.key = "bus", .label = "Bus", .help = "Where it is mixed.", .type = FieldType::BusName}),
    };
    return fields;
}

template <>
Fields<Bank> fieldsOf() {
    static const std::array fields{
        makeField<&Bank::file>({.key = "file",
                                .label = "File",
                                .help = "The file that holds its cues, from the project's folder.",
                                .type = FieldType::Text,
                                .unsetLabel = "in the project"}),
        makeField<&Bank::open>({.key = "open",
                                .label = "Open",
                                .help = "Whether the bank starts open. Names are found only in open banks.",
                                .type = FieldType::Flag}),
    };
    return fields;
}

template <>
Fields<Track> fieldsOf() {
    static const std::array fields{
        makeField<&Track::target>({.key = "target",
                                   .label = "Target",
                                   .help = "A cue's name, or an audio file from the project's folder.",
                                   .type = FieldType::Text}),
        makeField<&Track::async>({.key = "async",
                                  .label = "Async",
                                  .help = "On: the stack moves on at once. Off: the track holds it until it ends.",
                                  .type = FieldType::Flag,
                                  .unsetLabel = "as the stack"}),
        makeField<&Track::priority>(priorityInfo("Lower starts first.", "as the cue")),
    };
    return fields;
}

template <>
Fields<Stack> fieldsOf() {
    static const std::array fields{
        makeField<&Stack::limit>(
            {.key = "limit",
             .label = "Limit",
             .help = "The most plays it holds, waiting plus sounding. A full stack drops the newcomer.",
             .type = FieldType::Integer,
             .max = 1'000'000,
             .unsetLabel = "no limit"}),
        makeField<&Stack::async>({.key = "async",
                                  .label = "Async",
                                  .help = "The default for its plays. On: they overlap. Off: one follows another.",
                                  .type = FieldType::Flag}),
    };
    return fields;
}

template <>
Fields<Bus> fieldsOf() {
    static const std::array fields{
        makeField<&Bus::parent>(
            {.key = "parent", .label = "Parent", .help = "The bus that this one feeds.", .type = FieldType::BusName}),
        makeField<&Bus::gainDb>(gainInfo("The level of all that the bus carries. -96 dB is silence.")),
        makeField<&Bus::mute>(
            {.key = "mute", .label = "Mute", .help = "Silences the bus, in the game too.", .type = FieldType::Flag}),
    };
    return fields;
}

template <>
Fields<VoiceLimits> fieldsOf() {
    static const std::array fields{
        makeField<&VoiceLimits::physical>({.key = "physical",
                                           .label = "Sounding",
                                           .help = "The most plays that sound at once.",
                                           .type = FieldType::Integer,
                                           .min = 1,
                                           .max = 4096}),
        makeField<&VoiceLimits::logical>({.key = "logical",
                                          .label = "Held",
                                          .help = "The most plays held at once, waiting or sounding.",
                                          .type = FieldType::Integer,
                                          .min = 1,
                                          .max = 65536}),
    };
    return fields;
}

} // namespace cuestack
