#include "models/audio/measuring/region_store.h"

#include "engine/base/text.h"

#include <algorithm>

namespace cuestack {

void RegionStore::beginRound() {
    ++round_;
    files_.clear();
    waiting_.clear();
}

RegionStore::File& RegionStore::fileAt(const std::string& path) {
    const auto [file, isNew] = files_.try_emplace(path);
    if (isNew) file->second.stamp = diskFiles().stampOf(folder_ / pathFromUtf8(path));
    return file->second;
}

const RegionStore::Entry* RegionStore::want(MeasuredRegion region, bool isUrgent, ScanStart start) {
    auto& [key, entry] = *entries_.try_emplace(std::move(region)).first;
    if (entry.round != round_) {
        std::vector<FileStamp> stamps;
        stamps.reserve(key.parts.size());
        for (const MeasuredRegion::Part& part : key.parts) stamps.push_back(fileAt(part.file).stamp);
        if (stamps != entry.stamps) entry = {&key, std::move(stamps)};
        entry.round = round_;
        entry.isUrgent = false;
        if (!entry.isDone) {
            entry.start = std::move(start);
            waiting_.push_back(&entry);
        }
        if (key.isWholeFile())
            if (File& file = fileAt(key.parts[0].file); !file.whole || entry.isDone) file.whole = &entry;
    }
    entry.isUrgent = entry.isUrgent || isUrgent;
    return &entry;
}

const RegionStore::Entry* RegionStore::find(const MeasuredRegion& region) const {
    const auto known = entries_.find(region);
    return known == entries_.end() ? nullptr : &known->second;
}

void RegionStore::endRound() {
    for (const auto& [path, file] : files_) {
        if (file.whole) continue;
        MeasuredRegion whole = regionOfFile(path);
        whole.isOnlyPrinted = true;
        want(std::move(whole));
    }
    // What was wanted lately is kept for an undo.
    constexpr std::uint64_t roundsKept = 50;
    std::erase_if(entries_, [this](const std::pair<const MeasuredRegion, Entry>& known) {
        const Entry& entry = known.second;
        return entry.round != round_ && (!entry.isDone || entry.round + roundsKept < round_);
    });
    std::ranges::sort(waiting_, std::greater(), [](const Entry* entry) {
        return std::tuple(!entry->isUrgent, entry->region->isOnlyPrinted, entry->stamps[0].bytes);
    });
}

bool RegionStore::measure(const Progress& progress) {
    while (!waiting_.empty() && !progress.isCancelled() && advance(*waiting_.back(), progress)) waiting_.pop_back();
    return waiting_.empty();
}

bool RegionStore::advance(Entry& entry, const Progress& progress) {
    try {
        if (!entry.scan)
            entry.scan = entry.start ? entry.start() : std::make_unique<RegionScan>(*entry.region, folder_, abandon_);
        while (entry.scan->advance())
            if (progress.isCancelled()) return false;
        entry.found = std::make_unique<const Measurements>(entry.scan->finish());
        ++decoded_;
    } catch (const AudioFileError&) {
        // The check of headers says what is wrong with a file.
        entry.found.reset();
    }
    entry.scan.reset();
    entry.start = {};
    entry.isDone = true;
    return true;
}

} // namespace cuestack
