#pragma once

#include <QString>

#include <filesystem>
#include <optional>
#include <tuple>
#include <unordered_map>

namespace cuestack {

/// Tells a file by what it holds, whatever it is called: its size, and a digest of a few blocks spread over it.
struct Fingerprint {
    qint64 bytes = 0;
    quint64 digest = 0;

    bool operator==(const Fingerprint&) const = default;
    bool operator<(const Fingerprint& other) const {
        return std::tie(bytes, digest) < std::tie(other.bytes, other.digest);
    }
};

/// Nothing for a file that cannot be read.
std::optional<Fingerprint> fingerprintOf(const std::filesystem::path& file);

/// The fingerprints that a project's sounds last had, so that one can be found again after a rename.
/// They are kept in the user's cache, where they cannot clutter the project's history. For one thread at a time.
class SoundMemory {
public:
    /// Reads what was stored for this project, or for one of its name that has since left its place.
    explicit SoundMemory(std::filesystem::path projectFile);

    const std::filesystem::path& projectFile() const { return projectFile_; }

    /// Paths are as the project writes them.
    std::optional<Fingerprint> recall(const std::string& path) const;
    /// Reads the file only if it is new, or `modified` is.
    void note(const std::string& path, std::filesystem::file_time_type modified);
    /// A failure is ignored: relinking then goes by names.
    void store();

private:
    struct Known {
        qint64 modified = 0;
        Fingerprint fingerprint;
    };

    bool load(const QString& cacheFile);

    std::filesystem::path projectFile_;
    std::unordered_map<std::string, Known> known_;
    bool hasNews_ = false;
};

} // namespace cuestack
