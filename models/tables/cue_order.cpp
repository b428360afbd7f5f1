#include "models/tables/cue_order.h"

#include "engine/base/unicode.h"
#include "models/base/text_keys.h"

#include <QStringList>

namespace cuestack {
namespace {

bool readsAlike(const Cue& a, const Cue& b) {
    return a.name == b.name && a.stack == b.stack && a.bus == b.bus && a.aliases == b.aliases && a.text == b.text &&
           a.speaker == b.speaker && std::ranges::equal(a.clips, b.clips, {}, &Clip::file, &Clip::file);
}

std::string searchedTextOf(const Cue& cue) {
    std::string text = cue.name + ' ' + cue.stack.value_or("") + ' ' + (cue.bus == masterBusName ? "" : cue.bus);
    for (const std::string& alias : cue.aliases) (text += ' ') += alias;
    for (const auto* spoken : {&cue.text, &cue.speaker})
        if (*spoken) (text += ' ') += **spoken;
    for (const Clip& clip : cue.clips) (text += ' ') += clip.file;
    return matchKey(text);
}

} // namespace

bool CueOrder::update(const RecordTable<Cue>& cues) {
    bool hasChanged = false;
    keys_.resize(std::max(keys_.size(), slotOf(cues.nextId())));
    cues.forEachChange(cues_, [&](CueId id, const Cue* old, const Cue* now) {
        hasChanged = true;
        if (old && now && readsAlike(*old, *now)) return;
        if (!old || !now || old->name != now->name) misplaced_.push_back(id);
        keys_[slotOf(id)] = now ? Keys{naturalKey(now->name), searchedTextOf(*now)} : Keys();
    });
    cues_ = cues;
    return hasChanged;
}

const std::vector<CueId>& CueOrder::byName() {
    if (misplaced_.empty()) return byName_;
    std::vector<bool> isMisplaced(keys_.size());
    for (const CueId id : misplaced_) isMisplaced[slotOf(id)] = true;
    std::erase_if(byName_, [&](CueId id) { return isMisplaced[slotOf(id)]; });

    const auto comesFirst = [&](CueId a, CueId b) {
        return std::tie(keys_[slotOf(a)].name, a) < std::tie(keys_[slotOf(b)].name, b);
    };
    std::erase_if(misplaced_, [&](CueId id) { return !cues_.find(id); });
    std::ranges::sort(misplaced_, comesFirst);
    misplaced_.erase(std::unique(misplaced_.begin(), misplaced_.end()), misplaced_.end());

    // Searching for each one's place leaves the other names unread.
    std::vector<CueId> merged;
    merged.reserve(byName_.size() + misplaced_.size());
    auto rest = byName_.begin();
    for (const CueId id : misplaced_) {
        const auto place = std::lower_bound(rest, byName_.end(), id, comesFirst);
        merged.insert(merged.end(), std::exchange(rest, place), place);
        merged.push_back(id);
    }
    merged.insert(merged.end(), rest, byName_.end());
    misplaced_.clear();
    return byName_ = std::move(merged);
}

void CueOrder::keepMatching(std::vector<CueId>& cues, const QString& filter) const {
    std::vector<std::string> words;
    for (const QString& word : filter.simplified().split(' ', Qt::SkipEmptyParts))
        words.push_back(matchKey(word.toStdString()));
    if (words.empty()) return;
    std::erase_if(cues, [&](CueId id) {
        const std::string& text = keys_[slotOf(id)].searched;
        return std::ranges::any_of(words,
                                   [&](const std::string& word) { return text.find(word) == std::string::npos; });
    });
}

} // namespace cuestack
