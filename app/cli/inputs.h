#pragma once

#include "app/cli/arguments.h"
#include "engine/base/text.h"
#include "models/scenarios/replay/replay.h"

#include <set>

/// These print the problems that they meet, and throw if one is an error.
namespace cuestack::cli {

/// A missing sound is only a warning, and its name is added to `warnedOf`.
Catalog loadProject(const std::filesystem::path& file, std::set<std::string>* warnedOf = nullptr);
Scenario loadScenario(const std::filesystem::path& file, const Catalog& catalog);

QList<QCommandLineOption> replayOptions();

/// What those options replace of a scenario's own.
struct ReplayChoices {
    explicit ReplayChoices(const Arguments& arguments);
    void applyTo(Scenario& scenario) const;

    std::optional<double> durationMs;
    std::optional<quint64> seed;
};

/// For a command that takes PROJECT SCENARIO and those options.
Replay loadReplay(const Arguments& arguments);

/// Adds the file's name to what `read` throws.
auto readNamed(const std::filesystem::path& file, const auto& read) {
    try {
        return read(file);
    } catch (const std::runtime_error& error) {
        throw std::runtime_error("cannot read " + pathToUtf8(file) + ": " + error.what());
    }
}

} // namespace cuestack::cli
