#pragma once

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

/// "1 cue", "2 cues".
inline QString counted(qint64 count, const QString& one, const QString& many) {
    return QString::number(count) + ' ' + (count == 1 ? one : many);
}

} // namespace cuestack
