#pragma once

#include "engine/catalog/records.h"

namespace cuestack {

/// Among a record's unknown keys: what an import last brought in. Only the editor and the command line read it.
inline constexpr const char* importKey = "$import";

/// For a copy, which its source does not update, and for what a game ships.
inline void forgetImport(UnknownKeys& unknown) {
    std::erase_if(unknown, [](const Json& member) { return member.key == importKey; });
}

} // namespace cuestack
