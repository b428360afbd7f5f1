#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace cuestack::library {

/// Does some work again and again on a thread of its own, until it is destroyed. The work must not throw.
class Ticker {
public:
    Ticker(std::chrono::milliseconds pause, std::function<void()> work)
        : thread_([this, pause, work = std::move(work)] {
              while (rests(pause)) work();
          }) {}

    ~Ticker() {
        {
            const std::lock_guard lock(mutex_);
            isEnding_ = true;
        }
        ending_.notify_one();
        thread_.join();
    }

    Ticker(const Ticker&) = delete;
    Ticker& operator=(const Ticker&) = delete;

private:
    bool rests(std::chrono::milliseconds pause) {
        std::unique_lock lock(mutex_);
        return !ending_.wait_for(lock, pause, [this] { return isEnding_; });
    }

    std::mutex mutex_;
    std::condition_variable ending_;
    bool isEnding_ = false;
    std::thread thread_;
};

} // namespace cuestack::library
