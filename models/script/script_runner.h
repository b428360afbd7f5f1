#pragma once

#include "models/script/sound.h"

#include <QJSEngine>

#include <chrono>

namespace cuestack {

struct Script {
    QString source;
    QString fileName; ///< For errors.
};

/// Throws `std::runtime_error`, with the cause alone.
Script readScript(const std::filesystem::path& file);

struct ScriptOutcome {
    std::optional<Problem> error;
    bool wasStopped = false;
    QString value; ///< Of its last statement, as `print` would show it. Empty for undefined.
};

/// A script that passes one of these is taken for a runaway, and stopped.
struct ScriptLimits {
    std::chrono::milliseconds betweenWaits{5000};
    std::size_t memoryBytes = std::size_t{1} << 30; ///< Beyond the sound cache.
};

/// Lets further scripts join one of which only timers are left. They share its clock, and its timers run on.
struct ScriptPrompt {
    /// The last statement has run, with this outcome.
    std::function<void(const ScriptOutcome&)> onOpen;
    std::function<std::optional<Script>()> takeNext;
};

/// A JavaScript engine with `Sound` and `print`, for the thread that made it. Globals last from one script to the next.
class ScriptRunner final : public QObject {
    Q_OBJECT

public:
    ScriptRunner(SoundHost& host, std::uint64_t seed, ScriptLimits limits = {});

    /// Returns when the script and its callbacks are over. `shouldStop` is asked from another thread.
    ScriptOutcome run(const Script& script, Frames startFrame, const std::function<bool()>& shouldStop,
                      const std::optional<ScriptPrompt>& prompt = {});
    /// Where the last script ended.
    Frames clock() const { return sound_.clock().pulse().clock; }

signals:
    void printed(const QString& line);

private:
    /// Its statements, and none of the timers that they leave.
    ScriptOutcome evaluate(const Script& script);
    ScriptOutcome runTimers(ScriptOutcome outcome, const std::optional<ScriptPrompt>& prompt);

    SoundHost& host_;
    ScriptLimits limits_;
    QJSEngine js_;
    Sound sound_;
    QJSValue show_;
    QStringList scriptNames_; ///< Qt takes a file name for a URL, so it gets a script's number instead.
};

} // namespace cuestack
