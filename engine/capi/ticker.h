#pragma once

#include "engine/base/thread.h"

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>

namespace cuestack::library {

/// Does some work again and again until it is destroyed, on a thread of its own or as it is pumped. The work must not
/// throw.
class Ticker {
public:
    Ticker(std::chrono::milliseconds pause, std::function<void()> work, Threading threading = usualThreading)
        : pause_(pause), work_(std::move(work)) {
        if (threading == Threading::Own)
            thread_.emplace([this] {
                while (rests()) work_();
            });
    }

    ~Ticker() {
        {
            const std::lock_guard lock(mutex_);
            isEnding_ = true;
        }
        ending_.notify_one();
    }

    Ticker(const Ticker&) = delete;
    Ticker& operator=(const Ticker&) = delete;

    /// Does the work if it is due, and has no thread to do it. For any thread.
    void pump() {
        if (thread_) return;
        const std::lock_guard lock(mutex_);
        if (Clock::now() < lastEnd_ + pause_) return;
        work_();
        lastEnd_ = Clock::now();
    }

private:
    using Clock = std::chrono::steady_clock;

    bool rests() {
        std::unique_lock lock(mutex_);
        return !ending_.wait_for(lock, pause_, [this] { return isEnding_; });
    }

    const std::chrono::milliseconds pause_;
    const std::function<void()> work_;
    std::mutex mutex_;
    std::condition_variable ending_;
    bool isEnding_ = false;
    Clock::time_point lastEnd_ = Clock::now();
    std::optional<Thread> thread_;
};

} // namespace cuestack::library
