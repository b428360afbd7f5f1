#pragma once

#include "engine/base/thread.h"
#include "engine/media/handover.h"

#include <list>

namespace cuestack {

/// Threads that run a step again and again, and sleep on a signal whenever it finds nothing to do.
class Workers {
public:
    Workers(WakeSignal& signal, std::function<bool()> step) : signal_(signal), step_(std::move(step)) {}
    /// Waits for the steps under way.
    ~Workers() {
        isEnding_ = true;
        signal_.raise();
    }
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    void growTo(int count) {
        while (std::ssize(threads_) < count)
            threads_.emplace_back([this] {
                for (std::uint32_t raises = signal_.count(); !isEnding_; raises = signal_.count())
                    if (!step_()) signal_.awaitAfter(raises);
            });
    }

private:
    WakeSignal& signal_;
    const std::function<bool()> step_;
    std::atomic<bool> isEnding_ = false;
    std::list<Thread> threads_;
};

} // namespace cuestack
