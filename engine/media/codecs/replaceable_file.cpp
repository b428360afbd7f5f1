#include "engine/media/codecs/replaceable_file.h"

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#endif

#include <cerrno>

namespace cuestack {

std::FILE* openReplaceable(const std::filesystem::path& path) {
#ifdef _WIN32
    const HANDLE handle =
        CreateFileW(path.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                    OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
        errno = GetLastError() == ERROR_FILE_NOT_FOUND ? ENOENT : EACCES;
        return nullptr;
    }
    const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_RDONLY);
    std::FILE* file = descriptor < 0 ? nullptr : _fdopen(descriptor, "rb");
    if (!file) descriptor < 0 ? CloseHandle(handle) : _close(descriptor);
    return file;
#else
    return std::fopen(path.c_str(), "rb");
#endif
}

void replaceFile(const std::filesystem::path& from, const std::filesystem::path& to, std::error_code& error) {
    std::filesystem::rename(from, to, error);
#ifdef _WIN32
    if (!error) return;
    // A file that is open can be moved or removed, but not renamed over. Its reader keeps the old bytes.
    std::filesystem::path aside = to;
    aside += L".old-" + std::to_wstring(GetTickCount64());
    std::error_code absent;
    if (!std::filesystem::is_regular_file(to, absent) || !MoveFileW(to.c_str(), aside.c_str())) return;
    std::filesystem::rename(from, to, error);
    error ? MoveFileW(aside.c_str(), to.c_str()) : DeleteFileW(aside.c_str());
#endif
}

} // namespace cuestack
