#include "models/problems/memory_cost.h"

#include "engine/catalog/checks/validation.h"
#include "engine/media/media_plan.h"
#include "engine/playback/shared/sound_laws.h"
#include "models/base/qt_text.h"

#include <QLocale>

#include <array>

namespace cuestack {
namespace {

/// As an export holds it. An encoded file's bytes are a guess, from Vorbis's usual rates for stereo at 44.1 kHz.
SoundSize sizeAsExported(SoundSize size, std::optional<int> oggQuality) {
    constexpr std::array<std::size_t, 11> kilobitsPerSecond{64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 500};
    constexpr std::size_t headerBytes = 4000;
    if (!oggQuality || size.isVorbis) return size;
    size.isSixteenBit = false;
    size.fileBytes = headerBytes + static_cast<std::size_t>(size.frames * size.channels) *
                                       kilobitsPerSecond.at(*oggQuality) * 125 / 88'200;
    return size;
}

/// As the engine lays it out: chunks that differ in speed are brought to the output's rate.
SoundSize sizeOfJoin(const Cue& cue, const SoundSizes& sizes, std::optional<int> oggQuality = {}) {
    SoundSize join;
    double seconds = 0;
    bool isSixteenBit = true;
    std::set<std::string_view> files;
    std::size_t fileBytes = 0;
    for (const Clip& clip : cue.clips) {
        const auto known = sizes.find(clip.file);
        if (known == sizes.end()) return {};
        const SoundSize file = sizeAsExported(known->second, oggQuality);
        if (files.insert(clip.file).second) fileBytes += file.fileBytes;
        const FrameRange cut = playback::cutOf(clip, file.frames).value_or(FrameRange());
        seconds += static_cast<double>(cut.end - cut.start) / (file.rateHz * std::exp2(clip.pitchSt / 12));
        const bool keepsRate = clip.pitchSt == 0 && (join.rateHz == 0 || join.rateHz == file.rateHz);
        isSixteenBit = isSixteenBit && file.isSixteenBit && keepsRate && clip.gainDb == 0 &&
                       (join.channels == 0 || join.channels == file.channels);
        join = {0, keepsRate ? file.rateHz : outputRateHz, std::max(join.channels, file.channels)};
    }
    join.frames = std::llround(seconds * join.rateHz);
    join.isSixteenBit = isSixteenBit;
    join.fileBytes = fileBytes;
    return join;
}

} // namespace

void CostTally::add(const ResolvedSound& sound) {
    sound.forEachClipHolder([&](const Cue& cue, const CuePart& source) {
        const Cue* owner = catalog_.cues.find(source.cue);
        const Bank* bank = owner ? catalog_.banks.find(owner->bank) : nullptr;
        Way way{holdingOf(cue.stream, bank)};
        if (bank && bank->encoding == BankEncoding::Ogg)
            way.oggQuality = std::clamp(static_cast<int>(std::lround(bank->oggQuality)), 0, 10);
        if (cue.mode == ClipMode::Join)
            return addJoin({source.cue, source.path}, {sizeOfJoin(cue, sizes_, way.oggQuality), way.holding});
        for (const Clip& clip : cue.clips)
            if (const auto known = sizes_.find(clip.file); known != sizes_.end())
                addFile(known->second, known->second.isVorbis ? Way{way.holding} : way);
    });
}

void CostTally::add(const CostTally& other) {
    if (&other == base_ || !added_.insert(&other).second) return;
    for (const auto& [way, files] : other.files_)
        for (const SoundSize* file : files) addFile(*file, way);
    for (const auto& [source, join] : other.joins_) addJoin(source, join);
}

void CostTally::addFile(const SoundSize& size, const Way& way) {
    if (base_ && base_->files_.contains(way) && base_->files_.at(way).contains(&size)) return;
    if (files_[way].insert(&size).second) count(sizeAsExported(size, way.oggQuality), way.holding);
}

void CostTally::addJoin(const std::pair<CueId, PartPath>& source, const Sound& join) {
    if (base_ && base_->joins_.contains(source)) return;
    if (joins_.emplace(source, join).second) count(join.first, join.second);
}

void CostTally::count(const SoundSize& size, Holding holding) {
    if (size.frames == 0) return;
    const SoundForm form = formOf(size, holding, catalog_.media);
    cost_.bytes += restingBytes(size, form);
    ++(form == SoundForm::Stream ? cost_.streams : cost_.wholeSounds);
    cost_.compressedSounds += form == SoundForm::Compressed ? 1 : 0;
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
    addTo(banks_.try_emplace(id, catalog_, sizes_).first->second);
    if (const Bank& bank = catalog_.banks[id]; bank.preload)
        addTo(preloads_.try_emplace(bank.open ? std::nullopt : std::optional(id), catalog_, sizes_).first->second);
    findLongJoins(sound);
    const auto largest =
        std::ranges::max_element(pruned, {}, [](const CostTally* tally) { return tally->cost().bytes; });
    CostTally own(catalog_, sizes_, pruned.empty() ? nullptr : *largest);
    addTo(own);
    return own.cost();
}

const CostTally& MemoryLedger::tallyOf(const Branch& branch, Pruner& pruner) {
    const auto [tally, isNew] = branches_.try_emplace(branch.sameMedia, catalog_, sizes_);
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
    if (cost.streams == 0 && cost.compressedSounds > 0)
        return QObject::tr("Held in memory: %1, with %2 kept compressed.")
            .arg(bytesText(cost.bytes), counted(cost.compressedSounds, QObject::tr("sound"), QObject::tr("sounds")));
    if (cost.streams == 0) return QObject::tr("Held in memory: %1.").arg(bytesText(cost.bytes));
    if (cost.wholeSounds == 0)
        return QObject::tr("Streams from disk, and keeps %1 in memory.").arg(bytesText(cost.bytes));
    return QObject::tr("%1 in memory, with %2 held whole and %3 streamed from disk.")
        .arg(bytesText(cost.bytes), counted(cost.wholeSounds, QObject::tr("sound"), QObject::tr("sounds")))
        .arg(cost.streams);
}

} // namespace cuestack
