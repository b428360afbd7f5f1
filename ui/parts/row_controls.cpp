#include "ui/parts/row_controls.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flush_layout.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/round_step.h"

namespace cuestack {

RowControls::RowControls(ShownParts& shown, QWidget* parent)
    : QWidget(parent), shown_(shown), gain_(new NumberField(fieldOf<Cue>("gain_db"))) {
    gain_->setObjectName("partGain");
    gain_->setAccessibleName(tr("Part gain"));
    // The list has keys for all three, which saves tabbing through every row.
    gain_->setFocusPolicy(Qt::ClickFocus);
    gain_->setFixedWidth(gain_->minimumSizeHint().width() + 4);
    connect(gain_, &NumberField::refused, &shown.workspace().document, &Document::refused);
    connect(gain_, &NumberField::entered, this, [this](const Entry& entry, Gesture gesture) {
        if (row_ < shown_.rows().size()) enterGain(shown_, shown_.rows()[row_], entry, gesture);
    });
    auto* layout = makeFlush<QHBoxLayout>(this);
    layout->setSpacing(2);
    layout->addWidget(gain_);
    mute_ = addMark(tr("M"), tr("Mute part"), tr("Mutes it for listening. That is not saved (M)"),
                    PartListening::Mark::Mute);
    solo_ = addMark(tr("S"), tr("Solo part"), tr("Silences the other parts for listening. That is not saved (S)"),
                    PartListening::Mark::Solo);
    adjustSize();
}

QToolButton* RowControls::addMark(const QString& letter, const QString& name, const QString& help,
                                  PartListening::Mark mark) {
    QToolButton* button = makeTextButton(letter, help, [this, mark] {
        if (row_ < shown_.rows().size()) shown_.toggle(shown_.rows()[row_], mark);
    });
    button->setAccessibleName(name);
    button->setCheckable(true);
    button->setFocusPolicy(Qt::NoFocus);
    button->setProperty("role", "mark");
    button->setFixedSize(std::max(22, fontMetrics().height() + 2), rowHeight);
    layout()->addWidget(button);
    return button;
}

void RowControls::showRow(std::size_t row) {
    if (std::exchange(row_, row) != row) gain_->dropTyping();
    const PartRow& shown = shown_.rows()[row];
    gain_->showValue(shown.written->gainDb);
    mute_->setChecked(shown_.has(shown, PartListening::Mark::Mute));
    solo_->setChecked(shown_.has(shown, PartListening::Mark::Solo));
}

void RowControls::enterGain(ShownParts& shown, const PartRow& row, const Entry& entry, Gesture gesture) {
    const double typed = std::get<double>(entry.value);
    std::vector<std::pair<std::size_t, Value>> gains;
    for (const PartRow* each : shown.rowsWith(row)) {
        const double offset = entry.isOffset ? typed : typed - row.written->gainDb;
        const bool isExact = !entry.isOffset && (gesture == Gesture::None || each == &row);
        gains.emplace_back(each->step,
                           isExact ? typed
                                   : std::clamp(roundedTo(each->written->gainDb + offset, 0.01), silenceDb, maxGainDb));
    }
    shown.setParts("gain_db", gains, gesture);
}

} // namespace cuestack
