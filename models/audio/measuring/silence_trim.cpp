#include "models/audio/measuring/silence_trim.h"

#include "engine/base/text.h"
#include "engine/media/codecs/audio_file.h"
#include "models/audio/layout/resolved_sound.h"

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

class SilenceTrimmer {
public:
    SilenceTrimmer(const std::filesystem::path& folder, const Progress& progress)
        : folder_(folder), progress_(progress) {}

    /// The cues that its parts name are left to be trimmed by themselves.
    void trim(const SoundNode& node, bool keepsTime) {
        if (node.source.cue != node.place.cue) return;
        const Cue& cue = node.settings;
        const bool timesParts = !picksOne(cue.mode) && cue.mode != ClipMode::Switch && cue.mode != ClipMode::Scatter;
        trimClips(node, keepsTime || cue.tempoBpm || cue.mode == ClipMode::Join);
        for (const SoundNode& part : node.parts) trim(part, keepsTime || timesParts);
        for (const SoundNode& tail : node.tail) trim(tail, cue.stopAt == StopAt::LoopEnd);
    }

    SilenceTrim result;

private:
    void trimClips(const SoundNode& node, bool keepsTime) {
        std::vector<Clip> clips = node.settings.clips;
        for (Clip& clip : clips) {
            if (progress_.isCancelled()) return;
            std::optional<Clip> trimmed;
            try {
                if (!keepsTime && !clip.loop.value_or(node.settings.loop)) trimmed = withoutSilence(clip, folder_);
            } catch (const AudioFileError&) {
                trimmed.reset(); // Problems says why.
            }
            result.skippedClips += trimmed ? 0 : 1;
            result.trimmedClips += trimmed && *trimmed != clip ? 1 : 0;
            if (trimmed) clip = *trimmed;
        }
        if (clips != node.settings.clips) result.clips.emplace_back(node.source, std::move(clips));
    }

    const std::filesystem::path& folder_;
    const Progress& progress_;
};

} // namespace

std::optional<SilenceTrim> planSilenceTrim(const Catalog& catalog, const std::filesystem::path& folder,
                                           const std::vector<CueId>& cues, const Progress& progress) {
    const NameIndex names(catalog);
    const SoundResolver resolver(catalog, names);
    SilenceTrimmer trimmer(folder, progress);
    std::int64_t done = 0;
    for (const CueId id : cues) {
        if (!progress.report(done++, std::ssize(cues))) return std::nullopt;
        trimmer.trim(resolver.treeOf(id), false);
    }
    return progress.isCancelled() ? std::nullopt : std::optional(std::move(trimmer.result));
}

} // namespace cuestack
