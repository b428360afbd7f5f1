#include "engine/media/media_cache.h"
#include "engine/playback/api/engine.h"
#include "tests/bench/failure.h"
#include "tests/bench/mix/mixer.h"
#include "tests/bench/sound_file.h"

#include <QDir>
#include <QTemporaryDir>

namespace cuestack::bench {
namespace {

/// The whole engine as a game runs it: a cue for each voice, on four buses, with the meters and the log polled.
class CuestackMixer final : public Mixer {
public:
    CuestackMixer(const Workload& workload, int virtualLoops) : virtualLoops_(virtualLoops) {
        if (!folder_.isValid()) throw std::runtime_error(folder_.errorString().toStdString());
        const std::filesystem::path folder = QDir(folder_.path()).filesystemPath();
        const std::vector<std::string> buses{"music", "effects", "ambience", "speech"};
        Catalog catalog;
        for (const std::string& bus : buses) catalog.buses.add({.name = bus});
        const BankId bank = catalog.banks.add({.name = "noise"});
        for (const Workload::Voice& voice : workload.voices) {
            const std::string name = "noise" + std::to_string(catalog.cues.size());
            writeMono(folder / (name + ".wav"), voice.clip, workload.rateHz,
                      workload.isSixteenBit ? Encoding::Pcm16Wav : Encoding::FloatWav);
            catalog.cues.add({.name = name,
                              .bank = bank,
                              .clips = {{.file = name + ".wav"}},
                              .gainDb = 20 * std::log10(voice.gain),
                              .pan = voice.pan,
                              .pitchSt = voice.pitchSt,
                              .loop = true,
                              .bus = buses[catalog.cues.size() % buses.size()]});
        }
        engine_ = makeEngine(catalog, folder, media_, {.waitsForMedia = true});
        catalog.cues.forEach([this](CueId, const Cue& cue) { engine_.controller->play({.cue = cue.name}); });
        for (int loop = 0; loop < virtualLoops; ++loop)
            engine_.controller->play({.cue = "noise" + std::to_string(loop % workload.voices.size()), .priority = 0});
    }

    void render(std::span<StereoFrame> block) override {
        engine_.renderer->render(block);
        framesSincePoll_ += std::ssize(block);
        if (framesSincePoll_ < outputRateHz / 60) return;
        framesSincePoll_ = 0;
        engine_.controller->poll();
    }

    std::size_t soundingVoices() override {
        const EngineStatus& status = engine_.controller->status();
        expect(status.virtualPlays == virtualLoops_, "the virtual loops are not all held");
        return status.voices.size();
    }

private:
    int virtualLoops_;
    QTemporaryDir folder_;
    MediaCache media_;
    Engine engine_;
    Frames framesSincePoll_ = 0;
};

} // namespace

std::unique_ptr<Mixer> startCuestack(const Workload& workload, int virtualLoops) {
    return std::make_unique<CuestackMixer>(workload, virtualLoops);
}

} // namespace cuestack::bench
