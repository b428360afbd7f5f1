#include "tests/bench/mix/mixer.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace cuestack::bench {
namespace {

ALint resamplerNamed(const std::string& name) {
    for (ALint index = 0; index < alGetInteger(AL_NUM_RESAMPLERS_SOFT); ++index)
        if (name == alGetStringiSOFT(AL_RESAMPLER_NAME_SOFT, index)) return index;
    throw std::runtime_error("OpenAL Soft has no resampler named " + name);
}

/// Renders through a loopback device, with the work that Cuestack does not do turned off.
class OpenAlMixer final : public Mixer {
public:
    OpenAlMixer(const Workload& workload, const std::string& resampler) {
        if (!device_) throw std::runtime_error("OpenAL has no loopback device");
        // clang-format off
        const std::array<ALCint, 13> attributes{
            ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
            ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
            ALC_FREQUENCY, outputRateHz,
            ALC_MONO_SOURCES, static_cast<ALCint>(workload.voices.size()),
            ALC_HRTF_SOFT, ALC_FALSE,
            ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE,
            0};
        // clang-format on
        context_.reset(alcCreateContext(device_.get(), attributes.data()));
        if (!context_) throw std::runtime_error("OpenAL cannot render 48 kHz float stereo");
        alcMakeContextCurrent(context_.get());
        const ALint resamplerIndex = resamplerNamed(resampler);
        for (const Workload::Voice& voice : workload.voices) start(voice, workload.rateHz, resamplerIndex);
        if (const ALenum error = alGetError()) throw std::runtime_error(std::string("OpenAL: ") + alGetString(error));
    }

    ~OpenAlMixer() override {
        alcMakeContextCurrent(context_.get());
        alDeleteSources(static_cast<ALsizei>(sources_.size()), sources_.data());
        alDeleteBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
        alcMakeContextCurrent(nullptr);
    }

    void render(std::span<StereoFrame> block) override {
        alcRenderSamplesSOFT(device_.get(), block.data(), static_cast<ALCsizei>(block.size()));
    }

    std::size_t soundingVoices() override {
        alcMakeContextCurrent(context_.get());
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

    std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> device_{alcLoopbackOpenDeviceSOFT(nullptr), alcCloseDevice};
    std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context_{nullptr, alcDestroyContext};
    std::vector<ALuint> buffers_;
    std::vector<ALuint> sources_;
};

} // namespace

std::unique_ptr<Mixer> startOpenAl(const Workload& workload, const std::string& resampler) {
    return std::make_unique<OpenAlMixer>(workload, resampler);
}

} // namespace cuestack::bench
