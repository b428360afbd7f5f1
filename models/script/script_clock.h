#pragma once

#include "models/script/sound_host.h"

#include <QJSValue>
#include <QScopeGuard>

#include <atomic>
#include <map>

class QJSEngine;

namespace cuestack {

/// The time on which the commands of `Sound` land, and the callbacks that wait for it. Whatever a script calls may
/// throw `std::runtime_error`, with a message for the script.
class ScriptClock {
public:
    using Listener = std::function<void(const std::vector<Decision>&)>;

    /// For a watchdog on another thread.
    struct Pulse {
        std::atomic<Frames> clock = 0;
        std::atomic<bool> isInHost = false; ///< It waits, or loads sounds.
    };

    /// `onDecisions` hears what the engine decides while a script waits.
    ScriptClock(QJSEngine& js, SoundHost& host, Listener onDecisions);

    // For a script.
    double now();
    void wait(const QJSValue& ms);
    /// Looks once in each quantum.
    void waitFor(const std::function<bool()>& isOver);
    int after(const QJSValue& ms, const QJSValue& callback);
    void cancel(int timer);

    // For its commands.
    When landing() const;
    void noteCommand();
    /// The watchdog does not count the time for which the result lives.
    auto enterHost() {
        pulse_.isInHost = true;
        return qScopeGuard([this] { pulse_.isInHost = false; });
    }

    /// From here on commands land on the script's own clock, which starts at this frame and moves only as it waits.
    void startScript(Frames frame);
    /// Waits for the callbacks that are left. Returns the error of the first that throws, or else undefined.
    /// `givesWay` is asked many times a second, and ends the wait with the callbacks kept.
    QJSValue finishScript(const std::function<bool()>& givesWay = {});
    /// With no script: runs the callbacks that are due before this frame, each at its own time. Returns as above.
    QJSValue runCallbacks(Frames horizon);
    bool hasCallbacks() const { return !callbacks_.empty(); }
    /// Whether the host has ended the script, which is no error.
    bool wasEnded() const { return wasEnded_; }
    const Pulse& pulse() const { return pulse_; }

private:
    struct Callback {
        int timer = 0;
        QJSValue function;
    };

    void requireScript(const char* method) const;
    bool advanceTo(double ms);
    QJSValue waitUntil(double ms);
    QJSValue runFirstCallback();

    QJSEngine& js_;
    SoundHost& host_;
    Listener onDecisions_;
    QJSValue callCatching_;
    /// Unrounded, so that many short waits do not drift. With none, commands land at once.
    std::optional<double> clockMs_;
    bool isScript_ = false;
    bool wasEnded_ = false;
    int commandsInQuantum_ = 0;
    std::multimap<double, Callback> callbacks_;
    int timers_ = 0;
    Pulse pulse_;
};

} // namespace cuestack
