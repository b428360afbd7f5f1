#include "engine/capi/engine_table.h"

using namespace cuestack;
using namespace cuestack::library;

cuestack_result cuestack_wait_for_media(cuestack_engine engine) {
    return withRuntime(engine, [](Runtime& runtime) { return runtime.waitForMedia() ? success : badHandle; });
}

cuestack_result cuestack_pump(cuestack_engine engine, double budgetMs, int* hasMore) {
    give(hasMore, 0);
    return withRuntime(engine, [&](Runtime& runtime) {
        if (!(budgetMs >= 0)) throw Refusal(CUESTACK_BAD_ARGUMENT, "the budget must be 0 ms or more");
        give(hasMore, runtime.pump(std::chrono::duration<double, std::milli>(budgetMs)) ? 1 : 0);
    });
}
