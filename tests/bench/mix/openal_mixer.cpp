#include "tests/bench/mix/mixer.h"

#include "tests/bench/openal_loopback.h"

#include <algorithm>
#include <stdexcept>

namespace cuestack::bench {
namespace {

ALint resamplerNamed(const std::string& name) {
    for (ALint index = 0; index < alGetInteger(AL_NUM_RESAMPLERS_SOFT); ++index)
        if (name == alGetStringiSOFT(AL_RESAMPLER_NAME_SOFT, index)) return index;
    throw std::runtime_error("OpenAL Soft has no resampler named " + name);
}

class OpenAlMixer final : public Mixer {
public:
    OpenAlMixer(const Workload& workload, const std::string& resampler) : device_(workload.voices.size()) {
        const ALint resamplerIndex = resamplerNamed(resampler);
        for (const Workload::Voice& voice : workload.voices) start(voice, workload.rateHz, resamplerIndex);
        OpenAlLoopback::throwIfFailed();
    }

    ~OpenAlMixer() override {
        device_.makeCurrent();
        alDeleteSources(static_cast<ALsizei>(sources_.size()), sources_.data());
        alDeleteBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
    }

    void render(std::span<StereoFrame> block) override { device_.render(block); }

    std::size_t soundingVoices() override {
        device_.makeCurrent();
        return std::ranges::count_if(sources_, [](ALuint source) {
            ALint state = 0;
            alGetSourcei(source, AL_SOURCE_STATE, &state);
            return state == AL_PLAYING;
        });
    }

private:
    void start(const Workload::Voice& voice, int rateHz, ALint resampler) {
        alGenBuffers(1, &buffers_.emplace_back());
        alBufferData(buffers_.back(), AL_FORMAT_MONO_FLOAT32, voice.clip.data(),
                     static_cast<ALsizei>(std::span(voice.clip).size_bytes()), rateHz);
        alGenSources(1, &sources_.emplace_back());
        const ALuint source = sources_.back();
        alSourcei(source, AL_BUFFER, static_cast<ALint>(buffers_.back()));
        alSourcei(source, AL_LOOPING, AL_TRUE);
        alSourcei(source, AL_SOURCE_RESAMPLER_SOFT, resampler);
        alSourcef(source, AL_GAIN, static_cast<float>(voice.gain));
        alSourcef(source, AL_PITCH, static_cast<float>(std::exp2(voice.pitchSt / 12)));
        // On the unit circle, so that distance changes nothing.
        const auto pan = static_cast<float>(voice.pan);
        alSource3f(source, AL_POSITION, pan, 0, -std::sqrt(1 - pan * pan));
        alSourcePlay(source);
    }

    OpenAlLoopback device_;
    std::vector<ALuint> buffers_;
    std::vector<ALuint> sources_;
};

} // namespace

std::unique_ptr<Mixer> startOpenAl(const Workload& workload, const std::string& resampler) {
    return std::make_unique<OpenAlMixer>(workload, resampler);
}

} // namespace cuestack::bench
