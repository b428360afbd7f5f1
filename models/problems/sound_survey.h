#pragma once

#include "engine/media/codecs/audio_file.h"

#include <unordered_map>

namespace cuestack {

/// What the disk says about the sounds that a project names. For one thread at a time.
class SoundSurvey {
public:
    struct Header {
        std::optional<AudioInfo> info;
        std::string flaw; ///< Why it does not play, or not exactly.
        bool isCuredByConversion = false;
        std::filesystem::file_time_type modified;
    };

    /// Forgets the folders listed so far. Headers are kept for as long as their files stay the same.
    void refresh() {
        listings_.clear();
        ++round_;
    }

    /// The path as the disk spells it, which may differ in letter case; nothing when there is no such file.
    /// Folders are listed, so the answer is the same whether or not the system minds case.
    std::optional<std::string> spellingOnDisk(const std::filesystem::path& folder, const std::string& asWritten);

    const Header& header(const std::filesystem::path& file);

private:
    using Listing = std::unordered_multimap<std::string, std::string>; ///< Names by their case-folded form.

    struct KnownHeader {
        std::uint64_t round = 0; ///< A file is looked at once between refreshes, however many clips use it.
        std::uintmax_t bytes = 0;
        Header header;
    };

    std::optional<std::string> entryIn(const std::string& folder, const std::string& name);

    std::unordered_map<std::string, std::optional<Listing>> listings_;
    std::unordered_map<std::string, KnownHeader> headers_;
    std::uint64_t round_ = 0;
};

} // namespace cuestack
