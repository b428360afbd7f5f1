#include "models/files/export_manifest.h"

#include "engine/base/text.h"
#include "engine/catalog/files/project_reader.h"
#include "models/base/qt_text.h"
#include "models/files/file_transaction.h"
#include "models/files/project_files.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonObject>

namespace cuestack {
namespace {

constexpr const char* digestsKey = "md5";
constexpr const char* recipesKey = "made_from";

/// A manifest can be edited or merged, so it is not trusted to stay inside the folder.
bool isPlainRelativePath(const std::string& text) {
    const std::filesystem::path path = pathFromUtf8(text);
    return !path.empty() && !path.has_root_path() && path == path.lexically_normal() && *path.begin() != "..";
}

ExportManifest::Digests digestsIn(const QJsonObject& files) {
    ExportManifest::Digests digests;
    for (auto entry = files.begin(); entry != files.end(); ++entry)
        if (const std::string path = entry.key().toStdString(); isPlainRelativePath(path))
            digests[path] = QByteArray::fromHex(entry.value().toString().toLatin1());
    return digests;
}

QJsonObject digestsAsJson(const ExportManifest::Digests& digests) {
    QJsonObject files;
    for (const auto& [path, digest] : digests) files.insert(toQt(path), QString::fromLatin1(digest.toHex()));
    return files;
}

} // namespace

QByteArray ExportManifest::bytes() const {
    QJsonObject lists{{digestsKey, digestsAsJson(files)}};
    if (!recipes.empty()) lists.insert(recipesKey, digestsAsJson(recipes));
    return QJsonDocument(lists).toJson();
}

ExportManifest readExportManifest(const std::filesystem::path& folder) {
    QFile file(pathToQt(folder / exportManifestName));
    if (!QFileInfo(file).isFile() || !file.open(QIODevice::ReadOnly)) return {};
    const QJsonObject lists = QJsonDocument::fromJson(file.readAll()).object();
    return {digestsIn(lists[digestsKey].toObject()), digestsIn(lists[recipesKey].toObject())};
}

QByteArray digestOfFile(const std::filesystem::path& file) {
    QFile in(pathToQt(file));
    QCryptographicHash digest(QCryptographicHash::Md5);
    if (!in.open(QIODevice::ReadOnly) || !digest.addData(&in)) throw FileError("read", file, in.errorString());
    return digest.result();
}

bool isAsExported(const std::filesystem::path& file, const QByteArray& digest) {
    try {
        return digestOfFile(file) == digest;
    } catch (const FileError&) {
        return false;
    }
}

QByteArray recipeOf(const std::filesystem::path& source, const std::string& settings) {
    return digestOf(digestOfFile(source).toStdString() + settings);
}

} // namespace cuestack
