#include "models/document/document.h"

#include "engine/catalog/limits.h"
#include "engine/catalog/project_writer.h"
#include "engine/catalog/text.h"
#include "models/document/carry_edits.h"
#include "models/document/file_transaction.h"
#include "models/document/layer_guard.h"
#include "models/document/scene_texts.h"
#include "models/document/storable_guard.h"
#include "models/qt_text.h"

#include <QFileInfo>

namespace cuestack {

/// One undo step. Revisions share all that did not change, so keeping both costs little.
class Revision final : public QUndoCommand {
public:
    Revision(Document& document, const QString& text, Catalog after, Gesture gesture)
        : QUndoCommand(text), document_(document), before_(document.catalog()), after_(std::move(after)),
          gesture_(gesture) {}

    void redo() override { document_.show(after_); }
    void undo() override { document_.show(before_); }
    int id() const override { return static_cast<int>(gesture_); }

    const Catalog& before() const { return before_; }

    bool mergeWith(const QUndoCommand* later) override {
        after_ = static_cast<const Revision*>(later)->after_;
        setObsolete(before_ == after_);
        return true;
    }

private:
    Document& document_;
    Catalog before_;
    Catalog after_;
    Gesture gesture_;
};

namespace {

std::string freeProjectName(const std::filesystem::path& stackFile) {
    for (int attempt = 1;; ++attempt) {
        std::string name =
            pathToUtf8(stackFile.stem()) + (attempt == 1 ? "" : '_' + std::to_string(attempt)) + projectSuffix;
        if (!QFileInfo::exists(pathToQt(stackFile.parent_path() / pathFromUtf8(name)))) return name;
    }
}

void stageJson(FileTransaction& transaction, const std::filesystem::path& file, const std::string& text) {
    // Every value is written after a comma or a bracket, so this is cheap and rarely passed.
    const auto values = std::ranges::count_if(text, [](char c) { return c == ',' || c == '{' || c == '['; });
    Problems problems;
    if ((text.size() > limits::jsonFileBytes || static_cast<std::size_t>(values) > limits::jsonValues) &&
        !parseJson(text, {}, problems).root)
        throw FileError("write", file,
                        toQt(problems.back().message) + Document::tr("; move some cues to another bank"));
    transaction.write(throughLinks(file), text);
}

/// It could not be opened again. `texts` are the files that are about to be written.
void refuseOversizedProject(const Catalog& catalog, const std::filesystem::path& file, const FileTexts& texts) {
    std::size_t bytes = 0;
    for (const std::string& path : filesOf(catalog, pathToUtf8(file.filename())))
        bytes += texts.contains(path) ? texts.at(path).size()
                                      : QFileInfo(pathToQt(file.parent_path() / pathFromUtf8(path))).size();
    if (bytes > limits::projectBytes)
        throw FileError("write", file,
                        Document::tr("the project would be over the limit of %1 MiB").arg(limits::projectBytes >> 20));
}

/// `others` are written with it as one, by their paths from its folder.
void writeProjectAndOpen(Document& document, const Catalog& catalog, const std::filesystem::path& file,
                         const FileTexts& others) {
    const std::string name = pathToUtf8(file.filename());
    {
        const FileTexts texts = changedFiles(Catalog(), catalog, name, {name});
        refuseOversizedProject(catalog, file, texts);
        FileTransaction transaction(file.parent_path());
        for (const auto& [path, text] : texts) stageJson(transaction, file.parent_path() / pathFromUtf8(path), text);
        for (const auto& [path, text] : others) transaction.write(pathFromUtf8(path), text);
        transaction.commit();
    }
    if (const Problems errors = document.open(file); !errors.empty())
        throw FileError("open", file, toQt(errors[0].message));
}

void refuseBrokenJson(const std::filesystem::path& file) {
    Problems problems;
    try {
        if (parseJson(readJsonFile(file), {}, problems).root) return;
    } catch (const std::runtime_error& error) {
        throw FileError("read", file, error.what());
    }
    const Problem error = errorsAmong(problems).front();
    throw FileError("write over", file,
                    Document::tr("it was changed outside and needs mending first; line %1: %2")
                        .arg(error.line)
                        .arg(toQt(error.message)));
}

} // namespace

Gesture newGesture() {
    static int last = 0;
    return Gesture(++last);
}

Document::Document(QObject* parent) : QObject(parent) {
    // A step that touched every cue of a large project holds a copy of each.
    constexpr int undoSteps = 500;
    undoStack_.setUndoLimit(undoSteps);
}

const std::string& Document::fileName() const {
    return catalog_.shape == Shape::StackFile ? openedName_ : projectName_;
}

std::filesystem::path Document::file() const {
    return resolve(fileName());
}

std::filesystem::path Document::savedFile() const {
    return resolve(saved_.shape == Shape::StackFile ? openedName_ : projectName_);
}

std::filesystem::path Document::resolve(const std::string& path) const {
    return (folder_ / pathFromUtf8(path)).lexically_normal();
}

QString Document::title() const {
    const QString name = toQt(fileName());
    return name.endsWith(projectSuffix) ? name.chopped(qstrlen(projectSuffix)) : name;
}

Problems Document::open(const std::filesystem::path& file) {
    const std::filesystem::path absolute = pathFromQt(QFileInfo(pathToQt(file)).absoluteFilePath());
    FileDigests digests;
    ReadProject read = openProjectFiles(absolute, &digests);
    if (!read.catalog) return errorsAmong(read.problems);
    adopt(std::move(read), std::move(digests), absolute);
    return {};
}

Problems Document::reload(bool keepsEdits) {
    const std::filesystem::path file = savedFile();
    if (!keepsEdits) return open(file);
    FileDigests digests;
    ReadProject read = openProjectFiles(file, &digests);
    if (!read.catalog) return errorsAmong(read.problems);
    Catalog merged = *read.catalog;
    try {
        carryEdits(saved_, catalog_, merged);
        refuseUnlessStorable(*read.catalog, merged);
    } catch (const EditRefused& refusal) {
        Problems errors = errorsAmong(read.problems);
        errors.push_back({.file = pathToUtf8(file.filename()), .message = refusal.what()});
        return errors;
    }
    adopt(std::move(read), std::move(digests), file);
    if (merged != catalog_)
        undoStack_.push(new Revision(*this, tr("Keep unsaved edits"), std::move(merged), Gesture::None));
    return {};
}

void Document::adopt(ReadProject read, FileDigests digests, const std::filesystem::path& file) {
    emit aboutToReset();
    catalog_ = saved_ = std::move(*read.catalog);
    const bool isStackFile = catalog_.shape == Shape::StackFile;
    names_ = NameIndex(catalog_);
    folder_ = file.parent_path();
    openedName_ = pathToUtf8(file.filename());
    projectName_ = isStackFile ? freeProjectName(file) : openedName_;
    savedStackText_ = isStackFile ? writeStackFile(catalog_) : "";
    digests_ = std::move(digests);
    filesWithComments_ = std::move(read.filesWithComments);
    createdFiles_.clear();
    readProblems_ = std::move(read.problems);
    undoStack_.clear();
    emit reset();
}

void Document::writeAndOpen(const Catalog& catalog, const std::filesystem::path& file) {
    writeProjectAndOpen(*this, catalog, file, {});
}

void Document::create(const std::filesystem::path& file) {
    Catalog catalog;
    catalog.banks.add({.name = "main", .file = freeBankFile(catalog, file.parent_path(), "main")});
    writeAndOpen(catalog, file);
}

void Document::saveAs(const std::filesystem::path& file) {
    if (file == this->file()) {
        save();
        return;
    }
    Catalog copy = relocated(catalog_, folder_, file.parent_path());
    if (pathToUtf8(file).ends_with(projectSuffix)) copy.shape = Shape::Project;
    writeProjectAndOpen(*this, copy, file, relocatedScenes(catalog_, folder_, file.parent_path()));
}

void Document::fitShape(Catalog& draft) const {
    if (draft.shape == Shape::Project ||
        (draft.cues == catalog_.cues && draft.banks == catalog_.banks && draft.buses == catalog_.buses &&
         draft.parameters == catalog_.parameters && draft.snapshots == catalog_.snapshots &&
         draft.scores == catalog_.scores && draft.instruments == catalog_.instruments &&
         draft.triggers == catalog_.triggers && draft.voices == catalog_.voices && draft.media == catalog_.media))
        return;
    if (!consent_ || !consent_(toQt(projectName_))) throw EditRefused(tr("A stack file holds only stacks."));
    draft.shape = Shape::Project;
    // Borrowed cues become the project's own, and the catalog they came from stays as it is.
    catalog_.banks.forEach([&](BankId id, const Bank& borrowed) {
        if (!borrowed.unreadable) draft.banks.update(id, [](Bank& bank) { bank.file.reset(); });
    });
}

bool Document::edit(const QString& undoText, const std::function<void(Catalog&)>& change, Gesture gesture) {
    Catalog draft = catalog_;
    try {
        change(draft);
        if (draft == catalog_) return true;
        refuseUnlessStorable(catalog_, draft);
        refuseNewLayerFaults(catalog_, draft, names_);
        fitShape(draft);
    } catch (const EditRefused& refusal) {
        emit refused(refusal.what());
        return false;
    }
    undoStack_.push(new Revision(*this, undoText, std::move(draft), gesture));
    return true;
}

const Catalog& Document::catalogBefore(Gesture gesture) const {
    const auto* last = dynamic_cast<const Revision*>(undoStack_.command(undoStack_.index() - 1));
    return gesture != Gesture::None && last && last->id() == static_cast<int>(gesture) ? last->before() : catalog_;
}

void Document::show(const Catalog& revision) {
    const Catalog before = std::exchange(catalog_, revision);
    names_.update(catalog_);
    emit changed(before);
}

bool Document::hasChangedOnDisk(const std::string& path) const {
    const auto known = digests_.find(path);
    return digestOnDisk(resolve(path)) != (known == digests_.end() ? QByteArray() : known->second);
}

std::set<std::string> Document::filesChangedOnDisk() const {
    std::set<std::string> changed;
    if (!isOpen()) return changed;
    for (const std::string& path : filesReadFor(saved_, pathToUtf8(savedFile().filename())))
        if (hasChangedOnDisk(path)) changed.insert(path);
    return changed;
}

FileTexts Document::filesToWrite() const {
    std::set<std::string> vanished;
    for (const std::string& path : filesOf(catalog_, fileName()))
        if (!QFileInfo::exists(pathToQt(resolve(path)))) vanished.insert(path);
    FileTexts texts = changedFiles(saved_, catalog_, fileName(), vanished);
    if (catalog_.shape == Shape::StackFile && vanished.empty() && writeStackFile(catalog_) == savedStackText_)
        texts.clear();
    return texts;
}

std::vector<std::string> Document::filesLosingComments() const {
    std::vector<std::string> files;
    if (filesWithComments_.empty()) return files;
    for (const auto& [path, text] : filesToWrite())
        if (filesWithComments_.contains(path)) files.push_back(path);
    return files;
}

std::vector<std::string> Document::changedAmong(const FileTexts& texts) const {
    std::vector<std::string> files;
    for (const auto& [path, text] : texts) {
        if (!QFileInfo(pathToQt(resolve(path))).isFile() || !hasChangedOnDisk(path)) continue;
        refuseBrokenJson(resolve(path));
        files.push_back(path);
    }
    return files;
}

std::vector<std::string> Document::filesLosingOutsideChanges() const {
    return changedAmong(filesToWrite());
}

void Document::save() {
    const FileTexts texts = filesToWrite();
    changedAmong(texts);
    // A deleted bank's file may serve another project, so it goes only if this document made it, and only as made.
    std::set<std::string> unused = createdFiles_;
    for (const std::string& path : filesOf(catalog_, fileName())) unused.erase(path);
    std::erase_if(unused, [&](const std::string& path) { return hasChangedOnDisk(path); });
    std::set<std::string> created;
    for (const auto& [path, text] : texts)
        if (!digests_.contains(path) && !QFileInfo::exists(pathToQt(resolve(path)))) created.insert(path);

    if (!texts.empty() || !unused.empty()) {
        refuseOversizedProject(catalog_, file(), texts);
        FileTransaction transaction(folder_);
        for (const auto& [path, text] : texts) stageJson(transaction, resolve(path), text);
        for (const std::string& path : unused) transaction.remove(resolve(path));
        transaction.commit();
    }
    createdFiles_.merge(created);
    for (const std::string& path : unused) {
        createdFiles_.erase(path);
        digests_.erase(path);
    }
    for (const auto& [path, text] : texts) {
        digests_[path] = digestOf(text);
        filesWithComments_.erase(path);
    }
    std::erase_if(readProblems_, [&](const Problem& problem) {
        return problem.kind == ProblemKind::Repair && texts.contains(problem.file);
    });
    if (catalog_.shape == Shape::StackFile) savedStackText_ = writeStackFile(catalog_);
    saved_ = catalog_;
    emit saved();
}

} // namespace cuestack
