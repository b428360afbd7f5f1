#pragma once

#include "engine/devices/live_statistics.h"
#include "models/audition/audition.h"

class QDialog;
class QWidget;

/// What the output's menu, button and windows share.
namespace cuestack {

struct DeviceOption {
    QString text;
    OutputChoice choice; ///< With the back end and buffer as they are.
};

/// The system's default, each device, the chosen one if it is away, and last no output.
std::vector<DeviceOption> deviceOptions(const Audition& audition);
/// Switches to it now, and remembers it.
void chooseAndPrefer(Audition& audition, const OutputChoice& choice);

/// Such as "Speakers · 48 kHz · 19 ms latency · 0 underruns", or what is wrong.
QString outputSummary(const LiveStatistics& live);
/// What the latency is made of, or the cause of the silence.
QString outputDetail(const LiveStatistics& live);

QWidget* makeCloseButton(QDialog* dialog);

} // namespace cuestack
