#pragma once

#include <QString>

#include <concepts>
#include <exception>
#include <functional>

namespace cuestack {

/// Ends work that was cancelled. It is no `std::runtime_error`, so that no handler takes it for a fault.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

/// How long work says how far it is, and learns that it is no longer wanted. Any thread may use it.
class Progress {
public:
    /// Nobody watches, and nobody cancels.
    Progress() = default;
    /// `report` returns false to cancel. It gets a total of 0 when there is nothing new to tell.
    template <std::predicate<qint64, qint64> Report>
    Progress(Report report, std::function<void(const QString&)> say = {})
        : report_(std::move(report)), say_(std::move(say)) {}

    /// The same, but cancelled also once `isOver` says so.
    Progress until(std::function<bool()> isOver) const {
        const auto report = [outer = *this, isOver = std::move(isOver)](qint64 done, qint64 total) {
            return outer.report(done, total) && !isOver();
        };
        return {report, say_};
    }

    /// False once the work is cancelled.
    bool report(qint64 done, qint64 total) const { return !report_ || report_(done, total); }
    /// Says what holds the work up. Empty once nothing does.
    void say(const QString& text) const {
        if (say_) say_(text);
    }

    bool canBeCancelled() const { return report_ != nullptr; }
    bool isCancelled() const { return !report(0, 0); }
    void throwIfCancelled() const {
        if (isCancelled()) throw Cancelled();
    }
    /// The same question, as the engine asks it.
    std::function<bool()> keepsGoing() const {
        return [*this] { return !isCancelled(); };
    }

private:
    std::function<bool(qint64 done, qint64 total)> report_;
    std::function<void(const QString&)> say_;
};

using LongWork = std::function<void(const Progress&)>;

/// Runs work to its end, and throws what it throws. The editor's runs it as a job, so that the window stays alive.
using Runner = std::function<void(const LongWork&)>;

inline void runHere(const LongWork& work) {
    work({});
}

} // namespace cuestack
