#pragma once

#include "app/cli/arguments.h"

namespace cuestack::cli {

enum class ExitStatus { Done = 0, Failed = 1, BadUsage = 2 };

// Each throws `UsageError` for a wrong command line, and any other exception with a message for the user.
ExitStatus runCheck(Arguments& arguments);
ExitStatus runRender(Arguments& arguments);
ExitStatus runPlay(Arguments& arguments);
ExitStatus runExport(Arguments& arguments);
ExitStatus runImport(Arguments& arguments);
ExitStatus runSheet(Arguments& arguments);
ExitStatus runTest(Arguments& arguments);
ExitStatus runExplain(Arguments& arguments);
ExitStatus runSweep(Arguments& arguments);

} // namespace cuestack::cli
