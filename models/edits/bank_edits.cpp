#include "models/edits/bank_edits.h"

#include "models/edits/record_edits.h"
#include "models/files/project_files.h"

namespace cuestack {

BankId addBank(Catalog& draft, const std::filesystem::path& folder, const std::string& wantedName) {
    const BankId id = addRecord(draft, Bank{.name = wantedName});
    draft.banks.update(id, [&](Bank& bank) { bank.file = freeBankFile(draft, folder, bank.name); });
    return id;
}

std::vector<CueId> cuesInBank(const Catalog& catalog, BankId bank) {
    std::vector<CueId> cues;
    catalog.cues.forEach([&](CueId id, const Cue& cue) {
        if (cue.bank == bank) cues.push_back(id);
    });
    return cues;
}

BankId bankForNewCues(Catalog& draft, const std::filesystem::path& folder, std::optional<BankId> preferred) {
    if (preferred && draft.banks.find(*preferred)) return *preferred;
    for (const BankId id : banksOpenFirst(draft))
        if (!draft.banks[id].unreadable) return id;
    return addBank(draft, folder, "main");
}

} // namespace cuestack
