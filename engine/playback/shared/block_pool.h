#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <new>
#include <utility>
#include <vector>

namespace cuestack::playback {

/// Memory for the small objects that a game's calls make, so that a call does not go to the heap. It takes its room at
/// the start, touches only what is used, and uses that again. For the controller's thread.
class BlockPool {
public:
    template <class T>
    struct Allocator {
        using value_type = T;

        explicit Allocator(BlockPool& from) noexcept : pool(&from) {}
        template <class Other>
        Allocator(const Allocator<Other>& other) noexcept : pool(other.pool) {}

        T* allocate(std::size_t count) { return static_cast<T*>(pool->take(count * sizeof(T))); }
        void deallocate(T* block, std::size_t count) noexcept {
            pool->giveBack(static_cast<void*>(block), count * sizeof(T));
        }
        bool operator==(const Allocator&) const = default;

        BlockPool* pool;
    };

    /// It takes as much again whenever that is not enough.
    explicit BlockPool(std::size_t bytes) : unitsAtOnce_(unitsOf(bytes) + mostUnits) { grow(); }
    BlockPool(const BlockPool&) = delete;
    BlockPool& operator=(const BlockPool&) = delete;

    /// Its last owner must let go of it on the controller's thread.
    template <class T, class... Arguments>
    std::shared_ptr<T> share(Arguments&&... arguments) {
        return std::allocate_shared<T>(Allocator<T>(*this), std::forward<Arguments>(arguments)...);
    }

private:
    struct alignas(std::max_align_t) Unit {
        std::array<std::byte, 64> bytes;
    };
    struct FreeBlock {
        FreeBlock* next;
    };

    /// A larger block comes from the heap.
    static constexpr std::size_t mostUnits = 32;

    static constexpr std::size_t unitsOf(std::size_t bytes) noexcept {
        return (bytes + sizeof(Unit) - 1) / sizeof(Unit);
    }

    void grow() {
        chunks_.push_back(std::make_unique_for_overwrite<Unit[]>(unitsAtOnce_));
        usedUnits_ = 0;
    }

    void* take(std::size_t bytes) {
        const std::size_t units = unitsOf(bytes);
        if (units > mostUnits) return ::operator new(bytes);
        if (FreeBlock*& first = freed_[units]) return std::exchange(first, first->next);
        if (usedUnits_ + units > unitsAtOnce_) grow();
        return &chunks_.back()[std::exchange(usedUnits_, usedUnits_ + units)];
    }

    void giveBack(void* block, std::size_t bytes) noexcept {
        const std::size_t units = unitsOf(bytes);
        if (units > mostUnits) return ::operator delete(block);
        freed_[units] = new (block) FreeBlock{freed_[units]};
    }

    std::size_t unitsAtOnce_;
    std::size_t usedUnits_ = 0; ///< Of the last chunk.
    std::vector<std::unique_ptr<Unit[]>> chunks_;
    std::array<FreeBlock*, mostUnits + 1> freed_{}; ///< By their size in units.
};

} // namespace cuestack::playback
