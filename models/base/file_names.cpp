#include "models/base/file_names.h"

#include <QRegularExpression>

namespace cuestack {

QString safeFileStem(const QString& name) {
    constexpr qsizetype longest = 60; // At three bytes a letter, still within the usual 255.
    static const QRegularExpression unsafe(R"([<>:"/\\|?*\x00-\x1f]|^[. ]|[. ]$)");
    static const QRegularExpression windowsDevice(R"(^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$))",
                                                  QRegularExpression::CaseInsensitiveOption);
    QString stem = name.left(longest);
    if (!stem.isEmpty() && stem.back().isHighSurrogate()) stem.chop(1);
    return stem.replace(unsafe, "_").replace(windowsDevice, "\\1_");
}

} // namespace cuestack
