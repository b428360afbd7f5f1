#include "engine/capi/engine_table.h"
#include "engine/catalog/unknown_name.h"

using namespace cuestack;
using namespace cuestack::library;

cuestack_result cuestack_wait_for_media(cuestack_engine engine) {
    return withRuntime(engine, [](Runtime& runtime) { return runtime.waitForMedia() ? success : badHandle; });
}

cuestack_result cuestack_get_bank(cuestack_engine engine, const char* bank, cuestack_bank* state) {
    give(state, {});
    return withSession(engine, [&](Session& session) {
        session.update();
        const std::optional<BankLoading> now = session.engine().loadingOf(required(bank, "bank"));
        if (!now) throw Refusal(CUESTACK_BAD_ARGUMENT, noSuch("bank", bank, session.catalog().banks));
        give(state, {now->isOpen ? 1 : 0, now->cues, now->loading, now->loaded, now->failed, now->progress});
    });
}

cuestack_result cuestack_pump(cuestack_engine engine, double budgetMs, int* hasMore) {
    give(hasMore, 0);
    return withRuntime(engine, [&](Runtime& runtime) {
        if (!(budgetMs >= 0)) throw Refusal(CUESTACK_BAD_ARGUMENT, "the budget must be 0 ms or more");
        give(hasMore, runtime.pump(std::chrono::duration<double, std::milli>(budgetMs)) ? 1 : 0);
    });
}
