#include "ui/shell/output_menu.h"

#include "models/qt_text.h"
#include "ui/shell/preferences.h"
#include "ui/widgets/controls.h"

namespace cuestack {

OutputMenu::OutputMenu(Audition& audition, QWidget* parent) : QMenu(tr("&Output"), parent), audition_(audition) {
    connect(this, &QMenu::aboutToShow, this, [this] {
        audition_.refreshDevices();
        fill();
    });
    connect(&audition, &Audition::outputChanged, this, &OutputMenu::fill);
    fill();
}

void OutputMenu::fill() {
    clear();
    const auto offer = [this](const QString& text, const OutputChoice& choice) {
        QAction* action = addAction(withoutMnemonic(text), this, [this, choice] {
            audition_.chooseOutput(choice);
            preferOutput(choice);
        });
        action->setCheckable(true);
        action->setChecked(choice == audition_.outputChoice());
    };
    offer(tr("System default"), {});
    const std::vector<std::string>& devices = audition_.outputStatus().devices;
    for (const std::string& device : devices) offer(toQt(device), {device});
    if (const std::string& chosen = audition_.outputChoice().device;
        !chosen.empty() && std::ranges::find(devices, chosen) == devices.end())
        offer(tr("%1 (not connected)").arg(toQt(chosen)), {chosen});
    addSeparator();
    offer(tr("No output"), {.silent = true});
}

} // namespace cuestack
