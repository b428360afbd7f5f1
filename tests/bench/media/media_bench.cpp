#include "engine/media/media_cache.h"
#include "engine/playback/api/engine.h"
#include "tests/bench/failure.h"
#include "tests/bench/memory.h"
#include "tests/bench/statistics.h"

#include <QDir>
#include <QTemporaryDir>

#include <fcntl.h>
#include <sndfile.hh>
#include <unistd.h>

#include <random>
#include <thread>

namespace cuestack::bench {
namespace {

using Clock = std::chrono::steady_clock;
constexpr Frames hourFrames = Frames{3600} * outputRateHz;

/// Stereo at 48 kHz.
void writeNoise(const std::filesystem::path& path, int format, Frames frames) {
    constexpr Frames blockFrames = 4096;
    std::mt19937 random(1);
    std::uniform_real_distribution<float> quiet(-0.05F, 0.05F);
    std::vector<float> block(2 * blockFrames);
    SndfileHandle file(path.string(), SFM_WRITE, format, 2, outputRateHz);
    for (Frames left = frames; left > 0; left -= blockFrames) {
        std::ranges::generate(block, [&] { return quiet(random); });
        expect(file.writef(block.data(), std::min(left, blockFrames)) > 0, "cannot write to the temporary folder");
    }
}

void dropFromSystemCache(const std::filesystem::path& path) {
    QFile file(path);
    expect(file.open(QIODevice::ReadOnly) && fsync(file.handle()) == 0 &&
               posix_fadvise(file.handle(), 0, 0, POSIX_FADV_DONTNEED) == 0,
           "cannot drop a file from the system's cache");
}

/// A project whose cues are hard links to a few files. The cache goes by path, so each is a sound of its own.
struct LinkedProject {
    void addCue(const std::string& original) {
        const std::string name = std::to_string(catalog.cues.size());
        std::filesystem::create_hard_link(folder / original, folder / (name + "_" + original));
        catalog.cues.add({.name = name, .bank = bank, .clips = {{name + "_" + original}}});
    }

    QTemporaryDir scratch;
    std::filesystem::path folder = QDir(scratch.path()).filesystemPath();
    Catalog catalog;
    BankId bank = catalog.banks.add({.name = "all"});
};

/// Renders as fast as it can, polling 60 times for each second of sound, and gives how many plays reached their end.
int renderCountingEnds(const Engine& engine, Frames frames) {
    std::array<StereoFrame, 6 * std::size_t{quantumFrames}> block;
    int ends = 0;
    for (Frames frame = 0; frame < frames; frame += std::ssize(block)) {
        engine.renderer->render(block);
        ends += static_cast<int>(std::ranges::count(engine.controller->poll(), Event::End, &Decision::event));
    }
    return ends;
}

/// In real time, starts a stream that was not preloaded each second, beside those before it.
void startEachLive(const LinkedProject& project, benchmark::State& state) {
    MediaCache media;
    const Engine engine = makeEngine(project.catalog, project.folder, media);
    std::vector<double> startsMs;
    std::array<StereoFrame, quantumFrames> block;
    const Clock::time_point began = Clock::now();
    Clock::time_point asked;
    for (Frames frame = 0; frame < Frames{20} * outputRateHz; frame += quantumFrames) {
        std::this_thread::sleep_until(began + std::chrono::microseconds(frame * 1'000'000 / outputRateHz));
        if (frame % outputRateHz == 0 && frame / outputRateHz < 8) {
            asked = Clock::now();
            engine.controller->play({std::to_string(frame / outputRateHz)});
        }
        engine.renderer->render(block);
        for (const Decision& decision : engine.controller->poll())
            if (decision.event == Event::Start)
                startsMs.push_back(std::chrono::duration<double, std::milli>(Clock::now() - asked).count());
    }
    expect(startsMs.size() == 8 && engine.controller->status().media.streams == 8, "eight streams did not start");
    state.counters["start_median_ms"] = median(startsMs);
    state.counters["start_worst_ms"] = quantile(startsMs, 1);
    state.counters["late_frames"] = static_cast<double>(engine.controller->status().lateStreamFrames);
}

void streaming(benchmark::State& state) try {
    LinkedProject project;
    const std::array<std::pair<std::string, int>, 3> originals{{{".wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16},
                                                                {".flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16},
                                                                {".ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS}}};
    for (const auto& [name, format] : originals) {
        writeNoise(project.folder / name, format, hourFrames);
        dropFromSystemCache(project.folder / name);
    }
    for (std::size_t cue = 0; cue < 8; ++cue) project.addCue(originals.at(cue % 3).first);
    while (state.KeepRunning()) {
        const double beforeMb = restartPeakMemoryMb();
        startEachLive(project, state);
        MediaCache media;
        const Engine engine = makeEngine(project.catalog, project.folder, media, {.waitsForMedia = true});
        for (int cue = 0; cue < 8; ++cue) engine.controller->play({std::to_string(cue)});
        expect(renderCountingEnds(engine, hourFrames + outputRateHz) == 8, "a stream did not reach its end");
        state.counters["added_mb"] = peakMemoryMb() - beforeMb;
        state.counters["process_mb"] = peakMemoryMb();
    }
} catch (const std::exception& error) {
    fail(state, error.what());
}

/// The argument is the budget in MiB.
void caching(benchmark::State& state) try {
    constexpr int lengths = 40;
    const auto framesOf = [](int length) { return Frames{12'007} * (1 + length); };
    LinkedProject project;
    project.catalog.media.cacheMib = static_cast<int>(state.range(0));
    for (int length = 0; length < lengths; ++length)
        writeNoise(project.folder / (std::to_string(length) + ".wav"), SF_FORMAT_WAV | SF_FORMAT_FLOAT,
                   framesOf(length));
    std::mt19937 random(1);
    for (std::size_t bytes = 0; bytes < 2'000'000'000;) {
        const auto length = static_cast<int>(random() % lengths);
        project.addCue(std::to_string(length) + ".wav");
        bytes += framesOf(length) * sizeof(StereoFrame);
    }
    const auto cues = static_cast<int>(project.catalog.cues.size());
    while (state.KeepRunning()) {
        const double beforeMb = restartPeakMemoryMb();
        MediaCache media;
        const Engine engine = makeEngine(project.catalog, project.folder, media, {.waitsForMedia = true});
        int ends = 0;
        for (int cue = 0; cue < cues; ++cue) {
            engine.controller->play({std::to_string(cue)});
            ends += renderCountingEnds(engine, outputRateHz / 2);
        }
        expect(ends + renderCountingEnds(engine, framesOf(lengths)) == cues, "a clip did not reach its end");
        const double addedMb = peakMemoryMb() - beforeMb;
        state.counters["clips"] = cues;
        state.counters["evictions"] = static_cast<double>(media.statistics().evictions);
        state.counters["added_mb"] = addedMb;
        state.counters["percent_of_budget"] = 1e8 * addedMb / static_cast<double>(budgetBytesOf(project.catalog.media));
    }
} catch (const std::exception& error) {
    fail(state, error.what());
}

BENCHMARK(streaming)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(caching)->Arg(256)->Arg(64)->Iterations(1)->Unit(benchmark::kSecond);

} // namespace
} // namespace cuestack::bench
