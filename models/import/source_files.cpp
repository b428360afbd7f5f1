#include "models/import/source_files.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/catalog/files/project_path.h"
#include "engine/catalog/files/project_reader.h"
#include "models/audio/conversion/sound_reading.h"
#include "models/base/byte_view.h"
#include "models/base/qt_text.h"
#include "models/base/text_keys.h"
#include "models/export/media_places.h"

#include <QDirIterator>

namespace cuestack {
namespace {

/// Follows links to folders, but enters no folder twice. Links come last, so a folder goes by its own name if it can.
bool walkFolder(const QString& top, const std::function<bool(const QFileInfo&)>& visit) {
    const QString realTop = QFileInfo(top).canonicalFilePath() + '/';
    QSet<QString> walked;
    QStringList folders{top};
    std::set<QString> links;
    while (!folders.isEmpty() || !links.empty()) {
        const QString folder = folders.isEmpty() ? links.extract(links.begin()).value() : folders.takeLast();
        const QString real = QDir::cleanPath(QFileInfo(folder).canonicalFilePath());
        const bool holdsTop = real + '/' != realTop && realTop.startsWith(real.endsWith('/') ? real : real + '/');
        if (holdsTop || walked.contains(real)) continue;
        walked.insert(real);
        for (QDirIterator entries(folder,
                                  QDir::Files | QDir::Dirs | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot);
             entries.hasNext();) {
            const QFileInfo entry = entries.nextFileInfo();
            if ((entry.isHidden() || entry.fileName().startsWith('.')) && entry.fileName() != ".nethackrc") continue;
            if (!entry.isDir()) {
                if (!visit(entry)) return false;
            } else if (QDir(entry.filePath()).exists(exportManifestName)) {
                continue; // An export holds copies of the sounds around it.
            } else if (entry.isSymLink()) {
                links.insert(entry.filePath());
            } else {
                folders += entry.filePath();
            }
        }
    }
    return true;
}

} // namespace

std::vector<SourceFile> findSourceFiles(const std::vector<std::filesystem::path>& sources,
                                        const std::filesystem::path& projectFolder, const Progress& progress) {
    // Only names are kept until all are counted, so that too many are refused at little cost.
    struct Origin {
        QString base;
        bool isNamed = false;
    };
    QHash<QString, Origin> found;
    for (const std::filesystem::path& source : sources) {
        const QFileInfo info(QDir::cleanPath(pathToQt(seenFromFolder(source, projectFolder))));
        const QString base = info.absolutePath();
        const auto add = [&](const QFileInfo& file) {
            Origin& origin = found[file.filePath()];
            if (origin.base.isEmpty()) origin.base = base;
            origin.isNamed = origin.isNamed || !info.isDir();
            if (static_cast<std::size_t>(found.size()) > limits::cues)
                throw FormatError("there are more than the limit of " + std::to_string(limits::cues) +
                                  " files at once");
            return !progress.isCancelled();
        };
        if (info.isDir() ? !walkFolder(info.filePath(), add) : !info.fileName().startsWith("._") && !add(info))
            return {};
    }
    std::map<std::pair<std::string, std::string>, SourceFile> sorted;
    for (auto entry = found.cbegin(); entry != found.cend(); ++entry) {
        const std::filesystem::path path = pathFromQt(entry.key());
        const std::string text = pathToUtf8(path);
        sorted.try_emplace({naturalKey(text), text},
                           SourceFile{path, path.lexically_relative(pathFromQt(entry->base)), entry->isNamed});
    }
    std::vector<SourceFile> files;
    files.reserve(sorted.size());
    for (auto& [key, file] : sorted) files.push_back(std::move(file));
    return files;
}

FileKind sniff(const std::filesystem::path& file) {
    QFile in(pathToQt(file));
    const QFileInfo info(in);
    if (!info.isFile() || !in.open(QIODevice::ReadOnly)) return FileKind::Audio;
    QByteArray head = in.read(sniffedBytes);
    if (mayBeText(head)) head += in.read(sniffedTextBytes - sniffedBytes);
    const FileKind kind = fileKindOf(head, info.size(), info.suffix());
    const bool mayBeSound = kind == FileKind::Unknown && !mayBeText(head);
    // AC-3, DTS and MP2 have no header, and are known only by a run of frames.
    constexpr qint64 probedBytes = qint64{64} << 10;
    if (mayBeSound) head += in.read(probedBytes);
    return mayBeSound && holdsForeignSound(file, head.toStdString()) ? FileKind::Audio : kind;
}

QByteArray readSourceFile(const std::filesystem::path& file, int limitMib) {
    QFile in(pathToQt(file));
    if (!in.open(QIODevice::ReadOnly)) throw FormatError("it cannot be opened: " + in.errorString().toStdString());
    if (in.size() > qint64{limitMib} << 20)
        throw FormatError("it is over the limit of " + std::to_string(limitMib) + " MiB for a file of its kind");
    QByteArray bytes = in.readAll();
    if (bytes.isEmpty()) throw FormatError("the file is empty");
    return bytes;
}

std::optional<std::filesystem::path> FileFinder::find(const std::filesystem::path& folder, QString written) {
    const QDir start(pathToQt(folder));
    written = QDir::cleanPath(written.replace('\\', '/'));
    QString path = QDir::cleanPath(start.filePath(written));
    if (!QFileInfo::exists(path)) {
        if (QDir::isAbsolutePath(written)) return std::nullopt;
        path = start.path();
        for (const QString& part : written.split('/')) {
            if (!listings_.contains(path)) {
                QHash<QString, QString>& names = listings_[path];
                for (const QString& name : QDir(path).entryList(QDir::AllEntries | QDir::Hidden))
                    names.insert(caselessKey(name), name);
            }
            const QString name = listings_[path].value(caselessKey(part));
            if (name.isEmpty()) return std::nullopt;
            path = QDir::cleanPath(path + '/' + name);
        }
    }
    return QFileInfo(path).isFile() ? std::optional(pathFromQt(path)) : std::nullopt;
}

} // namespace cuestack
