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

Fields<CueAction> Schema<CueAction>::fields() {
    const auto naming = [](const char* key, const char* label) {
        return referenceInfo(key, label, "What it acts on.", "");
    };
    static const auto table = fieldTable<CueAction>({
        makeField<&CueAction::command>({.key = "do",
                                        .label = "Do",
                                        .help = "The command, as in a scenario.",
                                        .type = FieldType::Text,
                                        .saved = Saved::Required}),
        makeField<&CueAction::atMs>(timeInfo("at_ms", "At", "How long after the cue's start it lands.")),
        makeField<&CueAction::cue>(naming("cue", "Cue")),
        makeField<&CueAction::stack>(naming("stack", "Stack")),
        makeField<&CueAction::bus>(naming("bus", "Bus")),
        makeField<&CueAction::parameter>(naming("parameter", "Parameter")),
        makeField<&CueAction::snapshot>(naming("snapshot", "Snapshot")),
        makeField<&CueAction::score>(naming("score", "Score")),
        makeField<&CueAction::instrument>(naming("instrument", "Instrument")),
    });
    return table;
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
        makeField<&Bank::keepsCompressed>(
            flagInfo("keep_compressed", "Keep compressed",
                     "Its files are held in memory as they are, and decoded as they play.")),
        makeField<&Bank::encoding>(choiceInfo(
            "encoding", "Encoding", "How an export holds its sounds: as they are, lossless, or small and lossy.",
            "Export", choicesOf(BankEncoding{}))),
        makeField<&Bank::oggQuality>(numberInfo(
            "ogg_quality", "Ogg quality", "For Ogg Vorbis, from 0 for the smallest files to 10 for the best sound.",
            "Export", Unit::None, 0, 10)),
        makeField<&Bank::pack>(
            textInfo("pack", "Pack",
                     "A pack of this name holds it, which a running game can add and remove. Banks may share one.",
                     "Export", "the main pack")),
    });
    return table;
}

} // namespace cuestack
