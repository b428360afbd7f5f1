#pragma once

#include "engine/media/codecs/files.h"

#include <cuestack/cuestack.h>

#include <string>

namespace cuestack::library {

/// Everything that one engine reads: through the game's callbacks, or from the disk.
class GameFiles {
public:
    /// Throws `Refusal` if a callback is missing.
    GameFiles(const cuestack_files* callbacks, const std::string& catalog);

    const Files& files() const { return hosted_ ? *hosted_ : diskFiles(); }
    /// On disk it is made absolute, since the game may change its working folder.
    std::filesystem::path pathOf(const std::string& given) const;
    /// A catalog's or a scenario's. Throws `std::runtime_error` with the cause.
    std::string readText(const std::filesystem::path& path) const;

private:
    std::unique_ptr<Files> hosted_;
};

} // namespace cuestack::library
