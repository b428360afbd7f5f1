#include "app/cli/arguments.h"

#include "engine/catalog/files/project_path.h"
#include "models/base/qt_text.h"

#include <iostream>

namespace cuestack::cli {
namespace {

/// At least one, and none empty.
std::vector<std::filesystem::path> pathsAmong(const QStringList& words, const char* whatIsWanted) {
    if (words.isEmpty() || words.contains("")) throw UsageError(whatIsWanted);
    std::vector<std::filesystem::path> paths;
    std::ranges::transform(words, std::back_inserter(paths), pathFromQt);
    return paths;
}

} // namespace

Arguments::Arguments(QString command, QString summary, QStringList words)
    : command_(std::move(command)), summary_(std::move(summary)), words_(std::move(words)) {}

bool Arguments::parse(const QList<QCommandLineOption>& options, const QString& details) {
    parser_.setApplicationDescription(summary_ + "\n\n" + details);
    QString operand = takesSources_ ? "SOURCE..." : "PROJECT";
    parser_.addPositionalArgument(operand, takesSources_ ? "Files and folders."
                                                         : "A project, a stack file or an exported catalog.");
    if (!scenarioUsage_.isEmpty()) {
        parser_.addPositionalArgument(scenarioUsage_, "Timed commands, in a JSON file.");
        operand += ' ' + scenarioUsage_;
    }
    parser_.addOptions(options);
    parser_.addOption({{"h", "help"}, "Show this help."});
    // `process` would exit with 1 where the command line is to blame.
    if (!parser_.parse(QStringList{command_} + words_)) throw UsageError(parser_.errorText());
    if (!has("help")) return true;
    const QString help = parser_.helpText();
    std::cout << ("Usage: cuestack-cli " + command_ + ' ' + operand + " [options]" + help.mid(help.indexOf('\n')))
                     .toStdString();
    return false;
}

std::vector<std::filesystem::path> Arguments::sources() const {
    return pathsAmong(parser_.positionalArguments(), "name each SOURCE, a file or a folder");
}

std::filesystem::path Arguments::project() const {
    const QStringList words = parser_.positionalArguments();
    if (words.value(0).isEmpty()) throw UsageError("name a PROJECT");
    if (words.size() > 1 && scenarioUsage_.isEmpty())
        throw UsageError("name only one PROJECT; \"" + words[1] + "\" is a second");
    const std::filesystem::path typed = pathFromQt(words.front());
    const std::filesystem::path real = realProjectFile(typed);
    // Messages name it as it was typed, unless a link is on the way.
    return real == std::filesystem::absolute(typed).lexically_normal() ? typed : real;
}

std::vector<std::filesystem::path> Arguments::scenarios() const {
    return pathsAmong(parser_.positionalArguments().mid(1), "name a SCENARIO after the PROJECT");
}

std::optional<QString> Arguments::text(const QString& option) const {
    const QStringList values = parser_.values(option);
    if (values.isEmpty()) return std::nullopt;
    if (values.size() > 1) throw UsageError("--" + option + " is given more than once");
    if (values.front().isEmpty()) throw UsageError("--" + option + " needs a value");
    return values.front();
}

std::optional<std::filesystem::path> Arguments::path(const QString& option) const {
    const std::optional<QString> value = text(option);
    return value ? std::optional(pathFromQt(*value)) : std::nullopt;
}

std::vector<std::filesystem::path> Arguments::paths(const QString& option) const {
    std::vector<std::filesystem::path> files;
    for (const QString& value : parser_.values(option)) {
        if (value.isEmpty()) throw UsageError("--" + option + " needs a value");
        files.push_back(pathFromQt(value));
    }
    return files;
}

QString Arguments::requiredText(const QString& option) const {
    if (const std::optional<QString> value = text(option)) return *value;
    throw UsageError("--" + option + " is required");
}

std::filesystem::path Arguments::requiredPath(const QString& option) const {
    return pathFromQt(requiredText(option));
}

std::optional<double> Arguments::number(const QString& option, double max) const {
    const std::optional<QString> value = text(option);
    if (!value) return std::nullopt;
    bool isNumber = false;
    const double number = value->toDouble(&isNumber);
    if (isNumber && number >= 0 && number <= max) return number;
    throw UsageError(
        QString("--%1 must be a number from 0 to %2, not \"%3\"").arg(option, QString::number(max, 'f', 0), *value));
}

std::optional<quint64> Arguments::wholeNumber(const QString& option, quint64 min, quint64 max) const {
    const std::optional<QString> value = text(option);
    if (!value) return std::nullopt;
    bool isNumber = false;
    const quint64 number = value->toULongLong(&isNumber);
    if (isNumber && number >= min && number <= max) return number;
    throw UsageError(QString("--%1 must be a whole number from %2 to %3, not \"%4\"")
                         .arg(option, QString::number(min), QString::number(max), *value));
}

} // namespace cuestack::cli
