#pragma once

#include "ui/parts/part_lane.h"

#include <QWidget>

class QToolButton;

namespace cuestack {

class NumberField;

/// A row's gain, mute and solo. Only the rows in view have them, so each serves one row after another.
class RowControls final : public QWidget {
public:
    RowControls(ShownParts& shown, QWidget* parent);

    void showRow(std::size_t row);

    /// For `rowsWith` it. A drag or a nudge keeps the differences between them, and a typed value does not.
    static void enterGain(ShownParts& shown, const PartRow& row, const Entry& entry, Gesture gesture);

private:
    QToolButton* addMark(const QString& letter, const QString& name, const QString& help, PartListening::Mark mark);

    ShownParts& shown_;
    std::size_t row_ = 0;
    NumberField* gain_;
    QToolButton* mute_;
    QToolButton* solo_;
};

} // namespace cuestack
