#include "models/problems/memory_cost.h"

#include "engine/catalog/checks/validation.h"
#include "engine/media/media_plan.h"
#include "engine/playback/shared/sound_laws.h"
#include "models/base/qt_text.h"

#include <QLocale>

#include <unordered_set>

namespace cuestack {
namespace {

/// As the engine lays it out: chunks that differ in speed are brought to the output's rate.
SoundSize sizeOfJoin(const Cue& cue, const SoundSizes& sizes) {
    SoundSize join;
    double seconds = 0;
    for (const Clip& clip : cue.clips) {
        const auto known = sizes.find(clip.file);
        if (known == sizes.end()) return {};
        const SoundSize& file = known->second;
        const FrameRange cut = playback::cutOf(clip, file.frames).value_or(FrameRange());
        seconds += static_cast<double>(cut.end - cut.start) / (file.rateHz * std::exp2(clip.pitchSt / 12));
        const bool keepsRate = clip.pitchSt == 0 && (join.rateHz == 0 || join.rateHz == file.rateHz);
        join = {0, keepsRate ? file.rateHz : outputRateHz, std::max(join.channels, file.channels)};
    }
    join.frames = std::llround(seconds * join.rateHz);
    return join;
}

class CostTally {
public:
    CostTally(const MediaLimits& limits, const SoundSizes& sizes) : limits_(limits), sizes_(sizes) {}

    void add(const Cue& cue) {
        if (cue.mode == ClipMode::Join) return count(sizeOfJoin(cue, sizes_), cue.stream);
        auto& counted = counted_[cue.stream];
        for (const Clip& clip : cue.clips)
            if (const auto known = sizes_.find(clip.file);
                known != sizes_.end() && counted.insert(&known->second).second)
                count(known->second, cue.stream);
    }

    const MemoryCost& cost() const { return cost_; }

private:
    void count(const SoundSize& size, std::optional<bool> cueStream) {
        if (size.frames == 0) return;
        const bool isStream = streams(size.frames, size.rateHz, size.channels, cueStream, limits_);
        cost_.bytes += residentBytes(isStream ? std::min(size.frames, pageFrames) : size.frames, size.channels);
        ++(isStream ? cost_.streams : cost_.wholeSounds);
    }

    const MediaLimits& limits_;
    const SoundSizes& sizes_;
    /// The cache holds a file once for each way that cues set `stream`.
    std::map<std::optional<bool>, std::unordered_set<const SoundSize*>> counted_;
    MemoryCost cost_;
};

Problems checkPreloads(const Catalog& catalog, const SoundSizes& sizes, const std::string& projectFileName) {
    // Those that start open share one tally.
    std::map<std::optional<BankId>, CostTally> tallies;
    catalog.cues.forEach([&](CueId, const Cue& cue) {
        if (const Bank& bank = catalog.banks[cue.bank]; bank.preload)
            tallies.try_emplace(bank.open ? std::nullopt : std::optional(cue.bank), catalog.media, sizes)
                .first->second.add(cue);
    });
    Problems problems;
    for (const auto& [bank, tally] : tallies) {
        const MemoryCost& cost = tally.cost();
        const int sounds = cost.wholeSounds + cost.streams;
        std::string excess;
        if (cost.bytes > budgetBytesOf(catalog.media))
            excess =
                bytesText(cost.bytes).toStdString() + ", and cache_mib is " + std::to_string(catalog.media.cacheMib);
        else if (sounds > catalog.media.maxSounds)
            excess = std::to_string(sounds) + " sounds, and max_sounds is " + std::to_string(catalog.media.maxSounds);
        else
            continue;
        const Subject subject = bank ? Subject(*bank) : Subject();
        problems.push_back({.severity = Severity::Warning,
                            .file = projectFileName,
                            .line = bank ? catalog.banks[*bank].line.number : 0,
                            .place = bank ? placeOf(catalog, subject) : "media",
                            .message = (bank ? "it preloads " : "the banks that start open preload ") + excess +
                                       "; the rest will load when it is played",
                            .subject = subject});
    }
    return problems;
}

} // namespace

MemoryCost memoryCostOf(const Cue& cue, const MediaLimits& limits, const SoundSizes& sizes) {
    CostTally tally(limits, sizes);
    tally.add(cue);
    return tally.cost();
}

std::map<BankId, MemoryCost> memoryCostsOfBanks(const Catalog& catalog, const SoundSizes& sizes) {
    std::map<BankId, CostTally> tallies;
    catalog.cues.forEach(
        [&](CueId, const Cue& cue) { tallies.try_emplace(cue.bank, catalog.media, sizes).first->second.add(cue); });
    std::map<BankId, MemoryCost> costs;
    for (const auto& [bank, tally] : tallies) costs[bank] = tally.cost();
    return costs;
}

Problems checkSizes(const Catalog& catalog, const SoundSizes& sizes, const std::string& projectFileName) {
    Problems problems = checkPreloads(catalog, sizes, projectFileName);
    catalog.cues.forEach([&](CueId id, const Cue& cue) {
        if (cue.mode != ClipMode::Join) return;
        if (const SoundSize join = sizeOfJoin(cue, sizes); join.frames * join.channels > maxDecodedSamples)
            problems.push_back({.severity = Severity::Error,
                                .file = fileHolding(catalog, id, projectFileName),
                                .line = cue.line.number,
                                .place = placeOf(catalog, id),
                                .message = "the join is over the limit of 2 GiB once decoded, and cannot play",
                                .subject = id});
    });
    return problems;
}

QString bytesText(std::size_t bytes) {
    return QLocale::c().formattedDataSize(static_cast<qint64>(bytes), bytes < (1U << 20) ? 0 : 1);
}

QString describeCost(const MemoryCost& cost) {
    if (cost.wholeSounds + cost.streams == 0) return {};
    if (cost.streams == 0) return QObject::tr("Held in memory: %1.").arg(bytesText(cost.bytes));
    if (cost.wholeSounds == 0)
        return QObject::tr("Streams from disk, and keeps %1 in memory.").arg(bytesText(cost.bytes));
    return QObject::tr("%1 in memory, with %2 held whole and %3 streamed from disk.")
        .arg(bytesText(cost.bytes), counted(cost.wholeSounds, QObject::tr("sound"), QObject::tr("sounds")))
        .arg(cost.streams);
}

} // namespace cuestack
