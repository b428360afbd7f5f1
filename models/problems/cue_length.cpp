#include "models/problems/cue_length.h"

#include "engine/playback/shared/sound_laws.h"

#include <QObject>

namespace cuestack {

CueLength lengthOfClips(const Cue& cue, const SoundSizes& sizes) {
    const bool isJoin = cue.mode == ClipMode::Join;
    CueLength length;
    for (const Clip& clip : cue.clips) {
        length.isEndless = length.isEndless || (isJoin ? cue.loop : clip.loop.value_or(cue.loop));
        const auto known = sizes.find(clip.file);
        if (known == sizes.end() || known->second.frames == 0) continue;
        const SoundSize& file = known->second;
        const FrameRange cut = playback::cutOf(clip, file.frames).value_or(FrameRange());
        const double seconds = static_cast<double>(cut.end - cut.start) / file.rateHz;
        const double before = length.seconds.value_or(0);
        length.seconds = isJoin ? before + seconds : std::max(before, seconds);
    }
    return length;
}

CueLength LengthGauge::lengthOf(const ResolvedSound& sound) {
    if (!sound.hasParts()) return lengthOfClips(sound.settings(), sizes_);
    SoundSpans pruned;
    for (const auto& [node, branch] : sound.branches) {
        const auto [span, isNew] = spans_.try_emplace(branch);
        if (isNew) span->second = measure(pruner_.treeAt(branch->firstPlace), {});
        pruned[node] = span->second;
    }
    const SoundSpan span = measure(*sound.node, pruned);
    return {span.isKnown ? std::optional(span.seconds) : std::nullopt, span.isEndless, span.scatters};
}

SoundSpan LengthGauge::measure(const SoundNode& tree, const SoundSpans& pruned) const {
    const auto sizeOfFile = [&](const std::string& file) {
        const auto known = sizes_.find(file);
        return known == sizes_.end() ? std::nullopt : std::optional(known->second);
    };
    return spanOf(layOut(tree, catalog_, sizeOfFile, pruned));
}

QString lengthText(const CueLength& length) {
    if (length.scatters) return QObject::tr("endless");
    if (!length.seconds) return {};
    if (*length.seconds < 60) return QString::number(*length.seconds, 'f', 2) + " s";
    const qint64 whole = qRound64(*length.seconds);
    return QString("%1:%2").arg(whole / 60).arg(whole % 60, 2, 10, QChar('0'));
}

QString describeLength(const CueLength& length) {
    if (length.scatters) return QObject::tr("It scatters its parts until it is stopped.");
    if (!length.seconds) return {};
    return (length.isEndless ? QObject::tr("It loops until it is stopped. Its first pass lasts %1.")
                             : QObject::tr("It lasts %1."))
        .arg(lengthText(length));
}

} // namespace cuestack
