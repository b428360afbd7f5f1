#pragma once

#include "engine/base/frames.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include <array>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>

namespace cuestack::bench {

/// An OpenAL device that the caller pulls, with the work that Cuestack does not do turned off. It starts as the current
/// one.
class OpenAlLoopback {
public:
    explicit OpenAlLoopback(std::size_t sources) {
        if (!device_) throw std::runtime_error("OpenAL has no loopback device");
        // clang-format off
        const std::array<ALCint, 13> attributes{
            ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
            ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
            ALC_FREQUENCY, outputRateHz,
            ALC_MONO_SOURCES, static_cast<ALCint>(sources),
            ALC_HRTF_SOFT, ALC_FALSE,
            ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE,
            0};
        // clang-format on
        context_.reset(alcCreateContext(device_.get(), attributes.data()));
        if (!context_) throw std::runtime_error("OpenAL cannot render 48 kHz float stereo");
        makeCurrent();
    }
    ~OpenAlLoopback() { alcMakeContextCurrent(nullptr); }
    OpenAlLoopback(const OpenAlLoopback&) = delete;
    OpenAlLoopback& operator=(const OpenAlLoopback&) = delete;

    void makeCurrent() { alcMakeContextCurrent(context_.get()); }
    void render(std::span<StereoFrame> block) {
        alcRenderSamplesSOFT(device_.get(), block.data(), static_cast<ALCsizei>(block.size()));
    }
    static void throwIfFailed() {
        if (const ALenum error = alGetError()) throw std::runtime_error(std::string("OpenAL: ") + alGetString(error));
    }

private:
    std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> device_{alcLoopbackOpenDeviceSOFT(nullptr), alcCloseDevice};
    std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context_{nullptr, alcDestroyContext};
};

} // namespace cuestack::bench
