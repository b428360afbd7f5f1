#include "models/document/document.h"

#include "engine/base/text.h"
#include "engine/catalog/files/project_path.h"
#include "models/base/free_memory.h"
#include "models/base/job_queue.h"
#include "models/document/new_project.h"
#include "models/edits/guards/nesting_guard.h"
#include "models/edits/guards/storable_guard.h"
#include "models/edits/record_order.h"
#include "models/merge/name_changes.h"

namespace cuestack {
namespace {

/// It cannot be cancelled, since the files are there already.
StoredProject readWritten(const std::filesystem::path& file) {
    try {
        return StoredProject::read(file, {});
    } catch (const UnreadableProject& unreadable) {
        throw FileError("open", file, toQt(unreadable.errors.front().message));
    }
}

} // namespace

/// One undo step. Revisions share all that did not change, so keeping both costs little.
class Revision : public QUndoCommand {
public:
    Revision(Document& document, const QString& text, Content after, Gesture gesture = Gesture::None)
        : QUndoCommand(text), document_(document), before_(document.content()), after_(std::move(after)),
          gesture_(gesture) {}

    void redo() override { document_.show(after_); }
    void undo() override { document_.show(before_); }
    int id() const override { return static_cast<int>(gesture_); }

    const Content& before() const { return before_; }

    bool mergeWith(const QUndoCommand* later) override {
        after_ = static_cast<const Revision*>(later)->after_;
        setObsolete(before_ == after_);
        return true;
    }

private:
    Document& document_;
    Content before_;
    Content after_;
    Gesture gesture_;
};

/// A step that took in another program's changes.
class OutsideRevision final : public Revision {
public:
    OutsideRevision(Document& document, Content after, Content storedBefore)
        : Revision(document, Document::tr("Load outside changes"), std::move(after)),
          undone_(document.beforeUndoneChanges_), storedBefore_(undone_.value_or(std::move(storedBefore))),
          whileDone_(undone_) {}

