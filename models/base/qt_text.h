#pragma once

#include "engine/base/text.h"

#include <QString>

#include <filesystem>
#include <string_view>

namespace cuestack {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline QString pathToQt(const std::filesystem::path& path) {
    return QString::fromStdU16String(path.generic_u16string());
}

inline std::filesystem::path pathFromQt(const QString& text) {
    return text.toStdU16String();
}

inline QString quotedText(std::string_view text) {
    return toQt(inQuotes(text));
}

inline QString capitalised(const QString& word) {
    return word.left(1).toUpper() + word.mid(1);
}

/// "1 cue", "2 cues".
inline QString counted(qint64 count, const QString& one, const QString& many) {
    return QString::number(count) + ' ' + (count == 1 ? one : many);
}

} // namespace cuestack
