#include "ui/files/template_dialog.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/dialog_parts.h"

#include <QButtonGroup>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QRadioButton>

namespace cuestack {

std::optional<ProjectTemplate> chooseTemplate(QWidget* parent, std::vector<ProjectTemplate> templates) {
    templates.insert(templates.begin(), {{}, QObject::tr("Empty"), QObject::tr("One bank, and nothing in it.")});
    QDialog dialog(parent);
    dialog.setWindowTitle(QObject::tr("New project"));
    auto* grid = new QGridLayout(&dialog);
    grid->setSizeConstraint(QLayout::SetFixedSize);
    grid->setHorizontalSpacing(16);
    grid->setVerticalSpacing(10);
    grid->addWidget(makeLabel(QObject::tr(
                        "A template has the stacks, buses and triggers of one kind of game, and sounds to try them.")),
                    0, 0, 1, 2);
    QButtonGroup choices;
    for (int index = 0; index < std::ssize(templates); ++index) {
        const ProjectTemplate& offered = templates[static_cast<std::size_t>(index)];
        auto* button = new QRadioButton(withoutMnemonic(offered.title));
        describeControl(button, offered.title, offered.summary);
        choices.addButton(button, index);
        grid->addWidget(button, index + 1, 0);
        grid->addWidget(makeLabel(offered.summary, "dim"), index + 1, 1);
    }
    grid->addWidget(makeDialogButtons(&dialog, QObject::tr("Next…"), QObject::tr("Asks where to put the project.")),
                    grid->rowCount(), 0, 1, 2);
    choices.button(0)->setChecked(true);
    choices.button(0)->setFocus();
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;
    return templates[static_cast<std::size_t>(choices.checkedId())];
}

} // namespace cuestack