    void redo() override {
        undone_ = whileDone_;
        Revision::redo();
    }
    void undo() override {
        whileDone_ = std::exchange(undone_, storedBefore_);
        Revision::undo();
    }

private:
    std::optional<Content>& undone_;
    Content storedBefore_;
    std::optional<Content> whileDone_;
};

Gesture newGesture() {
    static int last = 0;
    return Gesture(++last);
}

Document::Document(QObject* parent) : QObject(parent) {
    // A step that touched every cue of a large project holds a copy of each.
    constexpr int undoSteps = 500;
    undoStack_.setUndoLimit(undoSteps);
}

QString Document::title() const {
    const QString name = toQt(fileName());
    return name.endsWith(projectSuffix) ? name.chopped(qstrlen(projectSuffix)) : name;
}

void Document::replaceProject(const Runner& run, const std::function<StoredProject(const Progress&)>& read) {
    struct Project {
        StoredProject stored;
        Content content;
        NameIndex names;
        Handovers handovers;
    };
    // It holds the new project, and then the old one.
    const auto other = freedInBackground(Project());
    const Content before = content_;
    run([&](const Progress& progress) {
        returnFreeMemory();
        other->stored = read(progress);
        other->content = other->stored.content();
        other->names = NameIndex(other->content.catalog);
        emit opening(other->stored, other->handovers);
    });
    if (content_ != before) throw EditRefused(tr("the open project was edited meanwhile"));
    emit aboutToReset();
    std::swap(stored_, other->stored);
    std::swap(content_, other->content);
    std::swap(names_, other->names);
    inheritance_ = Inheritance(catalog());
    undoStack_.clear();
    beforeUndoneChanges_.reset();
    brokenStackText_ = {};
    for (const auto& handOver : other->handovers) handOver();
    emit reset();
}

Problems Document::open(const std::filesystem::path& file, const Runner& run) {
    // Nothing is written, so Cancel counts to the very end.
    const auto runUnlessCancelled = [&](const LongWork& work) {
        run([&](const Progress& progress) {
            work(progress);
            progress.throwIfCancelled();
        });
    };
    try {
        replaceProject(runUnlessCancelled,
                       [&](const Progress& progress) { return StoredProject::read(file, progress); });
    } catch (const UnreadableProject& unreadable) {
        return unreadable.errors;
    }
    return {};
}

void Document::writeAndOpen(const Content& content, const std::filesystem::path& file, const Runner& run) {
    const std::filesystem::path real = realProjectFile(file);
    replaceProject(run, [&](const Progress& progress) {
        writeNewProject(content, real, progress);
        return readWritten(real);
    });
}

void Document::create(const std::filesystem::path& file, const Runner& run) {
    Catalog catalog;
    catalog.banks.add({.name = "main", .file = freeBankFile(catalog, realProjectFile(file).parent_path(), "main")});
    writeAndOpen({catalog}, file, run);
}

void Document::saveAs(const std::filesystem::path& file, const Runner& run) {
    const std::filesystem::path real = realProjectFile(file);
    if (real == this->file()) return save();
    const BrokenStackText typed = brokenStackText_;
    replaceProject(run, [&real, original = stored_, revision = content_](const Progress& progress) {
        writeProjectCopy(original, revision, real, progress);
        return readWritten(real);
    });
    setBrokenStackText(typed);
}

void Document::settleUndoneChanges(const Choices& choices) {
    if (!beforeUndoneChanges_) return;
    Content merged;
    try {
        merged =
            mergeOver(stored_, *beforeUndoneChanges_, content_, stored_.content(), choices, Ask::WhereTheirsChanged);
    } catch (const EditRefused& refusal) {
        throw FileError("write over", savedFile(), refusal.what());
    }
    Content base = *std::exchange(beforeUndoneChanges_, std::nullopt);
    if (merged != content_) undoStack_.push(new OutsideRevision(*this, std::move(merged), std::move(base)));
}

void Document::takeReloaded(Reloaded reloaded) {
    const Content storedBefore = std::exchange(stored_, std::move(reloaded.stored)).content();
    if (reloaded.merged != content_)
        undoStack_.push(new OutsideRevision(*this, std::move(reloaded.merged), storedBefore));
    emit storedChanged();
}

void Document::takeSaved(const Content& revision, StoredProject written) {
    const Content onDisk = written.content();
    if (onDisk != revision) written.fallBehindTo(revision);
    stored_ = std::move(written);
    emit storedChanged();
    emit saved(onDisk.catalog);
}

Problems Document::reload(const Choices& choices) {
    try {
        takeReloaded(readAndMerge(stored_, content_, choices, {}));
    } catch (const UnreadableProject& unreadable) {
        return unreadable.errors;
    }
    return {};
}

void Document::save(const Progress& progress) {
    settleUndoneChanges();
    takeSaved(content_, mergeAndWrite(stored_, content_, {}, progress));
    if (stored_.isBehind()) reload();
}

void Document::fitShape(Catalog& draft) const {
    if (draft.shape == Shape::Project) return;
    bool fits = draft.dismissed == catalog().dismissed;
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        fits = fits && (std::is_same_v<Record, Stack> || tableOf<Record>(draft) == tableOf<Record>(catalog()));
    });
    forEachSection([&](const char* /*key*/, auto section) { fits = fits && draft.*section == catalog().*section; });
    if (fits) return;
    if (!consent_ || !consent_(toQt(stored_.fileName(Shape::Project))))
        throw EditRefused(tr("A stack file holds only stacks."));
    draft.shape = Shape::Project;
    // Borrowed cues become the project's own, and the catalog they came from stays as it is.
    catalog().banks.forEach([&](BankId id, const Bank& borrowed) {
        if (!borrowed.unreadable) draft.banks.update(id, [](Bank& bank) { bank.file.reset(); });
    });
}

bool Document::edit(const QString& undoText, const std::function<void(Catalog&)>& change, Gesture gesture) {
    const auto changeAndFollow = [&](Content& draft) {
        change(draft.catalog);
        placeNewRecords(savedCatalog(), catalog(), draft.catalog);
        draft.scenarios = withNamesFollowed(draft.scenarios, catalog(), names_, draft.catalog);
    };
    return editContent(undoText, changeAndFollow, gesture);
}

bool Document::editContent(const QString& undoText, const std::function<void(Content&)>& change, Gesture gesture) {
    Content draft = content_;
    try {
        change(draft);
        if (draft == content_) return true;
        refuseUnlessStorable(catalog(), draft.catalog);
        refuseNewNestingFaults(catalog(), draft.catalog, names_);
        fitShape(draft.catalog);
    } catch (const EditRefused& refusal) {
        emit refused(refusal.what());
        return false;
    }
    undoStack_.push(new Revision(*this, undoText, std::move(draft), gesture));
    return true;
}

void Document::setBrokenStackText(const BrokenStackText& text) {
    if (std::exchange(brokenStackText_, text) != text) emit brokenStackTextChanged();
}

const Catalog& Document::catalogBefore(Gesture gesture) const {
    const auto* last = dynamic_cast<const Revision*>(undoStack_.command(undoStack_.index() - 1));
    const bool isUnderWay = gesture != Gesture::None && last && last->id() == static_cast<int>(gesture);
    return isUnderWay ? last->before().catalog : catalog();
}

void Document::show(const Content& revision) {
    const Content before = std::exchange(content_, revision);
    names_.update(catalog());
    inheritance_.update(catalog());
    if (catalog() != before.catalog) emit changed(before.catalog);
    if (scenarios() != before.scenarios) emit scenariosChanged(before.scenarios);
}

} // namespace cuestack
