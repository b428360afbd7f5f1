#include "models/script/script_runner.h"

#include "engine/media/media_plan.h"
#include "models/base/qt_text.h"
#include "models/script/peak_memory.h"

#include <QFile>
#include <QRegularExpression>
#include <QSemaphore>
#include <QTextStream>

#include <thread>

namespace cuestack {
namespace {

/// Returns the function that words a value.
constexpr const char* preludeSource = R"js((runner, sound) => {
    const show = value => typeof value === "object" && !(value instanceof Error) ? JSON.stringify(value) : String(value);
    const print = (...values) => runner.printed(values.map(show).join(" "));
    Object.assign(this, { print, console: { log: print, info: print, warn: print, error: print } });
    Math.random = () => sound.random();
    // Its callbacks would run after the script, off its clock and with no watchdog.
    delete this.Promise;
    return show;
})js";

/// Interrupts a script from another thread, since nothing else ends a loop.
class Watchdog {
public:
    Watchdog(QJSEngine& js, const ScriptClock::Pulse& pulse, ScriptLimits limits,
             const std::function<bool()>& shouldStop)
        : thread_([this, &js, &pulse, limits, &shouldStop] {
              if (watch(pulse, limits, shouldStop)) js.setInterrupted(true);
          }) {}
    ~Watchdog() { finish(); }
    Q_DISABLE_COPY_MOVE(Watchdog)

    /// The limit that the script passed, or empty.
    std::string finish() {
        isOver_.release();
        if (thread_.joinable()) thread_.join();
        return fault_;
    }

private:
    bool watch(const ScriptClock::Pulse& pulse, ScriptLimits limits, const std::function<bool()>& shouldStop) {
        constexpr std::chrono::milliseconds period(10);
        const std::size_t memoryBefore = peakMemoryBytes();
        Frames clock = pulse.clock;
        std::chrono::milliseconds busy(0);
        while (!isOver_.tryAcquire(1, static_cast<int>(period.count()))) {
            if (!pulse.isInHost) busy += period;
            if (std::exchange(clock, pulse.clock) != pulse.clock) busy = {};
            if (busy > limits.betweenWaits)
                fault_ = "stopped, since it ran for " + std::to_string(limits.betweenWaits.count()) +
                         " ms without Sound.wait";
            if (peakMemoryBytes() - memoryBefore > limits.memoryBytes)
                fault_ =
                    "stopped, since it took more than " + std::to_string(limits.memoryBytes >> 20) + " MiB of memory";
            if (!fault_.empty() || (shouldStop && shouldStop())) return true;
        }
        return false;
    }

    QSemaphore isOver_;
    std::string fault_;
    std::thread thread_;
};

/// Whatever was thrown. An `Error` knows where it was made, and for anything else there is only the stack.
Problem problemOf(const QJSValue& thrown, const QStringList& stack, const QStringList& scriptNames) {
    static const QRegularExpression frame("^[^:]*:-?([0-9]+):");
    static const QRegularExpression scriptNumber("script([0-9]+)$");
    const bool isFromFile = !thrown.property("fileName").toString().isEmpty();
    static const QRegularExpression address(R"(cuestack::Sound\(0x[0-9a-f]+\))");
    QString message = thrown.toString().replace(address, "Sound");
    if (message.startsWith("Error: ")) message.remove(0, qstrlen("Error: "));
    const auto lineIn = [&](int depth) { return frame.match(stack.value(depth)).captured(1).toInt(); };
    int line = thrown.isError() && isFromFile ? std::abs(thrown.property("lineNumber").toInt()) : lineIn(0);
    // The call that overflowed the stack never began, so only its caller has a line.
    const bool isOverflow = message.contains("Maximum call stack");
    if (isOverflow) line = lineIn(1);
    // A function may come from an earlier script.
    const QString source = thrown.isError() && isFromFile && !isOverflow ? thrown.property("fileName").toString()
                                                                         : stack.value(isOverflow ? 1 : 0);
    const QString file = scriptNames.value(scriptNumber.match(source).captured(1).toInt() - 1, scriptNames.back());
    return {.file = file.toStdString(), .line = line, .message = message.toStdString()};
}

} // namespace

Script readScript(const std::filesystem::path& file) {
    constexpr qint64 mostBytes = 16 << 20;
    QFile source(pathToQt(file));
    if (!source.open(QIODevice::ReadOnly)) throw std::runtime_error(source.errorString().toStdString());
    if (source.size() > mostBytes) throw std::runtime_error("the file is over the limit of 16 MiB");
    return {QTextStream(source.read(mostBytes)).readAll(), source.fileName()};
}

ScriptRunner::ScriptRunner(SoundHost& host, std::uint64_t seed, ScriptLimits limits)
    : host_(host), limits_(limits), sound_(js_, host, seed) {
    QJSEngine::setObjectOwnership(this, QJSEngine::CppOwnership);
    show_ = js_.evaluate(preludeSource).call({js_.newQObject(this), js_.newQObject(&sound_)});
}

ScriptOutcome ScriptRunner::run(const Script& script, Frames startFrame, const std::function<bool()>& shouldStop,
                                const std::optional<ScriptPrompt>& prompt) {
    ScriptLimits limits = limits_;
    host_.withEngine([&](Controller&, const Catalog& catalog) { limits.memoryBytes += budgetBytesOf(catalog.media); });
    js_.setInterrupted(false);
    sound_.clock().startScript(startFrame);
    // What was decided since the last script.
    sound_.note(host_.waitUntil(startFrame).value_or(std::vector<Decision>()));
    Watchdog watchdog(js_, sound_.clock().pulse(), limits, shouldStop);
    const ScriptOutcome outcome = runTimers(evaluate(script), prompt);
    const std::string fault = watchdog.finish();
    if (!fault.empty()) return {Problem{.file = script.fileName.toStdString(), .message = fault}};
    return js_.isInterrupted() ? ScriptOutcome{.wasStopped = !sound_.clock().wasEnded()} : outcome;
}

ScriptOutcome ScriptRunner::evaluate(const Script& script) {
    QStringList stack;
    scriptNames_ += script.fileName;
    const QJSValue result = js_.evaluate(script.source, "script" + QString::number(scriptNames_.size()), 1, &stack);
    if (!stack.isEmpty()) return {problemOf(result, stack, scriptNames_)};
    return {.value = result.isUndefined() || js_.isInterrupted() ? QString() : show_.call({result}).toString()};
}

ScriptOutcome ScriptRunner::runTimers(ScriptOutcome outcome, const std::optional<ScriptPrompt>& prompt) {
    if (!prompt && outcome.error) return outcome;
    // At a prompt, a slip in one line leaves the timers of the others running.
    while (sound_.clock().hasCallbacks() && !js_.isInterrupted()) {
        std::optional<Script> next;
        std::function<bool()> givesWay;
        if (prompt) {
            prompt->onOpen(std::exchange(outcome, {}));
            givesWay = [&] { return (next = prompt->takeNext()).has_value(); };
        }
        if (const QJSValue error = sound_.clock().finishScript(givesWay); error.isError())
            return {problemOf(error, {}, scriptNames_)};
        if (next) outcome = evaluate(*next);
    }
    return outcome;
}

} // namespace cuestack
