#include "models/export/outside_paths.h"

#include "engine/base/text.h"
#include "engine/catalog/import_key.h"
#include "models/base/qt_text.h"
#include "models/export/tags/path_patterns.h"

#include <QDir>

#include <set>

namespace cuestack {
namespace {

QString withSlashes(std::string_view path) {
    return toQt(path).replace('\\', '/');
}

bool leavesItsFolder(const QString& path) {
    return (QDir::cleanPath(path) + '/').startsWith("../");
}

/// On Windows or from a home folder. The root of Unix is left to the caller.
bool startsAtDriveOrHome(const QString& path) {
    static const QRegularExpression start("^([A-Za-z]:|~|/|file:)/");
    return path.contains(start);
}

/// Puts `folder` in place of the folders of each outside path in the text.
QString withFoldersAs(const QString& folder, QString text) {
    const std::string bytes = text.toStdString();
    if (isOutsidePath(bytes)) text = folder + withSlashes(bytes).section('/', -1);
    return text.replace(pathAmongNames(), folder);
}

/// A key keeps a folder, so that it cannot become one that has a meaning, and is numbered if it is taken.
void cleanKeys(std::vector<Json>& members) {
    std::set<std::string> taken;
    std::map<std::string, int> copies;
    for (const Json& member : members) taken.insert(member.key);
    for (Json& member : members) {
        if (member.key.empty()) continue;
        const std::string wanted = withFoldersAs(QString(externalFolder) + '/', toQt(member.key)).toStdString();
        if (wanted == member.key) continue;
        member.key = wanted;
        while (!taken.insert(member.key).second) member.key = wanted + '~' + std::to_string(++copies[wanted] + 1);
    }
}

void cleanValues(std::vector<Json>& values) {
    std::erase_if(values, [](const Json& member) { return member.key == importKey || member.key == "$schema"; });
    cleanKeys(values);
    for (Json& value : values) {
        if (value.type == Json::Type::String) value.text = withoutOutsideFolders(toQt(value.text)).toStdString();
        cleanValues(value.items);
    }
}

template <class Record>
void cleanRecord(Record& record) {
    forEachHolder(record, [](auto& holder, const ElementPlace*) { cleanValues(holder.unknown); });
}

} // namespace

bool isOutsidePath(std::string_view text) {
    if (text.find_first_of("/\\") == std::string_view::npos) return false;
    const QString path = withSlashes(text);
    if (leavesItsFolder(path) || startsAtDriveOrHome(path)) return true;
    if (!path.startsWith('/')) return false;
    const QRegularExpressionMatch start = pathAmongNames().match(path);
    // `/home/click` is too likely a game's name to be renamed.
    return start.capturedStart() == 0 && start.captured().endsWith('/');
}

QString withoutOutsideFolders(const QString& text) {
    return withFoldersAs({}, text);
}

std::string publicPathOf(std::string_view written, const std::filesystem::path& projectFolder) {
    const std::filesystem::path path = pathFromUtf8(written).lexically_normal();
    const std::filesystem::path own =
        path.is_absolute() ? path.lexically_proximate(projectFolder.lexically_normal()) : path;
    const QString text = withSlashes(pathToUtf8(own));
    if (!own.has_root_path() && !text.startsWith('/') && !leavesItsFolder(text) && !startsAtDriveOrHome(text))
        return pathToUtf8(own);
    return std::string(externalFolder) + '/' + text.section('/', -1).toStdString();
}

void cleanUnknownKeys(Catalog& catalog) {
    cleanValues(catalog.unknown);
    forEachSection([&](const char* /*key*/, auto section) { cleanRecord(catalog.*section); });
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        RecordTable<Record>& table = tableOf<Record>(catalog);
        for (const auto id : table.ids()) table.update(id, cleanRecord<Record>);
    });
}

} // namespace cuestack
