#include "bench/mix/mixer.h"
#include "engine/media/audio_writer.h"
#include "engine/media/media_cache.h"
#include "engine/playback/engine.h"

#include <QDir>
#include <QTemporaryDir>

namespace cuestack::bench {
namespace {

/// The whole engine as a game runs it: a cue for each voice, on four buses, with the meters and the log polled.
class CuestackMixer final : public Mixer {
public:
    explicit CuestackMixer(const Workload& workload) {
        if (!folder_.isValid()) throw std::runtime_error(folder_.errorString().toStdString());
        const std::filesystem::path folder = QDir(folder_.path()).filesystemPath();
        const std::vector<std::string> buses{"music", "effects", "ambience", "speech"};
        Catalog catalog;
        for (const std::string& bus : buses) catalog.buses.add({.name = bus});
        const BankId bank = catalog.banks.add({.name = "noise"});
        for (const Workload::Voice& voice : workload.voices) {
            const std::string name = "noise" + std::to_string(catalog.cues.size());
            AudioWriter file(folder / (name + ".wav"), 1, workload.rateHz);
            file.write(voice.clip);
            file.finish();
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
    }

    void render(std::span<StereoFrame> block) override {
        engine_.renderer->render(block);
        framesSincePoll_ += std::ssize(block);
        if (framesSincePoll_ < outputRateHz / 60) return;
        framesSincePoll_ = 0;
        engine_.controller->poll();
    }

    std::size_t soundingVoices() override { return engine_.controller->status().voices.size(); }

private:
    QTemporaryDir folder_;
    MediaCache media_;
    Engine engine_;
    Frames framesSincePoll_ = 0;
};

} // namespace

std::unique_ptr<Mixer> startCuestack(const Workload& workload) {
    return std::make_unique<CuestackMixer>(workload);
}

} // namespace cuestack::bench
