#include "engine/catalog/field_infos.h"

#include <array>

namespace cuestack {

using namespace infos;

template <>
Fields<Clip> fieldsOf() {
    static const auto& fields = *new std::array{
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
        makeField<&Clip::pitchSt>(pitchInfo("Added to the cue's pitch when this clip plays.")),
        makeField<&Clip::weight>({.key = "weight",
                                  .label = "Weight",
                                  .help = "In Random mode, how likely it is beside the other clips. 0 is never.",
                                  .max = maxCount}),
        makeField<&Clip::loop>(
            flagInfo("loop", "Loop", "Whether this clip loops, whatever the cue says.", "", "as the cue")),
        makeField<&Clip::placeholder>(
            onceFree(flagInfo("placeholder", "Placeholder",
                              "It stands in for a line that is not recorded yet, and goes when a take is added."))),
    };
    return fields;
}

template <>
Fields<Cue> fieldsOf() {
    static const auto& fields = *new std::array{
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
                                .type = FieldType::StackName,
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
        makeField<&Cue::tempoBpm>(onceFree(numberInfo(
            "tempo_bpm", "Tempo", "Its files' beats a minute, so that a change of score can wait for a beat or a bar.",
            "Music", Unit::None, 10, 999, "none"))),
        makeField<&Cue::beatsPerBar>(onceFree(
            {"beats_per_bar", "Beats a bar", "The length of a bar.", "Music", FieldType::Integer, Unit::None, 1, 64})),
        makeField<&Cue::firstBarMs>(
            onceFree(timeInfo("first_bar_ms", "First bar",
                              "How far into the file the first bar begins, after a pickup or silence.", "Music"))),
        makeField<&Cue::bars>(
            onceFree({"bars", "Bars", "A score moves on after this many bars, while the rest of the file rings out.",
                      "Music", FieldType::Integer, Unit::None, 1, maxCount, "to its end"})),
        makeField<&Cue::text>(onceFree(nameInfo(
            "text", "Text", "The words spoken. The game asks for the line by them, and gets them for subtitles.",
            "Speech", FieldType::Text))),
        makeField<&Cue::speaker>(
            onceFree(nameInfo("speaker", "Speaker", "Who says it.", "Speech", FieldType::Text, "anyone"))),
        makeField<&Cue::gender>(onceFree({.key = "gender",
                                          .label = "Gender",
                                          .help = "Of the voice.",
                                          .group = "Speech",
                                          .type = FieldType::Choice,
                                          .unsetLabel = "any",
                                          .choices = choicesOf(Gender{})})),
        makeField<&Cue::tone>(onceFree(
            nameInfo("tone", "Tone", "How it is said, such as calm or angry.", "Speech", FieldType::Text, "any"))),
    };
    return fields;
}

template <>
Fields<Bank> fieldsOf() {
    static const auto& fields = *new std::array{
        makeField<&Bank::file>({.key = "file",
                                .label = "File",
                                .help = "The file that holds its cues, from the project's folder.",
                                .type = FieldType::Text,
                                .unsetLabel = "in the project"}),
        makeField<&Bank::open>({.key = "open",
                                .label = "Open",
                                .help = "Whether the bank starts open. Names are found only in open banks.",
                                .type = FieldType::Flag}),
        makeField<&Bank::preload>(
            flagInfo("preload", "Preload", "Its sounds load as it opens, so that no first play waits for its file.")),
        makeField<&Bank::encoding>(onceFree(choiceInfo(
            "encoding", "Encoding", "How an export holds its sounds: as they are, lossless, or small and lossy.",
            "Export", choicesOf(BankEncoding{})))),
        makeField<&Bank::oggQuality>(onceFree(numberInfo(
            "ogg_quality", "Ogg quality", "For Ogg Vorbis, from 0 for the smallest files to 10 for the best sound.",
            "Export", Unit::None, 0, 10))),
    };
    return fields;
}

template <>
Fields<Track> fieldsOf() {
    static const auto& fields = *new std::array{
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
    static const auto& fields = *new std::array{
        makeField<&Stack::limit>(limitInfo("limit", "Limit", "The most plays it holds, waiting plus sounding.", "")),
        makeField<&Stack::whenFull>(choiceInfo("when_full", "When full",
                                               "What one play more than the limit does. With Wait, the limit counts "
                                               "only plays that sound, and the rest queue.",
                                               "", choicesOf(WhenFull{}))),
        makeField<&Stack::async>({.key = "async",
                                  .label = "Async",
                                  .help = "The default for its plays. On: they overlap. Off: one follows another.",
                                  .type = FieldType::Flag}),
        makeField<&Stack::maxWaitMs>(timeInfo(
            "max_wait_ms", "Longest wait",
            "A play that has waited this long is dropped. Until then it may wait for a voice too.", "Crowds", "none")),
        makeField<&Stack::mergeMs>(timeInfo(
            "merge_ms", "Merge", "A play is dropped if its clip was admitted here less than this long ago.", "Crowds")),
        makeField<&Stack::startJitterMs>(timeInfo("start_jitter_ms", "Start jitter",
                                                  "Each play starts late by a random time of up to this.", "Crowds")),
        makeField<&Stack::emitterLimit>(
            limitInfo("emitter_limit", "Loudest emitters",
                      "Of the emitters that play here, only this many of the loudest sound.", "Crowds")),
        makeField<&Stack::crossfadeMs>(
            timeInfo("crossfade_ms", "Crossfade", "How long a track that is not async overlaps the next.", "Playlist")),
        makeField<&Stack::repeat>(flagInfo(
            "repeat", "Repeat", "Once started, it plays its tracks again and again until it is cleared.", "Playlist")),
        makeField<&Stack::cutIn>(
            flagInfo("cut_in", "Cut in",
                     "A more important play replaces the one that holds the stack, instead of waiting.", "Playlist")),
    };
    return fields;
}

template <>
Fields<Bus> fieldsOf() {
    static const auto& fields = *new std::array{
        makeField<&Bus::parent>(
            {.key = "parent", .label = "Parent", .help = "The bus that this one feeds.", .type = FieldType::BusName}),
        makeField<&Bus::gainDb>(gainInfo("The level of all that the bus carries. -96 dB is silence.")),
        makeField<&Bus::mute>(
            {.key = "mute", .label = "Mute", .help = "Silences the bus, in the game too.", .type = FieldType::Flag}),
        makeField<&Bus::highpassHz>(
            cutoffInfo("highpass_hz", "High-pass", "Cuts what is below this, by 12 dB an octave.", "Filters")),
        makeField<&Bus::lowpassHz>(
            cutoffInfo("lowpass_hz", "Low-pass", "Cuts what is above this, by 12 dB an octave.", "Filters")),
        makeField<&Bus::reverbDecayMs>(numberInfo("reverb_decay_ms", "Decay",
                                                  "Makes the bus a reverb, whose tail falls 60 dB in this time.",
                                                  "Reverb", Unit::Milliseconds, 100, 20'000, "off")),
        makeField<&Bus::reverbPredelayMs>(numberInfo("reverb_predelay_ms", "Pre-delay", "Makes the reverb this late.",
                                                     "Reverb", Unit::Milliseconds, 0, 250)),
        makeField<&Bus::reverbDampingHz>(numberInfo("reverb_damping_hz", "Damping",
                                                    "At this frequency the tail is half as long. Lower is darker.",
                                                    "Reverb", Unit::Hertz, 500, openLowpassHz)),
        makeField<&Bus::reverbDryDb>(numberInfo(
            "reverb_dry_db", "Dry", "How much passes beside the reverb. Leave it silent on a bus that others send to.",
            "Reverb", Unit::Decibels, silenceDb, 0)),
        makeField<&Bus::limiterCeilingDb>(numberInfo("limiter_ceiling_db", "Ceiling",
                                                     "No sample leaves the bus above this. It delays the bus by 2 ms.",
                                                     "Limiter", Unit::Decibels, -60, 0, "off")),
        makeField<&Bus::limiterReleaseMs>(numberInfo("limiter_release_ms", "Release",
                                                     "After a peak, the gain comes 63% of the way back in this time.",
                                                     "Limiter", Unit::Milliseconds, 1, 5000)),
    };
    return fields;
}

template <>
Fields<Send> fieldsOf() {
    static const auto& fields = *new std::array{
        makeField<&Send::bus>(busInfo("The bus that gets a copy, such as a reverb.")),
        makeField<&Send::gainDb>(gainInfo("The copy's level. It is taken after the fader.")),
    };
    return fields;
}

template <>
Fields<Duck> fieldsOf() {
    static const auto& fields = *new std::array{
        makeField<&Duck::bus>(busInfo("Plays on this bus, or on one that feeds it, cause the duck.")),
        makeField<&Duck::gainDb>(
            numberInfo("gain_db", "Depth", "How far down the ducked bus goes.", "", Unit::Decibels, silenceDb, 0)),
        makeField<&Duck::attackMs>(timeInfo("attack_ms", "Attack", "The time to go down, from the play's start.")),
        makeField<&Duck::holdMs>(timeInfo("hold_ms", "Hold", "How long it stays down after the last play.")),
        makeField<&Duck::releaseMs>(timeInfo("release_ms", "Release", "The time to come back up.")),
        makeField<&Duck::thresholdDb>(numberInfo("threshold_db", "Threshold",
                                                 "A play whose gain is below this, such as a far one, causes no duck.",
                                                 "", Unit::Decibels, silenceDb, maxGainDb)),
    };
    return fields;
}

template <>
Fields<Snapshot> fieldsOf() {
    static const auto& fields = *new std::array{
        makeField<&Snapshot::fadeMs>(timeInfo("fade_ms", "Fade", "The time to come in, and to go out.")),
        makeField<&Snapshot::group>({.key = "group",
                                     .label = "Group",
                                     .help = "Switching it on switches off the others of this group, such as screens.",
                                     .type = FieldType::Text,
                                     .unsetLabel = "none"}),
    };
    return fields;
}

template <>
Fields<SnapshotLevel> fieldsOf() {
    static const auto& fields = *new std::array{
        makeField<&SnapshotLevel::gainDb>(gainInfo("Added to the bus's gain while the snapshot is on.")),
        makeField<&SnapshotLevel::lowpassHz>(
            cutoffInfo("lowpass_hz", "Low-pass", "Muffles the bus while the snapshot is on.", "")),
    };
    return fields;
}

template <>
Fields<Curve> fieldsOf() {
    static const auto& fields = *new std::array{
        makeField<&Curve::parameter>({.key = "parameter",
                                      .label = "Parameter",
                                      .help = "The parameter that it follows.",
                                      .type = FieldType::ParameterName}),
        makeField<&Curve::target>(
            choiceInfo("target", "Target", "Gain, pan and pitch are added to. Of several low-passes the lowest holds.",
                       "", choicesOf(CurveTarget{}))),
    };
    return fields;
}

template <>
Fields<Parameter> fieldsOf() {
    static const auto& fields = *new std::array{
        makeField<&Parameter::min>(valueInfo("min", "Minimum", "A lower value counts as this.")),
        makeField<&Parameter::max>(valueInfo("max", "Maximum", "A higher value counts as this.")),
        makeField<&Parameter::defaultValue>(valueInfo("default", "Default", "Its value until the game sets one.")),
        makeField<&Parameter::fromDistance>(
            flagInfo("from_distance", "From distance",
                     "For a play with a position, its value is the distance from the listener.")),
    };
    return fields;
}

template <>
Fields<VoiceLimits> fieldsOf() {
    static const auto& fields = *new std::array{
        makeField<&VoiceLimits::physical>({.key = "physical",
                                           .label = "Sounding",
                                           .help = "The most plays that sound at once.",
                                           .group = "Voices",
                                           .type = FieldType::Integer,
                                           .min = 1,
                                           .max = 4096}),
        makeField<&VoiceLimits::logical>({.key = "logical",
                                          .label = "Held",
                                          .help = "The most plays held at once, waiting or sounding.",
                                          .group = "Voices",
                                          .type = FieldType::Integer,
                                          .min = 1,
                                          .max = 65536}),
        makeField<&VoiceLimits::identityWindowMs>(
            timeInfo("identity_window_ms", "Duplicate window",
                     "A play that repeats an identity within this time is dropped.", "Voices")),
        makeField<&VoiceLimits::outageWaitMs>(timeInfo(
            "outage_wait_ms", "Outage wait",
            "While the device is lost, a one-shot with no deadline waits this long, then plays unheard.", "Voices")),
    };
    return fields;
}

template <>
Fields<MediaLimits> fieldsOf() {
    static const auto& fields = *new std::array{
        makeField<&MediaLimits::cacheMib>(cacheInfo(
            "cache_mib", "Cache, MiB", "The memory for sounds. Those unused for longest make room.", 1, 65536)),
        makeField<&MediaLimits::maxSounds>(
            cacheInfo("max_sounds", "Most sounds", "The most files that the cache keeps.", 1, maxCount)),
        makeField<&MediaLimits::queuedLoads>(
            cacheInfo("queued_loads", "Queued loads", "The most preloads that wait for a worker at once.", 1, 65536)),
        makeField<&MediaLimits::workers>(cacheInfo(
            "workers", "Workers", "The threads that load. One is kept for sounds that a play waits for.", 2, 4)),
        makeField<&MediaLimits::streamFromMs>(timeInfo("stream_from_ms", "Stream from",
                                                       "A file of at least this length is read from disk as it plays.",
                                                       "Memory")),
        makeField<&MediaLimits::refuseDamaged>(flagInfo(
            "refuse_damaged", "Refuse damaged",
            "On: a file that is cut short or has bad samples is missing. Off: what is whole of it plays.", "Memory")),
    };
    return fields;
}

const PointFields& falloffFields() {
    static const PointFields& fields = *new PointFields{
        {.label = "Distance", .help = "From the listener, in the game's own units.", .max = maxMagnitude},
        {.label = "Gain", .help = "A factor: 1 is the cue's own level, 0 is silence.", .max = 16, .defaultValue = 1.0}};
    return fields;
}

const PointFields& pointFieldsOf(CurveTarget target) {
    // What is added may cross a setting's whole range.
    const auto added = [](const char* label, Unit unit, double reach) {
        return PointFields{valueInfo("", "Value", "The parameter's value."),
                           {.label = label,
                            .help = "What is added there.",
                            .unit = unit,
                            .min = -reach,
                            .max = reach,
                            .defaultValue = 0.0}};
    };
    static const auto& fields =
        *new std::array{added("Gain", Unit::Decibels, maxGainDb - silenceDb), added("Pan", Unit::Pan, 2),
                        added("Pitch", Unit::Semitones, 2 * maxPitchSt),
                        PointFields{valueInfo("", "Value", "The parameter's value."),
                                    {.label = "Cutoff",
                                     .help = "At 20,000 Hz and above the filter is off.",
                                     .unit = Unit::Hertz,
                                     .min = 10,
                                     .max = 24'000,
                                     .defaultValue = openLowpassHz}}};
    return fields.at(static_cast<std::size_t>(target));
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

} // namespace cuestack
