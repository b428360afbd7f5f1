#pragma once

#include "models/audio/measuring/region_scan.h"
#include "models/base/progress.h"

#include <functional>
#include <unordered_map>

namespace cuestack {

/// Measurements by passage, good for as long as the passage's files keep their stamps. For one thread at a time.
class RegionStore {
public:
    using ScanStart = std::function<std::unique_ptr<Scan>()>;

    struct Entry {
        const MeasuredRegion* region = nullptr;
        std::vector<FileStamp> stamps;
        std::uint64_t round = 0; ///< In which it was last wanted.
        bool isDone = false;
        bool isUrgent = false;
        std::unique_ptr<const Measurements> found; ///< Null until it is done, and when it cannot be read.
        ScanStart start;                           ///< For a mix that is not done.
        std::unique_ptr<Scan> scan;                ///< While it is part of the way through.
    };
    struct File {
        FileStamp stamp;
        const Entry* whole = nullptr; ///< One that spans it, and so has its print.
    };

    RegionStore(std::filesystem::path folder, const std::atomic<bool>* abandon)
        : folder_(std::move(folder)), abandon_(abandon) {}

    const std::filesystem::path& folder() const { return folder_; }

    /// A round names every passage that is wanted. Entries stay valid until the next one ends.
    void beginRound();
    /// A mix needs a `start`, which is called within the round if at all.
    const Entry* want(MeasuredRegion region, bool isUrgent = false, ScanStart start = {});
    void endRound();
    /// Null unless it has been wanted.
    const Entry* find(const MeasuredRegion& region) const;

    /// Urgent passages first, then the smallest, until told to stop. True once none is left.
    bool measure(const Progress& progress);

    /// Those of this round, by their paths as written.
    const std::unordered_map<std::string, File>& files() const { return files_; }
    std::size_t regionsLeft() const { return waiting_.size(); }
    std::size_t regionsDecoded() const { return decoded_; }

private:
    File& fileAt(const std::string& path);
    bool advance(Entry& entry, const Progress& progress);

    std::filesystem::path folder_;
    const std::atomic<bool>* abandon_;
    std::unordered_map<MeasuredRegion, Entry, RegionHash> entries_;
    std::unordered_map<std::string, File> files_;
    std::vector<Entry*> waiting_; ///< The next is at the back.
    std::uint64_t round_ = 0;
    std::size_t decoded_ = 0;
};

} // namespace cuestack
