#include "models/document/document.h"

#include "engine/base/text.h"
#include "engine/catalog/files/project_path.h"
#include "models/document/new_project.h"
#include "models/edits/guards/layer_guard.h"
#include "models/edits/guards/storable_guard.h"
#include "models/edits/record_order.h"
#include "models/merge/content_merge.h"
#include "models/merge/name_changes.h"

#include <QFileInfo>

namespace cuestack {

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

Problems Document::open(const std::filesystem::path& file) {
    Problems errors;
    std::optional<StoredProject> read = StoredProject::read(file, errors);
    if (!read) return errors;
    emit aboutToReset();
    stored_ = std::move(*read);
    content_ = stored_.content();
    names_ = NameIndex(catalog());
    undoStack_.clear();
    beforeUndoneChanges_.reset();
    brokenStackText_ = {};
    emit reset();
    return {};
}

Content Document::mergedWith(const Content& base, const Content& theirs, const Choices& choices, Ask ask) const {
    Content merged = mergeContents(withMendedBanks(base, savedCatalog()), withMendedBanks(content_, savedCatalog()),
                                   theirs, choices, ask);
    refuseUnlessStorable(theirs.catalog, merged.catalog);
    return merged;
}

void Document::settleUndoneChanges(const Choices& choices) {
    if (!beforeUndoneChanges_) return;
    Content merged;
    try {
        merged = mergedWith(*beforeUndoneChanges_, stored_.content(), choices, Ask::WhereTheirsChanged);
    } catch (const EditRefused& refusal) {
        throw FileError("write over", savedFile(), refusal.what());
    }
    Content base = *std::exchange(beforeUndoneChanges_, std::nullopt);
    if (merged != content_) undoStack_.push(new OutsideRevision(*this, std::move(merged), std::move(base)));
}

Problems Document::reload(const Choices& choices) {
    Problems errors;
    std::optional<StoredProject> read = stored_.readAgain(errors);
    if (!read) return errors;
    Content merged;
    try {
        merged = mergedWith(stored_.content(), read->content(), choices, Ask::WhereBothChanged);
    } catch (const EditRefused& refusal) {
        errors = errorsAmong(read->problems());
        errors.push_back({.file = stored_.fileName(), .message = refusal.what()});
        return errors;
    }
    read->takeIdsOf(merged.catalog);
    const Content storedBefore = std::exchange(stored_, std::move(*read)).content();
    if (merged != content_) undoStack_.push(new OutsideRevision(*this, std::move(merged), storedBefore));
    emit storedChanged();
    return {};
}

void Document::save(const KeepsWaiting& keepsWaiting) {
    settleUndoneChanges();
    {
        const FolderLock lock(folder(), keepsWaiting);
        // A file that has vanished holds no change to keep, and is written again.
        const auto isThere = [this](const std::string& path) { return QFileInfo::exists(pathToQt(resolve(path))); };
        if (isThere(stored_.fileName()) && std::ranges::any_of(stored_.filesChangedOnDisk(), isThere))
            if (const Problems errors = reload(); !errors.empty())
                throw FileError("write over", resolve(errors[0].file),
                                tr("it was changed outside and needs mending first; line %1: %2")
                                    .arg(errors[0].line)
                                    .arg(toQt(errors[0].message)));
        Content draft = withMendedBanks(content_, savedCatalog());
        stored_.avoidOthersFiles(draft.catalog);
        if (draft != content_)
            undoStack_.push(new Revision(*this, tr("Fit the banks to their files"), std::move(draft)));
        stored_.write(content_);
    }
    emit storedChanged();
    emit saved();
}

void Document::openWritten(const std::filesystem::path& file) {
    if (const Problems errors = open(file); !errors.empty()) throw FileError("open", file, toQt(errors[0].message));
}

void Document::writeAndOpen(const Content& content, const std::filesystem::path& file) {
    const std::filesystem::path real = realProjectFile(file);
    writeNewProject(content, real);
    openWritten(real);
}

void Document::create(const std::filesystem::path& file) {
    Catalog catalog;
    catalog.banks.add({.name = "main", .file = freeBankFile(catalog, realProjectFile(file).parent_path(), "main")});
    writeAndOpen({catalog}, file);
}

void Document::saveAs(const std::filesystem::path& file) {
    const std::filesystem::path real = realProjectFile(file);
    if (real == this->file()) return save();
    writeProjectCopy(stored_, content_, real);
    const BrokenStackText typed = brokenStackText_;
    openWritten(real);
    setBrokenStackText(typed);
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
        refuseNewLayerFaults(catalog(), draft.catalog, names_);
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
    if (catalog() != before.catalog) emit changed(before.catalog);
    if (scenarios() != before.scenarios) emit scenariosChanged(before.scenarios);
}

} // namespace cuestack
