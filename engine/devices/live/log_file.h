#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

namespace cuestack {

/// Writes lines to a file from a thread of its own. No call waits for the disk: a line that finds the queue full is
/// dropped and counted. It is for the thread that polls the engine; the audio thread has no part in it.
class LogFile {
public:
    struct Status {
        std::uint64_t writtenLines = 0;
        std::uint64_t droppedLines = 0; ///< For want of room in the queue, or after an error.
        std::string error;              ///< Why the file could not be opened or written. It ends the writing.
        bool isClosed = false;
    };

    /// About 40,000 decisions.
    static constexpr std::size_t defaultQueueBytes = std::size_t{4} << 20;

    /// Replaces the file.
    explicit LogFile(std::filesystem::path path, std::size_t queueBytes = defaultQueueBytes);
    /// Closes it. A disk that needs more than a quarter of a second is left to finish by itself.
    ~LogFile();
    LogFile(const LogFile&) = delete;
    LogFile& operator=(const LogFile&) = delete;

    /// Without its line break: `toJsonLine` of a decision, or of statistics.
    void write(const std::string& line);
    /// What is queued is still written; `status` shows when that is done.
    void close();
    Status status() const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

} // namespace cuestack
