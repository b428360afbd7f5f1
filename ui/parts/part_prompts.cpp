#include "ui/parts/part_prompts.h"

#include "models/base/qt_text.h"
#include "models/edits/bank_edits.h"
#include "models/edits/folder_edits.h"
#include "models/edits/list_edits.h"
#include "models/edits/name_edits.h"
#include "models/parts/cue_making.h"
#include "models/parts/mode_edits.h"
#include "models/parts/part_edits.h"
#include "models/workspace/sound_edits.h"
#include "ui/import/importing.h"
#include "ui/parts/mode_dialog.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/cue_completer.h"
#include "ui/widgets/dialog_parts.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLineEdit>

namespace cuestack {
namespace {

QString nameForCueOf(const Document& document, const std::vector<Cue>& parts) {
    return toQt(freeName(titleOfPart({.parts = parts}).toStdString(),
                         [&](const std::string& name) { return !document.names().namedAlike(name).empty(); }));
}

/// A refusal, such as of a name that is taken, leaves the dialog as it was for another try.
bool askAndMakeCue(ModeDialog& dialog, Workspace& workspace, const std::function<CueId(Catalog&)>& make) {
    while (dialog.exec() == QDialog::Accepted)
        if (makeCueInMode(workspace, make, dialog.choice())) return true;
    return false;
}

} // namespace

void makeCueOfSelectedCues(QWidget* parent, Workspace& workspace) {
    const std::vector<CueId> cues = workspace.selection.cues();
    std::vector<Cue> parts;
    for (const CueId cue : cues)
        if (parts.size() <= limits::partsPerCue) parts.push_back({.cue = workspace.catalog().cues[cue].name});
    ModeDialog dialog(parent, workspace.catalog(), ClipMode::Together, nameForCueOf(workspace.document, parts), parts);
    dialog.askForCue(true);
    askAndMakeCue(dialog, workspace, [&](Catalog& draft) {
        return makeCueOfCues(draft, workspace.document.names(), cues, dialog.cueName(), dialog.movesCues());
    });
}

void makeCueOfFiles(QWidget* parent, Workspace& workspace, const QStringList& files) {
    Document& document = workspace.document;
    StoredSounds made;
    const std::vector<std::filesystem::path> sounds = bringFilesIn(parent, document, files, made);
    if (sounds.empty()) return;
    std::vector<Cue> named;
    named.reserve(sounds.size());
    for (const std::filesystem::path& sound : sounds) named.push_back({.cue = pathToUtf8(sound.stem())});
    ModeDialog dialog(parent, workspace.catalog(), ClipMode::Together, nameForCueOf(document, named), named);
    dialog.askForCue(false);
    const auto make = [&](Catalog& draft) {
        const BankId bank = bankForNewCues(draft, document.folder(), workspace.selection.bank());
        const CueId cue =
            makeCueOfParts(draft, document.names(), bank, dialog.cueName(), partsOfFiles(document, sounds));
        moveCuesToFolder(draft, {cue}, workspace.selection.folder());
        return cue;
    };
    if (!askAndMakeCue(dialog, workspace, make)) made.removeFilesMade();
}

void addFilesAsParts(QWidget* parent, ShownParts& shown, const QStringList& files, std::size_t step) {
    const Document& document = shown.workspace().document;
    StoredSounds made;
    const std::vector<std::filesystem::path> sounds = bringFilesIn(parent, document, files, made);
    const auto make = [&] { return partsOfFiles(document, sounds); };
    if (!sounds.empty() && !addPartsAt(shown, make, step)) made.removeFilesMade();
}

void addCuesAsParts(ShownParts& shown, const std::vector<CueId>& cues, std::size_t step) {
    const Document& document = shown.workspace().document;
    const auto make = [&] {
        std::vector<Cue> parts;
        parts.reserve(cues.size());
        for (const CueId cue : cues) parts.push_back(partNaming(document.catalog(), document.names(), cue));
        return parts;
    };
    addPartsAt(shown, make, step);
}

void addCueByName(QWidget* parent, ShownParts& shown, std::size_t step) {
    Document& document = shown.workspace().document;
    QDialog dialog(parent);
    dialog.setWindowTitle(step == PartPath::tail ? QObject::tr("A cue as the tail")
                                                 : QObject::tr("Add a cue as a part"));
    auto* line = new QLineEdit;
    describeControl(line, QObject::tr("Cue name"), QObject::tr("The cue that the part plays"));
    line->setPlaceholderText(QObject::tr("Type a cue's name"));
    line->setMinimumWidth(320);
    completeCueNames(line, document);
    QLabel* status = makeStatusLabel();
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(line);
    column->addWidget(status);
    column->addWidget(makeDialogButtons(&dialog, QObject::tr("Add"), QObject::tr("Adds a part that plays this cue")));
    QObject::connect(&document, &Document::refused, status,
                     [status](const QString& why) { showStatus(status, why, "error"); });
    const auto make = [&] {
        return std::vector{Cue{.cue = spellingOf(document.catalog(), document.names(), &kindOf<Cue>, line->text())}};
    };
    while (dialog.exec() == QDialog::Accepted && !addPartsAt(shown, make, step)) line->setFocus();
}

std::optional<ModeChoice> askAboutMode(QWidget* parent, const ShownParts& shown, ClipMode mode, std::vector<Cue> parts,
                                       bool wantsNewParameter) {
    if (!followsParameter(mode)) return ModeChoice{mode};
    const Catalog& catalog = shown.workspace().catalog();
    ModeDialog dialog(parent, catalog, mode, toQt(catalog.cues[shown.holder()->cue].name), std::move(parts));
    if (wantsNewParameter) dialog.askForNewParameter();
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.choice()) : std::nullopt;
}

} // namespace cuestack
