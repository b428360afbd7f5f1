#pragma once

#include "engine/catalog/elements.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace cuestack {

/// Records by id, as a value. A copy shares every page with its original until one of them is written,
/// so a revision of 100,000 cues costs one page, and two revisions are compared by skipping shared pages.
/// A copy may be read on another thread while the original is edited.
template <class Record>
class RecordTable {
public:
    using Id = IdOf<Record>;

    std::size_t size() const { return size_; }

    /// Null when there is no such record. Valid while this table, or a copy, holds that version of it.
    const Record* find(Id id) const { return at(static_cast<std::size_t>(id)); }
    /// The record must exist.
    const Record& operator[](Id id) const { return *find(id); }

    /// Above every id in use.
    Id nextId() const { return Id(end_); }

    Id add(Record record) {
        const Id id = nextId();
        set(id, std::move(record));
        return id;
    }

    /// Storing an equal record changes nothing, so that it never shows up as an edit.
    void set(Id id, Record record) {
        dropNeedlessMarks(record);
        if (const Record* old = find(id); old && *old == record) return;
        store(static_cast<std::size_t>(id), std::make_shared<const Record>(std::move(record)));
    }

    /// Calls `change(Record&)` on a copy of the record, if there is one, and stores it.
    template <class Change>
    void update(Id id, const Change& change) {
        const Record* old = find(id);
        if (!old) return;
        Record record = *old;
        change(record);
        set(id, std::move(record));
    }

    void remove(Id id) {
        if (find(id)) store(static_cast<std::size_t>(id), nullptr);
    }

    /// Puts the records in this order, which lists each once. Their ids stay, and later ones still go last.
    void arrange(std::vector<Id> order) {
        if (order == ids()) return;
        for (std::uint32_t index = 0; index < end_; ++index)
            if (!at(index)) order.push_back(Id(index));
        order_ = std::make_shared<const std::vector<Id>>(std::move(order));
    }

    /// Calls `visit(Id, const Record&)` in the order added or arranged, which is the order saved.
    template <class Visit>
    void forEach(const Visit& visit) const {
        const std::shared_ptr<const std::vector<Id>> order = order_;
        for (std::uint32_t place = 0; place < end_; ++place) {
            const Id id = order && place < order->size() ? (*order)[place] : Id(place);
            if (const Record* record = find(id)) visit(id, *record);
        }
    }

    std::vector<Id> ids() const {
        std::vector<Id> all;
        all.reserve(size_);
        forEach([&](Id id, const Record&) { all.push_back(id); });
        return all;
    }

    std::vector<Record> records() const {
        std::vector<Record> all;
        all.reserve(size_);
        forEach([&](Id, const Record& record) { all.push_back(record); });
        return all;
    }

    /// Replaces them all, for a kind whose ids are places in a list.
    void assign(std::vector<Record> records) {
        for (std::size_t place = 0; place < records.size(); ++place) set(Id(place), std::move(records[place]));
        for (std::size_t place = records.size(); place < end_; ++place) remove(Id(place));
    }

    /// Calls `visit(Id, const Record* old, const Record* now)` for each record stored or removed since
    /// `before`. One side is null when the record was added or removed.
    template <class Visit>
    void forEachChange(const RecordTable& before, const Visit& visit) const {
        for (std::size_t page = 0; page < std::max(pages_.size(), before.pages_.size()); ++page) {
            if (page < pages_.size() && page < before.pages_.size() && pages_[page] == before.pages_[page]) continue;
            for (std::size_t index = page * pageSize; index < (page + 1) * pageSize; ++index)
                if (before.at(index) != at(index)) visit(Id(index), before.at(index), at(index));
        }
    }

    bool operator==(const RecordTable& other) const {
        bool same = size_ == other.size_;
        if (same)
            forEachChange(other,
                          [&](Id, const Record* old, const Record* now) { same = same && old && now && *old == *now; });
        return same && (order_ == other.order_ || ids() == other.ids());
    }

private:
    static constexpr std::size_t pageSize = 256;
    using Page = std::array<std::shared_ptr<const Record>, pageSize>;

    const Record* at(std::size_t index) const {
        const std::size_t page = index / pageSize;
        return page < pages_.size() && pages_[page] ? (*pages_[page])[index % pageSize].get() : nullptr;
    }

    void store(std::size_t index, std::shared_ptr<const Record> record) {
        if (index / pageSize >= pages_.size()) pages_.resize(index / pageSize + 1);
        std::shared_ptr<Page>& page = pages_[index / pageSize];
        if (page.use_count() != 1) page = page ? std::make_shared<Page>(*page) : std::make_shared<Page>();
        std::shared_ptr<const Record>& slot = (*page)[index % pageSize];
        size_ = size_ + (record ? 1 : 0) - (slot ? 1 : 0);
        end_ = std::max(end_, static_cast<std::uint32_t>(index + 1));
        slot = std::move(record);
    }

    std::vector<std::shared_ptr<Page>> pages_;
    std::shared_ptr<const std::vector<Id>> order_; ///< Of the lowest ids, as many as it holds.
    std::size_t size_ = 0;
    std::uint32_t end_ = 0;
};

} // namespace cuestack
