#pragma once

#include <cstddef>
#include <memory>
#include <utility>

namespace cuestack::playback {

/// Room for a set number of a container's nodes, so that it can grow on the audio thread. Memory is not touched until
/// it is used.
template <std::size_t nodeBytes>
class NodePool {
public:
    /// Some standard libraries keep a node or two for the container itself.
    static constexpr std::size_t spareNodes = 2;

    template <class T>
    struct Allocator {
        using value_type = T;

        explicit Allocator(NodePool& from) noexcept : pool(&from) {}
        template <class Other>
        Allocator(const Allocator<Other>& other) noexcept : pool(other.pool) {}

        /// One at a time, and no more than the pool has.
        T* allocate(std::size_t /*count*/) noexcept {
            static_assert(sizeof(T) <= nodeBytes);
            Slot* slot = pool->freed_ ? std::exchange(pool->freed_, pool->freed_->next) : &pool->slots_[pool->used_++];
            return reinterpret_cast<T*>(slot);
        }
        void deallocate(T* node, std::size_t /*count*/) noexcept {
            auto* slot = new (node) Slot;
            slot->next = std::exchange(pool->freed_, slot);
        }
        bool operator==(const Allocator&) const = default;

        NodePool* pool;
    };

    explicit NodePool(std::size_t nodes) : slots_(std::make_unique_for_overwrite<Slot[]>(nodes)) {}

private:
    union Slot {
        Slot* next;
        alignas(std::max_align_t) std::byte bytes[nodeBytes];
    };

    std::unique_ptr<Slot[]> slots_;
    std::size_t used_ = 0;
    Slot* freed_ = nullptr;
};

} // namespace cuestack::playback
