#pragma once

#include "engine/capi/runtime.h"

#include <array>
#include <atomic>

/// The engines that are open. An id is never used twice, so a stale one finds nothing.
namespace cuestack::library {

/// Throws `Refusal` when as many are open as there may be.
cuestack_engine addEngine(std::unique_ptr<Runtime> runtime);
/// Destroys it, once no pin holds it. False for a bad handle. Throws `Refusal` inside a `HandlerScope`.
bool removeEngine(cuestack_engine engine);

struct EngineSlot {
    std::atomic<Runtime*> runtime = nullptr; ///< Owned. Setting it takes the slot.
    std::atomic<std::uint64_t> id = 0;
    std::atomic<int> pins = 0;
};

inline constexpr std::size_t mostEngines = 64;
/// It has no destructor, so a game may close its engine as it exits, or leave it open.
extern constinit std::array<EngineSlot, mostEngines> engineSlots;

/// Keeps an engine open for as long as it lives, with no heap or lock.
class EnginePin {
public:
    [[gnu::always_inline]] explicit EnginePin(cuestack_engine engine) noexcept {
        EngineSlot& slot = engineSlots[engine.id % mostEngines];
        // The first look keeps calls with a stale handle from holding up a close.
        if (engine.id == 0 || slot.id != engine.id) return;
        ++slot.pins;
        if (slot.id == engine.id)
            slot_ = &slot;
        else
            --slot.pins;
    }
    ~EnginePin() {
        if (slot_) --slot_->pins;
    }
    EnginePin(const EnginePin&) = delete;
    EnginePin& operator=(const EnginePin&) = delete;

    /// Null for a bad handle.
    Runtime* runtime() const noexcept { return slot_ ? slot_->runtime.load() : nullptr; }

private:
    EngineSlot* slot_ = nullptr;
};

inline constexpr cuestack_result badHandle{CUESTACK_BAD_HANDLE, "the handle is null, or its engine is closed"};

/// Calls `work(Runtime&)`, as `guarded` does.
template <class Work>
cuestack_result withRuntime(cuestack_engine engine, const Work& work) noexcept {
    const EnginePin pin(engine);
    Runtime* runtime = pin.runtime();
    return runtime ? guarded([&] { return work(*runtime); }) : badHandle;
}

/// Calls `work(Session&)` under the engine's lock.
template <class Work>
cuestack_result withSession(cuestack_engine engine, const Work& work) noexcept {
    return withRuntime(engine, [&](Runtime& runtime) { return runtime.withSession(work); });
}

/// Marks the time that this thread is in a game's handler, where closing an engine would wait for itself.
class HandlerScope {
public:
    HandlerScope() noexcept;
    ~HandlerScope();
    HandlerScope(const HandlerScope&) = delete;
    HandlerScope& operator=(const HandlerScope&) = delete;

    /// For the innermost on this thread. Throws `Refusal` when there is none.
    static void fail(const char* cause);
    /// What the handler returned, unless it failed. That throws `Refusal`.
    int outcome(int returned) const;

private:
    HandlerScope* outer_;
    std::optional<std::string> failure_;
};

} // namespace cuestack::library
