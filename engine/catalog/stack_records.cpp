#include "engine/catalog/field_infos.h"

namespace cuestack {

using namespace infos;

Fields<Track> Schema<Track>::fields() {
    static const auto table = fieldTable<Track>({
        makeField<&Track::target>({.key = "target",
                                   .label = "Target",
                                   .help = "A cue's name, or an audio file from the project's folder.",
                                   .type = FieldType::Text,
                                   .saved = Saved::Required}),
        makeField<&Track::async>({.key = "async",
                                  .label = "Async",
                                  .help = "On: the stack moves on at once. Off: the track holds it until it ends.",
                                  .type = FieldType::Flag,
                                  .unsetLabel = "as the stack"}),
        makeField<&Track::priority>(priorityInfo("Lower starts first.", "as the cue")),
    });
    return table;
}

Fields<Stack> Schema<Stack>::fields() {
    static const auto table = fieldTable<Stack>({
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
    });
    return table;
}

} // namespace cuestack
