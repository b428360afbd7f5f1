#include "tests/app/cli/program.h"

#include <QDirIterator>

#include <csignal>

namespace cuestack::test {

Program::Program(const Scratch& folder, const QString& program, const QStringList& arguments) {
    process_.setWorkingDirectory(folder.qtPath());
    process_.start(program, arguments);
    process_.waitForStarted();
}

void Program::interrupt() const {
    if (process_.processId() > 0) kill(static_cast<pid_t>(process_.processId()), SIGINT);
}

bool Program::hasSaid(const QString& words) {
    errors_ += process_.readAllStandardError();
    return errors_.contains(words.toUtf8());
}

Outcome Program::finish() {
    constexpr int patienceMs = 60'000;
    const bool ended = process_.waitForFinished(patienceMs) || process_.state() == QProcess::NotRunning;
    const bool exited = ended && process_.error() == QProcess::UnknownError;
    return {exited ? process_.exitCode() : -1, process_.readAllStandardOutput(),
            errors_ + process_.readAllStandardError()};
}

QStringList listing(const Scratch& scratch, const std::string& folder) {
    const QDir root(scratch.qtPath(folder));
    QStringList names;
    QDirIterator entries(root.path(), QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                         QDirIterator::Subdirectories);
    while (entries.hasNext()) names << root.relativeFilePath(entries.next());
    names.sort();
    return names;
}

} // namespace cuestack::test
