#pragma once

#include "app/cli/arguments.h"
#include "engine/base/text.h"
#include "models/scenarios/replay/replay.h"

#include <functional>
#include <set>

/// These print the problems that they meet, and throw if one is an error.
namespace cuestack::cli {

/// What a command plays from: its PROJECT, which may be a pack, with the packs of `--add-pack`.
struct LoadedProject {
    Catalog catalog;
    std::shared_ptr<const Files> files; ///< Of its sounds.
    std::vector<std::filesystem::path> addedPacks;
};

QCommandLineOption addPackOption();
/// For a project, which unlike a pack is not checked as it is read.
using ProjectCheck = std::function<void(const Catalog& catalog, Problems& problems)>;
/// Prints nothing. `check` may add problems or change them. Their files come out as paths from the working folder.
std::optional<LoadedProject> readWithPacks(const Arguments& arguments, const ProjectCheck& check, Problems& problems);
/// A missing sound is only a warning, and its name is added to `warnedOf`.
LoadedProject loadProject(const Arguments& arguments, std::set<std::string>* warnedOf = nullptr);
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
