#pragma once

#include "engine/catalog/catalog.h"
#include "engine/playback/shared/cue_spec.h"

#include <algorithm>
#include <functional>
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
    bool isOpen(BankId bank) const { return std::ranges::find(open_, bank) != open_.end(); }

private:
    std::vector<BankId> open_;
    std::set<BankId> commanded_; ///< The banks that a command opened or closed.
};

/// Marks the sounds that no bank holds any more as released. A bank holds its sounds while it is open, and from a
/// preload until it is next closed.
class BankSounds {
public:
    /// Calls its argument for every spec that has been compiled, at any depth.
    using ForEachSpec = std::function<void(const std::function<void(const CueSpec&)>&)>;

    BankSounds(const BankList& banks, const Catalog& catalog, const std::filesystem::path& folder,
               ForEachSpec forEachSpec)
        : banks_(banks), catalog_(catalog), folder_(folder), forEachSpec_(std::move(forEachSpec)) {}

    void notePreload(BankId bank) { preloaded_.insert(bank); }
    // `revision` is the one that says which cues those banks have.
    void release(const std::set<BankId>& banks, const Catalog& revision);
    void retain(const std::set<BankId>& banks, const Catalog& revision) const;

private:
    using Sounds = std::set<std::shared_ptr<Media>>;
    /// A file, and whether its bank keeps it compressed.
    using HeldFile = std::pair<std::filesystem::path, bool>;

    Sounds soundsOf(const std::set<BankId>& banks, const Catalog& revision) const;
    std::set<HeldFile> heldFilesLike(const Sounds& sounds) const;

    const BankList& banks_;
    const Catalog& catalog_;
    const std::filesystem::path& folder_;
    ForEachSpec forEachSpec_;
    std::set<BankId> preloaded_;
    std::vector<std::weak_ptr<Media>> spared_; ///< For the sake of a bank that may never compile a cue of them.
};

} // namespace cuestack::playback
