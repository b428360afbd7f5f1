#pragma once

#include "engine/catalog/queries/inheritance.h"
#include "engine/catalog/queries/name_index.h"
#include "models/base/edit_refused.h"
#include "models/base/file_error.h"
#include "models/document/file_sync.h"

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

/// What followers of a document have made ready for a project that is being opened. Each is called just before `reset`.
using Handovers = std::vector<std::function<void()>>;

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
    const Inheritance& inheritance() const { return inheritance_; }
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

    // These replace the project, and do their slow part through `run`. If that throws, nothing changes here. They throw
    // `EditRefused` rather than lose an edit that was made meanwhile.

    /// Returns the errors that kept it from opening.
    Problems open(const std::filesystem::path& file, const Runner& run = runHere);
    /// Writes a project with one empty bank, and opens it. Throws `FileError`.
    void create(const std::filesystem::path& file, const Runner& run = runHere);
    /// Writes this as a new project, and opens it. Throws `FileError`.
    void writeAndOpen(const Content& content, const std::filesystem::path& file, const Runner& run = runHere);
    /// Writes a separate copy and opens that. A stack file given a project's name becomes one. Throws as `save` does.
    void saveAs(const std::filesystem::path& file, const Runner& run = runHere);

    /// An undo can take back another program's changes, and a save would then write over them. This keeps those that
    /// `choices` gives to `Side::Theirs`. Throws `EditConflict` for the ones without a choice, or `FileError`.
    void settleUndoneChanges(const Choices& choices = {});
    /// What the files held before those changes, while there are any to ask about.
    const std::optional<Content>& beforeUndoneChanges() const { return beforeUndoneChanges_; }
    void setBeforeUndoneChanges(Content before) { beforeUndoneChanges_ = std::move(before); }
    /// Takes what `readAndMerge` has made of the current revision, as one undo step.
    void takeReloaded(Reloaded reloaded);
    /// Takes what `mergeAndWrite` has made of a revision, which need no longer be the current one. No record changes:
    /// if more was written than that revision, `stored` is behind, and a reload brings in the rest.
    void takeSaved(const Content& revision, StoredProject written);
    /// Both halves in one call. Returns as `open` does. Throws `EditConflict`.
    Problems reload(const Choices& choices = {});
    /// Likewise. Throws as `mergeAndWrite` does.
    void save(const Progress& progress = {});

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
    /// Emitted on the thread that opens a project, so connect it directly, and touch nothing of the window's. It lets a
    /// follower build there what takes long in a large project.
    void opening(const cuestack::StoredProject& project, cuestack::Handovers& handovers);
    /// Another project, or the same one opened again, is about to replace this: every id becomes void.
    void aboutToReset();
    void reset();
    /// An edit, an undo or a redo of the catalog. `RecordTable::forEachChange` against `before` says what it touched.
    void changed(const cuestack::Catalog& before);
    void scenariosChanged(const cuestack::Scenarios& before);
    /// `stored` has changed: by a save, or by a reload.
    void storedChanged();
    void brokenStackTextChanged();
    void saved(const cuestack::Catalog& written);
    void refused(const QString& why);

private:
    friend class Revision;
    friend class OutsideRevision;

    void show(const Content& revision);
    void fitShape(Catalog& draft) const;
    void replaceProject(const Runner& run, const std::function<StoredProject(const Progress&)>& read);

    Content content_;
    StoredProject stored_;
    std::optional<Content> beforeUndoneChanges_;
    NameIndex names_;
    Inheritance inheritance_;
    BrokenStackText brokenStackText_;
    QUndoStack undoStack_;
    std::function<bool(const QString&)> consent_;
};

} // namespace cuestack
