#pragma once

#include "tests/support/scratch.h"

#include <QProcess>

namespace cuestack::test {

struct Outcome {
    int status = -1; ///< -1 after a crash, or when it never ended.
    QString out;
    QString errors;
};

/// A program that runs in a scratch folder.
class Program {
public:
    Program(const Scratch& folder, const QString& program, const QStringList& arguments);

    /// As Ctrl+C would.
    void interrupt() const;
    /// On its standard error, so far.
    bool hasSaid(const QString& words);
    Outcome finish();

private:
    QProcess process_;
    QByteArray errors_;
};

inline constexpr const char* cliProgram = CUESTACK_BIN_DIR "/cuestack-cli";

inline Outcome runCli(const Scratch& folder, const QStringList& arguments) {
    return Program(folder, cliProgram, arguments).finish();
}

/// Every file and folder below a folder, hidden ones too, sorted.
QStringList listing(const Scratch& scratch, const std::string& folder = {});

} // namespace cuestack::test

#define VERIFY_CONTAINS(text, part) QVERIFY2(QString(text).contains(part), qPrintable(text))
