#include "models/files/project_files.h"

#include "engine/base/journal_name.h"
#include "engine/base/limits.h"
#include "engine/base/stored_path.h"
#include "engine/base/text.h"
#include "engine/catalog/files/project_path.h"
#include "engine/catalog/files/project_writer.h"
#include "engine/catalog/queries/cue_parts.h"
#include "engine/catalog/queries/name_index.h"
#include "engine/catalog/queries/references.h"
#include "engine/packs/pack.h"
#include "models/base/qt_text.h"
#include "models/files/file_transaction.h"
#include "models/files/import_memory.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QRegularExpression>

namespace cuestack {
namespace {

std::filesystem::file_time_type writeTimeOf(const std::filesystem::path& file) {
    std::error_code absent;
    return std::filesystem::last_write_time(file, absent);
}

void refuseOversizedFile(const std::filesystem::path& file, const std::string& text) {
    // Every value is written after a comma or a bracket, so this is cheap and rarely passed.
    const auto values = std::ranges::count_if(text, [](char c) { return c == ',' || c == '{' || c == '['; });
    Problems problems;
    if ((text.size() > limits::jsonFileBytes || static_cast<std::size_t>(values) > limits::jsonValues) &&
        !parseJson(text, {}, problems).root)
        throw FileError("write", file, toQt(problems.back().message) + QObject::tr("; move some cues to another bank"));
}

void refuseOversizedProject(const Catalog& catalog, const std::filesystem::path& file, const FileTexts& texts) {
    std::size_t bytes = 0;
    for (const std::string& path : filesOf(catalog, pathToUtf8(file.filename())))
        bytes += texts.contains(path) ? texts.at(path).size()
                                      : QFileInfo(pathToQt(file.parent_path() / pathFromUtf8(path))).size();
    if (bytes > limits::projectBytes)
        throw FileError("write", file,
                        QObject::tr("the project would be over the limit of %1 MiB").arg(limits::projectBytes >> 20));
}

} // namespace

QByteArray digestOf(std::string_view bytes) {
    return QCryptographicHash::hash(QByteArrayView(bytes.data(), static_cast<qsizetype>(bytes.size())),
                                    QCryptographicHash::Md5);
}

QByteArray digestOnDisk(const std::filesystem::path& file) {
    try {
        return digestOf(readJsonFile(file));
    } catch (const std::runtime_error&) {
        return {};
    }
}

Problems errorsAmong(Problems problems) {
    std::erase_if(problems, [](const Problem& problem) { return problem.severity != Severity::Error; });
    return problems;
}

ReadProject openProjectFiles(const std::filesystem::path& projectFile, FileDigests* digests, const Progress& progress) {
    const std::string fileName = pathToUtf8(projectFile.filename());
    const std::filesystem::path folder = projectFile.parent_path();
    if (isPackFile(diskFiles(), projectFile))
        return {
            .problems = {
                {.file = fileName,
                 .message = "this is a pack for a game, not a project; open the project that it was exported from"}}};
    // A reader takes no lock, since the folder may be read-only. It reads again if a save came in between.
    constexpr int mostReadings = 20;
    for (int reading = 1;; ++reading) {
        try {
            FileTransaction::finishInterrupted(folder, progress);
            FileTransaction::finishInterrupted(folder / defaultScenarioFolder, progress);
        } catch (const FileError& error) {
            return {
                .problems = {{.file = fileName,
                              .message = std::string("an interrupted save could not be finished: ") + error.what()}}};
        }
        if (digests) digests->clear();
        std::map<std::filesystem::path, std::filesystem::file_time_type> times;
        ReadProject read = readProject(
            fileName,
            [&](const std::string& path) {
                const std::filesystem::path file = folder / pathFromUtf8(path);
                progress.throwIfCancelled();
                times[file] = writeTimeOf(file);
                std::string text = readJsonFile(file);
                if (digests) (*digests)[path] = digestOf(text);
                return text;
            },
            usualThreading);
        const auto isAsRead = [](const auto& file) { return writeTimeOf(file.first) == file.second; };
        if (reading == mostReadings ||
            (!QFileInfo::exists(pathToQt(folder / journalName)) && std::ranges::all_of(times, isAsRead)))
            return read;
    }
}

void writeProjectFiles(const Catalog& catalog, const std::filesystem::path& projectFile, const FileTexts& texts,
                       const std::set<std::string>& removed) {
    const std::filesystem::path folder = projectFile.parent_path();
    const auto resolve = [&](const std::string& path) { return withoutDots(folder / pathFromUtf8(path)); };
    refuseOversizedProject(catalog, projectFile, texts);
    FileTransaction transaction(folder);
    for (const auto& [path, text] : texts) {
        refuseOversizedFile(resolve(path), text);
        transaction.write(throughLinks(resolve(path)), text);
    }
    std::vector<std::filesystem::path> gone;
    for (const std::string& path : removed) {
        // Where letter case does not count, a new name can be the old file's.
        const auto isSameFile = [&](const auto& written) {
            std::error_code absent;
            return std::filesystem::equivalent(resolve(written.first), resolve(path), absent);
        };
        if (std::ranges::none_of(texts, isSameFile)) transaction.remove(gone.emplace_back(resolve(path)));
    }
    transaction.commit();
    // A journal removes nothing outside its own folder, where the scenarios may be.
    for (const std::filesystem::path& file : gone) QFile::remove(pathToQt(file));
}

std::vector<std::string> filesOf(const Catalog& catalog, const std::string& projectFileName) {
    std::vector<std::string> files{projectFileName};
    if (catalog.shape == Shape::StackFile) return files;
    catalog.banks.forEach([&](BankId, const Bank& bank) {
        if (bank.file && !bank.unreadable) files.push_back(*bank.file);
    });
    return files;
}

std::vector<std::string> filesReadFor(const Catalog& catalog, const std::string& projectFileName) {
    std::vector<std::string> files{projectFileName};
    if (catalog.shape == Shape::StackFile) files.emplace_back("catalog.json");
    catalog.banks.forEach([&](BankId, const Bank& bank) {
        if (bank.file) files.push_back(*bank.file);
    });
    return files;
}

FileTexts changedFiles(const Catalog& saved, const Catalog& now, const std::string& projectFileName,
                       const std::set<std::string>& forced) {
    FileTexts texts;
    if (std::string text = writeProjectFile(now); forced.contains(projectFileName) || text != writeProjectFile(saved))
        texts[projectFileName] = std::move(text);
    if (now.shape == Shape::StackFile) return texts;

    std::set<BankId> touched;
    now.cues.forEachChange(saved.cues, [&](CueId, const Cue* old, const Cue* cue) {
        if (old && cue && *old == *cue) return;
        if (old) touched.insert(old->bank);
        if (cue) touched.insert(cue->bank);
    });
    std::set<BankId> due;
    now.banks.forEach([&](BankId id, const Bank& bank) {
        if (!bank.file || bank.unreadable) return;
        const Bank* old = saved.banks.find(id);
        if (touched.contains(id) || forced.contains(*bank.file) || !old || old->file != bank.file ||
            old->unknownInFile != bank.unknownInFile || old->commentsInFile != bank.commentsInFile)
            due.insert(id);
    });
    for (auto& [id, text] : writeBankFiles(now, due)) texts[*now.banks[id].file] = std::move(text);
    return texts;
}

std::string pathInProject(const std::filesystem::path& file, const std::filesystem::path& folder) {
    return pathToUtf8(file.lexically_normal().lexically_proximate(folder));
}

std::string freeBankFile(const Catalog& catalog, const std::filesystem::path& folder, std::string_view bankName) {
    static const QRegularExpression unsafe(R"([^\p{L}\p{N}_-]+)");
    static const QRegularExpression windowsDevice("^(con|prn|aux|nul|com\\d|lpt\\d)$",
                                                  QRegularExpression::CaseInsensitiveOption);
    const std::string stem = toQt(bankName).replace(unsafe, "_").left(60).replace(windowsDevice, "\\1_").toStdString();
    for (int attempt = 1;; ++attempt) {
        std::string file = "banks/" + stem + (attempt == 1 ? "" : '_' + std::to_string(attempt)) + ".json";
        bool taken = QFileInfo::exists(pathToQt(folder / pathFromUtf8(file)));
        catalog.banks.forEach(
            [&](BankId, const Bank& bank) { taken = taken || sameName(bank.file.value_or(""), file); });
        if (!taken) return file;
    }
}

Catalog relocated(const Catalog& catalog, const std::filesystem::path& fromFolder,
                  const std::filesystem::path& toFolder) {
    const auto rebase = [&](std::string& path) {
        if (fromFolder != toFolder && pathFromUtf8(path).is_relative())
            path = pathInProject(withoutDots(fromFolder / pathFromUtf8(path)), toFolder);
    };
    Catalog copy = catalog;
    for (const CueId id : catalog.cues.ids())
        copy.cues.update(id, [&](Cue& cue) { forEachClip(cue, [&](Clip& clip) { rebase(clip.file); }); });
    rebaseImportMemories(copy, rebase);
    const NameIndex names(catalog);
    const std::vector<BankId> banks = banksOpenFirst(catalog);
    const auto rebasedIfFile = [&](std::string name) {
        if (!names.find(name, banks) && QFileInfo::exists(pathToQt(storedPath(fromFolder / pathFromUtf8(name)))))
            rebase(name);
        return name;
    };
    rewriteSoundUses(copy, [&](const Use& use) { return rebasedIfFile(use.name); });
    for (auto& [kind, abouts] : copy.dismissed)
        for (const std::string& about : std::exchange(abouts, {})) abouts.insert(rebasedIfFile(about));
    for (const BankId id : banks) copy.banks.update(id, [](Bank& bank) { bank.file.reset(); });
    for (const BankId id : banks) {
        Bank bank = catalog.banks[id];
        if (bank.file) bank.file = freeBankFile(copy, toFolder, bank.name);
        copy.banks.set(id, std::move(bank));
    }
    return copy;
}

} // namespace cuestack
