#pragma once

#include "engine/catalog/queries/name_index.h"
#include "models/base/edit_refused.h"
#include "models/document/stored_project.h"
#include "models/files/folder_lock.h"
#include "models/merge/conflict.h"

#include <QObject>
#include <QUndoStack>

namespace cuestack {

/// Stack text that has errors, and so is no edit yet.
struct BrokenStackText {
    QString text;
    QString lastSoundText; ///< Once it is mended, only its difference from this is applied.

    bool isEmpty() const { return lastSoundText.isEmpty(); }
    bool operator==(const BrokenStackText&) const = default;
};

/// Edits that share a gesture, such as the steps of one drag, make one undo step.
enum class Gesture : int { None = -1 };
Gesture newGesture();

/// The open project with its scenarios. Every change is an undo step: the pair of revisions around it.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(QObject* parent = nullptr);

    bool isOpen() const { return !folder().empty(); }
    const Content& content() const { return content_; }
    const Catalog& catalog() const { return content_.catalog; }
    const Scenarios& scenarios() const { return content_.scenarios; }
    const NameIndex& names() const { return names_; }
    QUndoStack& undoStack() { return undoStack_; }

    /// What the files held when they were last read or saved.
    const StoredProject& stored() const { return stored_; }
    const Catalog& savedCatalog() const { return stored_.content().catalog; }
    const Problems& readProblems() const { return stored_.problems(); }
    bool isModified() const { return content_ != stored_.content(); }

    /// Absolute.
    std::filesystem::path file() const { return resolve(fileName()); }
    /// The file that was last read or saved. It is `file`, unless a stack file has become a project since.
    std::filesystem::path savedFile() const { return resolve(stored_.fileName()); }
    const std::filesystem::path& folder() const { return stored_.folder(); }
    const std::string& fileName() const { return stored_.fileName(catalog().shape); }
    /// The file's name less its suffix.
    QString title() const;
    /// The absolute path of a clip's or a bank's file.
    std::filesystem::path resolve(const std::string& path) const { return stored_.resolve(path); }

    /// Returns the errors that kept it from opening, in which case nothing changed.
    Problems open(const std::filesystem::path& file);
    /// Merges in what other programs have changed, as one undo step. Returns as `open` does. Throws `EditConflict`.
    Problems reload(const Choices& choices = {});
    /// An undo can take back another program's changes, and a save would then write over them. This keeps those that
    /// `choices` gives to `Side::Theirs`. Throws `EditConflict` for the ones without a choice, or `FileError`.
    void settleUndoneChanges(const Choices& choices = {});
    /// Writes a project with one empty bank, and opens it. Throws `FileError`.
    void create(const std::filesystem::path& file);
    /// Writes this as a new project, and opens it. Throws `FileError`.
    void writeAndOpen(const Content& content, const std::filesystem::path& file);
    /// Takes the folder's lock, merges in what other programs have changed, and writes the edited files as one. Throws
    /// `FileError` or `EditConflict`, with the old files whole.
    void save(const KeepsWaiting& keepsWaiting = {});
    /// Writes a separate copy and opens that. A stack file given a project's name becomes one. Throws as `save` does.
    void saveAs(const std::filesystem::path& file);

    /// Lets `change` work on a draft, which becomes the next revision. Scenarios follow what it renames. If it throws
    /// `EditRefused`, nothing changes, `refused` is emitted and the result is false. A change that changes nothing
    /// leaves no undo step.
    bool edit(const QString& undoText, const std::function<void(Catalog&)>& change, Gesture gesture = Gesture::None);
    /// The same, with the scenarios in the change's own hands.
    bool editContent(const QString& undoText, const std::function<void(Content&)>& change,
                     Gesture gesture = Gesture::None);

    /// It is never saved, but it outlives a save, a reload and Save As, and is recovered after a crash.
    const BrokenStackText& brokenStackText() const { return brokenStackText_; }
    void setBrokenStackText(const BrokenStackText& text);

    /// The revision from before this gesture's first edit.
    const Catalog& catalogBefore(Gesture gesture) const;

    /// Asked, with the name the project would get, when an edit needs more than a stack file can hold.
    void setConversionConsent(std::function<bool(const QString& projectFileName)> ask) { consent_ = std::move(ask); }

signals:
    /// Another project, or the same one opened again, is about to replace this: every id becomes void.
    void aboutToReset();
    void reset();
    /// An edit, an undo or a redo of the catalog. `RecordTable::forEachChange` against `before` says what it touched.
    void changed(const cuestack::Catalog& before);
    void scenariosChanged(const cuestack::Scenarios& before);
    /// `stored` has changed: by a save, or by a reload.
    void storedChanged();
    void brokenStackTextChanged();
    void saved();
    void refused(const QString& why);

private:
    friend class Revision;
    friend class OutsideRevision;

    void show(const Content& revision);
    void fitShape(Catalog& draft) const;
    Content mergedWith(const Content& base, const Content& theirs, const Choices& choices, Ask ask) const;
    void openWritten(const std::filesystem::path& file);

    Content content_;
    StoredProject stored_;
    std::optional<Content> beforeUndoneChanges_; ///< What the files held before outside changes that are now undone.
    NameIndex names_;
    BrokenStackText brokenStackText_;
    QUndoStack undoStack_;
    std::function<bool(const QString&)> consent_;
};

} // namespace cuestack
