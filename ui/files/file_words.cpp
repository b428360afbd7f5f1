#include "ui/files/file_words.h"

#include "models/qt_text.h"

#include <QObject>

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

QString listed(const std::vector<std::string>& files) {
    constexpr std::size_t mostNamed = 3;
    QStringList names;
    for (std::size_t index = 0; index < std::min(files.size(), mostNamed); ++index) names.append(toQt(files[index]));
    const QString named = names.join(", ");
    return files.size() > mostNamed
               ? QObject::tr("%1 and %2 more").arg(named, QString::number(files.size() - mostNamed))
               : named;
}

} // namespace cuestack
