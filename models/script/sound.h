#pragma once

#include "engine/playback/api/random.h"
#include "models/script/sound_commands.h"

#include <QJSValue>
#include <QObject>

#include <deque>

namespace cuestack {

/// The object that JavaScript and QML know as `Sound`; docs/scripting.md describes it. `SoundCommands` adds its
/// commands.
class Sound final : public QObject {
    Q_OBJECT

public:
    /// Becomes the global `Sound` of `js`. Both must outlive it.
    Sound(QJSEngine& js, SoundHost& host, std::uint64_t seed);

    Q_INVOKABLE bool preload(const QString& name);
    Q_INVOKABLE bool preloadBank(const QString& bank);
    /// Returns how many frames there was room for.
    Q_INVOKABLE QJSValue feed(const QJSValue& play, const QJSValue& samples);

    // Queries.
    Q_INVOKABLE bool isDone(const QJSValue& play);
    Q_INVOKABLE QJSValue timeOf(const QJSValue& play);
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
    Q_INVOKABLE double now() { return clock_.now(); }
    Q_INVOKABLE void wait(const QJSValue& ms);
    Q_INVOKABLE void waitFor(const QJSValue& play);
    Q_INVOKABLE int after(const QJSValue& ms, const QJSValue& callback);
    Q_INVOKABLE void cancel(int timer) { clock_.cancel(timer); }
    Q_INVOKABLE double random() { return random_.share(draws_++); }

    ScriptClock& clock() { return clock_; }
    const ScriptClock& clock() const { return clock_; }
    void note(const std::vector<Decision>& decisions);

signals:
    /// Each line of the log, as an object.
    void decided(const QJSValue& line);

private:
    /// Runs `body`, and turns a `std::runtime_error` into a JavaScript one.
    QJSValue guarded(const std::function<QJSValue()>& body);
    QJSValue fromJsonText(const std::string& text) const;
    /// Runs `load` on the engine. It gives a warning, or nothing when the name is known.
    bool preloadWith(const std::function<std::string(Controller&, const Catalog&)>& load);
    /// `ask` gives the answer, and may throw for a name that the project lacks.
    QJSValue query(const std::function<Json(Controller&, const Catalog&)>& ask);

    QJSEngine& js_;
    SoundHost& host_;
    QJSValue parse_;
    playback::Random random_;
    std::uint64_t draws_ = 0;
    std::deque<Decision> log_;
    ScriptClock clock_;
    SoundCommands commands_;
};

} // namespace cuestack
