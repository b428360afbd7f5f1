#pragma once

#include "engine/catalog/catalog.h"

#include <set>

namespace cuestack::playback {

/// Which banks are open: the catalog's choice, then what commands made of it.
class BankList {
public:
    void update(const Catalog& catalog, const Catalog& before);
    /// Opening a bank that is open leaves it where it is in the order.
    void setOpen(BankId bank, bool open);

    /// In the order that they are searched.
    const std::vector<BankId>& open() const { return open_; }

private:
    std::vector<BankId> open_;
    std::set<BankId> commanded_; ///< The banks that a command opened or closed.
};

} // namespace cuestack::playback
