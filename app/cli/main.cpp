#include "app/cli/commands.h"
#include "engine/base/text.h"
#include "engine/devices/live/device_list.h"

#include <QCoreApplication>

#include <cuestack/qt_backend.hpp>

#include <array>
#include <iomanip>
#include <iostream>

namespace cuestack::cli {
namespace {

struct Command {
    const char* name;
    const char* summary;
    ExitStatus (*run)(Arguments&);
};

constexpr std::array commands{
    Command{"check", "List a project's problems, each with its file and place.", runCheck},
    Command{"render", "Render a cue, a scenario or every stack to a WAV file.", runRender},
    Command{"play", "Play a cue, a scenario or every stack on an output device.", runPlay},
    Command{"export", "Write the folder that a game ships: catalog, stacks, header and media.", runExport},
    Command{"import", "Bring audio, spreadsheets, stack files and games' own files into a project.", runImport},
    Command{"sheet", "Write the cues as a spreadsheet, which import reads back.", runSheet},
    Command{"test", "Render scenarios and check what each expects of the mix.", runTest},
    Command{"explain", "Say why a scenario's plays were lost or held back, and what would change that.", runExplain},
    Command{"sweep", "Replay a scenario over a range of one setting, and measure each value.", runSweep},
};

void printOverview(std::ostream& out) {
    out << "Usage: cuestack-cli COMMAND PROJECT [options]\n"
           "       cuestack-cli test|explain|sweep PROJECT SCENARIO [options]\n"
           "       cuestack-cli import SOURCE... --into PROJECT [options]\n\n"
           "PROJECT is a NAME.cuestack.json, a stack file or an exported catalog.json.\n\nCommands:\n";
    for (const Command& command : commands)
        out << "  " << std::left << std::setw(9) << command.name << command.summary << '\n';
    out << "\n\"cuestack-cli COMMAND --help\" lists a command's options; \"cuestack-cli --version\" gives the "
           "version.\n"
           "Exit status: 0 done, 1 the input is wrong or a check failed, 2 the command line is wrong.\n";
}

ExitStatus runCommand(const Command& command, const QStringList& words) {
    try {
        Arguments arguments(command.name, command.summary, words);
        return command.run(arguments);
    } catch (const UsageError& error) {
        std::cerr << "error: " << error.what() << "\nSee \"cuestack-cli " << command.name << " --help\".\n";
        return ExitStatus::BadUsage;
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return ExitStatus::Failed;
    }
}

ExitStatus dispatch(const QStringList& words) {
    const std::string first = words.value(0).toStdString();
    std::vector<std::string_view> names;
    for (const Command& command : commands) {
        if (first == command.name) return runCommand(command, words.mid(1));
        if (first == "help" && words.value(1) == command.name) return runCommand(command, {"--help"});
        names.emplace_back(command.name);
    }
    if (first == "--version" || first == "-v") {
        std::cout << "cuestack-cli " CUESTACK_VERSION "\n";
        return ExitStatus::Done;
    }
    if (first == "--help" || first == "-h" || first == "help") {
        printOverview(std::cout);
        return ExitStatus::Done;
    }
    if (!words.isEmpty()) {
        const std::string nearest = nearestName(first, names);
        std::cerr << "error: there is no command " << inQuotes(first) << didYouMean(nearest) << "\n\n";
    }
    printOverview(std::cerr);
    return ExitStatus::BadUsage;
}

} // namespace
} // namespace cuestack::cli

int main(int argc, char** argv) {
    using cuestack::cli::ExitStatus;
    const QCoreApplication application(argc, argv);
    cuestack::registerOutputBackend(cuestack::qtBackend());
    const ExitStatus status = cuestack::cli::dispatch(QCoreApplication::arguments().mid(1));
    if (std::cout.flush()) return static_cast<int>(status);
    std::cerr << "error: the results could not be written to standard output\n";
    return static_cast<int>(ExitStatus::Failed);
}
