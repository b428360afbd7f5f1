#include "engine/devices/live_statistics.h"

#include "engine/playback/api/bus_delay.h"
#include "engine/playback/api/engine.h"

#include <fmt/format.h>

namespace cuestack {
namespace {

class FigureList {
public:
    void beginGroup(const char* group) { group_ = group; }

    template <class Count>
    void count(const char* key, const char* label, Count value, const char* help) {
        measure(key, label, static_cast<double>(value), "", 0, help);
    }

    void measure(const char* key, const char* label, double value, const char* unit, int decimals, const char* help) {
        figures.push_back({group_, key, label, unit, decimals, value, help});
    }

    std::vector<Statistic> figures;

private:
    const char* group_ = "";
};

void addRendering(FigureList& list, const OutputStatistics& output) {
    constexpr double percentPerMs = 100 / OutputStatistics::quantumMs;
    list.beginGroup("Rendering");
    list.count("frames", "Frames rendered", output.frames, "At 48 kHz, with a device or without.");
    list.measure("render_recent_ms", "Recent time", output.renderRecentMs, "ms", 3,
                 "For one block of 128 frames, over the last second or so.");
    list.measure("render_mean_ms", "Mean time", output.renderMeanMs, "ms", 3, "For one block of 128 frames.");
    list.measure("render_worst_ms", "Worst time", output.renderWorstMs, "ms", 3, "For one block of 128 frames.");
    list.measure("load_recent_percent", "Recent load", output.renderRecentMs * percentPerMs, "%", 1,
                 "The recent time, as a share of the 2.667 ms that a block lasts.");
    list.measure("load_mean_percent", "Mean load", output.renderMeanMs * percentPerMs, "%", 1,
                 "The mean time, as a share of the 2.667 ms that a block lasts.");
    list.measure("load_worst_percent", "Worst load", output.renderWorstMs * percentPerMs, "%", 1,
                 "The worst time, as a share of a block. The buffer can absorb one block that is over 100%.");
}

void addOutput(FigureList& list, const LiveStatistics& live) {
    list.beginGroup("Output");
    list.measure("rate_hz", "Device rate", live.device.rateHz, "Hz", 0, "Any rate but 48000 is converted to.");
    list.measure("latency_ms", "Latency", live.latencyMs(), "ms", 1,
                 "The next three together. The sound system and the hardware add their own.");
    list.measure("buffer_ms", "Device buffer", live.device.bufferMs, "ms", 1,
                 "The most that is queued for the device.");
    list.measure("converter_ms", "Converter delay", live.device.converterMs, "ms", 1,
                 "The most that rate conversion holds back.");
    list.measure("limiter_ms", "Limiter delay", msOfDelay(live.limiterDelayFrames), "ms", 1,
                 "How far the master bus's limiter looks ahead.");
    list.count("underruns", "Underruns", live.output.underruns,
               "Times that the device ran out of sound. A longer buffer makes them rarer.");
    list.count("outages", "Outages", live.output.outages, "Times that a device was lost or froze while playing.");
    list.count("reopens", "Reopens", live.output.reopens,
               "Times that sound returned after an outage, or followed a change of device.");
}

void addEngine(FigureList& list, const EngineStatus& engine, std::uint64_t droppedLogLines) {
    list.beginGroup("Engine");
    list.count("voices", "Voices", engine.voices.size(), "Plays that hold a voice.");
    list.count("virtual_plays", "Virtual plays", engine.virtualPlays, "Loops that keep time without a voice.");
    list.count("plays", "Plays", engine.plays, "Waiting, virtual and sounding.");
    list.count("paused_plays", "Paused plays", engine.pausedPlays, "On a bus that is paused.");
    list.count("emitters", "Emitters", engine.emitters, "Those that are on.");
    list.count("dropped_log_records", "Dropped log records", engine.lostDecisions + droppedLogLines,
               "Left out because the log was not read, or its file not written, fast enough.");
}

void addMedia(FigureList& list, const EngineStatus& engine) {
    constexpr double bytesPerMib = 1 << 20;
    const MediaStatistics& media = engine.media;
    list.beginGroup("Media");
    list.measure("cache_mib", "Cache in use", static_cast<double>(media.bytes) / bytesPerMib, "MiB", 1,
                 "Samples in memory, the streams' too.");
    list.measure("cache_budget_mib", "Cache budget", static_cast<double>(media.budgetBytes) / bytesPerMib, "MiB", 1,
                 "Past this, sounds that are not playing are evicted.");
    list.count("cached_sounds", "Cached sounds", media.sounds, "Held whole, or ready to stream.");
    list.count("streams", "Streams", media.streams, "Being read from disk now.");
    list.count("queued_loads", "Queued loads", media.queuedLoads, "Sounds waiting to be decoded.");
    list.count("loads", "Loads", media.loads, "Times that a sound was decoded.");
    list.count("evictions", "Evictions", media.evictions, "Times that a sound was let go to make room.");
    list.count("skipped_preloads", "Skipped preloads", media.skippedPreloads,
               "Sounds that there was no room to load ahead. They load when they are played.");
    list.count("late_stream_frames", "Late frames", engine.lateStreamFrames,
               "Played as silence because the disk had not kept up.");
}

} // namespace

std::string Statistic::text() const {
    return fmt::format("{:.{}f}{}{}", value, decimals, *unit ? " " : "", unit);
}

double LiveStatistics::latencyMs() const {
    if (device.state != OutputStatus::State::Device) return 0;
    return device.bufferMs + device.converterMs + msOfDelay(limiterDelayFrames);
}

std::vector<Statistic> LiveStatistics::figures(const EngineStatus& engine) const {
    FigureList list;
    addRendering(list, output);
    addOutput(list, *this);
    addEngine(list, engine, droppedLogLines);
    addMedia(list, engine);
    return std::move(list.figures);
}

std::string toJsonLine(const std::vector<Statistic>& figures) {
    std::string line = "{";
    for (const Statistic& figure : figures)
        line +=
            fmt::format(R"({}"{}": {:.{}f})", line.size() > 1 ? ", " : "", figure.key, figure.value, figure.decimals);
    return line + '}';
}

} // namespace cuestack
