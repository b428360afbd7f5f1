#include "ui/devices/output_options.h"

#include "engine/playback/api/bus_delay.h"
#include "models/base/qt_text.h"
#include "ui/theme/preferences.h"
#include "ui/widgets/controls.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QPushButton>

namespace cuestack {

std::vector<DeviceOption> deviceOptions(const Audition& audition) {
    const OutputChoice& chosen = audition.outputChoice();
    const std::vector<std::string>& devices = audition.outputStatus().devices;
    std::vector<DeviceOption> options;
    const auto add = [&](const QString& text, const std::string& device, bool silent = false) {
        options.push_back({text, {device, silent, chosen.backend, chosen.bufferMs}});
    };
    add(QObject::tr("System default"), {});
    for (const std::string& device : devices) add(toQt(device), device);
    if (!chosen.device.empty() && std::ranges::find(devices, chosen.device) == devices.end())
        add(QObject::tr("%1 (not connected)").arg(toQt(chosen.device)), chosen.device);
    add(QObject::tr("No output"), {}, true);
    return options;
}

void chooseAndPrefer(Audition& audition, const OutputChoice& choice) {
    preferOutput(choice);
    audition.chooseOutput(choice);
}

QString outputSummary(const LiveStatistics& live) {
    const OutputStatus& status = live.device;
    if (status.state == OutputStatus::State::Opening) return QObject::tr("Opening the output…");
    if (status.isLost) return QObject::tr("Lost %1: reconnecting…").arg(toQt(status.device));
    if (status.state == OutputStatus::State::Silent)
        return status.problem.empty() ? QObject::tr("No output") : QObject::tr("No audio device: playing silently");
    return QObject::tr("%1 · %2 kHz · %3 ms latency · %4")
        .arg(toQt(status.device), QString::number(status.rateHz / 1000.0), QString::number(live.latencyMs(), 'f', 0),
             counted(static_cast<qint64>(live.output.underruns), QObject::tr("underrun"), QObject::tr("underruns")));
}

QString outputDetail(const LiveStatistics& live) {
    const OutputStatus& status = live.device;
    if (status.state != OutputStatus::State::Device) return toQt(status.problem);
    const auto msText = [](double ms) { return QString::number(ms, 'f', 1); };
    QStringList parts{QObject::tr("buffer %1 ms").arg(msText(status.bufferMs))};
    if (status.converterMs > 0) parts += QObject::tr("rate conversion %1 ms").arg(msText(status.converterMs));
    if (live.limiterDelayFrames > 0)
        parts += QObject::tr("limiter %1 ms").arg(msText(msOfDelay(live.limiterDelayFrames)));
    return QObject::tr("Through %1: %2.").arg(toQt(status.backend), parts.join(", "));
}

QWidget* makeCloseButton(QDialog* dialog) {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    describeControl(buttons->button(QDialogButtonBox::Close), QObject::tr("Close"), QObject::tr("Closes this window"));
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    return buttons;
}

} // namespace cuestack
