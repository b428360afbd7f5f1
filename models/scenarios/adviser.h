#pragma once

#include "models/base/job_queue.h"
#include "models/scenarios/replay/remedy.h"
#include "models/scenarios/simulation.h"

namespace cuestack {

/// Explains one decision of the live engine, and looks in the background for what would have changed it.
class Adviser : public QObject {
    Q_OBJECT

public:
    explicit Adviser(Simulation& simulation);

    /// Nothing withdraws the question.
    void ask(const std::optional<Decision>& decision);

    const QString& sentence() const { return sentence_; }
    const std::vector<Remedy>& remedies() const { return remedies_; }
    /// Why there is no remedy, yet or at all. Empty where there is one, or none is called for.
    const QString& lack() const { return lack_; }
    /// As one undo step.
    void apply(std::size_t remedy);

signals:
    void changed();

private:
    void search();

    Simulation& simulation_;
    QString sentence_;
    std::optional<std::pair<PlayKey, Decision>> setback_;
    std::vector<Remedy> remedies_;
    QString lack_;
    JobQueue jobs_;
};

} // namespace cuestack
