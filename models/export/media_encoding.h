#pragma once

#include "engine/catalog/records.h"

#include <filesystem>
#include <functional>

namespace cuestack {

/// The form that a sound takes in an export.
struct MediaForm {
    BankEncoding encoding = BankEncoding::Copy;
    int oggQualityTenths = 0;
    bool isFloat = false; ///< In place of FLAC, a WAV of floats, which rounds and clips nothing.

    /// Nothing for a copy. It holds an Ogg quality other than the default, so that no other bank can shift a file's
    /// name.
    std::string extension() const;
    /// Equal for forms that give the same bytes.
    std::string key() const;
    auto operator<=>(const MediaForm&) const = default;
};

/// As the bank asks, but a file that is already in that format, or that the format cannot hold, is copied.
MediaForm formInBank(const Bank& bank, const std::filesystem::path& source);

/// The same, but what would be a copy that the runtime cannot play takes a form that gives the same samples.
MediaForm formInPack(const Bank& bank, const std::filesystem::path& source);

/// Keeps the rate, the length and (but in a WAV) the file's own loop to the frame. Returns a warning if samples were
/// lost, or nothing. `onBlock` may throw, to give up. Throws `AudioFileError`.
std::string encodeSound(const std::filesystem::path& source, const MediaForm& form, const std::filesystem::path& target,
                        const std::function<void()>& onBlock);

} // namespace cuestack
