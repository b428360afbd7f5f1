#include "ui/devices/statistics_dialog.h"

#include "models/base/qt_text.h"
#include "ui/devices/output_options.h"
#include "ui/widgets/controls.h"

#include <QFormLayout>
#include <QGridLayout>

namespace cuestack {

StatisticsDialog::StatisticsDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent), diagnostics_(workspace.diagnostics) {
    setWindowTitle(tr("Statistics"));
    setAccessibleName(windowTitle());
    auto* grid = new QGridLayout(this);
    grid->setHorizontalSpacing(32);
    grid->setVerticalSpacing(16);
    grid->setSizeConstraint(QLayout::SetFixedSize);

    constexpr int columns = 2;
    int groups = 0;
    std::string_view group;
    QFormLayout* form = nullptr;
    for (const Statistic& figure : diagnostics_.figures()) {
        if (std::exchange(group, figure.group) != figure.group || !form) {
            form = new QFormLayout;
            form->setVerticalSpacing(4);
            form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
            form->addRow(makeLabel(figure.group, "heading"));
            grid->addLayout(form, groups / columns, groups % columns);
            ++groups;
        }
        QLabel* name = makeLabel(figure.label);
        name->setMinimumWidth(name->sizeHint().width());
        name->setToolTip(plainToolTip(figure.help));
        QLabel* value = values_.emplace_back(makeLabel());
        describeControl(value, figure.label, figure.help);
        value->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        value->setMinimumWidth(12 * fontMetrics().horizontalAdvance('0'));
        form->addRow(name, value);
    }
    grid->addWidget(makeCloseButton(this), grid->rowCount(), 0, 1, columns);
    connect(&diagnostics_, &Diagnostics::refreshed, this, &StatisticsDialog::showFigures);
    showFigures();
}

void StatisticsDialog::showFigures() {
    const std::vector<Statistic> figures = diagnostics_.figures();
    for (std::size_t index = 0; index < figures.size(); ++index) {
        const QString text = toQt(figures[index].text());
        values_[index]->setText(text);
        // The accessible name takes the place of a label's text.
        values_[index]->setAccessibleDescription(text);
    }
}

} // namespace cuestack
