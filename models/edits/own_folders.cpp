#include "models/edits/own_folders.h"

#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"
#include "models/files/project_files.h"

#include <QDir>

namespace cuestack {
namespace {

/// With an empty prefix, the usual ones.
void setFolders(Catalog& catalog, const std::string& prefix) {
    catalog.scenarioFolder = prefix + defaultScenarioFolder;
    catalog.exportFolder = prefix + defaultExportFolder;
}

std::string stemOfProject(const std::filesystem::path& file) {
    const std::string name = pathToUtf8(file.filename());
    return name.ends_with(projectSuffix) ? name.substr(0, name.size() - qstrlen(projectSuffix))
                                         : pathToUtf8(file.stem());
}

} // namespace

void chooseOwnFolders(Catalog& catalog, const std::filesystem::path& file, bool isCopy) {
    const QDir folder(pathToQt(file.parent_path()));
    const auto isTaken = [&](const std::string& prefix) {
        setFolders(catalog, prefix);
        return folder.exists(toQt(catalog.scenarioFolder)) || folder.exists(toQt(catalog.exportFolder));
    };
    QStringList neighbours = folder.entryList({isCopy ? QString("*.json") : QString('*') + projectSuffix}, QDir::Files);
    neighbours.removeAll(pathToQt(file.filename()));
    if (neighbours.isEmpty() && !(isCopy && isTaken({}))) return setFolders(catalog, {});
    const std::string stem = stemOfProject(file);
    const auto isStemTaken = [&](const std::string& any) { return isTaken(any + '_'); };
    setFolders(catalog, (catalog.shape == Shape::StackFile ? stem : freeName(stem, isStemTaken)) + '_');
}

void findOwnFoldersOfStackFile(Catalog& catalog, const std::filesystem::path& file) {
    setFolders(catalog, stemOfProject(file) + '_');
    if (!QDir(pathToQt(file.parent_path())).exists(toQt(catalog.scenarioFolder))) setFolders(catalog, {});
}

} // namespace cuestack
