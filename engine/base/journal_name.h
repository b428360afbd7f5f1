#pragma once

namespace cuestack {

/// Is in a folder while a save or an export puts its files in place, so some of them may be old and some new.
inline constexpr const char* journalName = ".cuestack-journal";

} // namespace cuestack
