#include "app/cli/pending_log.h"

#include <thread>

namespace cuestack::cli {

PendingLog::PendingLog(std::unique_ptr<PendingFile> file, Pace pace) : file_(std::move(file)) {
    if (pace == Pace::Live)
        live_.emplace(file_->path());
    else
        offline_.open(file_->path(), std::ios::binary);
    throwIfFailed();
}

void PendingLog::write(const std::string& line) {
    if (live_)
        live_->write(line);
    else
        offline_ << line << '\n';
    throwIfFailed();
}

void PendingLog::commit() {
    if (live_) {
        live_->close();
        while (!live_->status().isClosed) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    } else {
        offline_.close();
    }
    throwIfFailed();
    file_->commit();
}

void PendingLog::throwIfFailed() const {
    if (!offline_) throw file_->failure(std::generic_category().message(errno));
    if (const std::string error = live_ ? live_->status().error : ""; !error.empty()) throw file_->failure(error);
}

} // namespace cuestack::cli
