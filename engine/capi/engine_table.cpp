#include "engine/capi/engine_table.h"

#include <thread>

namespace cuestack::library {

constinit std::array<EngineSlot, mostEngines> engineSlots;

namespace {

constinit std::atomic<std::uint64_t> enginesOpened = 0;
constinit thread_local HandlerScope* innermostHandler = nullptr;

} // namespace

cuestack_engine addEngine(std::unique_ptr<Runtime> runtime) {
    for (std::size_t index = 0; index < mostEngines; ++index) {
        EngineSlot& slot = engineSlots[index];
        if (Runtime* none = nullptr; !slot.runtime.compare_exchange_strong(none, runtime.get())) continue;
        static_cast<void>(runtime.release()); // NOLINT(bugprone-unused-return-value): the slot has it.
        return {slot.id = ++enginesOpened * mostEngines + index};
    }
    throw Refusal(CUESTACK_FAILED, "the limit is " + std::to_string(mostEngines) + " open engines");
}

bool removeEngine(cuestack_engine engine) {
    if (innermostHandler) throw Refusal(CUESTACK_FAILED, "a trigger handler may not close an engine");
    EngineSlot& slot = engineSlots[engine.id % mostEngines];
    if (engine.id == 0 || !slot.id.compare_exchange_strong(engine.id, 0)) return false;
    slot.runtime.load()->endWaits();
    while (slot.pins > 0) std::this_thread::sleep_for(std::chrono::microseconds(100));
    delete slot.runtime.exchange(nullptr);
    return true;
}

HandlerScope::HandlerScope() noexcept : outer_(innermostHandler) {
    innermostHandler = this;
}

HandlerScope::~HandlerScope() {
    innermostHandler = outer_;
}

void HandlerScope::fail(const char* cause) {
    if (!innermostHandler) throw Refusal(CUESTACK_FAILED, "this thread is in no trigger handler");
    innermostHandler->failure_ = cause;
}

int HandlerScope::outcome(int returned) const {
    if (failure_) throw Refusal(CUESTACK_FAILED, *failure_);
    return returned;
}

} // namespace cuestack::library
