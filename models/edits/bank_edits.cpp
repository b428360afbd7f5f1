#include "models/edits/bank_edits.h"

#include "models/edits/cue_edits.h"
#include "models/edits/named_edits.h"
#include "models/files/project_files.h"

namespace cuestack {

BankId addBank(Catalog& draft, const std::filesystem::path& folder, const std::string& wantedName) {
    const std::vector<BankId> order = draft.banksInOrder();
    const std::string name = freeName(wantedName, [&](const std::string& n) { return draft.findBank(n).has_value(); });
    return draft.banks.add({.name = name,
                            .file = freeBankFile(draft, folder, name),
                            .rank = order.empty() ? 0 : draft.banks[order.back()].rank + 1});
}

void renameBank(Catalog& draft, BankId bank, const QString& name) {
    renameRecord<Bank>(draft, bank, name);
}

void moveBank(Catalog& draft, BankId bank, std::size_t place) {
    std::vector<BankId> order = draft.banksInOrder();
    std::erase(order, bank);
    order.insert(order.begin() + static_cast<std::ptrdiff_t>(std::min(place, order.size())), bank);
    if (order == draft.banksInOrder()) return;
    int rank = 0;
    for (const BankId id : order) draft.banks.update(id, [&](Bank& record) { record.rank = rank++; });
}

void removeBank(Catalog& draft, const NameIndex& names, BankId bank) {
    removeCues(draft, names, cuesInBank(draft, bank));
    draft.banks.remove(bank);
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
