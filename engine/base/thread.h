#pragma once

#include <functional>
#include <thread>

namespace cuestack {

#ifdef CUESTACK_NO_THREADS
inline constexpr bool hasThreads = false;

/// Stands in, so that such a build refers to no thread. None is ever made.
struct Thread {
    explicit Thread(const std::function<void()>& /*work*/) {}
};
#else
inline constexpr bool hasThreads = true;

/// Is joined as it is destroyed.
class Thread {
public:
    explicit Thread(std::function<void()> work) : thread_(std::move(work)) {}
    ~Thread() { thread_.join(); }
    Thread(const Thread&) = delete;
    Thread& operator=(const Thread&) = delete;

private:
    std::thread thread_;
};
#endif

/// Who runs background work: threads of its own, or the host, which pumps it.
enum class Threading : bool { Own, Pumped };
inline constexpr Threading usualThreading = hasThreads ? Threading::Own : Threading::Pumped;

} // namespace cuestack
