#include "models/audio/measuring/mix_scan.h"

#include "engine/catalog/files/record_writer.h"
#include "engine/catalog/queries/references.h"

#include <QCryptographicHash>

#include <set>

namespace cuestack {
namespace {

constexpr double scatterSeconds = 20;
constexpr int mostPlays = 8;
/// A long sound is heard fewer times.
constexpr Frames enoughFrames = 30 * outputRateHz;
constexpr std::size_t mostOutlineBins = 256;

std::vector<Cue> measuredCuesOf(const SoundNode& tree, const SoundResolver& resolver) {
    std::vector<Cue> cues = loneCuesOf(tree, resolver);
    for (Cue& cue : cues)
        forEachPart(cue, [](Cue& part, const PartPath&) {
            part.gainRandomDb = part.pitchRandomSt = part.panRandom = part.delayRandomMs = part.startRandomMs = 0;
            part.cooldownMs = 0;
            part.bus = masterBusName;
            part.unknown.clear();
            if (!isOnlyLayers(part)) part.layers.clear();
        });
    cues.front().gainDb = cues.front().delayMs = 0;
    return cues;
}

Catalog measuredCatalogOf(const SoundNode& tree, const SoundResolver& resolver) {
    Catalog lone = loneCatalogOf(measuredCuesOf(tree, resolver), tree, resolver.catalog());
    lone.buses = Catalog().buses;
    lone.snapshots = {};
    return lone;
}

/// The most takes that one choice has, so that as many plays of a shuffle hear each once.
int widestChoiceIn(const SoundLayout& layout) {
    const Cue& cue = layout.node->settings;
    int widest = picksOne(cue.mode) ? static_cast<int>(cue.clips.size() + layout.parts.size()) : 1;
    for (const SoundLayout& part : layout.parts)
        if (part.isTypical) widest = std::max(widest, widestChoiceIn(part));
    return widest;
}

} // namespace

MeasuredRegion regionOfMix(const SoundNode& tree, const SoundResolver& resolver) {
    std::set<std::string> files;
    forEachOwnNode(tree, [&](const SoundNode& node) {
        for (const Clip& clip : node.settings.clips) files.insert(clip.file);
    });
    QCryptographicHash digest(QCryptographicHash::Md5);
    const auto add = [&](const auto& record) { digest.addData(QByteArrayView(writeJsonLine(jsonOf(record)))); };
    for (const Cue& cue : measuredCuesOf(tree, resolver)) {
        add(cue);
        forEachNameOf<Parameter>(cue, [&](const std::string& name) {
            if (const auto id = resolver.catalog().find<Parameter>(name)) add(resolver.catalog().parameters[*id]);
        });
    }
    MeasuredRegion region{.mix = digest.result()};
    for (const std::string& file : files) region.parts.push_back({file});
    return region;
}

MixScan::MixScan(const SoundNode& tree, const SoundResolver& resolver, const std::filesystem::path& folder)
    : player_(measuredCatalogOf(tree, resolver), folder) {
    const bool mayGoOn = mayLoop(tree);
    const auto noSize = [](const std::string&) { return std::optional<SoundSize>(); };
    const SoundLayout layout = layOut(tree, resolver.catalog(), mayGoOn ? sizesOnDisk(folder) : SizeOfFile(noSize));
    if (mayGoOn) passSeconds_ = scatters(layout) ? std::max(layout.seconds, scatterSeconds) : layout.seconds;
    if (!scatters(layout)) playsLeft_ = std::clamp(widestChoiceIn(layout), 1, mostPlays);
    startPlay();
}

void MixScan::startPlay() {
    frame_ = 0;
    meter_.emplace(2, outputRateHz, LoudnessMeter::Wants());
    player_.start();
    if (passSeconds_) player_.stopAfter(*passSeconds_, false);
}

bool MixScan::advance() {
    constexpr int blocksAtOnce = 64;
    for (int block = 0; block < blocksAtOnce; ++block) {
        if (const std::span<const StereoFrame> frames = player_.render(); !frames.empty()) {
            hear(frames);
            continue;
        }
        mean_.add({meter_->integrated(), meter_->truePeakDb()});
        if (!found_.outline) found_.outline = std::make_shared<const PeakLevel>(outline_);
        found_.heard.end += frame_;
        if (--playsLeft_ == 0 || found_.heard.end >= enoughFrames) return false;
        startPlay();
    }
    return true;
}

void MixScan::hear(std::span<const StereoFrame> frames) {
    // The ramp of the stop that ends a pass is no part of it.
    if (passSeconds_)
        frames = frames.first(
            std::clamp<Frames>(std::llround(*passSeconds_ * outputRateHz) - frame_, 0, std::ssize(frames)));
    if (frames.empty()) return;
    meter_->add(frames);
    Extent extent;
    for (const StereoFrame& frame : frames)
        extent = extent.with({std::min(frame.left, frame.right), std::max(frame.left, frame.right)});
    if (const float peak = std::max(extent.high, -extent.low); peak > found_.peak()) {
        found_.peaks = {peak, peak};
        found_.peakFrame = frame_;
    }
    if (!found_.outline) draw(extent);
    frame_ += std::ssize(frames);
}

void MixScan::draw(Extent extent) {
    if (frame_ == static_cast<Frames>(mostOutlineBins) * outline_.binFrames) outline_ = outline_.halved();
    std::vector<PeakBin>& bins = outline_.channels.front();
    if (frame_ % outline_.binFrames == 0) bins.emplace_back();
    bins.back() = bins.back().with(PeakBin::of(extent));
}

Measurements MixScan::finish() {
    if (player_.missing() && !player_.hasPlayedAFile()) throw AudioFileError("none of its sounds can be read");
    found_.level = *mean_.level();
    return found_;
}

} // namespace cuestack
