#pragma once

#include "engine/packs/zip_directory.h"

#include <mutex>
#include <unordered_map>

/// A pack is an export in one ZIP file. This folder reads packs, and joins their catalogs to a game's.
namespace cuestack {

inline constexpr const char* packSuffix = ".cuepack";
inline constexpr const char* packCatalogName = "catalog.json";

/// By its content, or by its name where that is too damaged to tell. False for a file that cannot be opened.
bool isPackFile(const Files& files, const std::filesystem::path& path);

/// When a pack's files are compared with their checksums.
enum class PackCheck { AtOpening, AtFirstUse };

/// The files in a pack. It gives no byte that it has not checked, even if the archive is overwritten later, and holds
/// the archive open, so that it may be replaced. For any thread.
class Pack : public std::enable_shared_from_this<Pack> {
public:
    /// It must be shared. Throws `PackError`.
    Pack(std::unique_ptr<InputFile> archive, PackCheck check);

    // A name is from the folder of the catalog, in either Unicode form.
    bool has(const std::string& name) const { return find(name) != nullptr; }
    /// The same in every pack for the same content. Empty for a file that it lacks.
    FileStamp stampOf(const std::string& name) const;
    /// Throws `PackError`.
    std::unique_ptr<InputFile> open(const std::string& name) const;

    /// Waits for a read under way, and closes the archive. Later reads of it fail.
    void close() noexcept;

private:
    class StoredFile;
    /// The CRC of a stored file up to the end of each of its blocks.
    using BlockSums = std::vector<std::uint32_t>;

    struct Entry : ZipEntry {
        // Under `cacheMutex_`.
        mutable std::shared_ptr<const BlockSums> sums;
        mutable std::weak_ptr<const std::string> inflated;
    };

    const Entry* find(const std::string& name) const;
    bool read(std::int64_t offset, char* buffer, std::size_t bytes) const noexcept;
    std::shared_ptr<const BlockSums> sumsOf(const Entry& entry) const;
    std::shared_ptr<const std::string> inflated(const Entry& entry) const;

    std::unordered_map<std::string, Entry> entries_;
    mutable std::mutex cacheMutex_;
    mutable std::mutex archiveMutex_;
    std::unique_ptr<InputFile> archive_;
};

} // namespace cuestack
