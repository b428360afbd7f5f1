#include "ui/browser/browser_panel.h"

#include "models/document/edit_field.h"
#include "models/edits/cue_edits.h"
#include "models/edits/stack_edits.h"
#include "models/edits/subjects.h"
#include "models/tables/folder_list_model.h"
#include "models/workspace/folder_commands.h"
#include "models/workspace/selection_commands.h"
#include "ui/browser/folder_menu.h"
#include "ui/import/importing.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QSettings>

namespace cuestack {

BrowserPanel::BrowserPanel(Workspace& workspace) : workspace_(workspace), filter_(new QLineEdit) {
    // So that a click on one of its buttons commits a field elsewhere.
    setFocusPolicy(Qt::ClickFocus);
    filter_->setPlaceholderText(tr("Filter these lists"));
    filter_->setClearButtonEnabled(true);
    describeControl(filter_, tr("Filter the browser"), tr("Shows the banks, folders and stacks whose name holds this"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 4);
    layout->setSpacing(2);
    layout->addWidget(filter_);

    BrowserList* banks = addList(new BankListModel(workspace), tr("Banks"));
    banks->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    connect(banks, &BrowserList::cuesDropped, this,
            [this](const Subject& bank, const std::vector<CueId>& cues, bool copies) {
                sendCuesToBank(workspace_, cues, std::get<BankId>(bank), copies);
            });
    connect(banks, &BrowserList::filesDropped, this, [this](const Subject& target, const QStringList& files) {
        const BankId* bank = std::get_if<BankId>(&target);
        importSources(this, workspace_, files, bank ? std::optional(*bank) : std::nullopt);
    });

    addFolders();
    addFalloffs();

    BrowserList* stacks = addList(new StackListModel(workspace), tr("Stack list"));
    showWhenEmpty(stacks, [this] {
        return filter_->text().isEmpty() ? tr("A stack limits and orders plays. Add one with +.")
                                         : tr("No stack matches.");
    });
    connect(stacks, &BrowserList::cuesDropped, this, [this](const Subject& stack, const std::vector<CueId>& cues) {
        offerStackUses(std::get<StackId>(stack), cues);
    });

    connect(&workspace.selection, &Selection::changed, this, &BrowserPanel::showSelection);
    connect(&workspace.selection, &Selection::browsed, this, &BrowserPanel::showSelection);
    connect(&workspace.document, &Document::changed, this, &BrowserPanel::showListsInUse);
    connect(&workspace.document, &Document::reset, this, &BrowserPanel::showListsInUse);
    connect(filter_, &QLineEdit::textChanged, this, &BrowserPanel::showListsInUse);
    layout->addItem(new QSpacerItem(0, 0)); // It takes the room of the last list when that is folded.
    showSelection();
    showListsInUse();
}

void BrowserPanel::addFolders() {
    folders_ = addList(new FolderListModel(workspace_), tr("Folders"));
    folders_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    showWhenEmpty(folders_, [] { return tr("No folder matches."); });
    connect(folders_, &BrowserList::cuesDropped, this, [this](const Subject& folder, const std::vector<CueId>& cues) {
        sendCuesToFolder(workspace_.document, cues, nameOf(workspace_.catalog(), folder));
    });
    // An import puts its new cues in the folder that the table shows.
    connect(folders_, &BrowserList::filesDropped, this, [this](const Subject& folder, const QStringList& files) {
        workspace_.selection.reveal(folder);
        importSources(this, workspace_, files, std::nullopt);
    });

    const Selection& selection = workspace_.selection;
    QAction* inside = folders_->addAction(tr("New folder inside"), this,
                                          [this, &selection] { addFolder(selection.single<Folder>()); });
    QMenu* moves = makeFolderMenu(this, workspace_.document, [this, &selection](const QString& path) {
        if (const auto folder = selection.single<Folder>()) sendFolderToFolder(workspace_.document, *folder, path);
    });
    folders_->addAction(moves->menuAction());
    connect(&selection, &Selection::changed, this, [inside, moves, &selection] {
        for (QAction* action : {inside, moves->menuAction()})
            action->setEnabled(selection.single<Folder>().has_value());
    });
}

void BrowserPanel::addFalloffs() {
    falloffs_ = addList(new BrowserModel(workspace_, kindOf<Falloff>), tr("Falloffs"));
    falloffs_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    showWhenEmpty(falloffs_, [] { return tr("No falloff matches."); });
    connect(falloffs_, &BrowserList::cuesDropped, this, [this](const Subject& falloff, const std::vector<CueId>& cues) {
        editField(workspace_.document, cues, fieldOf<Cue>("falloff"),
                  {nameOf(workspace_.catalog(), falloff).toStdString()});
    });
}

void BrowserPanel::showListsInUse() {
    const Catalog& catalog = workspace_.catalog();
    for (BrowserList* list : lists_) {
        const bool isUnused =
            (list == folders_ && catalog.folders.size() == 0) || (list == falloffs_ && catalog.falloffs.size() == 0);
        list->setVisible(!isUnused && (headings_.at(list)->isChecked() || !filter_->text().isEmpty()));
    }
    headings_.at(falloffs_)->parentWidget()->setVisible(catalog.falloffs.size() > 0);
}

void BrowserPanel::addFolder(std::optional<FolderId> within) {
    if (newFolder(workspace_, within)) editName();
}

BrowserList* BrowserPanel::addList(BrowserModel* model, const QString& name) {
    const KindInfo& kind = model->kind();
    auto* bar = new QWidget;
    auto* heading = new QHBoxLayout(bar);
    heading->setContentsMargins(0, 4, 0, 0);
    QToolButton* fold = makeTextButton(QString(kind.key).toUpper(), tr("Shows or hides this list"), {});
    setRole(fold, "heading");
    fold->setCheckable(true);
    fold->setIconSize({12, 12});
    fold->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    const auto showArrow = [fold] {
        fold->setIcon(themedIcon(fold->isChecked() ? "down" : "right", &ThemeColors::dimText));
    };
    const QString foldKey = QString("browserLists/") + kind.key;
    // Falloffs are mostly chosen in the inspector, and room is short.
    fold->setChecked(QSettings().value(foldKey, &kind != &kindOf<Falloff>).toBool());
    showArrow();
    connect(fold, &QToolButton::toggled, this, [this, foldKey, showArrow](bool isUnfolded) {
        QSettings().setValue(foldKey, isUnfolded);
        showArrow();
        showListsInUse();
    });
    heading->addWidget(fold);
    heading->addStretch();
    bar->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    heading->addWidget(makeIconButton("add", tr("New %1").arg(kind.noun), [this, &kind] {
        if (&kind == &kindOf<Folder>) return addFolder();
        if (newRecord(workspace_, kind)) editName();
    }));
    layout()->addWidget(bar);
    BrowserList* list = lists_.emplace_back(new BrowserList(workspace_, model, name));
    layout()->addWidget(list);
    headings_[list] = fold;
    connect(filter_, &QLineEdit::textChanged, model, &BrowserModel::setFilter);
    connect(list, &BrowserList::chosen, this, &BrowserPanel::choose);
    return list;
}

void BrowserPanel::setRowCommands(const QList<QAction*>& commands) {
    for (BrowserList* list : lists_) {
        list->addActions(commands);
        list->setContextMenuPolicy(Qt::ActionsContextMenu);
    }
}

void BrowserPanel::choose(const Subject& subject) {
    if (subject != Subject()) {
        workspace_.selection.reveal(subject);
        return;
    }
    workspace_.selection.browse(std::nullopt);
    workspace_.selection.select({});
    emit allCuesChosen();
}

void BrowserPanel::showSelection() {
    const Selection& selection = workspace_.selection;
    for (BrowserList* list : lists_) {
        std::optional<Subject> marked = selection.subject();
        if (&list->rows().kind() == &kindOf<Bank>) marked = selection.bank() ? Subject(*selection.bank()) : Subject();
        if (selection.folder() && marked == Subject()) marked.reset();
        if (list == folders_ && selection.folder() && !selection.single<Folder>()) marked = *selection.folder();
        list->highlight(marked);
    }
}

void BrowserPanel::editName() {
    const Subject subject = workspace_.selection.subject();
    for (BrowserList* list : lists_)
        if (&list->rows().kind() == kindOfSubject(subject)) headings_.at(list)->setChecked(true);
    const auto editsIt = [&](BrowserList* list) { return list->editName(subject); };
    if (std::ranges::any_of(lists_, editsIt)) return;
    filter_->clear();
    for (BrowserList* list : lists_) list->editName(subject);
}

// A cue can relate to a stack in two ways, and a drop does not say which is meant.
void BrowserPanel::offerStackUses(StackId stack, const std::vector<CueId>& cues) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    connect(&workspace_.document, &Document::aboutToReset, menu, &QMenu::close);
    menu->addAction(tr("Queue their plays in this stack"), this, [this, stack, cues] {
        editField(workspace_.document, cues, fieldOf<Cue>("stack"), {workspace_.catalog().stacks[stack].name});
    });
    menu->addAction(tr("Add them as tracks"), this, [this, stack, cues] {
        const std::vector<std::string> names = namesOfCues(workspace_.catalog(), cues);
        if (workspace_.document.edit(tr("Add tracks"), [&](Catalog& draft) { addTracks(draft, stack, names); }))
            workspace_.selection.reveal(stack);
    });
    menu->popup(QCursor::pos());
}

} // namespace cuestack
