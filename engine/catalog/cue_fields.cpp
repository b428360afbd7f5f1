#include "engine/catalog/cue_records.h"
#include "engine/catalog/field_infos.h"

namespace cuestack {

namespace {

/// A folder's settings keep the bits that they have in a cue, so either can be read as a `Cue`.
template <class Owner>
Fields<Owner> cueFields() {
    using namespace infos;
    const auto ownUnits = [](const char* key, const char* label, const char* help) {
        FieldInfo info = numberInfo(key, label, help, "Parts", Unit::None, 0, maxMagnitude);
        info.dragSpan = 100;
        return info;
    };
    const auto onAxis = [](const char* key, const char* label, const char* help, const char* unsetLabel) {
        return numberInfo(key, label, help, "As a part", Unit::None, -maxMagnitude, maxMagnitude, unsetLabel);
    };
    return fieldTable<Owner>({
        makeField<&Cue::cue, Owner>(referenceInfo(
            "cue", "Cue", "The cue that this part plays, with the part's own settings on top.", "As a part")),
        makeField<&Cue::gainDb, Owner>(gainInfo("The cue's level. -96 dB is silence.")),
        makeField<&Cue::pan, Owner>({.key = "pan",
                                     .label = "Pan",
                                     .help = "From full left to full right.",
                                     .unit = Unit::Pan,
                                     .min = -1,
                                     .max = 1}),
        makeField<&Cue::pitchSt, Owner>(pitchInfo("In semitones. Pitch changes speed.")),
        makeField<&Cue::loop, Owner>({.key = "loop",
                                      .label = "Loop",
                                      .help = "Plays from the start, then repeats the loop region.",
                                      .type = FieldType::Flag}),
        makeField<&Cue::fadeInMs, Owner>(timeInfo("fade_in_ms", "Fade in", "The time to rise from silence.")),
        makeField<&Cue::fadeOutMs, Owner>(
            timeInfo("fade_out_ms", "Fade out", "Ends a one-shot, and is the default fade when the cue is stopped.")),
        makeField<&Cue::delayMs, Owner>(timeInfo("delay_ms", "Delay", "The time from its turn to its first sound.")),
        makeField<&Cue::mode, Owner>(
            choiceInfo("mode", "Mode",
                       "Shuffle: each once a round. Random: by weight. Cycle: in order. Join: all clips, end to end. "
                       "Parts can also play together, in sequence, by a switch, in a blend or scattered.",
                       "Variation", choicesOf(ClipMode{}))),
        makeField<&Cue::gainRandomDb, Owner>({.key = "gain_random_db",
                                              .label = "Gain spread",
                                              .help = "Each play adds a random gain within plus or minus this.",
                                              .group = "Variation",
                                              .unit = Unit::Decibels,
                                              .max = -silenceDb}),
        makeField<&Cue::pitchRandomSt, Owner>({.key = "pitch_random_st",
                                               .label = "Pitch spread",
                                               .help = "Each play adds a random pitch within plus or minus this.",
                                               .group = "Variation",
                                               .unit = Unit::Semitones,
                                               .max = maxPitchSt}),
        makeField<&Cue::panRandom, Owner>(numberInfo(
            "pan_random", "Pan spread", "Each play adds a random pan within plus or minus this. 1 is all the way.",
            "Variation", Unit::None, 0, 1)),
        makeField<&Cue::delayRandomMs, Owner>(timeInfo(
            "delay_random_ms", "Random delay", "Each play is later by a random time of up to this.", "Variation")),
        makeField<&Cue::startRandomMs, Owner>(timeInfo("start_random_ms", "Random start",
                                                       "Each play starts a random time of up to this into its sound.",
                                                       "Variation")),
        makeField<&Cue::chancePercent, Owner>(numberInfo(
            "chance_percent", "Chance", "How often it plays at all, in percent.", "Variation", Unit::Percent, 0, 100)),
        makeField<&Cue::allowRepeat, Owner>({.key = "allow_repeat",
                                             .label = "Allow repeat",
                                             .help = "Lets one clip play twice running.",
                                             .group = "Variation",
                                             .type = FieldType::Flag}),
        makeField<&Cue::parameter, Owner>(
            referenceInfo("parameter", "Parameter", "What a switch or a blend follows.", "Parts")),
        makeField<&Cue::follow, Owner>(flagInfo(
            "follow", "Follow", "A switch changes its part while it plays, and not only at its start.", "Parts")),
        makeField<&Cue::followMs, Owner>(timeInfo(
            "follow_ms", "Follow fade", "How long a switch that follows takes to cross to another part.", "Parts")),
        makeField<&Cue::gapMs, Owner>(
            timeInfo("gap_ms", "Gap", "The silence between the parts of a sequence.", "Parts")),
        makeField<&Cue::crossfadeMs, Owner>(timeInfo(
            "crossfade_ms", "Crossfade", "How long the parts of a sequence overlap, if it has no gap.", "Parts")),
        makeField<&Cue::radius, Owner>(
            ownUnits("radius", "Radius", "How far away a scatter's shots can be, in the game's own units.")),
        makeField<&Cue::minRadius, Owner>(ownUnits("min_radius", "Inner radius", "How near a scatter's shots can be.")),
        makeField<&Cue::weight, Owner>(numberInfo(
            "weight", "Weight", "In a random choice or a scatter, how likely it is beside the other parts. 0 is never.",
            "As a part", Unit::None, 0, maxCount)),
        makeField<&Cue::at, Owner>(onAxis("at", "At", "In a blend, the value at which it is heard alone.", "evenly")),
        makeField<&Cue::whenFrom, Owner>(
            onAxis("when_from", "From", "In a switch, it is for this value and above.", "any")),
        makeField<&Cue::whenBelow, Owner>(
            onAxis("when_below", "Below", "In a switch, it is for values below this.", "any")),
        makeField<&Cue::loopCrossfadeMs, Owner>(
            timeInfo("loop_crossfade_ms", "Seam crossfade",
                     "The loop's end overlaps its start by this long, which shortens each pass.", "Looping")),
        makeField<&Cue::stopAt, Owner>(choiceInfo(
            "stop_at", "Stop at", "Whether a stop fades it out at once, or lets it finish the pass that it is in.",
            "Looping", choicesOf(StopAt{}))),
        makeField<&Cue::folder, Owner>(referenceInfo(
            "folder", "Folder",
            "It takes from there each setting that it does not set itself. Gain, pan and pitch add up.", "")),
        makeField<&Cue::priority, Owner>(
            priorityInfo("Lower is more important: it starts first, and takes the voice of a higher one.", nullptr)),
        makeField<&Cue::stack, Owner>({.key = "stack",
                                       .label = "Stack",
                                       .help = "Where its plays queue. With none they start at once.",
                                       .unsetLabel = "none"}),
        makeField<&Cue::bus, Owner>(busInfo("Where it is mixed.")),
        makeField<&Cue::limit, Owner>(limitInfo("limit", "Limit", "The most plays of this cue at once.", "Limits")),
        makeField<&Cue::whenFull, Owner>(choiceInfo("when_full", "When full", "What one play more than the limit does.",
                                                    "Limits", cueWhenFullChoices())),
        makeField<&Cue::ownerLimit, Owner>(
            limitInfo("owner_limit", "Per owner",
                      "The most plays of this cue for one owner, such as a unit or a weapon.", "Limits")),
        makeField<&Cue::ownerWhenFull, Owner>(choiceInfo("owner_when_full", "Owner full",
                                                         "What one play more than an owner's limit does.", "Limits",
                                                         cueWhenFullChoices())),
        makeField<&Cue::cooldownMs, Owner>(timeInfo(
            "cooldown_ms", "Cooldown", "After one play is admitted, others are dropped for this long.", "Limits")),
        makeField<&Cue::deadlineMs, Owner>(timeInfo(
            "deadline_ms", "Deadline", "A play that would start later than this is dropped.", "Limits", "none")),
        makeField<&Cue::protectAttack, Owner>(flagInfo(
            "protect_attack", "Protect attack", "A play that is stolen still sounds its first 20 ms.", "Limits")),
        makeField<&Cue::space, Owner>(
            choiceInfo("space", "Space", "How a play's position counts. 3D: x, y and z. 2D: x and y. None: not at all.",
                       "Space", choicesOf(Space{}))),
        makeField<&Cue::falloffName, Owner>(
            referenceInfo("falloff", "Falloff", "A falloff that it shares with other cues.", "Space")),
        makeField<&Cue::intervalMs, Owner>(timeInfo("interval_ms", "Interval",
                                                    "A scatter's time from shot to shot. On an emitter, any other cue "
                                                    "plays again after this long, or at 0 loops.",
                                                    "Emitter")),
        makeField<&Cue::intervalJitterMs, Owner>(timeInfo("interval_jitter_ms", "Interval jitter",
                                                          "Each interval is longer by a random time of up to this.",
                                                          "Emitter")),
        makeField<&Cue::stream, Owner>(
            flagInfo("stream", "Stream", "On: read from disk as it plays. Off: held in memory, if there is room.",
                     "Memory", "by its length")),
        makeField<&Cue::tempoBpm, Owner>(startingAt(
            120, numberInfo("tempo_bpm", "Tempo",
                            "Its files' beats a minute, so that a change of score can wait for a beat or a bar.",
                            "Music", Unit::None, 10, 999, "none"))),
        makeField<&Cue::beatsPerBar, Owner>(
            {"beats_per_bar", "Beats a bar", "The length of a bar.", "Music", FieldType::Integer, Unit::None, 1, 64}),
        makeField<&Cue::firstBarMs, Owner>(
            timeInfo("first_bar_ms", "First bar",
                     "How far into the file the first bar begins, after a pickup or silence.", "Music")),
        makeField<&Cue::bars, Owner>({"bars", "Bars",
                                      "A score moves on after this many bars, while the rest of the file rings out.",
                                      "Music", FieldType::Integer, Unit::None, 1, maxCount, "to its end"}),
        makeField<&Cue::text, Owner>(
            textInfo("text", "Text",
                     "The words spoken. The game asks for the line by them, and gets them for subtitles.", "Speech")),
        makeField<&Cue::speaker, Owner>(textInfo("speaker", "Speaker", "Who says it.", "Speech", "anyone")),
        makeField<&Cue::gender, Owner>({.key = "gender",
                                        .label = "Gender",
                                        .help = "Of the voice.",
                                        .group = "Speech",
                                        .type = FieldType::Choice,
                                        .unsetLabel = "any",
                                        .choices = choicesOf(Gender{})}),
        makeField<&Cue::tone, Owner>(
            textInfo("tone", "Tone", "How it is said, such as calm or angry.", "Speech", "any")),
    });
}

} // namespace

Fields<Cue> Schema<Cue>::fields() {
    static const auto table = cueFields<Cue>();
    return table;
}

Fields<Folder> Schema<Folder>::fields() {
    // Never freed, as no table is.
    static const auto& table = *[] {
        constexpr std::array<std::string_view, 7> ofOneSound{"cue",        "weight", "at",  "when_from",
                                                             "when_below", "folder", "text"};
        auto* shared = new std::vector<Field<Folder>>;
        static const Fields<Folder> all = cueFields<Folder>();
        std::ranges::copy_if(all, std::back_inserter(*shared),
                             [&](const FieldInfo& field) { return std::ranges::count(ofOneSound, field.key) == 0; });
        return shared;
    }();
    return table;
}

} // namespace cuestack
