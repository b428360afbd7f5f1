#include "models/scenes/scene_results.h"

#include "engine/catalog/text.h"
#include "models/scenes/name_changes.h"

namespace cuestack {
namespace {

using Verdict = SceneResults::Verdict;

constexpr int slicesPlotted = 600;

/// One pass over the scenes, on the worker.
struct Examiner {
    Catalog catalog;
    std::optional<Catalog> saved;
    std::filesystem::path folder;
    const KeepsGoing& keepsGoing;
    MediaCache media;

    TestReport test(const std::filesystem::path& file) {
        return testScenarioFile(file, pathToUtf8(file.filename()), catalog, folder, media, keepsGoing);
    }

    std::optional<MixFigures> measure(const Json& root, const Catalog& revision, Problems& problems) {
        Problems toldAlready;
        const std::optional<Scenario> scenario = readScenario(root, {}, revision, toldAlready);
        if (!scenario) return std::nullopt;
        try {
            return measureMix({*scenario, revision, folder}, media, {.slices = slicesPlotted}, keepsGoing);
        } catch (const ScenarioError& error) {
            problems.push_back({.message = error.what()});
            return std::nullopt;
        }
    }

    SceneResults::Chosen examine(const std::filesystem::path& file) {
        SceneResults::Chosen result{test(file)};
        Problems unreported;
        const std::optional<Json> root = readScenarioJson(file, {}, unreported);
        if (root) result.edited = measure(*root, catalog, result.report.problems);
        if (root && saved) result.saved = measure(*root, underNewNames(*saved, catalog), unreported);
        return result;
    }
};

Verdict verdictIn(const TestReport& report) {
    if (hasErrors(report.problems)) return Verdict::HasErrors;
    return report.lines.empty() ? Verdict::Untested : report.passes() ? Verdict::Passes : Verdict::Fails;
}

} // namespace

SceneResults::SceneResults(const Document& document, const SceneFiles& files) : document_(document), files_(files) {
    constexpr int settleMs = 150;
    settle_.setSingleShot(true);
    settle_.setInterval(settleMs);
    connect(&settle_, &QTimer::timeout, this, &SceneResults::start);
    connect(&document, &Document::changed, this, &SceneResults::renew);
    connect(&document, &Document::saved, this, &SceneResults::renew);
    connect(&document, &Document::reset, this, &SceneResults::renew);
    connect(&files, &SceneFiles::changed, this, &SceneResults::renew);
}

void SceneResults::setWatched(bool isWatched) {
    if (std::exchange(isWatched_, isWatched) != isWatched) renew();
}

void SceneResults::renew() {
    job_.cancel();
    isCurrent_ = false;
    verdicts_.clear();
    if (const auto file = files_.fileOf(files_.chosen()); std::exchange(chosenFile_, file) != file) chosen_ = {};
    if (!isWatched_) return settle_.stop();
    settle_.start();
    emit changed();
}

std::optional<Verdict> SceneResults::verdictOn(const QString& name) const {
    const auto found = verdicts_.find(name);
    return found == verdicts_.end() ? std::nullopt : std::optional(found->second);
}

void SceneResults::start() {
    if (files_.chosen().isEmpty()) return;
    std::vector<std::pair<QString, std::filesystem::path>> others;
    for (const QString& name : files_.names())
        if (name != files_.chosen()) others.emplace_back(name, files_.fileOf(name));
    job_.start([this, others, name = files_.chosen(), file = chosenFile_, catalog = document_.catalog(),
                folder = document_.folder(),
                saved = document_.isModified() ? std::optional(document_.savedCatalog()) : std::nullopt](
                   const KeepsGoing& keepsGoing, const LatestJob::Deliver& deliver) {
        Examiner examiner{catalog, saved, folder, keepsGoing, MediaCache()};
        deliver([this, name, result = examiner.examine(file)] {
            chosen_ = result;
            isCurrent_ = true;
            verdicts_[name] = verdictIn(result.report);
            emit changed();
        });
        for (const auto& other : others) {
            if (!keepsGoing()) return;
            deliver([this, otherName = other.first, verdict = verdictIn(examiner.test(other.second))] {
                verdicts_[otherName] = verdict;
                emit changed();
            });
        }
    });
}

} // namespace cuestack
