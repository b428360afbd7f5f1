#include "models/problems/memory_cost.h"

#include "engine/catalog/checks/validation.h"
#include "engine/media/media_plan.h"
#include "engine/playback/shared/sound_laws.h"
#include "models/base/qt_text.h"

#include <QLocale>

namespace cuestack {
namespace {

/// As the engine lays it out: chunks that differ in speed are brought to the output's rate.
SoundSize sizeOfJoin(const Cue& cue, const SoundSizes& sizes) {
    SoundSize join;
    double seconds = 0;
    bool isSixteenBit = true;
    for (const Clip& clip : cue.clips) {
        const auto known = sizes.find(clip.file);
        if (known == sizes.end()) return {};
        const SoundSize& file = known->second;
        const FrameRange cut = playback::cutOf(clip, file.frames).value_or(FrameRange());
        seconds += static_cast<double>(cut.end - cut.start) / (file.rateHz * std::exp2(clip.pitchSt / 12));
        const bool keepsRate = clip.pitchSt == 0 && (join.rateHz == 0 || join.rateHz == file.rateHz);
        isSixteenBit = isSixteenBit && file.isSixteenBit && keepsRate && clip.gainDb == 0 &&
                       (join.channels == 0 || join.channels == file.channels);
        join = {0, keepsRate ? file.rateHz : outputRateHz, std::max(join.channels, file.channels)};
    }
    join.frames = std::llround(seconds * join.rateHz);
    join.isSixteenBit = isSixteenBit;
    return join;
}

} // namespace

void CostTally::add(const ResolvedSound& sound) {
    sound.forEachClipHolder([&](const Cue& cue, const CuePart& source) {
        if (cue.mode == ClipMode::Join)
            return addJoin({source.cue, source.path}, {sizeOfJoin(cue, sizes_), cue.stream});
        for (const Clip& clip : cue.clips)
            if (const auto known = sizes_.find(clip.file); known != sizes_.end()) addFile(known->second, cue.stream);
    });
}

void CostTally::add(const CostTally& other) {
    if (&other == base_ || !added_.insert(&other).second) return;
    for (const auto& [stream, files] : other.files_)
        for (const SoundSize* file : files) addFile(*file, stream);
    for (const auto& [source, join] : other.joins_) addJoin(source, join);
}

void CostTally::addFile(const SoundSize& size, std::optional<bool> cueStream) {
    if (base_ && base_->files_.contains(cueStream) && base_->files_.at(cueStream).contains(&size)) return;
    if (files_[cueStream].insert(&size).second) count(size, cueStream);
}

void CostTally::addJoin(const std::pair<CueId, PartPath>& source, const Sound& join) {
    if (base_ && base_->joins_.contains(source)) return;
    if (joins_.emplace(source, join).second) count(join.first, join.second);
}

void CostTally::count(const SoundSize& size, std::optional<bool> cueStream) {
    if (size.frames == 0) return;
    const SoundForm form = formOf(size, cueStream, limits_);
    cost_.bytes += restingBytes(size, form);
    ++(form == SoundForm::Stream ? cost_.streams : cost_.wholeSounds);
}

MemoryLedger MemoryLedger::ofAll(const SoundResolver& sounds, const SoundSizes& sizes) {
    MemoryLedger ledger(sounds.catalog(), sizes);
    Pruner pruner(sounds);
    sounds.catalog().cues.forEach([&](CueId id, const Cue&) { ledger.add(pruner.soundOf(id), pruner); });
    return ledger;
}

MemoryLedger MemoryLedger::ofPreloadsAndJoins(const SoundResolver& sounds, const SoundSizes& sizes) {
    MemoryLedger ledger(sounds.catalog(), sizes);
    Pruner pruner(sounds);
    sounds.catalog().cues.forEach([&](CueId id, const Cue& cue) {
        bool counts = sounds.catalog().banks[cue.bank].preload;
        forEachPart(cue, [&](const Cue& part, const PartPath&) {
            const Cue* folder = sounds.inheritance().passedDownBy(part.folder);
            counts = counts || part.mode == ClipMode::Join || (folder && folder->mode == ClipMode::Join);
        });
        if (counts) ledger.add(pruner.soundOf(id), pruner);
    });
    return ledger;
}

MemoryCost MemoryLedger::add(const ResolvedSound& sound, Pruner& pruner) {
    std::vector<const CostTally*> pruned;
    if (!sound.branches.empty())
        forEachOwnNode(*sound.node, [&](const SoundNode& node) {
            if (sound.branches.contains(&node)) pruned.push_back(&tallyOf(*sound.branches.at(&node), pruner));
        });
    const auto addTo = [&](CostTally& tally) {
        tally.add(sound);
        for (const CostTally* branch : pruned) tally.add(*branch);
    };
    const BankId id = sound.written->bank;
    addTo(banks_.try_emplace(id, catalog_.media, sizes_).first->second);
    if (const Bank& bank = catalog_.banks[id]; bank.preload)
        addTo(
            preloads_.try_emplace(bank.open ? std::nullopt : std::optional(id), catalog_.media, sizes_).first->second);
    findLongJoins(sound);
    const auto largest =
        std::ranges::max_element(pruned, {}, [](const CostTally* tally) { return tally->cost().bytes; });
    CostTally own(catalog_.media, sizes_, pruned.empty() ? nullptr : *largest);
    addTo(own);
    return own.cost();
}

const CostTally& MemoryLedger::tallyOf(const Branch& branch, Pruner& pruner) {
    const auto [tally, isNew] = branches_.try_emplace(branch.sameMedia, catalog_.media, sizes_);
    if (isNew) {
        const ResolvedSound parts{.node =
                                      std::make_shared<const SoundNode>(pruner.treeAt(branch.sameMedia->firstPlace))};
        tally->second.add(parts);
        findLongJoins(parts);
    }
    return tally->second;
}

void MemoryLedger::findLongJoins(const ResolvedSound& sound) {
    sound.forEachClipHolder([&](const Cue& cue, const CuePart& source) {
        if (cue.mode != ClipMode::Join) return;
        if (const SoundSize join = sizeOfJoin(cue, sizes_); join.frames * join.channels > maxDecodedSamples)
            longJoins_.emplace(source.cue, source.path);
    });
}

std::map<BankId, MemoryCost> MemoryLedger::banks() const {
    std::map<BankId, MemoryCost> costs;
    for (const auto& [bank, tally] : banks_) costs[bank] = tally.cost();
    return costs;
}

Problems MemoryLedger::problems(const std::string& projectFileName) const {
    Problems problems;
    for (const auto& [bank, tally] : preloads_) {
        const MemoryCost& cost = tally.cost();
        const int sounds = cost.wholeSounds + cost.streams;
        std::string excess;
        if (cost.bytes > budgetBytesOf(catalog_.media))
            excess =
                bytesText(cost.bytes).toStdString() + ", and cache_mib is " + std::to_string(catalog_.media.cacheMib);
        else if (sounds > catalog_.media.maxSounds)
            excess = std::to_string(sounds) + " sounds, and max_sounds is " + std::to_string(catalog_.media.maxSounds);
        else
            continue;
        const Subject subject = bank ? Subject(*bank) : Subject();
        problems.push_back({.severity = Severity::Warning,
                            .file = projectFileName,
                            .line = bank ? catalog_.banks[*bank].line.number : 0,
                            .place = bank ? placeOf(catalog_, subject) : "media",
                            .message = (bank ? "it preloads " : "the banks that start open preload ") + excess +
                                       "; the rest will load when it is played",
                            .subject = subject});
    }
    for (const auto& [id, path] : longJoins_)
        problems.push_back({.severity = Severity::Error,
                            .file = fileHolding(catalog_, id, projectFileName),
                            .line = partAt(catalog_.cues[id], path)->line.number,
                            .place = within(placeOf(catalog_, id), placeOfPart(path)),
                            .message = "the join is over the limit of 2 GiB once decoded, and cannot play",
                            .subject = id});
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
