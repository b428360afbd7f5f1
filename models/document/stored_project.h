#pragma once

#include "models/files/project_files.h"
#include "models/merge/content.h"

namespace cuestack {

/// The project file itself has errors.
class UnreadableProject : public std::runtime_error {
public:
    explicit UnreadableProject(Problems errors)
        : std::runtime_error(describe(errors.at(0))), errors(std::move(errors)) {}

    Problems errors;
};

/// A project as its files held it when they were last read or written.
class StoredProject {
public:
    /// Throws `UnreadableProject` or `Cancelled`.
    static StoredProject read(const std::filesystem::path& file, const Progress& progress);
    /// Reads the same project again. It goes on knowing the files that the project no longer uses.
    StoredProject readAgain(const Progress& progress) const;

    const Content& content() const { return content_; }
    /// Gives the records the ids that they have in this revision.
    void takeIdsOf(const Catalog& revision);
    /// Goes back to a revision that the files have moved on from. They all count as changed until they are read again.
    void fallBehindTo(const Content& revision);
    bool isBehind() const { return isBehind_; }

    /// Absolute, and with no link in it. Empty for no project.
    const std::filesystem::path& folder() const { return folder_; }
    /// The file that holds a revision of this shape. A stack file that becomes a project gets another.
    const std::string& fileName(Shape shape) const { return shape == Shape::StackFile ? stackName_ : projectName_; }
    const std::string& fileName() const { return fileName(content_.catalog.shape); }
    std::filesystem::path resolve(const std::string& path) const;

    /// What reading the files met, less the repairs that a save has since made good.
    const Problems& problems() const { return problems_; }
    /// Why each scenario that is not in `content` could not be read, by its name.
    const QMap<QString, QString>& unreadableScenarios() const { return unreadableScenarios_; }

    /// The files that it was read from, or would be if they were there and sound, with what each held.
    FileDigests files() const;
    /// Those that now hold something else, and new scenarios. Reads them all.
    std::set<std::string> filesChangedOnDisk() const;
    std::set<std::string> newScenariosOnDisk() const;

    /// Gives another name to each new file of the revision that somebody else has made meanwhile.
    void avoidOthersFiles(Catalog& revision);
    /// Writes what differs and any file that has vanished, as one. Throws `FileError`, with the old files whole, and
    /// does so rather than write over anything that it has not read.
    void write(const Content& revision);

private:
    void readScenarios();
    bool hasChangedOnDisk(const std::string& path) const;
    bool holdsOthersWork(const std::string& path) const;
    FileTexts filesToWrite(const Content& revision) const;
    std::set<std::string> filesToRemove(const Content& revision) const;
    void refuseToLoseWork(const FileTexts& texts) const;

    Content content_;
    std::filesystem::path folder_;
    std::string stackName_;
    std::string projectName_;
    std::string stackText_; ///< The stack file's stacks, even while it is set aside for a project.
    bool isOfOlderFormat_ = false;
    bool isBehind_ = false;
    FileDigests digests_;
    std::set<std::string> createdFiles_;
    QMap<QString, QString> unreadableScenarios_;
    Problems problems_;
};

} // namespace cuestack
