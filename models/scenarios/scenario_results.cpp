#include "models/scenarios/scenario_results.h"

#include "engine/base/text.h"
#include "models/merge/name_changes.h"

namespace cuestack {
namespace {

using Verdict = ScenarioResults::Verdict;

constexpr int slicesPlotted = 600;

/// One pass over the scenarios, on the worker.
struct Examiner {
    Catalog catalog;
    std::optional<Catalog> saved;
    Scenarios scenarios;
    QMap<QString, QString> unreadable;
    std::filesystem::path folder;
    const Progress& progress;
    MediaCache media;

    TestReport test(const QString& name, std::optional<Json>& root) {
        Problems problems;
        root = readScenario(name, scenarios, unreadable, problems);
        TestReport report;
        if (root) report = runMixTest(*root, (name + ".json").toStdString(), catalog, folder, media, progress);
        report.problems.insert(report.problems.begin(), problems.begin(), problems.end());
        return report;
    }

    std::optional<MixFigures> measure(const Json& root, const Catalog& revision, Problems& problems) {
        Problems toldAlready;
        const std::optional<Scenario> scenario = readScenario(root, {}, revision, toldAlready);
        if (!scenario) return std::nullopt;
        try {
            return measureMix({*scenario, revision, folder}, media, {.slices = slicesPlotted}, progress);
        } catch (const ScenarioError& error) {
            problems.push_back({.message = error.what()});
            return std::nullopt;
        }
    }

    ScenarioResults::Chosen examine(const QString& name) {
        std::optional<Json> root;
        ScenarioResults::Chosen result{test(name, root)};
        Problems unreported;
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

ScenarioResults::ScenarioResults(const Document& document, const ScenarioFiles& files)
    : document_(document), files_(files) {
    constexpr int settleMs = 150;
    settle_.setSingleShot(true);
    settle_.setInterval(settleMs);
    connect(&settle_, &QTimer::timeout, this, &ScenarioResults::start);
    connect(&document, &Document::changed, this, &ScenarioResults::renew);
    connect(&document, &Document::storedChanged, this, &ScenarioResults::renew);
    connect(&document, &Document::reset, this, &ScenarioResults::renew);
    connect(&files, &ScenarioFiles::changed, this, &ScenarioResults::renew);
}

void ScenarioResults::setWatched(bool isWatched) {
    if (std::exchange(isWatched_, isWatched) != isWatched) renew();
}

void ScenarioResults::renew() {
    jobs_.cancelLatest();
    isCurrent_ = false;
    verdicts_.clear();
    if (const std::pair scenario(document_.file(), files_.chosen()); std::exchange(shown_, scenario) != scenario)
        chosen_ = {};
    if (!isWatched_) return settle_.stop();
    settle_.start();
    emit changed();
}

std::optional<Verdict> ScenarioResults::verdictOn(const QString& name) const {
    const auto found = verdicts_.find(name);
    return found == verdicts_.end() ? std::nullopt : std::optional(found->second);
}

void ScenarioResults::start() {
    if (files_.chosen().isEmpty()) return;
    jobs_.replace([this, names = files_.names(), name = files_.chosen(), content = document_.content(),
                   unreadable = document_.stored().unreadableScenarios(), folder = document_.folder(),
                   saved = document_.catalog() != document_.savedCatalog() ? std::optional(document_.savedCatalog())
                                                                           : std::nullopt](const Job& job) {
        Examiner examiner{content.catalog, saved, content.scenarios, unreadable, folder, job, MediaCache()};
        job.deliver([this, name, result = examiner.examine(name)] {
            chosen_ = result;
            isCurrent_ = true;
            verdicts_[name] = verdictIn(result.report);
            emit changed();
        });
        for (const QString& other : names) {
            if (job.isCancelled()) return;
            if (other == name) continue;
            std::optional<Json> root;
            job.deliver([this, other, verdict = verdictIn(examiner.test(other, root))] {
                verdicts_[other] = verdict;
                emit changed();
            });
        }
    });
}

} // namespace cuestack
