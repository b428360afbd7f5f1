#pragma once

#include <QByteArrayView>

#include <optional>
#include <vector>

namespace cuestack {

/// Where a picture holds what its tools wrote about it, as against its pixels, tables and lengths.
struct PictureLayout {
    struct Note {
        qsizetype start = 0;
        qsizetype size = 0;
    };

    std::vector<Note> notes;
    qsizetype size = 0;   ///< As far as it could be followed, and at least 1.
    bool isWhole = false; ///< If not, the bytes are damaged or only start as a picture does.
    bool isPng = false;   ///< Then each note has its chunk's type before it, and a checksum after it.
};

/// Of the JPEG, PNG, GIF, WebP or BMP picture that these bytes start with, if any.
std::optional<PictureLayout> pictureAt(QByteArrayView bytes);

} // namespace cuestack
