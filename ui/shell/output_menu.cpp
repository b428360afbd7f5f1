#include "ui/shell/output_menu.h"

#include "ui/devices/audio_settings_dialog.h"
#include "ui/devices/output_options.h"
#include "ui/devices/statistics_dialog.h"
#include "ui/widgets/controls.h"

namespace cuestack {
namespace {

/// One of each kind, and not modal: they are for watching while something plays.
template <class Dialog>
void showBesideWindow(Workspace& workspace, QWidget* within) {
    while (within->parentWidget()) within = within->parentWidget();
    auto* dialog = within->findChild<Dialog*>();
    if (!dialog || !dialog->isVisible()) dialog = new Dialog(workspace, within);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->show();
    dialog->raise();
    dialog->activateWindow();
}

} // namespace

OutputMenu::OutputMenu(Workspace& workspace, QWidget* parent)
    : QMenu(tr("&Output"), parent), workspace_(workspace), afterDevices_(addSeparator()) {
    addAction(tr("&Audio settings…"), this, [this] { showBesideWindow<AudioSettingsDialog>(workspace_, this); });
    addAction(tr("&Statistics…"), this, [this] { showBesideWindow<StatisticsDialog>(workspace_, this); });
    connect(this, &QMenu::aboutToShow, &workspace.audition, &Audition::refreshDevices);
    connect(&workspace.audition, &Audition::outputChanged, this, &OutputMenu::fill);
    fill();
}

void OutputMenu::fill() {
    for (QAction* action : std::exchange(devices_, {})) {
        removeAction(action);
        action->deleteLater(); // It may be the one that is being triggered.
    }
    Audition& audition = workspace_.audition;
    for (const DeviceOption& option : deviceOptions(audition)) {
        QAction* action = devices_.emplace_back(new QAction(withoutMnemonic(option.text), this));
        action->setCheckable(true);
        action->setChecked(option.choice == audition.outputChoice());
        connect(action, &QAction::triggered, this,
                [&audition, choice = option.choice] { chooseAndPrefer(audition, choice); });
        insertAction(afterDevices_, action);
    }
}

} // namespace cuestack
