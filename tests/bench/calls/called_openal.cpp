#include "tests/bench/calls/called_engine.h"
#include "tests/bench/openal_loopback.h"

#include <array>

namespace cuestack::bench {
namespace {

class CalledOpenAl final : public CalledEngine {
public:
    CalledOpenAl(Call call, const std::vector<float>& clip) : call_(call) {
        alGenBuffers(1, &buffer_);
        alBufferData(buffer_, AL_FORMAT_MONO_FLOAT32, clip.data(), static_cast<ALsizei>(std::span(clip).size_bytes()),
                     outputRateHz);
        alGenSources(callsPerFrame, sources_.data());
        for (int index = 0; call != Call::Play && index < callsPerFrame; ++index) {
            alSourcei(sources_[index], AL_LOOPING, AL_TRUE);
            play(index, true);
        }
        OpenAlLoopback::throwIfFailed();
    }

    ~CalledOpenAl() override {
        alDeleteSources(callsPerFrame, sources_.data());
        alDeleteBuffers(1, &buffer_);
    }

    void call(bool isNear) override {
        for (int index = 0; index < callsPerFrame; ++index) {
            const float distance = distanceOf(index, isNear);
            switch (call_) {
            case Call::Play: play(index, isNear); break;
            case Call::SetPlay:
            case Call::SetEmitter:
            case Call::MovePlays: alSource3f(sources_[index], AL_POSITION, 0, 0, distance); break;
            case Call::SetPlayGain: alSourcef(sources_[index], AL_GAIN, 1 / distance); break;
            case Call::SetParameter: alListenerf(AL_GAIN, 1 / distance); break;
            case Call::SetListener: alListener3f(AL_POSITION, 0, 0, -distance); break;
            }
        }
    }

    void render(std::span<StereoFrame> block) override { device_.render(block); }
    void check() override { OpenAlLoopback::throwIfFailed(); }

private:
    /// On a source that the game has kept, which is the least that OpenAL needs.
    void play(int index, bool isNear) {
        alSourcei(sources_[index], AL_BUFFER, static_cast<ALint>(buffer_));
        alSource3f(sources_[index], AL_POSITION, 0, 0, distanceOf(index, isNear));
        alSourcePlay(sources_[index]);
    }

    Call call_;
    OpenAlLoopback device_{callsPerFrame};
    ALuint buffer_ = 0;
    std::array<ALuint, callsPerFrame> sources_{};
};

} // namespace

std::unique_ptr<CalledEngine> callOpenAl(Call call, const std::vector<float>& clip) {
    return std::make_unique<CalledOpenAl>(call, clip);
}

} // namespace cuestack::bench
