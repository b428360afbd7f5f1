#pragma once

#include "engine/catalog/name_index.h"
#include "models/document/project_files.h"

#include <QObject>
#include <QUndoStack>

namespace cuestack {

/// Thrown by an edit that cannot be made, with a sentence for the designer.
class EditRefused : public std::runtime_error {
public:
    explicit EditRefused(const QString& why) : std::runtime_error(why.toStdString()) {}
};

/// Edits that share a gesture, such as the steps of one drag, make one undo step.
enum class Gesture : int { None = -1 };
Gesture newGesture();

/// The open project. Every change goes through `edit`, and an undo step is the pair of revisions around it.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(QObject* parent = nullptr);

    bool isOpen() const { return !folder_.empty(); }
    const Catalog& catalog() const { return catalog_; }
    const NameIndex& names() const { return names_; }
    QUndoStack& undoStack() { return undoStack_; }

    /// Absolute.
    std::filesystem::path file() const;
    /// The file that was last read or saved. It is `file`, unless a stack file has become a project since.
    std::filesystem::path savedFile() const;
    const std::filesystem::path& folder() const { return folder_; }
    const std::string& fileName() const;
    /// The file's name less its suffix.
    QString title() const;
    /// The absolute path of a clip's or a bank's file.
    std::filesystem::path resolve(const std::string& path) const;
    /// What reading the files met, less the repairs that a save has since made good.
    const Problems& readProblems() const { return readProblems_; }

    /// Returns the errors that kept it from opening, in which case nothing changed.
    Problems open(const std::filesystem::path& file);
    /// Reads the files again. Unsaved edits are dropped, or carried over as one undo step. Returns as `open` does.
    Problems reload(bool keepsEdits);
    /// Writes a project with one empty bank, and opens it. Throws `FileError`.
    void create(const std::filesystem::path& file);
    /// Writes this catalog as a new project, and opens it. Throws `FileError`.
    void writeAndOpen(const Catalog& catalog, const std::filesystem::path& file);

    /// Lets `change` work on a draft, which becomes the next revision. If it throws `EditRefused`, nothing changes,
    /// `refused` is emitted and the result is false. A change that changes nothing leaves no undo step.
    bool edit(const QString& undoText, const std::function<void(Catalog&)>& change, Gesture gesture = Gesture::None);

    /// The revision from before this gesture's first edit.
    const Catalog& catalogBefore(Gesture gesture) const;

    /// Asked, with the name the project would get, when an edit needs more than a stack file can hold.
    void setConversionConsent(std::function<bool(const QString& projectFileName)> ask) { consent_ = std::move(ask); }

    bool isModified() const { return catalog_ != saved_; }
    const Catalog& savedCatalog() const { return saved_; }
    /// Of each file as it was last read or saved.
    const FileDigests& digests() const { return digests_; }
    /// The files that a save would write now and whose comments it would lose.
    std::vector<std::string> filesLosingComments() const;
    /// The project's files that no longer hold what was last read or saved. Reads them all.
    std::set<std::string> filesChangedOnDisk() const;
    /// Those of them that a save would write over. Throws `FileError` for one with conflict markers or other broken
    /// JSON, which is never written over.
    std::vector<std::string> filesLosingOutsideChanges() const;
    /// Writes the edited files and any that have vanished, as one. Throws `FileError`, with the old files whole.
    void save();
    /// Writes a separate copy and opens that. A stack file given a project's name becomes one. Throws `FileError`.
    void saveAs(const std::filesystem::path& file);

signals:
    /// Another project, or the same one read again, is about to replace this: every id becomes void.
    void aboutToReset();
    void reset();
    /// An edit, an undo or a redo. `RecordTable::forEachChange` against `before` says what it touched.
    void changed(const cuestack::Catalog& before);
    void saved();
    void refused(const QString& why);

private:
    friend class Revision;

    void show(const Catalog& revision);
    void fitShape(Catalog& draft) const;
    void adopt(ReadProject read, FileDigests digests, const std::filesystem::path& file);
    bool hasChangedOnDisk(const std::string& path) const;
    std::vector<std::string> changedAmong(const FileTexts& texts) const;
    FileTexts filesToWrite() const;

    Catalog catalog_;
    Catalog saved_;
    NameIndex names_;
    QUndoStack undoStack_;
    std::filesystem::path folder_;
    std::string openedName_;
    std::string projectName_; ///< Differs from `openedName_` for a stack file: its name once it is a project.
    FileDigests digests_;
    std::set<std::string> filesWithComments_;
    std::set<std::string> createdFiles_;
    std::string savedStackText_; ///< The stack file's stacks, even while it is set aside for a project.
    Problems readProblems_;
    std::function<bool(const QString&)> consent_;
};

} // namespace cuestack
