#pragma once

#include "engine/playback/api/random.h"
#include "models/script/sound_host.h"

#include <QJSValue>
#include <QObject>

#include <atomic>
#include <deque>
#include <map>

class QJSEngine;

namespace cuestack {

/// The object that JavaScript and QML know as `Sound`; docs/scripting.md describes it. A command is read by the same
/// code as a scenario's step, so the two share their keys, ranges and messages.
class Sound final : public QObject {
    Q_OBJECT

public:
    /// Becomes the global `Sound` of `js`. Both must outlive it.
    Sound(QJSEngine& js, SoundHost& host, std::uint64_t seed);

    // Commands, in sound_commands.cpp.
    Q_INVOKABLE QJSValue play(const QJSValue& cue = {}, const QJSValue& options = {});
    Q_INVOKABLE QJSValue stop();
    Q_INVOKABLE QJSValue stop(const QJSValue& play, const QJSValue& options = {});
    Q_INVOKABLE QJSValue setPlay(const QJSValue& play = {}, const QJSValue& options = {});
    Q_INVOKABLE QJSValue startStack(const QJSValue& stack = {}, const QJSValue& options = {});
    Q_INVOKABLE QJSValue clearStack(const QJSValue& stack = {}, const QJSValue& options = {});
    Q_INVOKABLE QJSValue openBank(const QJSValue& bank = {}, const QJSValue& options = {});
    Q_INVOKABLE QJSValue closeBank(const QJSValue& bank = {}, const QJSValue& options = {});
    Q_INVOKABLE QJSValue setCue(const QJSValue& cue = {}, const QJSValue& options = {});
    Q_INVOKABLE QJSValue setBus(const QJSValue& bus = {}, const QJSValue& options = {});
    Q_INVOKABLE QJSValue setSnapshot(const QJSValue& snapshot = {}, const QJSValue& on = {},
                                     const QJSValue& options = {});
    Q_INVOKABLE QJSValue setParameter(const QJSValue& parameter = {}, const QJSValue& value = {},
                                      const QJSValue& options = {});
    Q_INVOKABLE QJSValue setListener(const QJSValue& options = {});
    Q_INVOKABLE QJSValue setEmitter(const QJSValue& emitter = {}, const QJSValue& options = {});
    Q_INVOKABLE QJSValue pause(const QJSValue& bus = {}, const QJSValue& options = {});
    Q_INVOKABLE QJSValue resume(const QJSValue& bus = {}, const QJSValue& options = {});
    Q_INVOKABLE QJSValue message(const QJSValue& text = {}, const QJSValue& options = {});
    Q_INVOKABLE QJSValue event(const QJSValue& name = {}, const QJSValue& options = {});
    Q_INVOKABLE QJSValue setScore(const QJSValue& score = {}, const QJSValue& options = {});
    Q_INVOKABLE QJSValue playNotes(const QJSValue& instrument = {}, const QJSValue& notes = {},
                                   const QJSValue& options = {});
    Q_INVOKABLE QJSValue say(const QJSValue& text = {}, const QJSValue& options = {});
    using QObject::event;
    Q_INVOKABLE bool preload(const QString& name);
    Q_INVOKABLE bool preloadBank(const QString& bank);

    // Queries, in sound_queries.cpp.
    Q_INVOKABLE bool isDone(const QJSValue& play);
    Q_INVOKABLE QJSValue playsIn(const QString& stack);
    Q_INVOKABLE QJSValue cuesNamed(const QString& name);
    Q_INVOKABLE QJSValue bus(const QString& name);
    Q_INVOKABLE QJSValue peakOf(const QString& bus);
    Q_INVOKABLE QJSValue parameter(const QString& name);
    Q_INVOKABLE bool isSnapshotOn(const QString& name);
    Q_INVOKABLE QJSValue music();
    Q_INVOKABLE QJSValue capabilities();
    Q_INVOKABLE QJSValue status();
    Q_INVOKABLE QJSValue log();

    // Time.
    Q_INVOKABLE double now();
    Q_INVOKABLE void wait(const QJSValue& ms);
    Q_INVOKABLE void waitFor(const QJSValue& play);
    Q_INVOKABLE int after(const QJSValue& ms, const QJSValue& callback);
    Q_INVOKABLE void cancel(int timer);
    Q_INVOKABLE double random();

    /// From here on commands land on the script's own clock, which starts at this frame and moves only as it waits.
    void startScript(Frames frame);
    /// Waits for the callbacks that are left. Returns the error of the first that throws, or else undefined.
    /// `givesWay` is asked many times a second, and ends the wait with the callbacks kept.
    QJSValue finishScript(const std::function<bool()>& givesWay = {});
    bool hasCallbacks() const { return !callbacks_.empty(); }
    /// Whether the host has ended the script, which is no error.
    bool wasEnded() const { return wasEnded_; }
    /// With no script: runs the callbacks that are due before this frame, each at its own time. Returns as above.
    QJSValue runCallbacks(Frames horizon);
    void note(const std::vector<Decision>& decisions);

    /// For a watchdog on another thread.
    struct Pulse {
        std::atomic<Frames> clock = 0;
        std::atomic<bool> isInHost = false; ///< It waits, or loads sounds.
    };
    const Pulse& pulse() const { return pulse_; }

signals:
    /// Each line of the log, as an object.
    void decided(const QJSValue& line);

private:
    using Arguments = std::initializer_list<std::pair<const char*, QJSValue>>;
    struct Callback {
        int timer = 0;
        QJSValue function;
    };

    /// Runs `body`, and turns a `std::runtime_error` into a JavaScript one.
    QJSValue guarded(const std::function<QJSValue()>& body);
    QJSValue fromJson(const Json& json) const;
    QJSValue fromJsonText(const std::string& text) const;
    When landing() const;
    void noteCommand();

    QJSValue command(const char* name, Arguments arguments, const QJSValue& options);
    /// Runs `load` on the engine. It gives a warning, or nothing when the name is known.
    bool preloadWith(const std::function<std::string(Controller&, const Catalog&)>& load);
    Json stepOf(const char* name, Arguments arguments, const QJSValue& options) const;
    /// `ask` gives the answer, and may throw for a name that the project lacks.
    QJSValue query(const std::function<Json(Controller&, const Catalog&)>& ask);

    void requireScript(const char* method) const;
    bool advanceTo(double ms);
    QJSValue waitUntil(double ms);
    QJSValue runFirstCallback();

    QJSEngine& js_;
    SoundHost& host_;
    QJSValue parse_;
    QJSValue stringify_;
    QJSValue callCatching_;
    playback::Random random_;
    std::uint64_t draws_ = 0;
    std::optional<double>
        clockMs_; ///< Unrounded, so that many short waits do not drift. With none, commands land at once.
    bool isScript_ = false;
    bool wasEnded_ = false;
    int commandsInQuantum_ = 0;
    std::multimap<double, Callback> callbacks_;
    int timers_ = 0;
    std::deque<Decision> log_;
    Pulse pulse_;
};

/// The number in a handle that a script holds. Throws `std::runtime_error` for anything else.
std::uint64_t playNumberOf(const QJSValue& play);

} // namespace cuestack
