#include "ui/scenarios/step_columns.h"

#include <QEvent>
#include <QScrollBar>

#include <cmath>

namespace cuestack {

StepColumns::StepColumns(QTableView& view, const ScenarioStepTable& steps)
    : QObject(&view), view_(view), steps_(steps) {
    view.installEventFilter(this);
    connect(&steps, &ScenarioStepTable::dataChanged, this, &StepColumns::fit);
}

void StepColumns::showAll(bool showsAll) {
    showsAll_ = showsAll;
    fit();
}

bool StepColumns::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::Show) fit();
    return false;
}

int StepColumns::widthFor(int column) const {
    // A recorded scenario may have many thousands.
    constexpr int mostRowsMeasured = 200;
    const QFontMetrics metrics = view_.fontMetrics();
    const int digit = metrics.horizontalAdvance('0');
    if (column == ScenarioStepTable::NumberColumn)
        return (5 + static_cast<int>(std::log10(steps_.rowCount() + 1))) * digit;
    const bool isLast = column == ScenarioStepTable::NoteColumn;
    int widest = metrics.horizontalAdvance(steps_.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString());
    // The last is measured by its keys, since its faults come and go.
    for (int row = 0; row < std::min(steps_.rowCount(), mostRowsMeasured); ++row)
        widest =
            std::max(widest, metrics.horizontalAdvance(
                                 steps_.index(row, column).data(isLast ? Qt::EditRole : Qt::DisplayRole).toString()));
    return std::clamp(widest, isLast ? 20 * digit : 0, (isLast ? 80 : 30) * digit) + 5 * digit / 2;
}

void StepColumns::fit() {
    using enum ScenarioStepTable::Columns;
    if (!view_.isVisible()) return;
    std::array<int, NoteColumn + 1> widths{};
    // The scroll bar always counts, or its coming could change the columns that brought it.
    int room = view_.width() - 2 * view_.frameWidth() - view_.verticalScrollBar()->sizeHint().width();
    for (const int column : {NumberColumn, AtColumn, CommandColumn, WhatColumn, NoteColumn})
        room -= widths[column] = widthFor(column);
    const std::array optional{WhereColumn, UnitsColumn,  EveryColumn, SpreadColumn,
                              ForColumn,   RadiusColumn, ToColumn,    FromColumn};
    for (const int column : optional)
        if (showsAll_ || steps_.isUsed(column)) room -= widths[column] = widthFor(column);
    for (const int column : optional)
        if (widths[column] == 0 && widthFor(column) <= room) room -= widths[column] = widthFor(column);
    for (int column = NumberColumn; column <= NoteColumn; ++column) {
        view_.setColumnHidden(column, widths[column] == 0);
        if (widths[column] > 0) view_.setColumnWidth(column, widths[column]);
    }
}

} // namespace cuestack
