#pragma once

#include "app/cli/pending_file.h"
#include "engine/devices/live/log_file.h"

#include <fstream>
#include <optional>

namespace cuestack::cli {

enum class Pace {
    Offline, ///< A log waits for the disk, and is whole.
    Live,    ///< A log never waits, and drops what the disk has no time for.
};

/// A file of lines that takes its target's place once it is finished.
class PendingLog {
public:
    /// Throws what `PendingFile::failure` gives, as do `write` and `commit`.
    PendingLog(std::unique_ptr<PendingFile> file, Pace pace);

    const PendingFile& file() const { return *file_; }
    void write(const std::string& line);
    std::uint64_t droppedLines() const { return live_ ? live_->status().droppedLines : 0; }
    /// Waits for all to be written. Until now, an existing file is untouched.
    void commit();

private:
    void throwIfFailed() const;

    std::unique_ptr<PendingFile> file_;
    std::ofstream offline_;
    std::optional<LogFile> live_;
};

} // namespace cuestack::cli
