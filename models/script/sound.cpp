#include "models/script/sound.h"

#include "models/base/qt_text.h"

#include <QJSEngine>
#include <QMetaMethod>
#include <QScopeGuard>

namespace cuestack {
namespace {

constexpr double framesPerMs = outputRateHz / 1000.0;
constexpr Frames longestHostWaitFrames = 16384;
constexpr std::size_t mostLogLines = 10'000;
constexpr int mostCommandsAtOnce = 10'000;
constexpr std::size_t mostCallbacks = 100'000;

double waitMsOf(const QJSValue& ms) {
    if (ms.isNumber() && ms.toNumber() >= 0 && ms.toNumber() <= limits::scenarioMs) return ms.toNumber();
    throw std::runtime_error("the time must be a number of ms from 0 to " +
                             std::to_string(std::lround(limits::scenarioMs)));
}

} // namespace

std::uint64_t playNumberOf(const QJSValue& play) {
    const double number = play.isNumber() ? play.toNumber() : -1;
    if (number >= 0 && number < 0x1p53 && number == std::trunc(number)) return static_cast<std::uint64_t>(number);
    throw std::runtime_error("a play must be the number that Sound.play returned, not " +
                             play.toString().left(60).toStdString());
}

Sound::Sound(QJSEngine& js, SoundHost& host, std::uint64_t seed)
    : js_(js), host_(host), parse_(js.evaluate("JSON.parse")), stringify_(js.evaluate("JSON.stringify")),
      // A call from C++ returns whatever was thrown, and only an Error can be told from a result.
      callCatching_(js.evaluate("(f => { try { f(); } catch (e) { return e instanceof Error ? e : new Error(e); } })")),
      random_(seed, "script") {
    QJSEngine::setObjectOwnership(this, QJSEngine::CppOwnership);
    js.globalObject().setProperty("Sound", js.newQObject(this));
}

QJSValue Sound::guarded(const std::function<QJSValue()>& body) {
    try {
        return body();
    } catch (const std::runtime_error& error) {
        js_.throwError(QString::fromUtf8(error.what()));
        return {};
    }
}

QJSValue Sound::fromJson(const Json& json) const {
    return fromJsonText(writeJsonLine(json));
}

QJSValue Sound::fromJsonText(const std::string& text) const {
    return parse_.call({toQt(text)});
}

When Sound::landing() const {
    return clockMs_ ? When(framesFromMs(*clockMs_)) : std::nullopt;
}

void Sound::noteCommand() {
    if (isScript_ && ++commandsInQuantum_ > mostCommandsAtOnce)
        throw std::runtime_error("more than the limit of " + std::to_string(mostCommandsAtOnce) +
                                 " commands at one moment; a loop needs Sound.wait");
}

void Sound::note(const std::vector<Decision>& decisions) {
    log_.insert(log_.end(), decisions.begin(), decisions.end());
    while (log_.size() > mostLogLines) log_.pop_front();
    if (!isSignalConnected(QMetaMethod::fromSignal(&Sound::decided))) return;
    for (const Decision& decision : decisions) emit decided(fromJsonText(toJsonLine(decision)));
}

double Sound::random() {
    return random_.share(draws_++);
}

double Sound::now() {
    if (clockMs_) return *clockMs_;
    Frames frame = 0;
    host_.withEngine([&](Controller& engine, const Catalog&) { frame = engine.renderedFrames(); });
    return static_cast<double>(frame) / framesPerMs;
}

void Sound::startScript(Frames frame) {
    isScript_ = true;
    wasEnded_ = false;
    commandsInQuantum_ = 0;
    callbacks_.clear();
    clockMs_ = static_cast<double>(frame) / framesPerMs;
    pulse_.clock = frame;
}

void Sound::requireScript(const char* method) const {
    if (!isScript_) throw std::runtime_error(std::string(method) + " would freeze the interface; use Sound.after");
}

/// False once the script must end.
bool Sound::advanceTo(double ms) {
    while (*clockMs_ < ms && !js_.isInterrupted()) {
        const Frames before = *landing();
        clockMs_ = std::min(ms, *clockMs_ + longestHostWaitFrames / framesPerMs);
        if (*landing() == before) continue;
        if (*landing() / quantumFrames != before / quantumFrames) commandsInQuantum_ = 0;
        std::optional<std::vector<Decision>> decisions;
        {
            pulse_.isInHost = true;
            const auto leave = qScopeGuard([this] { pulse_.isInHost = false; });
            decisions = host_.waitUntil(*landing());
        }
        pulse_.clock = *landing();
        wasEnded_ = !decisions;
        if (decisions)
            note(*decisions);
        else
            js_.setInterrupted(true);
    }
    return !js_.isInterrupted();
}

QJSValue Sound::runFirstCallback() {
    return callCatching_.call({callbacks_.extract(callbacks_.begin()).mapped().function});
}

QJSValue Sound::waitUntil(double ms) {
    const auto hasDue = [&] { return !callbacks_.empty() && callbacks_.begin()->first <= std::min(ms, *clockMs_); };
    // A handler of `decided` may add or cancel callbacks as the clock moves.
    while (hasDue() || *clockMs_ < ms) {
        if (!advanceTo(callbacks_.empty() ? ms : std::min(ms, callbacks_.begin()->first))) break;
        if (!hasDue()) continue;
        if (QJSValue error = runFirstCallback(); error.isError()) return error;
    }
    return {};
}

void Sound::wait(const QJSValue& ms) {
    guarded([&] {
        requireScript("Sound.wait");
        if (const QJSValue error = waitUntil(*clockMs_ + waitMsOf(ms)); error.isError()) js_.throwError(error);
        return QJSValue();
    });
}

void Sound::waitFor(const QJSValue& play) {
    guarded([&] {
        requireScript("Sound.waitFor");
        while (!js_.isInterrupted() && !js_.hasError() && !isDone(play)) {
            const Frames nextQuantum = (*landing() / quantumFrames + 1) * quantumFrames;
            if (const QJSValue error = waitUntil(static_cast<double>(nextQuantum) / framesPerMs); error.isError())
                js_.throwError(error);
        }
        return QJSValue();
    });
}

int Sound::after(const QJSValue& ms, const QJSValue& callback) {
    return guarded([&] {
               // Never at once, or a callback that renews itself would hold the clock still.
               const double dueMs = now() + std::max(waitMsOf(ms), 1 / framesPerMs);
               if (!callback.isCallable()) throw std::runtime_error("Sound.after takes a time in ms, then a function");
               if (callbacks_.size() >= mostCallbacks)
                   throw std::runtime_error("more than the limit of " + std::to_string(mostCallbacks) +
                                            " callbacks are waiting");
               callbacks_.emplace(dueMs, Callback{++timers_, callback});
               return QJSValue(timers_);
           })
        .toInt();
}

void Sound::cancel(int timer) {
    std::erase_if(callbacks_, [&](const auto& entry) { return entry.second.timer == timer; });
}

QJSValue Sound::finishScript(const std::function<bool()>& givesWay) {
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

QJSValue Sound::runCallbacks(Frames horizon) {
    const auto leave = qScopeGuard([this] { clockMs_.reset(); });
    while (!callbacks_.empty() && framesFromMs(callbacks_.begin()->first) < horizon) {
        clockMs_ = callbacks_.begin()->first;
        if (QJSValue error = runFirstCallback(); error.isError()) return error;
    }
    return {};
}

} // namespace cuestack
