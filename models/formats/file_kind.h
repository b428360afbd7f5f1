#pragma once

#include "models/base/file_text.h"

#include <QString>

#include <cstdint>
#include <optional>

/// The folders below this one turn other programs' bytes into plain values. None touches the disk or a project.
namespace cuestack {

enum class FileKind {
    Unknown,
    Audio, ///< To be played, converted, or refused with the cause.
    Midi,
    Xmi,
    Raw,
    Mus,
    DreamFactory,
    SoundGroup,
    NetHack,
    Json,
    Sheet,
    Workbook, ///< A spreadsheet in its program's own format.
};

/// How much of a file `kindOf` needs: the first for any file, the second for one that `mayBeText`.
inline constexpr qint64 sniffedBytes = 1024;
inline constexpr qint64 sniffedTextBytes = qint64{256} << 10;
bool mayBeText(const QByteArray& head);

/// By content. The suffix decides only for raw samples, which have no header, and for content that says nothing.
FileKind fileKindOf(const QByteArray& head, qint64 fileBytes, const QString& suffix);

/// For `5k`, `8k`, `11k` and `22k`, in either case.
std::optional<int> rawRateHz(const QString& suffix);

} // namespace cuestack
