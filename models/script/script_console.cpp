#include "models/script/script_console.h"

#include <QCoreApplication>
#include <QRandomGenerator>

namespace cuestack {
namespace {

/// A script runs this far ahead of the engine, so that its commands arrive in time to land on their frames.
constexpr Frames consoleLeadFrames = outputRateHz / 10;

} // namespace

ScriptConsole::ScriptConsole(const Document& document, Audition& audition, QObject* parent)
    : QObject(parent), document_(document), audition_(audition), onThread_(new QObject) {
    onThread_->moveToThread(&thread_);
    connect(&thread_, &QThread::finished, onThread_, [this] { runner_.reset(); });
    connect(&audition, &Audition::decided, this, [this](const std::vector<Decision>& decisions) {
        constexpr std::size_t mostHeld = 10'000;
        const std::scoped_lock lock(mutex_);
        decisions_.insert(decisions_.end(), decisions.begin(), decisions.end());
        while (decisions_.size() > mostHeld) decisions_.pop_front();
    });
    connect(&audition, &Audition::ticked, this, [this] { peaks().note(audition_.status()); });
    connect(&audition, &Audition::restarted, this, [this] {
        peaks() = {};
        shouldStop_ = isCutOff_ = true;
        isStale_ = true;
        const std::scoped_lock lock(mutex_);
        decisions_.clear();
    });
    connect(&audition, &Audition::stoppedAll, this, [this] { shouldStop_ = isCutOff_ = true; });
}

ScriptConsole::~ScriptConsole() {
    blockSignals(true);
    shouldStop_ = isCutOff_ = true;
    thread_.quit();
    // The script may be waiting for this thread to answer.
    while (!thread_.wait(1)) QCoreApplication::sendPostedEvents(this, QEvent::MetaCall);
    delete onThread_;
}

void ScriptConsole::run(const Script& script) {
    if (std::exchange(isOpen_, false)) {
        const std::scoped_lock lock(mutex_);
        next_ = script;
    }
    if (std::exchange(isRunning_, true)) return;
    audition_.leaveEndedScenario();
    shouldStop_ = isCutOff_ = false;
    thread_.start();
    QMetaObject::invokeMethod(
        onThread_, [this, script, isStale = std::exchange(isStale_, false)] { runOnThread(script, isStale); });
}

void ScriptConsole::runOnThread(const Script& script, bool startsAfresh) {
    if (!runner_ || startsAfresh) {
        runner_ =
            std::make_unique<ScriptRunner>(static_cast<SoundHost&>(*this), QRandomGenerator::global()->generate());
        // A script that prints without end waits for the window, instead of burying it.
        connect(runner_.get(), &ScriptRunner::printed, this, &ScriptConsole::printed, Qt::BlockingQueuedConnection);
    }
    Frames start = 0;
    withEngine([&](Controller& engine, const Catalog&) { start = engine.renderedFrames() + consoleLeadFrames; });
    const auto onOpen = [this](const ScriptOutcome& outcome) {
        QMetaObject::invokeMethod(this, [this, outcome] {
            isOpen_ = true;
            emit opened(outcome);
        });
    };
    ScriptOutcome outcome = runner_->run(
        script, start, [this] { return shouldStop_.load(); }, ScriptPrompt{onOpen, [this] { return takeNext(); }});
    if (shouldStop_) outcome = {.wasStopped = true};
    QMetaObject::invokeMethod(this, [this, outcome] {
        isRunning_ = isOpen_ = false;
        // One that came as the last timer ended runs by itself.
        if (const std::optional<Script> late = takeNext(); late && !shouldStop_) run(*late);
        emit finished(outcome);
    });
}

std::optional<Script> ScriptConsole::takeNext() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(next_, std::nullopt);
}

void ScriptConsole::withEngine(const EngineUse& use) {
    std::exception_ptr thrown;
    const auto onWindowThread = [&] {
        try {
            if (!isCutOff_) use(audition_.awake(), document_.catalog());
        } catch (const std::runtime_error&) {
            thrown = std::current_exception();
        }
    };
    QMetaObject::invokeMethod(this, onWindowThread, Qt::BlockingQueuedConnection);
    if (thrown) std::rethrow_exception(thrown);
}

void ScriptConsole::warn(const std::string& warning) {
    emit runner_->printed(tr("Warning: %1").arg(QString::fromStdString(warning)));
}

std::optional<std::vector<Decision>> ScriptConsole::waitUntil(Frames frame) {
    constexpr int lookMs = 5;
    for (Frames rendered = 0; !shouldStop_; QThread::msleep(lookMs)) {
        withEngine([&](Controller& engine, const Catalog&) { rendered = engine.renderedFrames(); });
        if (rendered + consoleLeadFrames < frame) continue;
        const std::scoped_lock lock(mutex_);
        const std::deque<Decision> taken = std::exchange(decisions_, {});
        return std::vector(taken.begin(), taken.end());
    }
    return std::nullopt;
}

} // namespace cuestack
