#include "engine/devices/live/log_file.h"

#include <cerrno>
#include <condition_variable>
#include <fstream>
#include <mutex>
#include <thread>
#include <utility>

namespace cuestack {

struct LogFile::State {
    std::filesystem::path path;
    std::size_t queueBytes = 0;

    std::mutex mutex; ///< Guards the rest, and is never held while the file is touched.
    std::condition_variable changed;
    std::string queued;
    std::uint64_t queuedLines = 0;
    bool isClosing = false;
    Status status;

    static std::string lastError() { return std::generic_category().message(errno == 0 ? EIO : errno); }

    /// Returns the error, if one ends it.
    std::string writeUntilClosed() {
        std::ofstream file(path, std::ios::binary);
        if (!file) return lastError();
        std::uintmax_t wholeBytes = 0;
        std::string batch;
        while (const std::uint64_t lines = take(batch)) {
            if (!file.write(batch.data(), std::ssize(batch)).flush()) {
                std::string error = lastError();
                file.close();
                // Half a line would stop a reader of the rest.
                std::error_code ignored;
                std::filesystem::resize_file(path, wholeBytes, ignored);
                const std::lock_guard lock(mutex);
                status.droppedLines += lines;
                return error;
            }
            wholeBytes += batch.size();
            const std::lock_guard lock(mutex);
            status.writtenLines += lines;
        }
        file.close();
        return file ? std::string() : lastError();
    }

    /// Waits for lines, and gives their count: 0 once it is closing and there are no more.
    std::uint64_t take(std::string& batch) {
        batch.clear();
        std::unique_lock lock(mutex);
        changed.wait(lock, [this] { return queuedLines > 0 || isClosing; });
        batch.swap(queued);
        return std::exchange(queuedLines, 0);
    }

    void run() {
        std::string error = writeUntilClosed();
        const std::lock_guard lock(mutex);
        status.error = std::move(error);
        status.droppedLines += std::exchange(queuedLines, 0);
        status.isClosed = true;
        changed.notify_all();
    }
};

LogFile::LogFile(std::filesystem::path path, std::size_t queueBytes) : state_(std::make_shared<State>()) {
    state_->path = std::move(path);
    state_->queueBytes = queueBytes;
    // It shares the state, since it may have to be left behind.
    std::thread([state = state_] { state->run(); }).detach();
}

LogFile::~LogFile() {
    close();
    std::unique_lock lock(state_->mutex);
    state_->changed.wait_for(lock, std::chrono::milliseconds(250), [this] { return state_->status.isClosed; });
}

void LogFile::write(const std::string& line) {
    State& state = *state_;
    const std::lock_guard lock(state.mutex);
    if (state.isClosing || state.status.isClosed || state.queued.size() + line.size() >= state.queueBytes) {
        ++state.status.droppedLines;
        return;
    }
    (state.queued += line) += '\n';
    if (++state.queuedLines == 1) state.changed.notify_all();
}

void LogFile::close() {
    const std::lock_guard lock(state_->mutex);
    state_->isClosing = true;
    state_->changed.notify_all();
}

LogFile::Status LogFile::status() const {
    const std::lock_guard lock(state_->mutex);
    return state_->status;
}

} // namespace cuestack
