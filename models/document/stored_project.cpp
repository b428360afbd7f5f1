#include "models/document/stored_project.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/catalog/files/project_path.h"
#include "engine/catalog/files/project_writer.h"
#include "engine/catalog/files/record_match.h"
#include "models/edits/field_edits.h"
#include "models/edits/folder_edits.h"
#include "models/edits/name_edits.h"
#include "models/edits/own_folders.h"
#include "models/files/file_transaction.h"
#include "models/merge/scenario_texts.h"

#include <QFileInfo>

namespace cuestack {
namespace {

std::string freeProjectName(const std::filesystem::path& stackFile) {
    const auto isTaken = [&](const std::string& stem) {
        return QFileInfo::exists(pathToQt(stackFile.parent_path() / pathFromUtf8(stem + projectSuffix)));
    };
    return freeName(pathToUtf8(stackFile.stem()), isTaken) + projectSuffix;
}

} // namespace

StoredProject StoredProject::read(const std::filesystem::path& file, const Progress& progress) {
    const std::filesystem::path real = realProjectFile(file);
    StoredProject stored;
    ReadProject read = openProjectFiles(real, &stored.digests_, progress);
    if (!read.catalog) throw UnreadableProject(errorsAmong(read.problems));
    Catalog& catalog = stored.content_.catalog = std::move(*read.catalog);
    stored.folder_ = real.parent_path();
    stored.stackName_ = stored.projectName_ = pathToUtf8(real.filename());
    if (catalog.shape == Shape::StackFile) {
        findOwnFoldersOfStackFile(catalog, real);
        stored.projectName_ = freeProjectName(real);
        stored.stackText_ = writeStackFile(catalog);
    } else {
        listFoldersOfCues(catalog);
    }
    stored.isOfOlderFormat_ = read.isOlderFormat;
    stored.problems_ = std::move(read.problems);
    stored.readScenarios();
    return stored;
}

void StoredProject::readScenarios() {
    std::size_t bytes = 0;
    for (const QString& name : scenarioNamesOnDisk(content_.catalog, resolve(fileName()))) {
        const std::string path = scenarioPathOf(content_.catalog, name);
        if (bytes > limits::projectBytes) {
            unreadableScenarios_[name] =
                QObject::tr("the scenarios before it fill the limit of %1 MiB").arg(limits::projectBytes >> 20);
            continue;
        }
        try {
            const std::string text = readJsonFile(resolve(path));
            bytes += text.size();
            digests_[path] = digestOf(text);
            content_.scenarios[name] = QByteArray::fromStdString(text);
        } catch (const std::runtime_error& error) {
            unreadableScenarios_[name] = error.what();
        }
    }
}

StoredProject StoredProject::readAgain(const Progress& progress) const {
    StoredProject now = read(resolve(fileName()), progress);
    const FileDigests inUse = now.files();
    for (const auto& [path, digest] : digests_)
        if (!inUse.contains(path) && QFileInfo::exists(pathToQt(resolve(path)))) now.digests_.emplace(path, digest);
    for (const std::string& path : createdFiles_)
        if (const auto read = now.digests_.find(path); read != now.digests_.end() && *read == *digests_.find(path))
            now.createdFiles_.insert(path);
    if (now.content_.catalog.shape == Shape::Project) {
        now.stackName_ = stackName_;
        now.stackText_ = stackText_;
    } else if (projectName_ != stackName_) {
        now.projectName_ = projectName_;
    }
    return now;
}

void StoredProject::takeIdsOf(const Catalog& revision) {
    const Catalog asRead = std::exchange(content_.catalog, nextRevision(revision, content_.catalog));
    for (Problem& problem : problems_)
        if (BankId* bank = std::get_if<BankId>(&problem.subject))
            *bank = content_.catalog.find<Bank>(asRead.banks[*bank].name).value_or(*bank);
}

void StoredProject::fallBehindTo(const Content& revision) {
    content_ = revision;
    isBehind_ = true;
}

std::filesystem::path StoredProject::resolve(const std::string& path) const {
    return withoutDots(folder_ / pathFromUtf8(path));
}

FileDigests StoredProject::files() const {
    std::vector<std::string> paths = filesReadFor(content_.catalog, fileName());
    for (const QString& name : content_.scenarios.keys()) paths.push_back(scenarioPathOf(content_.catalog, name));
    FileDigests files;
    for (const std::string& path : paths) files[path] = digests_.contains(path) ? digests_.at(path) : QByteArray();
    return files;
}

bool StoredProject::hasChangedOnDisk(const std::string& path) const {
    const auto known = digests_.find(path);
    return isBehind_ || digestOnDisk(resolve(path)) != (known == digests_.end() ? QByteArray() : known->second);
}

bool StoredProject::holdsOthersWork(const std::string& path) const {
    return QFileInfo(pathToQt(resolve(path))).isFile() && (!digests_.contains(path) || hasChangedOnDisk(path));
}

std::set<std::string> StoredProject::newScenariosOnDisk() const {
    std::set<std::string> paths;
    for (const QString& name : scenarioNamesOnDisk(content_.catalog, resolve(fileName())))
        if (!content_.scenarios.contains(name) && !unreadableScenarios_.contains(name))
            paths.insert(scenarioPathOf(content_.catalog, name));
    return paths;
}

std::set<std::string> StoredProject::filesChangedOnDisk() const {
    if (folder_.empty()) return {};
    std::set<std::string> changed = newScenariosOnDisk();
    for (const auto& [path, digest] : files())
        if (hasChangedOnDisk(path)) changed.insert(path);
    return changed;
}

void StoredProject::avoidOthersFiles(Catalog& revision) {
    if (revision.shape == Shape::StackFile) return;
    if (content_.catalog.shape == Shape::StackFile && holdsOthersWork(projectName_))
        projectName_ = freeProjectName(resolve(stackName_));
    const FileDigests inUse = files();
    for (const BankId id : revision.banks.ids())
        if (const Bank bank = revision.banks[id];
            bank.file && !bank.unreadable && !inUse.contains(*bank.file) && holdsOthersWork(*bank.file))
            revision.banks.update(id, [&](Bank& moved) { moved.file = freeBankFile(revision, folder_, bank.name); });
}

FileTexts StoredProject::filesToWrite(const Content& revision) const {
    const Catalog& catalog = revision.catalog;
    const std::string& name = fileName(catalog.shape);
    // Bank files do not say their format, so they must change along with the project's.
    std::set<std::string> forced;
    for (const std::string& path : filesOf(catalog, name))
        if (isOfOlderFormat_ || !QFileInfo::exists(pathToQt(resolve(path)))) forced.insert(path);
    FileTexts texts = changedFiles(content_.catalog, catalog, name, forced);
    if (catalog.shape == Shape::StackFile && forced.empty() && writeStackFile(catalog) == stackText_) texts.clear();
    for (auto scenario = revision.scenarios.begin(); scenario != revision.scenarios.end(); ++scenario) {
        const std::string path = scenarioPathOf(catalog, scenario.key());
        if (catalog.scenarioFolder != content_.catalog.scenarioFolder ||
            content_.scenarios.value(scenario.key()) != *scenario || !QFileInfo::exists(pathToQt(resolve(path))))
            texts[path] = scenario->toStdString();
    }
    return texts;
}

std::set<std::string> StoredProject::filesToRemove(const Content& revision) const {
    // A deleted bank's file may serve another project, so it goes only if it was made here.
    std::set<std::string> unused = createdFiles_;
    for (const std::string& path : filesReadFor(revision.catalog, fileName(revision.catalog.shape))) unused.erase(path);
    if (revision.catalog.scenarioFolder == content_.catalog.scenarioFolder)
        for (const QString& name : content_.scenarios.keys())
            if (!revision.scenarios.contains(name)) unused.insert(scenarioPathOf(content_.catalog, name));
    std::erase_if(unused, [&](const std::string& path) { return hasChangedOnDisk(path); });
    return unused;
}

void StoredProject::refuseToLoseWork(const FileTexts& texts) const {
    content_.catalog.banks.forEach([&](BankId, const Bank& bank) {
        // An undo can bring back a bank from before its file broke.
        if (bank.unreadable && texts.contains(*bank.file) && QFileInfo::exists(pathToQt(resolve(*bank.file))))
            throw FileError("write over", resolve(*bank.file), QObject::tr("it has errors, and needs mending first"));
    });
    for (auto scenario = content_.scenarios.begin(); scenario != content_.scenarios.end(); ++scenario) {
        const std::string path = scenarioPathOf(content_.catalog, scenario.key());
        Problems ignored;
        if (texts.contains(path) && !hasChangedOnDisk(path) && !parseJson(scenario->toStdString(), {}, ignored).root)
            throw FileError("write over", resolve(path), QObject::tr("it has errors, and needs mending first"));
    }
    for (const auto& [path, text] : texts)
        if (holdsOthersWork(path))
            throw FileError("write over", resolve(path), QObject::tr("it holds changes that have not been read here"));
}

void StoredProject::write(const Content& revision) {
    const FileTexts texts = filesToWrite(revision);
    const std::set<std::string> unused = filesToRemove(revision);
    refuseToLoseWork(texts);
    const std::string& name = fileName(revision.catalog.shape);
    std::set<std::string> created;
    for (const std::string& path : filesOf(revision.catalog, name))
        if (!digests_.contains(path) && !QFileInfo::exists(pathToQt(resolve(path)))) created.insert(path);

    if (!texts.empty() || !unused.empty()) writeProjectFiles(revision.catalog, resolve(name), texts, unused);

    createdFiles_.merge(created);
    for (const std::string& path : unused) {
        createdFiles_.erase(path);
        digests_.erase(path);
    }
    for (const auto& [path, text] : texts) digests_[path] = digestOf(text);
    std::erase_if(problems_, [&](const Problem& problem) {
        return problem.kind == ProblemKind::Repair && texts.contains(problem.file);
    });
    if (revision.catalog.shape == Shape::StackFile) stackText_ = writeStackFile(revision.catalog);
    isOfOlderFormat_ = false;
    content_ = revision;
}

} // namespace cuestack
