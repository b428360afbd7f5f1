#include "engine/catalog/field_infos.h"

namespace cuestack {

using namespace infos;

Fields<VoiceLimits> Schema<VoiceLimits>::fields() {
    static const auto table = fieldTable<VoiceLimits>({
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
    });
    return table;
}

Fields<MediaLimits> Schema<MediaLimits>::fields() {
    static const auto table = fieldTable<MediaLimits>({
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
    });
    return table;
}

} // namespace cuestack
