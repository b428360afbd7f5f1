#include "engine/catalog/field_infos.h"

namespace cuestack {

using namespace infos;

Fields<Send> Schema<Send>::fields() {
    static const auto table = fieldTable<Send>({
        makeField<&Send::bus>(savedAs(Saved::Required, busInfo("The bus that gets a copy, such as a reverb."))),
        makeField<&Send::gainDb>(gainInfo("The copy's level. It is taken after the fader.")),
    });
    return table;
}

Fields<Duck> Schema<Duck>::fields() {
    static const auto table = fieldTable<Duck>({
        makeField<&Duck::bus>(
            savedAs(Saved::Required, busInfo("Plays on this bus, or on one that feeds it, cause the duck."))),
        makeField<&Duck::gainDb>(
            numberInfo("gain_db", "Depth", "How far down the ducked bus goes.", "", Unit::Decibels, silenceDb, 0)),
        makeField<&Duck::attackMs>(timeInfo("attack_ms", "Attack", "The time to go down, from the play's start.")),
        makeField<&Duck::holdMs>(timeInfo("hold_ms", "Hold", "How long it stays down after the last play.")),
        makeField<&Duck::releaseMs>(timeInfo("release_ms", "Release", "The time to come back up.")),
        makeField<&Duck::thresholdDb>(numberInfo("threshold_db", "Threshold",
                                                 "A play whose gain is below this, such as a far one, causes no duck.",
                                                 "", Unit::Decibels, silenceDb, maxGainDb)),
    });
    return table;
}

Fields<Bus> Schema<Bus>::fields() {
    static const auto table = fieldTable<Bus>({
        makeField<&Bus::parent>({.key = "parent", .label = "Parent", .help = "The bus that this one feeds."}),
        makeField<&Bus::gainDb>(gainInfo("The level of all that the bus carries. -96 dB is silence.")),
        makeField<&Bus::mute>(
            {.key = "mute", .label = "Mute", .help = "Silences the bus, in the game too.", .type = FieldType::Flag}),
        makeField<&Bus::highpassHz>(startingAt(
            100, cutoffInfo("highpass_hz", "High-pass", "Cuts what is below this, by 12 dB an octave.", "Filters"))),
        makeField<&Bus::lowpassHz>(startingAt(
            5000, cutoffInfo("lowpass_hz", "Low-pass", "Cuts what is above this, by 12 dB an octave.", "Filters"))),
        makeField<&Bus::reverbDecayMs>(startingAt(
            1500, numberInfo("reverb_decay_ms", "Decay", "Makes the bus a reverb, whose tail falls 60 dB in this time.",
                             "Reverb", Unit::Milliseconds, 100, 20'000, "off"))),
        makeField<&Bus::reverbPredelayMs>(numberInfo("reverb_predelay_ms", "Pre-delay", "Makes the reverb this late.",
                                                     "Reverb", Unit::Milliseconds, 0, 250)),
        makeField<&Bus::reverbDampingHz>(numberInfo("reverb_damping_hz", "Damping",
                                                    "At this frequency the tail is half as long. Lower is darker.",
                                                    "Reverb", Unit::Hertz, 500, openLowpassHz)),
        makeField<&Bus::reverbDryDb>(numberInfo(
            "reverb_dry_db", "Dry", "How much passes beside the reverb. Leave it silent on a bus that others send to.",
            "Reverb", Unit::Decibels, silenceDb, 0)),
        makeField<&Bus::limiterCeilingDb>(
            startingAt(-1, numberInfo("limiter_ceiling_db", "Ceiling",
                                      "No sample leaves the bus above this. It delays the bus by 2 ms.", "Limiter",
                                      Unit::Decibels, -60, 0, "off"))),
        makeField<&Bus::limiterReleaseMs>(numberInfo("limiter_release_ms", "Release",
                                                     "After a peak, the gain comes 63% of the way back in this time.",
                                                     "Limiter", Unit::Milliseconds, 1, 5000)),
    });
    return table;
}

Fields<SnapshotLevel> Schema<SnapshotLevel>::fields() {
    static const auto table = fieldTable<SnapshotLevel>({
        makeField<&SnapshotLevel::gainDb>(gainInfo("Added to the bus's gain while the snapshot is on.")),
        makeField<&SnapshotLevel::lowpassHz>(
            startingAt(5000, cutoffInfo("lowpass_hz", "Low-pass", "Muffles the bus while the snapshot is on.", ""))),
    });
    return table;
}

Fields<Snapshot> Schema<Snapshot>::fields() {
    static const auto table = fieldTable<Snapshot>({
        makeField<&Snapshot::fadeMs>(timeInfo("fade_ms", "Fade", "The time to come in, and to go out.")),
        makeField<&Snapshot::group>({.key = "group",
                                     .label = "Group",
                                     .help = "Switching it on switches off the others of this group, such as screens.",
                                     .type = FieldType::Text,
                                     .unsetLabel = "none"}),
    });
    return table;
}

} // namespace cuestack
