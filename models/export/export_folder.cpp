#include "models/export/export_folder.h"

#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/export/media_places.h"
#include "models/files/project_files.h"

#include <QCryptographicHash>
#include <QFileInfo>

namespace cuestack {
namespace {

constexpr qint64 comparedBlockBytes = 1 << 20;

bool holdsBytes(const std::filesystem::path& path, const QByteArray& bytes) {
    QFile file(pathToQt(path));
    return QFileInfo(file).isFile() && file.size() == bytes.size() && file.open(QIODevice::ReadOnly) &&
           file.readAll() == bytes;
}

} // namespace

ExportFolder::ExportFolder(const std::filesystem::path& folder, ProjectInputs inputs, const Progress& progress)
    : folder_(std::filesystem::weakly_canonical(std::filesystem::absolute(folder))), inputs_(std::move(inputs)),
      transaction_(folder_, progress) {
    claim(exportManifestName);
    before_ = readExportManifest(folder_);
    for (const auto& [path, digest] : before_.files) beforeIgnoringCase_.emplace(caselessKey(toQt(path)), path);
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

    const QString key = caselessKey(toQt(path));
    claimedIgnoringCase_.insert(key);
    // On a disk that ignores case, the last export's file may be this one under another spelling.
    const auto [begin, end] = beforeIgnoringCase_.equal_range(key);
    std::error_code ignored;
    for (auto old = begin; old != end && !before_.files.contains(path); ++old) {
        if (!before_.files.contains(old->second) ||
            !std::filesystem::equivalent(full(old->second), full(path), ignored))
            continue;
        before_.files[path] = before_.files.extract(old->second).mapped();
    }
}

void ExportFolder::checkOwnership(const std::string& path) const {
    if (before_.files.contains(path) || !QFileInfo::exists(pathToQt(full(path)))) return;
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
        written_.push_back(path);
    }
    // A file of the user's that happens to be right is used, but stays theirs.
    if (!same || before_.files.contains(path)) now_.files[path] = digest.result();
    return in.size();
}

std::optional<qint64> ExportFolder::keepIfMadeFrom(const std::string& path, const QByteArray& recipe) {
    const auto digest = before_.files.find(path);
    const auto last = before_.recipes.find(path);
    const QFileInfo file(pathToQt(full(path)));
    if (recipe.isEmpty() || digest == before_.files.end() || last == before_.recipes.end() || last->second != recipe ||
        !file.isFile() || !isAsExported(full(path), digest->second))
        return std::nullopt;
    now_.files.insert(*digest);
    now_.recipes.insert(*last);
    return file.size();
}

void ExportFolder::noteMadeFrom(const std::string& path, const QByteArray& recipe) {
    if (!recipe.isEmpty() && now_.files.contains(path)) now_.recipes[path] = recipe;
}

void ExportFolder::write(const std::string& path, const std::string& bytes) {
    const bool same = holdsBytes(full(path), QByteArray::fromStdString(bytes));
    if (!same) {
        checkOwnership(path);
        transaction_.write(pathFromUtf8(path), bytes);
        written_.push_back(path);
    }
    if (!same || before_.files.contains(path)) now_.files[path] = digestOf(bytes);
}

void ExportFolder::keepEdit(const std::string& path, std::vector<KeptFile>& kept) {
    const std::filesystem::path file = full(path);
    const auto digest = before_.files.find(path);
    if (!QFileInfo(pathToQt(file)).isFile() || (digest != before_.files.end() && isAsExported(file, digest->second)))
        return;
    const std::filesystem::path place = placeForEdit(file, [&](const std::filesystem::path& other) {
        const QString key = caselessKey(pathToQt(other.lexically_relative(folder_)));
        return claimedIgnoringCase_.contains(key) || beforeIgnoringCase_.contains(key);
    });
    claimedIgnoringCase_.insert(caselessKey(pathToQt(place.lexically_relative(folder_))));
    if (!std::filesystem::exists(place)) transaction_.copy(file, place);
    kept.push_back({file, place});
}

void ExportFolder::removeLeftovers(std::vector<KeptFile>& kept) {
    std::set<std::filesystem::path, std::greater<>> folders; // Each before the one that holds it.
    for (const auto& [path, digest] : before_.files) {
        const std::filesystem::path file = full(path);
        if (now_.files.contains(path) || !QFileInfo(pathToQt(file)).isFile() || linkOnTheWay(path) ||
            inputs_.contains(file))
            continue;
        if (!isAsExported(file, digest)) {
            kept.push_back({file, file});
            continue;
        }
        transaction_.remove(pathFromUtf8(path));
        for (std::filesystem::path folder = pathFromUtf8(path); !(folder = folder.parent_path()).empty();)
            folders.insert(folder);
    }
    for (const std::filesystem::path& folder : folders) transaction_.removeFolderIfEmpty(folder);
}

std::vector<KeptFile> ExportFolder::commit() {
    // Edits are looked for last, since one can be made while a long export runs.
    std::vector<KeptFile> kept;
    for (const std::string& path : written_) keepEdit(path, kept);
    removeLeftovers(kept);
    const QByteArray manifest = now_.bytes();
    if (!holdsBytes(full(exportManifestName), manifest)) transaction_.write(exportManifestName, manifest.toStdString());
    transaction_.commit();
    return kept;
}

} // namespace cuestack
