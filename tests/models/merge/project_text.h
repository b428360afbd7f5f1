#pragma once

#include "engine/catalog/files/project_reader.h"
#include "engine/catalog/files/project_writer.h"
#include "models/base/qt_text.h"
#include "models/merge/catalog_merge.h"

#include <QStringList>

namespace cuestack::test {

/// A project file whose banks are inline. Throws when it has errors.
inline Catalog catalogFrom(const QString& text) {
    ReadProject read = readProject("p.json", [&](const std::string&) { return text.toStdString(); });
    if (!read.catalog) throw std::runtime_error(describe(read.problems.at(0)) + '\n' + text.toStdString());
    return std::move(*read.catalog);
}

/// All that such a project holds, whatever its ids.
inline QString projectText(const Catalog& catalog) {
    return toQt(writeProjectFile(catalog));
}

/// The same, so that a failed comparison shows the line.
inline QStringList projectLines(const Catalog& catalog) {
    return projectText(catalog).split('\n');
}

inline QStringList settingsOf(const Conflicts& conflicts) {
    QStringList settings;
    for (const Conflict& conflict : conflicts) settings += toQt(conflict.setting);
    return settings;
}

} // namespace cuestack::test
