#include "ui/devices/audio_settings_dialog.h"

#include "engine/devices/live/device_list.h"
#include "models/base/qt_text.h"
#include "ui/devices/output_options.h"
#include "ui/widgets/controls.h"

#include <QComboBox>
#include <QFormLayout>

#include <set>

namespace cuestack {
namespace {

using ComboItems = QList<std::pair<QString, QVariant>>;

/// Leaves a list that has not changed alone, since it may be open.
void offer(QComboBox* box, const ComboItems& items, const QVariant& chosen) {
    ComboItems shown;
    for (int row = 0; row < box->count(); ++row) shown.emplace_back(box->itemText(row), box->itemData(row));
    if (shown != items) {
        box->clear();
        for (const auto& [text, value] : items) box->addItem(text, value);
    }
    box->setCurrentIndex(box->findData(chosen));
}

} // namespace

AudioSettingsDialog::AudioSettingsDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent), workspace_(workspace), backend_(new QComboBox), device_(new QComboBox), buffer_(new QComboBox),
      state_(makeLabel()) {
    setWindowTitle(tr("Audio settings"));
    setAccessibleName(windowTitle());
    describeControl(backend_, tr("Back end"), tr("The sound system to play through"));
    describeControl(device_, tr("Device"), tr("The system's default is followed when it changes"));
    describeControl(buffer_, tr("Buffer"), tr("A shorter buffer is heard sooner; a longer one has fewer underruns"));
    state_->setAccessibleName(tr("Output state"));
    state_->setWordWrap(true);
    state_->setAlignment(Qt::AlignTop);
    state_->setMinimumSize(360, 3 * fontMetrics().lineSpacing());

    auto* form = new QFormLayout(this);
    for (QComboBox* box : {backend_, device_, buffer_}) form->addRow(box->accessibleName(), box);
    form->addRow(state_);
    form->addRow(makeCloseButton(this));

    Audition& audition = workspace.audition;
    connect(backend_, &QComboBox::activated, this, [this, &audition] {
        OutputChoice choice = audition.outputChoice();
        // Each back end has its own names for the devices.
        if (const std::string name = backend_->currentData().toString().toStdString();
            std::exchange(choice.backend, name) != name)
            choice.device.clear();
        chooseAndPrefer(audition, choice);
    });
    connect(device_, &QComboBox::activated, this, [this, &audition](int row) {
        OutputChoice choice = audition.outputChoice();
        choice.silent = row == device_->count() - 1;
        choice.device = choice.silent ? "" : device_->currentData().toString().toStdString();
        chooseAndPrefer(audition, choice);
    });
    connect(buffer_, &QComboBox::activated, this, [this, &audition] {
        OutputChoice choice = audition.outputChoice();
        choice.bufferMs = buffer_->currentData().toInt();
        chooseAndPrefer(audition, choice);
    });
    connect(&audition, &Audition::outputChanged, this, &AudioSettingsDialog::showChoice);
    connect(&workspace.diagnostics, &Diagnostics::refreshed, this, &AudioSettingsDialog::showState);
    audition.refreshDevices();
    showChoice();
}

void AudioSettingsDialog::showChoice() {
    const OutputChoice& choice = workspace_.audition.outputChoice();

    ComboItems backends{{tr("Automatic"), QString("")}};
    bool isKnown = choice.backend.empty();
    for (const OutputBackend& backend : outputBackends()) {
        backends.emplace_back(toQt(backend.label), toQt(backend.name));
        isKnown = isKnown || backend.name == choice.backend;
    }
    if (!isKnown) backends.emplace_back(tr("%1 (not in this build)").arg(toQt(choice.backend)), toQt(choice.backend));
    offer(backend_, backends, toQt(choice.backend));

    // No device is called by a line break.
    const auto keyOf = [](const OutputChoice& option) { return option.silent ? "\n" : toQt(option.device); };
    ComboItems devices;
    for (const DeviceOption& option : deviceOptions(workspace_.audition))
        devices.emplace_back(option.text, keyOf(option.choice));
    offer(device_, devices, keyOf(choice));

    ComboItems buffers;
    for (const int ms : std::set{OutputChoice::shortestBufferMs, 11, OutputChoice::defaultBufferMs, 40, 80, 160, 320,
                                 OutputChoice::longestBufferMs, choice.bufferMs})
        buffers.emplace_back((ms == OutputChoice::defaultBufferMs ? tr("%1 ms (default)") : tr("%1 ms")).arg(ms), ms);
    offer(buffer_, buffers, choice.bufferMs);
    showState();
}

void AudioSettingsDialog::showState() {
    const LiveStatistics live = workspace_.diagnostics.live();
    state_->setText(outputSummary(live) + '\n' + outputDetail(live));
    setRole(state_, live.device.problem.empty() ? "dim" : "warning");
}

} // namespace cuestack
