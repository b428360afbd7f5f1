#include "models/document/new_project.h"

#include "engine/base/text.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"
#include "models/edits/own_folders.h"
#include "models/files/folder_lock.h"
#include "models/merge/scenario_texts.h"

#include <QDir>

namespace cuestack {
namespace {

FileTexts everyFileOf(const Content& content, const std::filesystem::path& file) {
    const std::string name = pathToUtf8(file.filename());
    FileTexts texts = changedFiles(Catalog(), content.catalog, name, {name});
    for (auto scenario = content.scenarios.begin(); scenario != content.scenarios.end(); ++scenario)
        texts[scenarioPathOf(content.catalog, scenario.key())] = scenario->toStdString();
    return texts;
}

} // namespace

void writeNewProject(Content content, const std::filesystem::path& file, const Progress& progress) {
    const FolderLock lock(file.parent_path(), progress);
    chooseOwnFolders(content.catalog, file, false);
    for (const QString& name : scenarioNamesOnDisk(content.catalog, file)) content.scenarios.remove(name);
    writeProjectFiles(content.catalog, file, everyFileOf(content, file));
}

void writeProjectCopy(const StoredProject& original, Content content, const std::filesystem::path& file,
                      const Progress& progress) {
    const std::filesystem::path folder = file.parent_path();
    const FolderLock lock(folder, progress);
    const Catalog before = content.catalog;
    for (const std::string& path : filesReadFor(before, original.fileName()))
        if (original.resolve(path) == file) throw FileError("write over", file, "the project itself reads that file");
    content.scenarios = relocatedScenarios(content, original.folder(), folder);
    Catalog& catalog = content.catalog = relocated(before, original.folder(), folder);
    if (pathToUtf8(file).ends_with(projectSuffix)) catalog.shape = Shape::Project;
    chooseOwnFolders(catalog, file, true);
    // A stack file's folder goes by its name, so it may hold the scenarios of the file that is being replaced.
    const QStringList taken = scenarioNamesOnDisk(catalog, file);
    for (const QString& name : taken) {
        if (!content.scenarios.contains(name)) continue;
        const QByteArray text = content.scenarios.take(name);
        if (digestOnDisk(folder / pathFromUtf8(scenarioPathOf(catalog, name))) == digestOf(text.toStdString()))
            continue;
        const auto isTaken = [&](const std::string& any) {
            return taken.contains(toQt(any), Qt::CaseInsensitive) || content.scenarios.contains(toQt(any));
        };
        content.scenarios[toQt(freeName(name.toStdString(), isTaken))] = text;
    }

    // A bank that could not be read comes along as it is, to be mended there.
    FileTexts texts = everyFileOf(content, file);
    const auto bring = [&](const std::string& from, const std::string& to) {
        if (QFile source(pathToQt(original.resolve(from))); source.open(QIODevice::ReadOnly))
            texts[to] = source.readAll().toStdString();
    };
    if (catalog.shape == Shape::Project)
        before.banks.forEach([&](BankId id, const Bank& bank) {
            if (bank.unreadable) bring(*bank.file, *catalog.banks[id].file);
        });
    writeProjectFiles(catalog, file, texts);
    if (catalog.shape == Shape::StackFile && catalog.scenarioFolder != defaultScenarioFolder)
        QDir(pathToQt(folder)).mkpath(toQt(catalog.scenarioFolder));
}

} // namespace cuestack
