#include "ui/cues/match_preview.h"

#include "models/base/qt_text.h"
#include "ui/theme/theme.h"

namespace cuestack {
namespace {

int alignmentOfMatchColumn(int column) {
    const bool isText = column == MatchPreview::NameColumn || column == MatchPreview::OutcomeColumn;
    return static_cast<int>(Qt::AlignVCenter | (isText ? Qt::AlignLeft : Qt::AlignRight));
}

} // namespace

void MatchPreview::setMatches(Matches matches) {
    // The same rows keep their place in the view while a number is dragged.
    if (matches.size() == matches_.size()) {
        matches_ = std::move(matches);
        if (!matches_.empty()) emit dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
        return;
    }
    beginResetModel();
    matches_ = std::move(matches);
    endResetModel();
}

int MatchPreview::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(matches_.size());
}

QVariant MatchPreview::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) return {};
    if (role == Qt::TextAlignmentRole) return alignmentOfMatchColumn(section);
    if (role != Qt::DisplayRole) return {};
    return QStringList{tr("Cue"), tr("LUFS now"), tr("LUFS after"), tr("dBTP after"), tr("Gain after"), tr("Result")}
        .value(section);
}

QString MatchPreview::textOf(const Match& match, int column) const {
    if (column == OutcomeColumn) return outcomeText(match.outcome);
    if (column == GainColumn) return signedTenths(match.newGainDb) + " dB";
    if (column == NameColumn) {
        const Cue* cue = document_.catalog().cues.find(match.cue);
        if (!cue) return {};
        return match.clip ? tr("%1, clip %2").arg(toQt(cue->name), QString::number(*match.clip + 1)) : toQt(cue->name);
    }
    if (!match.level) return {};
    Level level = *match.level;
    if (column != BeforeColumn) {
        level.loudness.lufs += match.newGainDb - match.oldGainDb;
        level.truePeakDb += match.newGainDb - match.oldGainDb;
    }
    return column == PeakColumn ? truePeakText(level) : loudnessText(level);
}

QVariant MatchPreview::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const Match& match = matches_[index.row()];
    if (role == Qt::DisplayRole) return textOf(match, index.column());
    if (role == Qt::TextAlignmentRole) return alignmentOfMatchColumn(index.column());
    if (role != Qt::ForegroundRole || index.column() != OutcomeColumn) return {};
    using enum Match::Outcome;
    const bool needsNoLook = match.outcome == Matched || match.outcome == AlreadyThere || match.outcome == Unmeasured;
    return needsNoLook ? colors().dimText : colors().warning;
}

} // namespace cuestack
