#include "models/import/synthesis/midi_render.h"

#include "engine/media/codecs/file_notes.h"
#include "engine/media/encoders/audio_writer.h"
#include "models/audio/conversion/audio_conversion.h"
#include "models/formats/midi/midi_loop.h"
#include "models/formats/midi/xmi_sequences.h"
#include "models/import/synthesis/fluid_synth.h"

#include <array>
#include <cmath>

namespace cuestack {
namespace {

/// FluidSynth's own block, at whose edges it takes events.
constexpr int midiBlockFrames = 64;
using MidiBlock = std::array<float, std::size_t{2} * midiBlockFrames>;

class MidiPlayback {
public:
    /// With no SoundFont it only keeps time, and costs next to nothing.
    MidiPlayback(std::string_view midi, const std::filesystem::path* soundFont) {
        constexpr float gain = 0.5F; // FluidSynth's own 0.2 leaves most music near -20 dBFS.
        if (soundFont) synth_.load(*soundFont);
        fluid_synth_set_gain(synth_.get(), gain);
        player_.reset(new_fluid_player(synth_.get()));
        fluid_player_add_mem(player_.get(), midi.data(), midi.size());
        fluid_player_play(player_.get());
    }

    const MidiBlock& next() {
        fluid_synth_write_float(synth_.get(), midiBlockFrames, block_.data(), 0, 2, block_.data(), 1, 2);
        return block_;
    }

    // Both are known only once the first block has been made, which is when the file is read.
    int totalTicks() const { return fluid_player_get_total_ticks(player_.get()); }
    bool hasEnded() const {
        return fluid_player_get_status(player_.get()) != FLUID_PLAYER_PLAYING ||
               fluid_player_get_current_tick(player_.get()) >= totalTicks();
    }

    void releaseNotes() { fluid_synth_all_notes_off(synth_.get(), -1); }

private:
    FluidSynth synth_;
    std::unique_ptr<fluid_player_t, decltype(&delete_fluid_player)> player_{nullptr, delete_fluid_player};
    MidiBlock block_{};
};

Frames midiLength(std::string_view midi) {
    MidiPlayback playback(midi, nullptr);
    playback.next();
    if (playback.totalTicks() <= 0) throw std::runtime_error("it is damaged, empty or no MIDI file of type 0 or 1");
    Frames frames = 0;
    for (; !playback.hasEnded(); frames += midiBlockFrames) {
        if (frames > Frames{longestMidiMinutes} * 60 * outputRateHz)
            throw std::runtime_error("it is longer than the limit of " + std::to_string(longestMidiMinutes) +
                                     " minutes");
        playback.next();
    }
    return frames;
}

bool isAudible(float sample) {
    constexpr float floor = 1e-4F; // -80 dBFS
    return std::abs(sample) > floor;
}

} // namespace

std::vector<std::string> renderMidi(std::string_view midi, const std::filesystem::path& soundFont,
                                    const std::filesystem::path& wav, const Progress& progress) {
    constexpr Frames longestTailFrames = 4 * outputRateHz;
    const Frames frames = midiLength(midi);
    MidiPlayback playback(midi, &soundFont);
    AudioWriter writer(wav, 2, outputRateHz);
    bool hasSound = false;
    for (Frames done = 0; done < frames; done += midiBlockFrames) {
        if (progress.isCancelled()) return {};
        const MidiBlock& block = playback.next();
        hasSound = hasSound || std::ranges::any_of(block, isAudible);
        writer.write(block);
    }
    playback.releaseNotes();
    std::vector<float> tail;
    while (std::ssize(tail) < 2 * longestTailFrames) std::ranges::copy(playback.next(), std::back_inserter(tail));
    while (!tail.empty() && std::ranges::none_of(std::span(tail).last(2), isAudible)) tail.resize(tail.size() - 2);
    if (!hasSound && tail.empty()) throw std::runtime_error("it plays no note that the SoundFont has a sound for");

    const std::optional<MidiLoop> marked = loopOfMidi(midi);
    const auto frameAt = [](double seconds) { return std::llround(seconds * outputRateHz); };
    const FrameRange loop =
        marked ? FrameRange{frameAt(marked->startSeconds), frameAt(marked->endSeconds)} : FrameRange();
    // FluidSynth can end a block before the last beat does.
    tail.resize(std::max<Frames>(std::ssize(tail), 2 * std::min(loop.end - frames, longestTailFrames)));
    writer.write(tail);
    writer.finish();
    std::vector<std::string> warnings;
    if (const auto fitted = marked ? fitLoop(loop, frames + std::ssize(tail) / 2, warnings) : std::nullopt)
        addLoopToWav(wav, *fitted);
    return warnings;
}

} // namespace cuestack
