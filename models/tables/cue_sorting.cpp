#include "models/tables/cue_sorting.h"

#include "models/audio/layout/resolved_sound.h"

#include <QtEndian>

#include <span>

namespace cuestack {
namespace {

/// Paths are compared a word of eight bytes at a time: as numbers, that is several times faster than as text.
using PathWord = quint64;

struct PathEntry {
    PathWord word = 0;
    std::uint32_t nextWord = 0; ///< Its place among all paths' words.
    CueId cue{};
};

/// `words` holds each path padded with zeros, so the one that ends in a zero byte is its last.
void sortByWords(std::span<PathEntry> entries, const std::vector<PathWord>& words, Qt::SortOrder order) {
    const PathWord flip = order == Qt::AscendingOrder ? 0 : ~PathWord();
    std::vector<std::span<PathEntry>> ties{entries};
    while (!ties.empty()) {
        const std::span<PathEntry> tie = ties.back();
        ties.pop_back();
        for (PathEntry& entry : tie) entry.word = qFromBigEndian(words[entry.nextWord++]) ^ flip;
        if (!std::ranges::is_sorted(tie, {}, &PathEntry::word)) std::ranges::stable_sort(tie, {}, &PathEntry::word);
        for (auto first = tie.begin(); first != tie.end();) {
            const PathWord word = first->word;
            const auto end =
                std::find_if(first, tie.end(), [word](const PathEntry& entry) { return entry.word != word; });
            if (end - first > 1 && ((word ^ flip) & 0xFF) != 0) ties.emplace_back(first, end);
            first = end;
        }
    }
}

} // namespace

void sortByFile(std::vector<CueId>& cues, const RecordTable<Cue>& all, Qt::SortOrder order) {
    std::vector<PathWord> words;
    std::vector<std::uint32_t> firstWordOf(slotOf(all.nextId()));
    all.forEach([&](CueId id, const Cue& cue) {
        const Clip* clip = firstClipOf(cue);
        const std::string_view file = clip ? clip->file : std::string_view();
        const std::size_t first = words.size();
        firstWordOf[slotOf(id)] = static_cast<std::uint32_t>(first);
        words.resize(first + file.size() / sizeof(PathWord) + 1);
        std::ranges::copy(file, reinterpret_cast<char*>(&words[first]));
    });
    std::vector<PathEntry> entries(cues.size());
    std::ranges::transform(cues, entries.begin(),
                           [&](CueId id) { return PathEntry{.nextWord = firstWordOf[slotOf(id)], .cue = id}; });
    sortByWords(entries, words, order);
    std::ranges::transform(entries, cues.begin(), &PathEntry::cue);
}

} // namespace cuestack
