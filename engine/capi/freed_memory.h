#pragma once

#include <span>

namespace cuestack::library {

/// Fills `copy` from memory that the game may have freed. The system does the reading, so an address that is gone gives
/// false, and no crash. What is read may be anything.
bool readUnlessFreed(const char* address, std::span<char> copy) noexcept;

} // namespace cuestack::library
