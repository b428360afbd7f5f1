#include "ui/cues/cue_delegate.h"

#include "engine/catalog/queries/cue_parts.h"
#include "ui/theme/theme.h"
#include "ui/waveform/cue_thumbnail.h"

#include <QApplication>
#include <QPainter>

namespace cuestack {
namespace {

QIcon iconOf(CueMark mark) {
    switch (mark) {
    case CueMark::Playing: return themedIcon("play", &ThemeColors::accent);
    case CueMark::Error: return themedIcon("error", &ThemeColors::error);
    case CueMark::Warning: return themedIcon("warning", &ThemeColors::warning);
    case CueMark::Hidden: return themedIcon("hidden", &ThemeColors::dimText);
    case CueMark::None: break;
    }
    return {};
}

QRect centredSquare(const QRect& cell) {
    return QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {14, 14}, cell);
}

/// Settings left at their default recede, so that the eye finds the edited ones.
bool recedes(const Cue& cue, const CueColumn& column) {
    if (column.field) return column.field->get(cue) == column.field->defaultValue;
    return column.kind != CueColumn::Kind::Name;
}

bool holdsPlaceholder(const Cue& cue) {
    bool holds = false;
    forEachClip(cue, [&](const Clip& clip) { holds = holds || clip.placeholder; });
    return holds;
}

/// At the cell's right. Returns where the room before it ends.
int paintPlaceholderTag(QPainter& painter, const QRect& cell, const QFontMetrics& metrics) {
    const QString tag = QObject::tr("placeholder");
    const int width = std::min(metrics.horizontalAdvance(tag), cell.width() / 2);
    painter.setPen(colors().warning);
    painter.drawText(cell, Qt::AlignRight | Qt::AlignVCenter, metrics.elidedText(tag, Qt::ElideRight, width + 1));
    return cell.right() - width - 6;
}

} // namespace

void CueDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const CueId id = model_.cueAt(index.row());
    const Cue* cue = workspace_.catalog().cues.find(id);
    if (!cue) return;
    const CueColumn& column = cueColumns()[index.column()];
    const bool isSelected = option.state.testFlag(QStyle::State_Selected);
    if (isSelected) painter->fillRect(option.rect, colors().selection);

    const bool isInherited = column.field && model_.isInherited(id, *column.field);
    QRect inside = option.rect.adjusted(6, 3, -6, -3);
    if (column.kind == CueColumn::Kind::Status) {
        iconOf(model_.markOf(id)).paint(painter, centredSquare(option.rect));
    } else if (column.kind == CueColumn::Kind::Waveform) {
        paintCueThumbnail(*painter, inside, workspace_, id, isSelected ? colors().accent : colors().dimText);
    } else if (column.isFlag()) {
        QStyleOption box;
        box.rect = centredSquare(option.rect);
        const bool isOn = model_.settingOf(id, *column.field) == Value(true);
        box.state = QStyle::State_Enabled | (isOn ? QStyle::State_On : QStyle::State_Off);
        painter->setOpacity(isInherited ? 0.5 : 1);
        QApplication::style()->drawPrimitive(QStyle::PE_IndicatorItemViewItemCheck, &box, painter);
        painter->setOpacity(1);
    } else {
        if (column.kind == CueColumn::Kind::Name && holdsPlaceholder(*cue))
            inside.setRight(paintPlaceholderTag(*painter, inside, option.fontMetrics));
        Qt::TextElideMode elision = column.kind == CueColumn::Kind::Name ? Qt::ElideMiddle : Qt::ElideRight;
        if (column.field && column.field->target == &kindOf<Folder>) elision = Qt::ElideLeft;
        QFont font = option.font;
        font.setItalic(isInherited);
        painter->setFont(font);
        painter->setPen(recedes(*cue, column) ? colors().dimText : colors().text);
        painter->drawText(inside, index.data(Qt::TextAlignmentRole).toInt() | Qt::TextSingleLine,
                          option.fontMetrics.elidedText(index.data().toString(), elision, inside.width()));
        painter->setFont(option.font);
    }
    if (option.state.testFlag(QStyle::State_HasFocus) && column.field) {
        painter->setPen(colors().accent);
        painter->drawRect(option.rect.adjusted(0, 0, -1, -1));
    }
}

} // namespace cuestack
