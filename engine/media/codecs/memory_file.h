#pragma once

#include "engine/media/codecs/files.h"

#include <algorithm>
#include <string>
#include <string_view>

namespace cuestack {

/// Reads bytes that `keeper` holds, or with none, that someone else keeps.
class MemoryFile final : public InputFile {
public:
    explicit MemoryFile(std::string_view content, std::shared_ptr<const void> keeper = {})
        : InputFile(static_cast<std::int64_t>(content.size())), content_(content), keeper_(std::move(keeper)) {}

private:
    std::size_t readAt(std::int64_t offset, char* buffer, std::size_t bytes) noexcept override {
        std::copy_n(content_.data() + offset, bytes, buffer);
        return bytes;
    }

    std::string_view content_;
    std::shared_ptr<const void> keeper_;
};

} // namespace cuestack
