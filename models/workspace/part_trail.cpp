#include "models/workspace/part_trail.h"

#include "models/base/qt_text.h"

#include <QScopedValueRollback>

namespace cuestack {

PartTrail::PartTrail(ShownParts& shown) : shown_(shown), workspace_(shown.workspace()) {
    connect(&shown, &ShownParts::changed, this, &PartTrail::follow);
    connect(&workspace_.document, &Document::aboutToReset, this, [this] { recent_.clear(); });
}

void PartTrail::follow() {
    constexpr std::size_t mostRecent = 8;
    const std::optional<CueId> cue = workspace_.selection.currentCue();
    const bool isElsewhere = std::exchange(cue_, cue) != cue && !isMoving_;
    const auto isGone = [this](const CuePart& place) { return !findPart(workspace_.catalog(), place); };
    if (isElsewhere || std::ranges::any_of(namers_, isGone)) namers_.clear();
    if (!shown_.showsRows()) return;
    std::erase_if(recent_, [&](const CuePart& place) { return place.cue == cue; });
    recent_.insert(recent_.begin(), *shown_.holder());
    if (recent_.size() > mostRecent) recent_.pop_back();
}

std::vector<PartTrail::Stop> PartTrail::stops() const {
    std::vector<Stop> stops;
    const auto addUpTo = [&](const CuePart& last, std::size_t cuesBefore) {
        if (!findPart(workspace_.catalog(), last)) return;
        CuePart place{last.cue};
        stops.push_back({place, toQt(workspace_.catalog().cues[place.cue].name), cuesBefore});
        for (const std::size_t step : last.path.steps()) {
            const QString holder = titleOfPart(*findPart(workspace_.catalog(), place));
            place.path = place.path.child(step);
            const QString title = titleWithin(holder, *findPart(workspace_.catalog(), place));
            stops.push_back({place, step == PartPath::tail ? tr("tail: %1").arg(title) : title, cuesBefore});
        }
    };
    for (std::size_t index = 0; index < namers_.size(); ++index) addUpTo(namers_[index], index);
    if (shown_.holder()) addUpTo(*shown_.holder(), namers_.size());
    return stops;
}

void PartTrail::open(const CuePart& place) {
    const QScopedValueRollback moving(isMoving_, true);
    if (workspace_.selection.currentCue() != place.cue) workspace_.selection.reveal(place.cue);
    workspace_.selection.openPart(place.path);
    emit moved();
}

void PartTrail::enter(const ShownParts::Row& row) {
    if (row.step == ShownParts::ownClips) return shown_.chooseWhole();
    if (!row.written->cue) return open(shown_.placeOf(row));
    if (!row.sound->isNamed()) {
        emit workspace_.document.refused(tr("%1 cannot be played here. Problems says why.").arg(row.title));
        return;
    }
    namers_.push_back(*shown_.holder());
    open(CuePart(row.sound->source));
}

void PartTrail::goBackTo(std::size_t stop) {
    const std::vector<Stop> all = stops();
    if (stop + 1 >= all.size()) return;
    const CuePart& left = all[stop + 1].place;
    namers_.resize(all[stop].cuesBefore);
    open(all[stop].place);
    const auto& rows = shown_.rows();
    const auto row = std::ranges::find_if(rows, [&](const ShownParts::Row& each) {
        return each.step != ShownParts::ownClips && (shown_.placeOf(each) == left || each.sound->source == left);
    });
    if (row != rows.end()) shown_.choose({row->step});
}

void PartTrail::goBack() {
    if (const std::size_t count = stops().size(); count > 1) goBackTo(count - 2);
}

void PartTrail::returnFrom(const std::vector<CueId>& dragged) {
    if (!cue_ || std::ranges::count(dragged, *cue_) == 0) return;
    const auto target = std::ranges::find_if(recent_, [&](const CuePart& place) {
        return std::ranges::count(dragged, place.cue) == 0 && findPart(workspace_.catalog(), place);
    });
    if (target == recent_.end()) return;
    namers_.clear();
    open(CuePart(*target));
}

} // namespace cuestack
