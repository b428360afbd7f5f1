#pragma once

#include <sndfile.h>

#include <cstdio>
#include <filesystem>
#include <memory>

// Opens files for C libraries, which on Windows take a Unicode path only through calls of their own.
namespace cuestack {

struct CloseSoundFile {
    void operator()(SNDFILE* file) const { sf_close(file); }
};
using SoundFile = std::unique_ptr<SNDFILE, CloseSoundFile>;

/// `sf_open`, from any thread. Throws `AudioFileError`.
SoundFile openSoundFile(const std::filesystem::path& path, int mode, SF_INFO& info);

struct CloseStdioFile {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using StdioFile = std::unique_ptr<std::FILE, CloseStdioFile>;

/// For reading. Throws `AudioFileError`.
StdioFile openStdioFile(const std::filesystem::path& path);

} // namespace cuestack
