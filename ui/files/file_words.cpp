#include "ui/files/file_words.h"

#include "models/base/qt_text.h"

namespace cuestack {

QStringList errorLines(const Problems& problems) {
    QStringList lines;
    for (const Problem& problem : problems)
        if (problem.severity == Severity::Error) lines.append(toQt(describe(problem)));
    return lines;
}

QString asSentence(const std::exception& error) {
    const QString text = error.what();
    return text.left(1).toUpper() + text.mid(1) + (text.endsWith('.') ? "" : ".");
}

} // namespace cuestack
