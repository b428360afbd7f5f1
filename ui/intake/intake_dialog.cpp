#include "ui/intake/intake_dialog.h"

#include "models/edits/bank_edits.h"
#include "models/edits/field_edits.h"
#include "models/intake/sound_intake.h"
#include "models/qt_text.h"
#include "ui/intake/dialog_parts.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QTreeView>

namespace cuestack {
namespace {

constexpr const char* copiesKey = "intake/copies";

} // namespace

bool copiesSoundsIn() {
    return QSettings().value(copiesKey, true).toBool();
}

IntakeDialog::IntakeDialog(QWidget* parent, const Document& document, SoundScan scan, std::optional<BankId> bank)
    : QDialog(parent), document_(document), scan_(std::move(scan)), model_(document), bank_(new QComboBox),
      newBankName_(new QLineEdit), tree_(new QTreeView), copies_(new QCheckBox(tr("Copy the files into the project"))),
      summary_(makeStatusLabel()) {
    setWindowTitle(tr("Add sounds"));
    model_.propose(scan_.sounds, true);
    setUpTree();
    describeControl(
        copies_, copies_->text(),
        tr("On: sounds from outside the project's folder are copied to its audio folder. Off: cues point at "
           "them where they are."));
    copies_->setChecked(copiesSoundsIn());
    QDialogButtonBox* buttons = makeDialogButtons(this, tr("Add"), tr("Adds the ticked sounds, as one undo step."));
    add_ = buttons->button(QDialogButtonBox::Ok);

    auto* layout = new QVBoxLayout(this);
    layout->addLayout(makeBankRow(bank));
    layout->addLayout(makeGroupingRow());
    layout->addWidget(tree_, 1);
    if (!scan_.refusals.isEmpty()) layout->addLayout(makeRefusalsRow());
    auto* lastRow = new QHBoxLayout;
    lastRow->addWidget(summary_, 1);
    lastRow->addWidget(buttons);
    layout->addLayout(lastRow);

    copies_->setVisible(std::ranges::any_of(
        scan_.sounds, [&](const FoundSound& sound) { return liesOutside(sound, document.folder()); }));
    connect(&model_, &ProposalModel::modelReset, this, &IntakeDialog::showSummary);
    connect(&model_, &ProposalModel::dataChanged, this, &IntakeDialog::showSummary);
    connect(&model_, &ProposalModel::refused, this, &IntakeDialog::showRefusal);
    showSummary();
    tree_->setFocus();
    resize(820, 540);
}

void IntakeDialog::setUpTree() {
    describeControl(tree_, tr("Proposed cues"), tr("Double-click a name to change it. Untick what you do not want."));
    showAsPreview(tree_, &model_);
    tree_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    tree_->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed);
    tree_->setExpandsOnDoubleClick(false);
    tree_->setColumnWidth(ProposalModel::NameColumn, 240);
    tree_->setColumnWidth(ProposalModel::SoundsColumn, 350);
}

QLayout* IntakeDialog::makeBankRow(std::optional<BankId> offered) {
    const Catalog& catalog = document_.catalog();
    banks_ = catalog.banksInOrder();
    std::erase_if(banks_, [&](BankId id) { return catalog.banks[id].unreadable; });
    for (const BankId id : banks_) bank_->addItem(toQt(catalog.banks[id].name));
    bank_->addItem(tr("New bank\u2026"));
    auto first = std::ranges::find_if(banks_, [&](BankId id) { return id == offered; });
    if (first == banks_.end()) first = std::ranges::find_if(banks_, [&](BankId id) { return catalog.banks[id].open; });
    bank_->setCurrentIndex(static_cast<int>(first - banks_.begin()));
    bank_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    bank_->setMinimumContentsLength(16);
    describeControl(bank_, tr("Bank"), tr("The bank that gets the cues."));

    const std::filesystem::path& below = scan_.sounds.front().belowSource;
    newBankName_->setText(below.has_parent_path() ? pathToQt(*below.begin()) : QStringLiteral("sounds"));
    describeControl(newBankName_, tr("New bank's name"), tr("The name of the bank to make."));

    auto* row = new QHBoxLayout;
    row->addWidget(makeLabel(tr("Into the bank"), "dim"));
    row->addWidget(bank_);
    row->addWidget(newBankName_);
    row->addStretch(1);
    row->addWidget(copies_);
    const auto follow = [this] {
        newBankName_->setHidden(chosenBank().has_value());
        model_.setBank(chosenBank());
    };
    follow();
    connect(bank_, &QComboBox::currentIndexChanged, this, follow);
    connect(bank_, &QComboBox::activated, this, [this] {
        if (chosenBank()) return;
        newBankName_->setFocus();
        newBankName_->selectAll();
    });
    connect(newBankName_, &QLineEdit::textEdited, this, &IntakeDialog::showSummary);
    return row;
}

