#pragma once

namespace cuestack::test {

/// Counts this thread's calls of `operator new` and `operator delete` while it lives. A program that uses it has
/// those operators replaced.
class AllocationGuard {
public:
    AllocationGuard() noexcept;

    long allocations() const noexcept;
    long frees() const noexcept;

private:
    long allocationsBefore_;
    long freesBefore_;
};

} // namespace cuestack::test
