#pragma once

#include "models/base/job_queue.h"
#include "models/scenarios/simulation.h"
#include "ui/scenarios/setting_chooser.h"
#include "ui/scenarios/sweep_plot.h"

class QLabel;
class QLineEdit;
class QToolButton;

namespace cuestack {

/// Replays the chosen scenario over a range of one setting, and has a value heard or applied.
class SweepPage final : public QWidget {
    Q_OBJECT

public:
    explicit SweepPage(Workspace& workspace);

signals:
    /// The scenario is to be heard on this revision of the project, which `title` describes.
    void hearRequested(const QString& title, const std::function<cuestack::Catalog()>& revision);
    /// The project itself is to be heard again.
    void applied();

private:
    /// What the plot shows.
    struct Swept {
        Setting setting;
        Catalog catalog;
        QString scenarioName;
        Json scenario;
        std::size_t values = 0;
    };

    void suggestRange();
    void startOrCancel();
    void start();
    void stop();
    void forget();
    void showState();
    void hearChosen();
    void applyChosen();
    bool isStale() const;

    Simulation& simulation_;
    SettingChooser* chooser_;
    QLineEdit* from_;
    QLineEdit* to_;
    QToolButton* run_;
    QToolButton* apply_;
    SweepPlot* plot_;
    QLabel* note_;
    std::optional<Swept> swept_;
    bool isRunning_ = false;
    JobQueue jobs_;
};

} // namespace cuestack
