#pragma once

#include "engine/media/codecs/files.h"

#include <cuestack/cuestack.h>

#include <string>

namespace cuestack::library {

/// Where a catalog or a pack is read: through the game's callbacks, from its memory, or from the disk.
class GameFiles {
public:
    /// Throws `Refusal` if a callback is missing.
    GameFiles(const cuestack_files* callbacks, const std::string& catalog);
    /// A pack in memory, as a file of this name. Unless it `borrows` the bytes, it copies them. Throws `Refusal`.
    GameFiles(const void* bytes, std::size_t size, bool borrows, const std::string& name);

    bool isMemory() const { return isMemory_; }
    const Files& files() const { return hosted_ ? *hosted_ : diskFiles(); }
    /// On disk it is made absolute, since the game may change its working folder.
    std::filesystem::path pathOf(const std::string& given) const;
    /// A catalog's or a scenario's. Throws `std::runtime_error` with the cause.
    std::string readText(const std::filesystem::path& path) const;

private:
    std::unique_ptr<Files> hosted_;
    bool isMemory_ = false;
};

} // namespace cuestack::library
