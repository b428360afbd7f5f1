#include "models/exchange/export_folder.h"

#include "engine/catalog/text.h"
#include "models/document/project_files.h"
#include "models/exchange/media_places.h"
#include "models/qt_text.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonObject>

namespace cuestack {
namespace {

constexpr qint64 comparedBlockBytes = 1 << 20;

bool holdsBytes(const std::filesystem::path& path, const QByteArray& bytes) {
    QFile file(pathToQt(path));
    return QFileInfo(file).isFile() && file.size() == bytes.size() && file.open(QIODevice::ReadOnly) &&
           file.readAll() == bytes;
}

/// A manifest can be edited or merged, so it is not trusted to stay inside the folder.
bool isPlainRelativePath(const std::string& text) {
    const std::filesystem::path path = pathFromUtf8(text);
    return !path.empty() && !path.has_root_path() && path == path.lexically_normal() && *path.begin() != "..";
}

constexpr const char* recipesKey = "made_from";

std::map<std::string, QByteArray> readDigests(const std::filesystem::path& folder, const char* key) {
    std::map<std::string, QByteArray> digests;
    QFile file(pathToQt(folder / exportManifestName));
    if (!QFileInfo(file).isFile() || !file.open(QIODevice::ReadOnly)) return digests;
    const QJsonObject files = QJsonDocument::fromJson(file.readAll()).object().value(key).toObject();
    for (auto entry = files.begin(); entry != files.end(); ++entry)
        if (const std::string path = entry.key().toStdString(); isPlainRelativePath(path))
            digests[path] = QByteArray::fromHex(entry.value().toString().toLatin1());
    return digests;
}

QJsonObject digestsAsJson(const std::map<std::string, QByteArray>& digests) {
    QJsonObject files;
    for (const auto& [path, digest] : digests) files.insert(toQt(path), QString::fromLatin1(digest.toHex()));
    return files;
}

} // namespace

std::map<std::string, QByteArray> readExportManifest(const std::filesystem::path& folder) {
    return readDigests(folder, "md5");
}

QByteArray recipeOf(const std::filesystem::path& source, const std::string& settings) {
    QFile in(pathToQt(source));
    QCryptographicHash digest(QCryptographicHash::Md5);
    if (!in.open(QIODevice::ReadOnly) || !digest.addData(&in)) throw FileError("read", source, in.errorString());
    return digestOf(digest.result().toStdString() + settings);
}

bool isAsExported(const std::filesystem::path& file, const QByteArray& digest) {
    QFile in(pathToQt(file));
    QCryptographicHash found(QCryptographicHash::Md5);
    return in.open(QIODevice::ReadOnly) && found.addData(&in) && found.result() == digest;
}

ExportFolder::ExportFolder(const std::filesystem::path& folder, ProjectInputs inputs)
    : folder_(std::filesystem::weakly_canonical(std::filesystem::absolute(folder))), inputs_(std::move(inputs)),
      transaction_(folder_) {
    claim(exportManifestName);
    before_ = readExportManifest(folder_);
    recipesBefore_ = readDigests(folder_, recipesKey);
    for (const auto& [path, digest] : before_) beforeIgnoringCase_.emplace(caselessKey(toQt(path)), path);
}

std::filesystem::path ExportFolder::full(const std::string& path) const {
    return folder_ / pathFromUtf8(path);
}

std::optional<std::filesystem::path> ExportFolder::linkOnTheWay(const std::string& path) const {
    std::filesystem::path step = folder_;
    std::error_code ignored;
    for (const std::filesystem::path& name : pathFromUtf8(path)) {
        step /= name;
        if (std::filesystem::is_symlink(step, ignored)) return step;
    }
    return std::nullopt;
}

void ExportFolder::claim(const std::string& path) {
    if (inputs_.contains(full(path)))
        throw FileError("write", full(path), "the project itself reads that file; export to another folder");
    if (const auto link = linkOnTheWay(path))
        throw FileError("write through", *link, "it is a link, and an export stays inside its folder");

    // On a disk that ignores case, the last export's file may be this one under another spelling.
    const auto [begin, end] = beforeIgnoringCase_.equal_range(caselessKey(toQt(path)));
    std::error_code ignored;
    for (auto old = begin; old != end && !before_.contains(path); ++old) {
        if (!before_.contains(old->second) || !std::filesystem::equivalent(full(old->second), full(path), ignored))
            continue;
        before_[path] = before_.extract(old->second).mapped();
    }
}

void ExportFolder::checkOwnership(const std::string& path) const {
    if (before_.contains(path) || !QFileInfo::exists(pathToQt(full(path)))) return;
    throw FileError("replace", full(path), "no export wrote that file; move it away, or export to another folder");
}

qint64 ExportFolder::copy(const std::filesystem::path& source, const std::string& path, const OnBytes& onBytes) {
    QFile in(pathToQt(source));
    if (!in.open(QIODevice::ReadOnly)) throw FileError("read", source, in.errorString());
    // By content, since version control resets the times of files.
    QFile old(pathToQt(full(path)));
    bool same = QFileInfo(old).isFile() && old.size() == in.size() && old.open(QIODevice::ReadOnly);
    QCryptographicHash digest(QCryptographicHash::Md5);
    while (!in.atEnd()) {
        const QByteArray block = in.read(std::min(comparedBlockBytes, in.size()));
        if (block.isEmpty()) throw FileError("read", source, in.errorString());
        digest.addData(block);
        same = same && old.read(block.size()) == block;
        onBytes(block.size());
    }
    if (!same) {
        checkOwnership(path);
        transaction_.copy(source, pathFromUtf8(path));
        ++writtenFiles_;
    }
    // A file of the user's that happens to be right is used, but stays theirs.
    if (!same || before_.contains(path)) now_[path] = digest.result();
    return in.size();
}

std::optional<qint64> ExportFolder::keepIfMadeFrom(const std::string& path, const QByteArray& recipe) {
    const auto digest = before_.find(path);
    const auto last = recipesBefore_.find(path);
    const QFileInfo file(pathToQt(full(path)));
    if (recipe.isEmpty() || digest == before_.end() || last == recipesBefore_.end() || last->second != recipe ||
        !file.isFile() || !isAsExported(full(path), digest->second))
        return std::nullopt;
    now_.insert(*digest);
    recipesNow_.insert(*last);
    return file.size();
}

void ExportFolder::noteMadeFrom(const std::string& path, const QByteArray& recipe) {
    if (!recipe.isEmpty() && now_.contains(path)) recipesNow_[path] = recipe;
}

void ExportFolder::write(const std::string& path, const std::string& bytes) {
    const bool same = holdsBytes(full(path), QByteArray::fromStdString(bytes));
    if (!same) {
        checkOwnership(path);
        transaction_.write(pathFromUtf8(path), bytes);
        ++writtenFiles_;
    }
    if (!same || before_.contains(path)) now_[path] = digestOf(bytes);
}

bool ExportFolder::isStale(const std::string& path, const QByteArray& digest, Problems& warnings) const {
    if (now_.contains(path) || !QFileInfo(pathToQt(full(path))).isFile() || linkOnTheWay(path) ||
        inputs_.contains(full(path)))
        return false;
    if (isAsExported(full(path), digest)) return true;
    warnings.push_back({.severity = Severity::Warning,
                        .file = pathToUtf8(full(path)),
                        .message = "is no longer exported, but was changed since the last export, so it is kept"});
    return false;
}

Problems ExportFolder::commit() {
    Problems warnings;
    std::set<std::filesystem::path, std::greater<>> folders; // Each before the one that holds it.
    for (const auto& [path, digest] : before_) {
        if (!isStale(path, digest, warnings)) continue;
        transaction_.remove(pathFromUtf8(path));
        for (std::filesystem::path folder = pathFromUtf8(path); !(folder = folder.parent_path()).empty();)
            folders.insert(folder);
    }
    for (const std::filesystem::path& folder : folders) transaction_.removeFolderIfEmpty(folder);

    QJsonObject lists{{"md5", digestsAsJson(now_)}};
    if (!recipesNow_.empty()) lists.insert(recipesKey, digestsAsJson(recipesNow_));
    const QByteArray manifest = QJsonDocument(lists).toJson();
    if (!holdsBytes(full(exportManifestName), manifest)) transaction_.write(exportManifestName, manifest.toStdString());
    transaction_.commit();
    return warnings;
}

} // namespace cuestack
