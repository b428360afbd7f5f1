#include "engine/playback/control/bank_list.h"

#include "engine/catalog/queries/name_index.h"

namespace cuestack::playback {

void BankList::update(const Catalog& catalog, const Catalog& before) {
    bool hasChanged = false;
    catalog.banks.forEachChange(before.banks, [&](BankId id, const Bank* old, const Bank* now) {
        hasChanged = true;
        if (!old || !now || old->open != now->open) commanded_.erase(id);
    });
    if (!hasChanged) return;

    std::vector<BankId> open = banksOpenAtStart(catalog);
    std::erase_if(open, [&](BankId id) { return commanded_.contains(id); });
    for (const BankId id : open_)
        if (commanded_.contains(id)) open.push_back(id);
    open_ = std::move(open);
}

void BankList::setOpen(BankId bank, bool open) {
    const auto place = std::ranges::find(open_, bank);
    if (open == (place != open_.end())) return;
    if (open)
        open_.push_back(bank);
    else
        open_.erase(place);
    commanded_.insert(bank);
}

} // namespace cuestack::playback
