#pragma once

#include "models/base/job_queue.h"
#include "models/scenarios/replay/mix_figures.h"
#include "models/scenarios/replay/mix_test.h"
#include "models/scenarios/scenario_files.h"

#include <QTimer>

namespace cuestack {

/// Replays the scenarios in the background after every change: the chosen one for its figures, then every one that has
/// tests.
class ScenarioResults : public QObject {
    Q_OBJECT

public:
    enum class Verdict { Untested, Passes, Fails, HasErrors };

    struct Chosen {
        TestReport report; ///< It has the steps' problems, whether or not the scenario has tests.
        std::optional<MixFigures> edited;
        std::optional<MixFigures> saved; ///< Only while the project has unsaved edits.
    };

    ScenarioResults(const Document& document, const ScenarioFiles& files);

    /// Nothing is replayed while nobody looks.
    void setWatched(bool isWatched);
    bool isWatched() const { return isWatched_; }
    void renew();

    const Chosen& chosen() const { return chosen_; }
    /// Whether `chosen` has caught up with the last change.
    bool isCurrent() const { return isCurrent_; }
    /// Nothing until the scenario has been replayed since the last change.
    std::optional<Verdict> verdictOn(const QString& name) const;

signals:
    void changed();

private:
    void start();

    const Document& document_;
    const ScenarioFiles& files_;
    Chosen chosen_;
    std::pair<std::filesystem::path, QString> shown_; ///< The project and the scenario that `chosen_` is of.
    std::map<QString, Verdict> verdicts_;
    bool isWatched_ = false;
    bool isCurrent_ = false;
    QTimer settle_;
    JobQueue jobs_{JobQueue::Priority::Low};
};

} // namespace cuestack
