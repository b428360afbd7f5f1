#include "ui/cues/rename_preview.h"

#include "models/base/qt_text.h"
#include "ui/theme/theme.h"

namespace cuestack {

void RenamePreview::apply(const RenameRule& rule) {
    const Catalog& catalog = document_.catalog();
    // Not a reset, which would lose the place that the list is scrolled to.
    const auto repaint = qScopeGuard([this] { emit dataChanged(index(0, 0), index(rowCount() - 1, NoteColumn)); });
    renames_.clear();
    clashes_.clear();
    renames_ = renamesBy(rule, catalog, cues_);
    std::erase_if(renames_, [&](const auto& rename) { return rename.second == catalog.cues[rename.first].name; });
    clashes_ = clashesOf(catalog, document_.names(), renames_);
}

QModelIndex RenamePreview::firstClash() const {
    const auto first = std::ranges::find_if(cues_, [this](CueId cue) { return clashes(cue); });
    return index(static_cast<int>(first - cues_.begin()), OldColumn);
}

int RenamePreview::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(cues_.size());
}

QVariant RenamePreview::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
    if (role != Qt::DisplayRole) return {};
    return QStringList{tr("Now"), tr("New name"), tr("Note")}.value(section);
}

QString RenamePreview::noteOn(CueId cue) const {
    const Catalog& catalog = document_.catalog();
    const auto bankOf = [&](CueId id) { return toQt(catalog.banks[catalog.cues[id].bank].name); };
    if (!renames_.contains(cue)) return tr("Unchanged");
    if (clashes(cue)) return tr("Clashes with another cue in %1").arg(bankOf(cue));
    for (const CueId other : document_.names().namedAlike(renames_.at(cue)))
        if (other != cue)
            return renames_.contains(other) ? tr("Takes over another cue's old name")
                                            : tr("Also a cue in %1").arg(bankOf(other));
    return {};
}

QVariant RenamePreview::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const CueId cue = cues_[index.row()];
    const bool changes = renames_.contains(cue);
    if (role == Qt::ForegroundRole && index.column() != OldColumn) {
        if (clashes(cue)) return colors().error;
        return changes && index.column() == NewColumn ? colors().text : colors().dimText;
    }
    if (role != Qt::DisplayRole) return {};
    if (index.column() == NoteColumn) return noteOn(cue);
    return toQt(changes && index.column() == NewColumn ? renames_.at(cue) : document_.catalog().cues[cue].name);
}

} // namespace cuestack
