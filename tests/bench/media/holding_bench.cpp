#include "engine/media/encoders/audio_writer.h"
#include "engine/media/media_cache.h"
#include "engine/playback/api/engine.h"
#include "tests/bench/failure.h"
#include "tests/bench/memory.h"
#include "tests/bench/openal_loopback.h"
#include "tests/bench/statistics.h"

#include <QDir>
#include <QTemporaryDir>

#include <ctime>
#include <map>
#include <random>
#include <thread>

namespace cuestack::bench {
namespace {

struct ReadSound {
    AudioInfo info;
    std::vector<float> interleaved;
};

ReadSound readWholeSound(const std::filesystem::path& path) {
    AudioFile file(path);
    file.measure();
    std::vector<float> left(static_cast<std::size_t>(file.info().frames));
    std::vector<float> right(left.size());
    left.resize(file.read(left, right));
    ReadSound sound{file.info()};
    for (std::size_t frame = 0; frame < left.size(); ++frame) {
        sound.interleaved.push_back(left[frame]);
        if (sound.info.channels() == 2) sound.interleaved.push_back(right[frame]);
    }
    return sound;
}

/// The Ogg files below `CUESTACK_BENCH_SOUNDS`, or the demo's, with a copy of each as a 16-bit WAV and FLAC.
struct GameSounds {
    GameSounds() {
        const std::filesystem::path source =
            qEnvironmentVariable("CUESTACK_BENCH_SOUNDS", CUESTACK_SOURCE_DIR "/resources/demo").toStdString();
        for (const auto& entry : std::filesystem::recursive_directory_iterator(source)) {
            if (entry.path().extension() != ".ogg") continue;
            const ReadSound sound = readWholeSound(entry.path());
            std::filesystem::copy_file(entry.path(), pathOf(count, ".ogg"));
            for (const auto& [ending, encoding] :
                 {std::pair(".wav", Encoding::Pcm16Wav), {".flac", Encoding::Flac16}}) {
                AudioWriter writer(pathOf(count, ending), sound.info.channels(), sound.info.rateHz, encoding);
                writer.write(sound.interleaved);
                writer.finish();
            }
            seconds += static_cast<double>(sound.info.frames) / sound.info.rateHz;
            ++count;
        }
        expect(count > 0, "there are no Ogg files");
    }

    std::filesystem::path pathOf(int sound, const std::string& ending) const {
        return folder / (std::to_string(sound) + ending);
    }

    /// A cue for each, in one bank that preloads. Nothing streams from the disk.
    Catalog catalogOf(const std::string& ending, bool keepsCompressed) const {
        Catalog catalog;
        catalog.media.cacheMib = 4096;
        catalog.media.streamFromMs = 3'600'000;
        const BankId bank = catalog.banks.add({.name = "all", .preload = true, .keepsCompressed = keepsCompressed});
        for (int sound = 0; sound < count; ++sound)
            catalog.cues.add(
                {.name = std::to_string(sound), .bank = bank, .clips = {{std::to_string(sound) + ending}}});
        return catalog;
    }

