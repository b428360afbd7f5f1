#include "ui/browser/browser_panel.h"

#include "models/document/edit_field.h"
#include "models/edits/stack_edits.h"
#include "models/workspace/selection_commands.h"
#include "ui/import/importing.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>

namespace cuestack {
namespace {

QLayout* headingRow(const QString& title, QToolButton* button) {
    auto* row = new QHBoxLayout;
    row->setContentsMargins(4, 8, 0, 0);
    row->addWidget(makeLabel(title, "heading"), 1);
    row->addWidget(button);
    return row;
}

} // namespace

BrowserPanel::BrowserPanel(Workspace& workspace)
    : workspace_(workspace), filter_(new QLineEdit),
      banks_(new BrowserList(workspace, new BankListModel(workspace), tr("Banks"))),
      stacks_(new BrowserList(workspace, new StackListModel(workspace), tr("Stack list"))) {
    // So that a click on one of its buttons commits a field elsewhere.
    setFocusPolicy(Qt::ClickFocus);
    filter_->setPlaceholderText(tr("Filter banks and stacks"));
    filter_->setClearButtonEnabled(true);
    describeControl(filter_, tr("Filter banks and stacks"), tr("Shows the banks and stacks whose name holds this"));
    banks_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    showWhenEmpty(stacks_, [this] {
        return filter_->text().isEmpty() ? tr("A stack limits and orders plays. Add one with +.")
                                         : tr("No stack matches.");
    });

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 4);
    layout->setSpacing(2);
    layout->addWidget(filter_);
    layout->addLayout(headingRow(tr("BANKS"), makeIconButton("add", tr("New bank"), [this] {
                                     if (newBank(workspace_)) editName();
                                 })));
    layout->addWidget(banks_);
    layout->addLayout(headingRow(tr("STACKS"), makeIconButton("add", tr("New stack"), [this] {
                                     if (newStack(workspace_)) editName();
                                 })));
    layout->addWidget(stacks_);

    for (BrowserList* list : {banks_, stacks_}) {
        connect(filter_, &QLineEdit::textChanged, &list->rows(), &BrowserModel::setFilter);
        connect(list, &BrowserList::chosen, this, &BrowserPanel::choose);
        connect(list, &BrowserList::cuesDropped, this, &BrowserPanel::takeCues);
    }
    connect(banks_, &BrowserList::filesDropped, this, [this](const Subject& target, const QStringList& files) {
        const BankId* bank = std::get_if<BankId>(&target);
        importSources(this, workspace_, files, bank ? std::optional(*bank) : std::nullopt);
    });
    connect(&workspace.selection, &Selection::changed, this, &BrowserPanel::showSelection);
    connect(&workspace.selection, &Selection::bankChanged, this, &BrowserPanel::showSelection);
    showSelection();
}

void BrowserPanel::setRowCommands(const QList<QAction*>& commands) {
    for (BrowserList* list : {banks_, stacks_}) {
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
    banks_->highlight(selection.bank() ? Subject(*selection.bank()) : Subject());
    stacks_->highlight(selection.subject());
}

void BrowserPanel::editName() {
    const Subject subject = workspace_.selection.subject();
    BrowserList* list = std::holds_alternative<BankId>(subject) ? banks_ : stacks_;
    if (list->editName(subject)) return;
    filter_->clear();
    list->editName(subject);
}

void BrowserPanel::takeCues(const Subject& target, const std::vector<CueId>& cues, bool copies) {
    if (const auto* bank = std::get_if<BankId>(&target)) sendCuesToBank(workspace_, cues, *bank, copies);
    if (const auto* stack = std::get_if<StackId>(&target)) offerStackUses(*stack, cues);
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
        std::vector<std::string> names;
        names.reserve(cues.size());
        for (const CueId cue : cues) names.push_back(workspace_.catalog().cues[cue].name);
        if (workspace_.document.edit(tr("Add tracks"), [&](Catalog& draft) { addTracks(draft, stack, names); }))
            workspace_.selection.reveal(stack);
    });
    menu->popup(QCursor::pos());
}

} // namespace cuestack
