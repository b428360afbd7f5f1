#include "ui/stacks/stacks_panel.h"

#include "ui/stacks/json_pane.h"
#include "ui/stacks/stack_cards.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QSettings>
#include <QSplitter>

namespace cuestack {
namespace {

constexpr const char* showsJsonKey = "stacks/showsJson";

} // namespace

StacksPanel::StacksPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), workspace_(workspace), cards_(new StackCards(workspace)), json_(new JsonPane(workspace)),
      showsJson_(new QCheckBox(tr("Show JSON"))) {
    auto* splitter = new QSplitter;
    splitter->setObjectName("stackSplitter");
    splitter->setHandleWidth(6);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(cards_);
    splitter->addWidget(json_);
    // Only the ratio counts.
    splitter->setSizes({6400, 3600});

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 6, 8, 6);
    layout->setSpacing(6);
    layout->addLayout(makeToolRow());
    layout->addWidget(splitter, 1);
    setFocusProxy(cards_);
    setTabOrder(showsJson_, cards_);
    connect(cards_, &StackCards::currentStackChanged, json_, [this] { json_->markStack(cards_->currentStack()); });

    describeControl(showsJson_, tr("Show JSON"), tr("Show the stacks as text, beside the cards"));
    showsJson_->setChecked(QSettings().value(showsJsonKey, true).toBool());
    if (!showsJson_->isChecked()) json_->hide();
    connect(showsJson_, &QCheckBox::toggled, this, [this](bool shows) {
        json_->setVisible(shows);
        QSettings().setValue(showsJsonKey, shows);
    });
    connect(&workspace.document, &Document::brokenStackTextChanged, this, [this] {
        if (!workspace_.document.brokenStackText().isEmpty()) showsJson_->setChecked(true);
    });
}

// An open cell would otherwise commit in `~QWidget`, and call back into a panel that is half gone.
StacksPanel::~StacksPanel() {
    cards_->finishTyping();
}

QLayout* StacksPanel::makeToolRow() {
    QToolButton* add =
        makeTextButton(tr("New stack"), tr("Add an empty stack"), [this] { cards_->commands().newStack(); });
    QToolButton* play = makeTextButton(tr("Play all"), tr("Start every stack from its first track"), [this] {
        for (const StackId stack : workspace_.catalog().inOrder<Stack>()) cards_->rows().play(stack);
    });
    QToolButton* stop = makeTextButton(tr("Stop stacks"), tr("Stop and empty every stack"), [this] {
        for (const StackId stack : workspace_.catalog().inOrder<Stack>()) cards_->rows().stop(stack);
    });
    const auto enable = [this, play, stop] {
        setEnabled(workspace_.document.isOpen());
        for (QToolButton* button : {play, stop}) button->setEnabled(workspace_.catalog().stacks.size() > 0);
    };
    connect(&workspace_.document, &Document::changed, this, enable);
    connect(&workspace_.document, &Document::reset, this, enable);
    enable();

    auto* row = new QHBoxLayout;
    for (QToolButton* button : {add, play, stop}) row->addWidget(button);
    row->addStretch();
    row->addWidget(showsJson_);
    return row;
}

bool StacksPanel::commitPendingText() {
    cards_->finishTyping();
    if (json_->commit()) return true;
    showsJson_->setChecked(true);
    json_->goToFirstProblem();
    return false;
}

} // namespace cuestack
