#pragma once

#include "models/audition/audition.h"
#include "models/script/script_runner.h"

#include <QThread>

#include <mutex>

namespace cuestack {

/// Runs the designer's scripts against the editor's engine, on a thread of their own so that the window stays live.
class ScriptConsole final : public QObject, private SoundHost {
    Q_OBJECT

public:
    ScriptConsole(const Document& document, Audition& audition, QObject* parent = nullptr);
    ~ScriptConsole() override;
    Q_DISABLE_COPY_MOVE(ScriptConsole)

    bool isRunning() const { return isRunning_; }
    /// Nothing runs, or only timers are left.
    bool takesScript() const { return !isRunning_ || isOpen_; }
    /// Does nothing unless it takes one.
    void run(const Script& script);
    /// What it has started plays on.
    void stop() { shouldStop_ = true; }

signals:
    void printed(const QString& line);
    /// The last statement has run and timers are left. `finished` follows the last of them.
    void opened(const cuestack::ScriptOutcome& outcome);
    void finished(const cuestack::ScriptOutcome& outcome);

private:
    // On the script's thread.
    void withEngine(const EngineUse& use) override;
    Answer send(Controller& /*engine*/, const Command& command, When at) override {
        return audition_.send(command, at);
    }
    void warn(const std::string& warning) override;
    std::optional<std::vector<Decision>> waitUntil(Frames frame) override;
    void runOnThread(const Script& script, bool startsAfresh);
    std::optional<Script> takeNext();

    const Document& document_;
    Audition& audition_;
    QThread thread_;
    QObject* onThread_;
    std::unique_ptr<ScriptRunner> runner_; ///< The script thread's, made for the first script.
    bool isRunning_ = false;
    bool isOpen_ = false;
    bool isStale_ = false; ///< The engine was replaced, so the next script gets fresh globals.
    std::atomic<bool> shouldStop_ = false;
    std::atomic<bool> isCutOff_ = false; ///< Commands that are on their way must not land.
    std::mutex mutex_;
    std::deque<Decision> decisions_; ///< Under the mutex.
    std::optional<Script> next_;     ///< Under the mutex: the one that is to join the timers.
};

} // namespace cuestack
