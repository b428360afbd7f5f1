#pragma once

#include <cuestack/cuestack.h>

#include <atomic>
#include <filesystem>
#include <fstream>
#include <thread>

namespace cuestack::test {

/// The disk, through a game's callbacks that count their calls and can be held up.
struct WatchedFiles {
    static WatchedFiles& noted(void* user) {
        WatchedFiles& files = *static_cast<WatchedFiles*>(user);
        ++(std::this_thread::get_id() == files.maker ? files.callsHere : files.callsElsewhere);
        return files;
    }

    static void* open(void* user, const char* path, std::int64_t* bytes) {
        noted(user);
        if (!std::filesystem::is_regular_file(path)) return nullptr;
        *bytes = static_cast<std::int64_t>(std::filesystem::file_size(path));
        return new std::ifstream(path, std::ios::binary);
    }

    static std::size_t read(void* user, void* file, std::int64_t offset, void* buffer, std::size_t bytes) {
        WatchedFiles& files = noted(user);
        ++files.readsBegun;
        files.isHeldUp.wait(true);
        auto& stream = *static_cast<std::ifstream*>(file);
        const auto count = stream.seekg(offset).read(static_cast<char*>(buffer), std::streamsize(bytes)).gcount();
        files.bytesRead += count;
        return static_cast<std::size_t>(count);
    }

    static void close(void* /*user*/, void* file) { delete static_cast<std::ifstream*>(file); }

    static std::int64_t stamp(void* user, const char* path) {
        noted(user);
        std::error_code absent;
        return static_cast<std::int64_t>(std::filesystem::file_size(path, absent));
    }

    int allCalls() const { return callsHere + callsElsewhere; }
    void holdUp(bool holds) {
        isHeldUp = holds;
        isHeldUp.notify_all();
    }

    const std::thread::id maker = std::this_thread::get_id();
    std::atomic<int> callsHere = 0; ///< On the thread that made it.
    std::atomic<int> callsElsewhere = 0;
    std::atomic<int> readsBegun = 0;
    std::atomic<std::int64_t> bytesRead = 0;
    std::atomic<bool> isHeldUp = false;
    const cuestack_files calls{this, open, read, close, stamp};
};

} // namespace cuestack::test
