#include "models/problems/audio/duplicate_sounds.h"

#include "models/audio/measuring/loudness_meter.h"
#include "models/problems/audio/sound_folder.h"

#include <algorithm>

namespace cuestack {
namespace {

/// -24 dB and -60 dB.
constexpr double nearDifference = 4e-3;
constexpr double exactDifference = 1e-6;
/// Bounds the cost where thousands of sounds have one length. Exact copies sort next to each other.
constexpr std::size_t mostGroupsTried = 64;

using DuplicateGroup = std::vector<const PrintedFile*>;

std::vector<DuplicateGroup> groupsOf(std::vector<PrintedFile>& files) {
    std::ranges::sort(files, [](const PrintedFile& a, const PrintedFile& b) {
        return std::tie(a.print->shape, a.print->direction[0], *a.path) <
               std::tie(b.print->shape, b.print->direction[0], *b.path);
    });
    std::vector<DuplicateGroup> groups;
    for (const PrintedFile& file : files) {
        const auto tried = std::span(groups).last(std::min(groups.size(), mostGroupsTried));
        const auto group = std::ranges::find_if(tried, [&](const DuplicateGroup& other) {
            const SoundPrint& print = *other.front()->print;
            return print.shape == file.print->shape && differenceOf(print, *file.print) < nearDifference;
        });
        (group == tried.end() ? groups.emplace_back() : *group).push_back(&file);
    }
    return groups;
}

/// The larger file has lost less, and a copy tends to have the longer name.
bool isBetterKept(const PrintedFile* a, const PrintedFile* b) {
    return std::tuple(b->bytes, a->path->size(), std::string_view(*a->path)) <
           std::tuple(a->bytes, b->path->size(), std::string_view(*b->path));
}

} // namespace

DuplicateSounds findDuplicates(std::vector<PrintedFile> files, const std::filesystem::path& folder) {
    constexpr float quietestRms = 1e-4F;
    std::erase_if(files, [](const PrintedFile& file) { return file.print->rms < quietestRms; });
    DuplicateSounds duplicates;
    for (const DuplicateGroup& group : groupsOf(files)) {
        if (group.size() == 1) continue;
        const PrintedFile& kept = *std::ranges::min(group, isBetterKept);
        const std::string keptIdentity = identityOf(*kept.path, folder);
        for (const PrintedFile* file : group)
            if (identityOf(*file->path, folder) != keptIdentity)
                duplicates[*file->path] = {*kept.path, decibelsOf(kept.print->rms / file->print->rms),
                                           differenceOf(*kept.print, *file->print) < exactDifference};
    }
    return duplicates;
}

} // namespace cuestack
