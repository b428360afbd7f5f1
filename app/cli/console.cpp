#include "app/cli/console.h"

#include "engine/base/text.h"

#include <QDeadlineTimer>
#include <QString>

#include <atomic>
#include <csignal>
#include <iostream>

namespace cuestack::cli {
namespace {

std::atomic<bool> interrupted = false;

void noteInterrupt(int signalNumber) {
    interrupted = true;
    std::signal(signalNumber, SIG_DFL);
}

} // namespace

Problems fromWorkingFolder(Problems problems, const std::filesystem::path& projectFile) {
    for (Problem& problem : problems)
        if (!problem.file.empty()) problem.file = pathToUtf8(projectFile.parent_path() / pathFromUtf8(problem.file));
    return problems;
}

void printProblems(const Problems& problems) {
    for (const Problem& problem : problems) std::cerr << describe(problem) + '\n';
}

void printWarning(const std::string& message) {
    printProblems({{.severity = Severity::Warning, .message = message}});
}

std::string secondsText(Frames frames) {
    return QString::number(static_cast<double>(frames) / outputRateHz, 'f', 3).toStdString() + " s";
}

void catchInterrupts() {
    std::signal(SIGINT, noteInterrupt);
    std::signal(SIGTERM, noteInterrupt);
}

bool isInterrupted() {
    return interrupted;
}

Progress waitsForOtherWriter(const std::filesystem::path& folder) {
    constexpr int unnoticedMs = 2000;
    return [folder, quiet = QDeadlineTimer(unnoticedMs)](qint64, qint64) mutable {
        if (quiet.hasExpired()) {
            std::cerr << "Waiting for another Cuestack to finish writing in " + pathToUtf8(folder) + '\n';
            quiet = QDeadlineTimer::Forever;
        }
        return !isInterrupted();
    };
}

} // namespace cuestack::cli
