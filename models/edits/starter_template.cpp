#include "models/edits/starter_template.h"

#include "models/edits/bank_edits.h"
#include "models/edits/bus_edits.h"
#include "models/edits/stack_edits.h"

namespace cuestack {

void addStarterTemplate(Catalog& draft, const std::filesystem::path& folder) {
    for (const char* bank : {"menu", "ambience", "music", "voice"}) addBank(draft, folder, bank);
    for (const char* bus : {"menu", "sfx", "ambience", "music", "voice"}) addBus(draft, bus, masterBusId);
    const auto addLimitedStack = [&](const char* name, int limit, bool async) {
        draft.stacks.update(addStack(draft, name), [&](Stack& stack) {
            stack.limit = limit;
            stack.async = async;
        });
    };
    addLimitedStack("actions", 8, true);
    addLimitedStack("ambience", 4, true);
    addLimitedStack("voice", 3, false);
}

} // namespace cuestack
