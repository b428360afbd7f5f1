#include "models/script/script_clock.h"

#include "engine/scenario/scenario.h"

#include <QJSEngine>

#include <cmath>

namespace cuestack {
namespace {

constexpr double framesPerMs = outputRateHz / 1000.0;
constexpr Frames longestHostWaitFrames = 16384;
constexpr int mostCommandsAtOnce = 10'000;
constexpr std::size_t mostCallbacks = 100'000;

double waitMsOf(const QJSValue& ms) {
    if (ms.isNumber() && ms.toNumber() >= 0 && ms.toNumber() <= limits::scenarioMs) return ms.toNumber();
    throw std::runtime_error("the time must be a number of ms from 0 to " +
                             std::to_string(std::lround(limits::scenarioMs)));
}

} // namespace

ScriptClock::ScriptClock(QJSEngine& js, SoundHost& host, Listener onDecisions)
    : js_(js), host_(host), onDecisions_(std::move(onDecisions)),
      // A call from C++ returns whatever was thrown, and only an Error can be told from a result.
      callCatching_(
          js.evaluate("(f => { try { f(); } catch (e) { return e instanceof Error ? e : new Error(e); } })")) {}

When ScriptClock::landing() const {
    return clockMs_ ? When(framesFromMs(*clockMs_)) : std::nullopt;
}

void ScriptClock::noteCommand() {
    if (isScript_ && ++commandsInQuantum_ > mostCommandsAtOnce)
        throw std::runtime_error("more than the limit of " + std::to_string(mostCommandsAtOnce) +
                                 " commands at one moment; a loop needs Sound.wait");
}

double ScriptClock::now() {
    if (clockMs_) return *clockMs_;
    Frames frame = 0;
    host_.withEngine([&](Controller& engine, const Catalog&) { frame = engine.renderedFrames(); });
    return static_cast<double>(frame) / framesPerMs;
}

void ScriptClock::startScript(Frames frame) {
    isScript_ = true;
    wasEnded_ = false;
    commandsInQuantum_ = 0;
    callbacks_.clear();
    clockMs_ = static_cast<double>(frame) / framesPerMs;
    pulse_.clock = frame;
}

void ScriptClock::requireScript(const char* method) const {
    if (!isScript_) throw std::runtime_error(std::string(method) + " would freeze the interface; use Sound.after");
}

/// False once the script must end.
bool ScriptClock::advanceTo(double ms) {
    while (*clockMs_ < ms && !js_.isInterrupted()) {
        const Frames before = *landing();
        clockMs_ = std::min(ms, *clockMs_ + longestHostWaitFrames / framesPerMs);
        if (*landing() == before) continue;
        if (*landing() / quantumFrames != before / quantumFrames) commandsInQuantum_ = 0;
        std::optional<std::vector<Decision>> decisions;
        {
            const auto inHost = enterHost();
            decisions = host_.waitUntil(*landing());
        }
        pulse_.clock = *landing();
        wasEnded_ = !decisions;
        if (decisions)
            onDecisions_(*decisions);
        else
            js_.setInterrupted(true);
    }
    return !js_.isInterrupted();
}

QJSValue ScriptClock::runFirstCallback() {
    return callCatching_.call({callbacks_.extract(callbacks_.begin()).mapped().function});
}

QJSValue ScriptClock::waitUntil(double ms) {
    const auto hasDue = [&] { return !callbacks_.empty() && callbacks_.begin()->first <= std::min(ms, *clockMs_); };
    // A handler of `decided` may add or cancel callbacks as the clock moves.
    while (hasDue() || *clockMs_ < ms) {
        if (!advanceTo(callbacks_.empty() ? ms : std::min(ms, callbacks_.begin()->first))) break;
        if (!hasDue()) continue;
        if (QJSValue error = runFirstCallback(); error.isError()) return error;
    }
    return {};
}

void ScriptClock::wait(const QJSValue& ms) {
    requireScript("Sound.wait");
    if (const QJSValue error = waitUntil(*clockMs_ + waitMsOf(ms)); error.isError()) js_.throwError(error);
}

void ScriptClock::waitFor(const std::function<bool()>& isOver) {
    requireScript("Sound.waitFor");
    while (!js_.isInterrupted() && !js_.hasError() && !isOver()) {
        const Frames nextQuantum = (*landing() / quantumFrames + 1) * quantumFrames;
        if (const QJSValue error = waitUntil(static_cast<double>(nextQuantum) / framesPerMs); error.isError())
            js_.throwError(error);
    }
}

int ScriptClock::after(const QJSValue& ms, const QJSValue& callback) {
    // Never at once, or a callback that renews itself would hold the clock still.
    const double dueMs = now() + std::max(waitMsOf(ms), 1 / framesPerMs);
    if (!callback.isCallable()) throw std::runtime_error("Sound.after takes a time in ms, then a function");
    if (callbacks_.size() >= mostCallbacks)
        throw std::runtime_error("more than the limit of " + std::to_string(mostCallbacks) + " callbacks are waiting");
    callbacks_.emplace(dueMs, Callback{++timers_, callback});
    return timers_;
}

void ScriptClock::cancel(int timer) {
    std::erase_if(callbacks_, [&](const auto& entry) { return entry.second.timer == timer; });
}

QJSValue ScriptClock::finishScript(const std::function<bool()>& givesWay) {
    constexpr double askEveryMs = 20;
    try {
        while (!callbacks_.empty() && !js_.isInterrupted() && !(givesWay && givesWay())) {
            const double dueMs = callbacks_.begin()->first;
            if (QJSValue error = waitUntil(givesWay ? std::min(dueMs, *clockMs_ + askEveryMs) : dueMs); error.isError())
                return error;
        }
    } catch (const std::runtime_error& error) {
        return js_.newErrorObject(QJSValue::GenericError, QString::fromUtf8(error.what()));
    }
    return {};
}

QJSValue ScriptClock::runCallbacks(Frames horizon) {
    const auto leave = qScopeGuard([this] { clockMs_.reset(); });
    while (!callbacks_.empty() && framesFromMs(callbacks_.begin()->first) < horizon) {
        clockMs_ = callbacks_.begin()->first;
        if (QJSValue error = runFirstCallback(); error.isError()) return error;
    }
    return {};
}

} // namespace cuestack