QLayout* IntakeDialog::makeGroupingRow() {
    auto* groupsTakes = new QCheckBox(tr("Group numbered takes"));
    groupsTakes->setChecked(true);
    describeControl(
        groupsTakes, groupsTakes->text(),
        tr("On: step_01, step_02 and so on become one cue that chooses among them. Off: a cue for each file. "
           "Changing this drops your corrections."));
    connect(groupsTakes, &QCheckBox::toggled, this, [this](bool isOn) { model_.propose(scan_.sounds, isOn); });

    const auto selected = [this] { return selectedRowsOf(tree_); };
    QToolButton* group = makeTextButton(tr("Make one cue"), tr("Makes one cue of the selected cues and takes."),
                                        [this, selected] { showCorrected(model_.group(selected())); });
    QToolButton* split = makeTextButton(tr("Split"), tr("Makes a cue of each selected take."),
                                        [this, selected] { showCorrected(model_.split(selected())); });
    const auto enable = [this, group, split, selected] {
        const QModelIndexList rows = selected();
        group->setEnabled(rows.size() > 1);
        split->setEnabled(std::ranges::any_of(
            rows, [this](const QModelIndex& row) { return row.parent().isValid() || model_.rowCount(row) > 0; }));
    };
    enable();
    connect(tree_->selectionModel(), &QItemSelectionModel::selectionChanged, this, enable);
    connect(&model_, &ProposalModel::modelReset, this, enable);

    auto* row = new QHBoxLayout;
    row->addWidget(groupsTakes);
    row->addStretch(1);
    row->addWidget(group);
    row->addWidget(split);
    return row;
}

QLayout* IntakeDialog::makeRefusalsRow() {
    const QString headline =
        tr("%1 cannot be played, and will be left out.").arg(counted(scan_.refusals.size(), tr("file"), tr("files")));
    auto* row = new QHBoxLayout;
    row->addWidget(makeLabel(headline, "warning"));
    row->addWidget(makeTextButton(tr("Show why"), tr("Lists each such file with the cause."),
                                  [this, headline] { tell(this, headline, scan_.refusals); }));
    row->addStretch(1);
    return row;
}

std::optional<BankId> IntakeDialog::chosenBank() const {
    const int place = bank_->currentIndex();
    return place < std::ssize(banks_) ? std::optional(banks_[place]) : std::nullopt;
}

BankId IntakeDialog::bankIn(Catalog& draft) const {
    if (const std::optional<BankId> bank = chosenBank()) return *bank;
    if (newBankName_->text().trimmed().isEmpty()) throw EditRefused(tr("Type a name for the new bank."));
    const std::string name = checkedName(newBankName_->text());
    if (draft.findBank(name)) throw EditRefused(tr("There is already a bank named %1.").arg(toQt(name)));
    return addBank(draft, document_.folder(), name);
}

void IntakeDialog::showCorrected(const QModelIndex& cue) {
    tree_->setCurrentIndex(cue);
    tree_->expand(cue);
    tree_->scrollTo(cue);
    tree_->setFocus();
}

void IntakeDialog::showSummary() {
    const ProposalModel::Counts counts = model_.counts();
    add_->setEnabled(counts.sounds > 0);
    showStatus(summary_, counts.sounds == 0 ? tr("Tick the sounds to add.")
                                            : tr("%1 from %2. Double-click a name to change it.")
                                                  .arg(counted(counts.cues, tr("cue"), tr("cues")),
                                                       counted(counts.sounds, tr("sound"), tr("sounds"))));
}

void IntakeDialog::showRefusal(const QString& why) {
    showStatus(summary_, why, "error");
}

void IntakeDialog::accept() {
    add_->setFocus(); // Commits a name that is being typed.
    try {
        // A trial, while the corrections are still here to be mended.
        Catalog trial = document_.catalog();
        addProposedCues(trial, bankIn(trial), chosenCues(), document_.folder());
    } catch (const EditRefused& refusal) {
        showRefusal(refusal.what());
        return;
    }
    QSettings().setValue(copiesKey, copies_->isChecked());
    QDialog::accept();
}

} // namespace cuestack
