#pragma once

#include <filesystem>
#include <stdexcept>

namespace cuestack::cli {

/// An output that is written beside its target, and takes its place only once it is whole.
class PendingFile {
public:
    /// Throws what `failure` gives, as does `commit`.
    explicit PendingFile(const std::filesystem::path& target);
    ~PendingFile();
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    /// Where to write.
    const std::filesystem::path& path() const { return draft_; }
    const std::filesystem::path& target() const { return asGiven_; }
    bool hasSameTarget(const PendingFile& other) const { return replaces_ && target_ == other.target_; }
    void commit();

    std::runtime_error failure(const std::string& cause) const;

private:
    std::filesystem::path asGiven_;
    std::filesystem::path target_;
    std::filesystem::path draft_;
    bool replaces_ = false; ///< A device or a pipe is written directly.
};

} // namespace cuestack::cli
