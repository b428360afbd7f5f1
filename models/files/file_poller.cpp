#include "models/files/file_poller.h"

#include "engine/base/stored_path.h"
#include "engine/base/text.h"

namespace cuestack {

FilePoller::Stamp FilePoller::stampOf(const std::string& path) const {
    // A missing file has a stamp too: what these return on failure.
    std::error_code ignored;
    const std::filesystem::path file = storedPath(folder_ / pathFromUtf8(path));
    return {std::filesystem::last_write_time(file, ignored), std::filesystem::file_size(file, ignored)};
}

void FilePoller::add(const std::string& path) {
    if (File& file = files_[path]; file.uses++ == 0) file.stamp = stampOf(path);
}

void FilePoller::remove(const std::string& path) {
    const auto file = files_.find(path);
    if (file == files_.end() || --file->second.uses > 0) return;
    changing_.erase(path);
    files_.erase(file);
}

void FilePoller::checked(const std::string& path) {
    if (files_.contains(path)) changing_.insert(path);
}

void FilePoller::look(const std::string& path, File& file) {
    const Stamp now = stampOf(path);
    if (now == file.stamp) return;
    file.stamp = now;
    changing_.insert(path);
    justChanged_.insert(path);
}

void FilePoller::lookAt(const std::string& path) {
    if (const auto file = files_.find(path); file != files_.end()) look(file->first, file->second);
}

void FilePoller::lookAtNext(std::size_t count) {
    auto file = files_.upper_bound(lastLookedAt_);
    for (std::size_t left = std::min(count, files_.size()); left > 0; --left, ++file) {
        if (file == files_.end()) file = files_.begin();
        look(file->first, file->second);
        if (left == 1) lastLookedAt_ = file->first;
    }
}

void FilePoller::lookInside(const std::string& folder) {
    for (auto file = files_.lower_bound(folder); file != files_.end() && file->first.starts_with(folder); ++file)
        if (file->first.find('/', folder.size()) == std::string::npos) look(file->first, file->second);
}

std::vector<std::string> FilePoller::settled() {
    std::vector<std::string> atRest;
    for (const std::string& path : changing_) {
        lookAt(path);
        if (!justChanged_.contains(path)) atRest.push_back(path);
    }
    for (const std::string& path : atRest) changing_.erase(path);
    justChanged_.clear();
    return atRest;
}

} // namespace cuestack
