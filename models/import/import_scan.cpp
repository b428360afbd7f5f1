#include "models/import/import_scan.h"

#include "engine/base/stored_path.h"
#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/files/import_memory.h"
#include "models/files/project_files.h"
#include "models/import/package_readers.h"
#include "models/import/sounds/cue_memory.h"
#include "models/import/sounds/duplicate_files.h"
#include "models/import/sounds/known_sounds.h"

#include <QRegularExpression>

namespace cuestack {
namespace {

/// A recording in a WAV is still a track when it is named as the raw files are.
bool isTrackFile(const SourceFile& file) {
    return file.kind == FileKind::Raw || file.kind == FileKind::Xmi ||
           (file.kind == FileKind::Audio && rawRateHz(pathToQt(file.file.extension()).mid(1)));
}

bool isOneSound(const SourceFile& file) {
    return file.kind == FileKind::Audio || file.kind == FileKind::Midi || isTrackFile(file);
}

/// Its content looks like an M4A's or a WMA's, but few want the sound of every film in a folder.
bool isVideo(const std::filesystem::path& file) {
    return QStringList{".mp4", ".m4v", ".mov", ".wmv", ".ogv"}.contains(pathToQt(file.extension()),
                                                                        Qt::CaseInsensitive);
}

/// A game's folders hold much JSON that is no stack file.
bool looksLikeStacks(const std::filesystem::path& file) {
    static const QRegularExpression stacks(R"re(\btracks["']?\s*:\s*\[)re");
    static const QRegularExpression project(R"re("cuestack"\s*:)re");
    QFile in(pathToQt(file));
    const QString text = in.open(QIODevice::ReadOnly) ? textOf(in.read(sniffedTextBytes)) : QString();
    return text.contains(stacks) && !text.contains(project);
}

/// The project's own JSON, and the copies and conversions that imports made for it.
std::set<std::filesystem::path> filesMadeFor(const ImportTarget& target) {
    std::set<std::filesystem::path> files;
    const auto add = [&](const std::string& path) {
        files.insert(storedPath(target.folder() / pathFromUtf8(path)).lexically_normal());
    };
    for (const std::string& path : filesReadFor(target.catalog, pathToUtf8(target.projectFile.filename()))) add(path);
    target.catalog.cues.forEach([&](CueId, const Cue& cue) {
        forEachPart(cue, [&](const Cue& part, const PartPath&) {
            const ImportMemory memory = importMemoryIn(part.unknown);
            std::ranges::for_each(memory.retired, add);
            for (const std::vector<PlacedSound>* sounds : {&memory.clips, &memory.takes})
                for (const PlacedSound& sound : *sounds)
                    if (!sound.digest.empty()) add(sound.file);
        });
    });
    return files;
}

class Scanner {
public:
    Scanner(const ImportTarget& target, const Progress& progress) : context_(target, files_), progress_(progress) {}

    ImportScan scan(const std::vector<std::filesystem::path>& sources, bool readsPackages) {
        try {
            files_ = findSourceFiles(sources, context_.target.folder(), progress_);
        } catch (const FormatError& error) {
            return {.notes = {{.message = error.what()}}};
        }
        if (readsPackages)
            std::erase_if(files_, [made = filesMadeFor(context_.target)](const SourceFile& file) {
                return !file.isNamed && made.contains(file.file);
            });
        forEachFile([](SourceFile& file) {
            file.kind = file.isNamed || !isVideo(file.file) ? sniff(file.file) : FileKind::Unknown;
        });
        // Packages first, since the sounds that they name are theirs.
        forEachFile([&](const SourceFile& file) {
            if (readsPackages && !isOneSound(file)) readPackage(file);
        });
        forEachFile([&](const SourceFile& file) { readSound(file, readsPackages); });
        const Problems ofDuplicates = joinDuplicateFiles(scan_.sounds, progress_);
        if (progress_.isCancelled()) return {};
        if (!unnamed_.empty())
            context_.note(
                {},
                {0,
                 "no 0 A.D. group names these sounds, so they are left out; import them on their own to have them: " +
                     listedNames(unnamed_)});
        if (!unknown_.empty())
            context_.note({}, {0, "these are of no kind that can be imported: " + listedNames(unknown_)});
        scan_.notes = context_.takeNotes();
        scan_.notes.insert(scan_.notes.end(), ofDuplicates.begin(), ofDuplicates.end());
        return std::move(scan_);
    }

private:
    void forEachFile(const std::function<void(SourceFile&)>& visit) {
        constexpr qint64 passes = 3;
        for (SourceFile& file : files_) {
            if (!progress_.report(done_++, passes * std::ssize(files_))) return;
            try {
                visit(file);
            } catch (const std::runtime_error& error) {
                context_.refuse(file.file, error);
            }
        }
    }

    void readPackage(const SourceFile& file) {
        Package package{.source = file.file, .belowSource = file.belowSource};
        switch (kindToRead(file)) {
        case FileKind::Mus: readMusPackage(package, context_); break;
        case FileKind::DreamFactory: readDreamFactoryPackage(package, context_); break;
        case FileKind::NetHack: readNetHackPackage(package, context_); break;
        case FileKind::Json: readStackPackage(package, context_); break;
        case FileKind::Sheet: readSheetPackage(package, context_); break;
        case FileKind::SoundGroup:
            readGroupPackage(package, context_);
            if (const auto audio = audioFolderAbove(file.file)) modFolders_.insert(*audio);
            break;
        case FileKind::Workbook: throw FormatError("it is a workbook; save it as CSV UTF-8, and import that");
        default:
            if (file.isNamed) refuseUnknown(file);
            unknown_.push_back(pathToUtf8(file.belowSource));
            return;
        }
        scan_.packages.push_back(std::move(package));
    }

    /// A file that the user named goes to the reader that can best say what is wrong with it.
    static FileKind kindToRead(const SourceFile& file) {
        if (!file.isNamed)
            return file.kind == FileKind::Json && !looksLikeStacks(file.file) ? FileKind::Unknown : file.kind;
        const std::string suffix = foldCase(pathToUtf8(file.file.extension()));
        if (file.kind == FileKind::Unknown && suffix == ".xml") return FileKind::SoundGroup;
        if (file.kind == FileKind::Unknown && suffix == ".json") return FileKind::Json;
        return file.kind;
    }

    [[noreturn]] static void refuseUnknown(const SourceFile& file) {
        std::error_code ignored;
        if (std::filesystem::is_empty(file.file, ignored)) throw FormatError("the file is empty");
        throw FormatError(
            "it is no audio, MIDI, spreadsheet with a Name column, stack file, 0 A.D. group, DreamFactory bank, "
            "MUS score or NetHack config with SOUND lines");
    }

    void readSound(const SourceFile& file, bool readsPackages) {
        if (!readsPackages) {
            if (file.isNamed || isOneSound(file)) scan_.sounds.push_back(context_.soundOf(file));
        } else if (!isOneSound(file) || context_.isClaimed(file.file)) {
            return;
        } else if (isTrackFile(file)) {
            Package package{.source = file.file, .belowSource = file.belowSource};
            readTrackPackage(package, file.kind, context_);
            scan_.packages.push_back(std::move(package));
        } else if (!file.isNamed && isStrayInMod(file.file)) {
            unnamed_.push_back(pathToUtf8(file.belowSource));
        } else {
            scan_.sounds.push_back(context_.soundOf(file));
        }
    }

    bool isStrayInMod(const std::filesystem::path& file) const {
        if (modFolders_.empty() || !sameName(pathToUtf8(file.extension()), ".ogg")) return false;
        const auto audio = audioFolderAbove(file);
        return audio && modFolders_.contains(*audio);
    }

    std::vector<SourceFile> files_;
    ScanContext context_;
    const Progress& progress_;
    qint64 done_ = 0;
    ImportScan scan_;
    std::set<std::filesystem::path> modFolders_;
    std::vector<std::string> unknown_;
    std::vector<std::string> unnamed_;
};

} // namespace

ImportScan scanImport(const std::vector<std::filesystem::path>& sources, const ImportTarget& target,
                      const Progress& progress) {
    ImportScan scan = Scanner(target, progress).scan(sources, true);
    markKnownSounds(scan.sounds, target.catalog, target.folder(), progress);
    return scan;
}

ImportScan scanSounds(const std::vector<std::filesystem::path>& sources, const ImportTarget& target,
                      const Progress& progress) {
    return Scanner(target, progress).scan(sources, false);
}

} // namespace cuestack
