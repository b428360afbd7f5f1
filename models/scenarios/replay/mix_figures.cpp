#include "models/scenarios/replay/mix_figures.h"

#include "models/scenarios/replay/play_counter.h"

#include <QObject>

namespace cuestack {

LevelGauge::LevelGauge(FrameRange stretch, Wants wants) : stretch_(stretch) {
    if (wants.loudness || wants.truePeak)
        meter_ = std::make_unique<LoudnessMeter>(2, outputRateHz, LoudnessMeter::Wants{.truePeak = wants.truePeak});
}

void LevelGauge::add(std::span<const StereoFrame> frames) {
    const Frames first = std::clamp<Frames>(stretch_.start - frame_, 0, std::ssize(frames));
    const Frames end = std::clamp<Frames>(stretch_.end - frame_, first, std::ssize(frames));
    frame_ += std::ssize(frames);
    frames = frames.subspan(first, end - first);
    for (const StereoFrame& frame : frames) peak_ = std::max({peak_, std::abs(frame.left), std::abs(frame.right)});
    if (meter_ && !frames.empty()) meter_->add(frames);
}

MixFigures measureMix(const Replay& replay, MediaCache& media, const MeasureOptions& options,
                      const Progress& progress) {
    MixFigures figures{.slices = std::vector<MixFigures::Slice>(options.slices)};
    const Frames length = options.slices > 0 ? measureScenario(replay.scenario, replay.catalog, replay.folder, media,
                                                               progress.keepsGoing())
                                             : 0;
    const auto sliceAt = [&](Frames frame) {
        return figures.slices.begin() + std::min<Frames>(frame * options.slices / length, options.slices - 1);
    };
    LevelGauge gauge({options.fromFrame, allFrames.end}, options.wants);
    VoiceCounter counter([&](FrameRange stretch, int voices) {
        if (stretch.end > options.fromFrame) figures.voices = std::max(figures.voices, voices);
        if (length == 0) return;
        for (MixFigures::Slice& slice : std::span(sliceAt(stretch.start), sliceAt(stretch.end - 1) + 1))
            slice.voices = std::max(slice.voices, voices);
    });
    Frames measured = 0;
    const auto onSamples = [&](std::span<const StereoFrame> frames) {
        gauge.add(frames);
        if (length == 0) return;
        for (const StereoFrame& frame : frames) {
            float& peak = sliceAt(measured++)->peak;
            peak = std::max({peak, std::abs(frame.left), std::abs(frame.right)});
        }
    };
    PlayTally tally(replay.catalog);
    const auto onDecision = [&](const Decision& decision) {
        counter.add(decision);
        if (decision.frame < options.fromFrame || !tally.add(decision)) return;
        if (length > 0 && (decision.event == Event::Drop || decision.event == Event::Steal))
            ++sliceAt(decision.frame)->losses;
    };
    figures.frames =
        replay.run(media, {.onSamples = onSamples, .onDecision = onDecision, .keepsGoing = progress.keepsGoing()})
            .frames;
    counter.advanceTo(figures.frames);
    figures.drops = tally.count(Event::Drop);
    figures.steals = tally.count(Event::Steal);
    figures.missing = tally.count(Event::Missing);
    figures.peakDb = gauge.peakDb();
    figures.truePeakDb = gauge.truePeakDb();
    figures.loudness = gauge.loudness();
    return figures;
}

QString levelText(double decibels, const char* unit, int decimals) {
    if (std::isinf(decibels)) return QObject::tr("silent");
    const double scale = std::pow(10, decimals);
    return QString::number(std::round(decibels * scale) / scale + 0.0, 'f', decimals) + ' ' + unit;
}

QString mixLoudnessText(Loudness loudness) {
    return levelText(loudness.lufs, loudness.isShort ? "LUFS (under 400 ms)" : "LUFS");
}

} // namespace cuestack
