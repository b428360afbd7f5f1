#pragma once

#include "models/audition/audition.h"
#include "models/scenarios/scenario_files.h"

namespace cuestack {

/// Turns whatever the designer plays into a scenario that replays to the same samples.
class ScenarioRecorder : public QObject {
    Q_OBJECT

public:
    ScenarioRecorder(Document& document, Audition& audition, ScenarioFiles& files);

    bool isRecording() const { return isRecording_; }
    /// Begins on a new engine, since a play's dice depend on the plays before it.
    void start();
    /// Adds the scenario to the document, so call it before that is saved or left.
    void stop() { finish(Qt::DirectConnection); }

signals:
    void recordingChanged();
    /// For the designer. It names whatever will make the replay differ.
    void finished(const QString& message);

private:
    void finish(Qt::ConnectionType when);
    void note(const QString& difference);

    Document& document_;
    Audition& audition_;
    ScenarioFiles& files_;
    bool isRecording_ = false;
    QStringList differences_;
};

} // namespace cuestack