    QTemporaryDir scratch;
    std::filesystem::path folder = QDir(scratch.path()).filesystemPath();
    int count = 0;
    double seconds = 0;
};

double heldByOpenAlMb(const GameSounds& sounds) {
    const OpenAlLoopback device(1);
    std::vector<ALuint> buffers(sounds.count);
    const double beforeMb = restartPeakMemoryMb();
    alGenBuffers(sounds.count, buffers.data());
    for (int number = 0; number < sounds.count; ++number) {
        const ReadSound sound = readWholeSound(sounds.pathOf(number, ".wav"));
        std::vector<std::int16_t> samples(sound.interleaved.size());
        narrowSamples(sound.interleaved.data(), std::ssize(samples), samples.data());
        alBufferData(buffers[number], sound.info.channels() == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16,
                     samples.data(), static_cast<ALsizei>(std::span(samples).size_bytes()), sound.info.rateHz);
    }
    OpenAlLoopback::throwIfFailed();
    const double heldMb = restartPeakMemoryMb() - beforeMb;
    alDeleteBuffers(sounds.count, buffers.data());
    return heldMb;
}

/// What loading adds to an engine that is already open, and what is left of that once the bank is closed.
std::pair<double, double> heldByCuestackMb(const GameSounds& sounds, Catalog catalog) {
    catalog.banks.update({}, [](Bank& bank) { bank.open = false; });
    MediaCache media;
    const Engine engine = makeEngine(catalog, sounds.folder, media);
    const double beforeMb = restartPeakMemoryMb();
    engine.controller->send(OpenBank{"all"});
    engine.controller->waitForMedia();
    expect(std::cmp_equal(engine.controller->loadingOf("all").value().loaded, sounds.count), "a sound did not load");
    const double heldMb = restartPeakMemoryMb() - beforeMb;
    engine.controller->send(CloseBank{"all"});
    engine.controller->poll();
    return {heldMb, restartPeakMemoryMb() - beforeMb};
}

void holding(benchmark::State& state) try {
    const GameSounds sounds;
    while (state.KeepRunning()) {
        // The first pass pages in the decoders' code, which is no cost of the sounds.
        for (int pass = 0; pass < 2; ++pass) {
            const double peerMb = state.counters["openal_mb"] = heldByOpenAlMb(sounds);
            for (const auto& [ending, keepsCompressed] :
                 {std::pair(".wav", false), {".ogg", false}, {".flac", true}, {".ogg", true}}) {
                const std::string name = std::string(ending + 1) + (keepsCompressed ? "_compressed" : "");
                const auto [heldMb, leftMb] = heldByCuestackMb(sounds, sounds.catalogOf(ending, keepsCompressed));
                state.counters[name + "_mb"] = heldMb;
                state.counters[name + "_ratio"] = heldMb / peerMb;
                state.counters[name + "_closed_mb"] = leftMb;
            }
        }
    }
    state.counters["sounds"] = sounds.count;
    state.counters["seconds"] = sounds.seconds;
} catch (const std::exception& error) {
    fail(state, error.what());
}

/// In real time and blocks of 10 ms, starts 30 sounds a second at random. The argument is whether they are compressed.
void playingCompressed(benchmark::State& state) try {
    constexpr int blocks = 1000;
    constexpr Frames blockFrames = outputRateHz / 100;
    const GameSounds sounds;
    while (state.KeepRunning()) {
        const double beforeMb = restartPeakMemoryMb();
        MediaCache media;
        const Engine engine = makeEngine(sounds.catalogOf(".ogg", state.range(0) != 0), sounds.folder, media);
        engine.controller->waitForMedia();
        std::mt19937 random(1);
        std::map<std::uint64_t, Frames> askedAt;
        std::vector<double> delaysMs;
        std::size_t mostVoices = 0;
        std::array<StereoFrame, blockFrames> block;
        const std::clock_t startClock = std::clock();
        const auto began = std::chrono::steady_clock::now();
        for (int done = 0; done < blocks; ++done) {
            // A game's call comes at any time between two blocks.
            std::this_thread::sleep_until(began + std::chrono::microseconds(10'000 * done + random() % 10'000));
            if (random() % 10 < 3)
                askedAt[engine.controller->play({std::to_string(random() % sounds.count)}).number] =
                    engine.controller->renderedFrames();
            std::this_thread::sleep_until(began + std::chrono::milliseconds(10 * (done + 1)));
            engine.renderer->render(block);
            for (const Decision& decision : engine.controller->poll())
                if (decision.event == Event::Start)
                    delaysMs.push_back(1000.0 * static_cast<double>(decision.frame - askedAt.at(decision.play)) /
                                       outputRateHz);
            mostVoices = std::max(mostVoices, engine.controller->status().voices.size());
        }
        const auto plays = static_cast<double>(delaysMs.size());
        state.counters["plays"] = plays;
        state.counters["on_time_percent"] = 100 * static_cast<double>(std::ranges::count(delaysMs, 0.0)) / plays;
        state.counters["worst_delay_ms"] = quantile(delaysMs, 1);
        state.counters["late_frames"] = static_cast<double>(engine.controller->status().lateStreamFrames);
        state.counters["most_voices"] = static_cast<double>(mostVoices);
        state.counters["core_percent"] = 1e4 * static_cast<double>(std::clock() - startClock) / CLOCKS_PER_SEC / blocks;
        state.counters["peak_mb"] = peakMemoryMb() - beforeMb;
    }
} catch (const std::exception& error) {
    fail(state, error.what());
}

BENCHMARK(holding)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(playingCompressed)->Arg(0)->Arg(1)->Iterations(1)->Unit(benchmark::kSecond);

} // namespace
} // namespace cuestack::bench
