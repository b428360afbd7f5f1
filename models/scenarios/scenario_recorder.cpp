#include "models/scenarios/scenario_recorder.h"

#include "models/base/qt_text.h"

namespace cuestack {

ScenarioRecorder::ScenarioRecorder(Document& document, Audition& audition, ScenarioFiles& files)
    : document_(document), audition_(audition), files_(files) {
    connect(&document, &Document::aboutToReset, this, [this] {
        if (std::exchange(isRecording_, false)) emit recordingChanged();
    });
    // This may come in the middle of an undo step, which cannot hold another.
    connect(&audition, &Audition::aboutToRestart, this, [this] { finish(Qt::QueuedConnection); });
    connect(&document, &Document::changed, this, [this] { note(tr("the project was edited")); });
    connect(&audition, &Audition::soloChanged, this, [this] { note(tr("a bus was soloed")); });
    connect(&audition, &Audition::outputChanged, this, [this] {
        if (audition_.outputStatus().isLost) note(tr("the device was lost"));
    });
    connect(&audition, &Audition::decided, this, [this](const std::vector<Decision>& decisions) {
        if (std::ranges::count(decisions, Reason::Loading, &Decision::reason) > 0) note(tr("a sound loaded late"));
    });
}

void ScenarioRecorder::note(const QString& difference) {
    if (isRecording_ && !differences_.contains(difference)) differences_ += difference;
}

void ScenarioRecorder::start() {
    audition_.startAfresh();
    // Few enough that the file stays within the limits of JSON.
    constexpr std::size_t mostSteps = 150'000;
    audition_.history().setRoom(mostSteps);
    differences_.clear();
    isRecording_ = true;
    document_.catalog().buses.forEach([&](BusId bus, const Bus&) {
        if (audition_.isSoloed(bus)) note(tr("a bus was soloed"));
    });
    emit recordingChanged();
}

void ScenarioRecorder::finish(Qt::ConnectionType when) {
    if (!isRecording_) return;
    Controller& engine = audition_.awake();
    constexpr Frames framesPerMs = outputRateHz / 1000;
    const Frames end = engine.renderedFrames() / framesPerMs * framesPerMs;
    audition_.history().follow(engine);
    const Scenario scenario = audition_.history().scenarioUntil(end);
    if (audition_.status().lateStreamFrames > 0) note(tr("a sound loaded late"));
    if (framesFromMs(*scenario.durationMs) < end) note(tr("it ran past the limit and was cut short"));
    isRecording_ = false;
    emit recordingChanged();

    Json root = Json::object();
    root.add("seed", Json::ofNumber(static_cast<double>(scenario.seed)));
    root.add("duration_ms", Json::ofNumber(*scenario.durationMs));
    Json& steps = root.add("steps", Json::array());
    for (const ScenarioStep& step : scenario.steps) steps.items.push_back(stepJson(step, document_.catalog()));
    const bool playsNothing = std::ranges::all_of(
        scenario.steps, [](const ScenarioStep& step) { return std::holds_alternative<SetListener>(step.command); });
    if (playsNothing) return emit finished(tr("Nothing was played, so no scenario was made."));
    const auto add = [this, root = std::move(root), count = std::ssize(scenario.steps), differences = differences_] {
        if (!files_.add(tr("recording"), root)) return;
        QString message = tr("Recorded %1 as %2.").arg(counted(count, tr("step"), tr("steps")), files_.chosen());
        if (!differences.isEmpty())
            message += tr(" Its replay will differ from what you heard: %1.").arg(differences.join(", "));
        emit finished(message);
    };
    QMetaObject::invokeMethod(this, add, when);
}

} // namespace cuestack
