#pragma once

#include <QCommandLineParser>

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <vector>

namespace cuestack::cli {

class UsageError : public std::runtime_error {
public:
    explicit UsageError(const QString& message) : std::runtime_error(message.toStdString()) {}
};

/// The words after a command's name. Every function throws `UsageError`.
class Arguments {
public:
    Arguments(QString command, QString summary, QStringList words);

    /// Returns false when the help was asked for, and printed. `details` follows the summary there.
    [[nodiscard]] bool parse(const QList<QCommandLineOption>& options, const QString& details);
    // Call one of these before `parse`, for a command whose words are not one project.
    void takeSources() { takesSources_ = true; }
    /// `usage` is how the help writes them.
    void takeScenarios(QString usage) { scenarioUsage_ = std::move(usage); }

    std::vector<std::filesystem::path> sources() const;
    std::filesystem::path project() const;
    /// At least one.
    std::vector<std::filesystem::path> scenarios() const;
    bool has(const QString& option) const { return parser_.isSet(option); }

    // An option that is given twice, or with an empty value, is a slip.
    std::optional<QString> text(const QString& option) const;
    QString requiredText(const QString& option) const;
    std::optional<std::filesystem::path> path(const QString& option) const;
    std::filesystem::path requiredPath(const QString& option) const;
    std::optional<double> number(const QString& option, double max) const;
    std::optional<quint64> wholeNumber(const QString& option, quint64 min, quint64 max) const;

    /// Of an option that may be repeated.
    std::vector<std::filesystem::path> paths(const QString& option) const;

private:
    QString command_;
    QString summary_;
    QStringList words_;
    bool takesSources_ = false;
    QString scenarioUsage_;
    QCommandLineParser parser_;
};

} // namespace cuestack::cli
