#pragma once

#include "app/cli/arguments.h"
#include "engine/devices/live/live_output.h"

/// The options of `play` that choose its output.
namespace cuestack::cli {

QList<QCommandLineOption> outputOptions();
/// Throws `UsageError`.
OutputChoice outputChoiceOf(const Arguments& arguments);

// These throw when the sound system does not answer.
void printDevices(const OutputChoice& choice);
/// Also throws if the choice names a device that is not there.
void checkDeviceName(const OutputChoice& choice);

} // namespace cuestack::cli
