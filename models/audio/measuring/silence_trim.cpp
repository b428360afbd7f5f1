#include "models/audio/measuring/silence_trim.h"

#include "engine/base/text.h"
#include "engine/media/codecs/audio_file.h"

#include <cmath>

namespace cuestack {
namespace {

/// Nothing for a clip that is all silent. Throws `AudioFileError`.
std::optional<Clip> withoutSilence(Clip clip, const std::filesystem::path& folder) {
    constexpr float attackShare = 0.01F; // 40 dB under the peak, as for a late attack.
    constexpr float tailShare = 0.001F;  // 60 dB under it.
    constexpr float silentPeak = 0.001F;
    constexpr std::ptrdiff_t leadInMs = 5;
    constexpr std::ptrdiff_t leadOutMs = 10;
    AudioFile file(folder / pathFromUtf8(clip.file));
    const Frames blockFrames = file.info().rateHz / 1000;
    std::vector<float> left(blockFrames);
    std::vector<float> right(blockFrames);
    std::vector<float> peaks; // One for about each millisecond.
    file.seek(clip.startFrame);
    for (Frames frame = clip.startFrame; !clip.endFrame || frame < *clip.endFrame; frame += blockFrames) {
        const std::size_t count = file.read(left, right);
        if (count == 0) break;
        float& peak = peaks.emplace_back();
        for (std::size_t index = 0; index < count; ++index)
            peak = std::max({peak, std::abs(left[index]), std::abs(right[index])});
    }
    const float highest = peaks.empty() ? 0 : std::ranges::max(peaks);
    if (highest < silentPeak) return std::nullopt;
    const auto isAbove = [&](float share) { return [=](float peak) { return peak >= share * highest; }; };
    const std::ptrdiff_t first = std::ranges::find_if(peaks, isAbove(attackShare)) - peaks.begin();
    const std::ptrdiff_t end = peaks.rend() - std::find_if(peaks.rbegin(), peaks.rend(), isAbove(tailShare));
    if (end + leadOutMs < std::ssize(peaks)) clip.endFrame = clip.startFrame + (end + leadOutMs) * blockFrames;
    clip.startFrame += std::max<std::ptrdiff_t>(first - leadInMs, 0) * blockFrames;
    return clip;
}

} // namespace

std::optional<SilenceTrim> planSilenceTrim(const Catalog& catalog, const std::filesystem::path& folder,
                                           const std::vector<CueId>& cues, const Progress& progress) {
    SilenceTrim trim;
    std::int64_t done = 0;
    for (const CueId id : cues) {
        const Cue& cue = catalog.cues[id];
        std::vector<Clip> clips = cue.clips;
        for (Clip& clip : clips) {
            if (!progress.report(done, std::ssize(cues))) return std::nullopt;
            // In these, silence keeps time.
            const bool keepsTime = clip.loop.value_or(cue.loop) || cue.tempoBpm || cue.mode == ClipMode::Join;
            std::optional<Clip> trimmed;
            try {
                if (!keepsTime) trimmed = withoutSilence(clip, folder);
            } catch (const AudioFileError&) {
                trimmed.reset(); // Problems says why.
            }
            trim.skippedClips += trimmed ? 0 : 1;
            trim.trimmedClips += trimmed && *trimmed != clip ? 1 : 0;
            if (trimmed) clip = *trimmed;
        }
        if (clips != cue.clips) trim.clips[id] = std::move(clips);
        ++done;
    }
    return trim;
}

} // namespace cuestack
