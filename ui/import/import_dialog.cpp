#include "ui/import/import_dialog.h"

#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"
#include "ui/import/offer_list.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialog_parts.h"
#include "ui/widgets/job_progress.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QHeaderView>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSettings>
#include <QTreeView>

namespace cuestack {
namespace {

constexpr const char* copiesKey = "intake/copies";
constexpr const char* groupsTakesKey = "intake/groupsTakes";
constexpr const char* makesFoldersKey = "intake/makesFolders";
constexpr const char* showsOnlyChangesKey = "intake/showsOnlyChanges";

} // namespace

bool copiesSoundsIn() {
    return QSettings().value(copiesKey, true).toBool();
}

QStringList noteLines(const Problems& notes, const std::filesystem::path& source) {
    const std::filesystem::path base = pathFromQt(QDir::cleanPath(pathToQt(source))).parent_path();
    QStringList lines;
    for (const Problem& note : notes) {
        QStringList parts;
        if (!note.file.empty())
            parts += pathToQt(pathFromUtf8(note.file).lexically_proximate(base)) +
                     (note.line > 0 ? ':' + QString::number(note.line) : "");
        if (!note.place.empty()) parts += toQt(note.place);
        lines += (parts << toQt(note.message)).join(": ");
    }
    return lines;
}

ImportDialog::ImportDialog(QWidget* parent, const Document& document, ImportScan scan,
                           std::filesystem::path firstSource, std::optional<BankId> bank, std::string folder)
    : QDialog(parent), document_(document), scan_(std::move(scan)), firstSource_(std::move(firstSource)),
      folder_(std::move(folder)), model_(document), packages_(scan_.packages), bank_(new QComboBox),
      newBankName_(new QLineEdit), tree_(new QTreeView(this)),
      copies_(new QCheckBox(tr("Copy the files into the project"))),
      showsOnlyChanges_(new QCheckBox(tr("Show only what changes"), this)), summary_(makeStatusLabel()),
      notesHeading_(makeLabel({}, "warning")), notes_(new QPlainTextEdit),
      bankNamed_(bank ? Destination::Bank::Offered : Destination::Bank::Default) {
    setWindowTitle(tr("Import"));
    model_.propose(scan_.sounds, QSettings().value(groupsTakesKey, true).toBool());
    showsOnlyChanges_->setVisible(
        std::ranges::any_of(scan_.sounds, [](const FoundSound& sound) { return !sound.knownIn.empty(); }));
    setUpTree();
    describeControl(
        copies_, copies_->text(),
        tr("On: sounds from outside the project's folder are copied to its audio folder. Off: cues point at "
           "them where they are. Converted sounds always go there."));
    copies_->setChecked(copiesSoundsIn());
    describeControl(notes_, tr("Notes"), tr("What does not come in, or comes in changed, with the cause."));
    notes_->setReadOnly(true);
    notes_->setTabChangesFocus(true);
    notes_->setFixedHeight(7 * fontMetrics().lineSpacing());
    QDialogButtonBox* buttons = makeDialogButtons(this, tr("Import"), tr("Imports what is ticked, as one undo step."));
    add_ = buttons->button(QDialogButtonBox::Ok);

    auto* layout = new QVBoxLayout(this);
    layout->addLayout(makeBankRow(bank));
    QWidget* packageList = scan_.packages.empty() ? nullptr : makePackageList();
    if (packageList) layout->addWidget(packageList, 1);
    if (!scan_.sounds.empty()) layout->addLayout(makeGroupingRow());
    layout->addWidget(new OfferList(model_, this));
    layout->addWidget(tree_, 1);
    tree_->setHidden(scan_.sounds.empty());
    layout->addWidget(notesHeading_);
    layout->addWidget(notes_);
    auto* lastRow = new QHBoxLayout;
    lastRow->addWidget(summary_, 1);
    lastRow->addWidget(buttons);
    layout->addLayout(lastRow);

    tryOut(false);
    const auto isCopied = [&](const FoundSound& sound) {
        return !sound.convert && liesOutside(sound, document.folder());
    };
    copies_->setVisible(std::ranges::any_of(scan_.sounds, isCopied) ||
                        std::ranges::any_of(trial_.neededSounds, isCopied));
    connect(&model_, &ProposalModel::modelReset, this, &ImportDialog::showSummary);
    connect(&model_, &ProposalModel::dataChanged, this, &ImportDialog::showSummary);
    connect(&model_, &ProposalModel::refused, this, &ImportDialog::showRefusal);
    connect(&packages_, &PackageModel::ticksChanged, this, [this] { tryOut(false); });
    connect(bank_, &QComboBox::currentIndexChanged, this, [this] { tryOut(false); });
    connect(&model_, &ProposalModel::modelReset, this, &ImportDialog::showRows);
    showRows();
    (packageList ? packageList : tree_)->setFocus();
    resize(860, 600);
}

QWidget* ImportDialog::makePackageList() {
    auto* list = new QTreeView;
    describeControl(list, tr("Files"), tr("Files that bring more than a sound. Untick what you do not want."));
    showAsPreview(list, &packages_);
    list->setRootIsDecorated(false);
    list->setColumnWidth(PackageModel::FileColumn, 240);
    list->setColumnWidth(PackageModel::KindColumn, 140);
    list->setColumnWidth(PackageModel::ContentColumn, 260);
    return list;
}

void ImportDialog::setUpTree() {
    describeControl(tree_, tr("Proposed cues"), tr("Double-click a name to change it. Untick what you do not want."));
    showAsPreview(tree_, &model_);
    tree_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    tree_->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed);
    tree_->setExpandsOnDoubleClick(false);
    tree_->setColumnWidth(ProposalModel::NameColumn, 240);
    tree_->setColumnWidth(ProposalModel::SoundsColumn, 350);
}

QLayout* ImportDialog::makeBankRow(std::optional<BankId> offered) {
    const Catalog& catalog = document_.catalog();
    banks_ = catalog.inOrder<Bank>();
    std::erase_if(banks_, [&](BankId id) { return catalog.banks[id].unreadable; });
    for (const BankId id : banks_) bank_->addItem(toQt(catalog.banks[id].name));
    bank_->addItem(tr("New bank\u2026"));
    auto first = std::ranges::find_if(banks_, [&](BankId id) { return id == offered; });
    if (first == banks_.end()) first = std::ranges::find(banks_, catalog.find<Bank>(defaultImportBank(catalog)));
    bank_->setCurrentIndex(static_cast<int>(first - banks_.begin()));
    bank_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    bank_->setMinimumContentsLength(16);
    describeControl(bank_, tr("Bank"),
                    tr("The bank for new cues. Sounds that came before update their cues in any bank, unless you "
                       "choose another bank here."));

    const std::filesystem::path& below =
        scan_.sounds.empty() ? scan_.packages.front().belowSource : scan_.sounds.front().belowSource;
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
        model_.setDestination({chosenBank(), bankNamed_});
        showRows();
    };
    follow();
    connect(bank_, &QComboBox::currentIndexChanged, this, [this, follow] {
        bankNamed_ = Destination::Bank::Chosen;
        follow();
    });
    connect(bank_, &QComboBox::activated, this, [this] {
        if (chosenBank()) return;
        newBankName_->setFocus();
        newBankName_->selectAll();
    });
    connect(newBankName_, &QLineEdit::textEdited, this, &ImportDialog::showSummary);
    return row;
}

QCheckBox* ImportDialog::makeFoldersTick() {
    std::set<std::filesystem::path> folders;
    for (const FoundSound& sound : scan_.sounds) folders.insert(sound.belowSource.parent_path());
    auto* tick = new QCheckBox(tr("Make folders"), this);
    describeControl(tick, tick->text(),
                    tr("On: new cues go in folders named as those that hold their files. A folder passes its settings "
                       "down to its cues."));
    // One folder of files is a delivery, unless the project is laid out in folders.
    const bool hasFolder = !folders.empty() && !folders.rbegin()->empty();
    const bool isTree = folders.size() > 1 || document_.catalog().folders.size() > 0;
    tick->setVisible(hasFolder);
    tick->setChecked(hasFolder && isTree && QSettings().value(makesFoldersKey, true).toBool());
    const auto follow = [this](bool isOn) {
        model_.setFolders(folder_, isOn ? std::optional(FolderPlanner(scan_.sounds, document_.catalog(), folder_))
                                        : std::nullopt);
    };
    follow(tick->isChecked());
    connect(tick, &QCheckBox::toggled, this, [follow](bool isOn) {
        QSettings().setValue(makesFoldersKey, isOn);
        follow(isOn);
    });
    return tick;
}

QLayout* ImportDialog::makeGroupingRow() {
    auto* groupsTakes = new QCheckBox(tr("Group numbered takes"));
    groupsTakes->setChecked(QSettings().value(groupsTakesKey, true).toBool());
    describeControl(
        groupsTakes, groupsTakes->text(),
        tr("On: step_01, step_02 and so on become one cue that chooses among them. Off: a cue for each file. "
           "Changing this drops your corrections."));
    connect(groupsTakes, &QCheckBox::toggled, this, [this](bool isOn) {
        QSettings().setValue(groupsTakesKey, isOn);
        model_.propose(scan_.sounds, isOn);
    });
    describeControl(showsOnlyChanges_, showsOnlyChanges_->text(), tr("Hides the sounds that the project has already."));
    showsOnlyChanges_->setChecked(QSettings().value(showsOnlyChangesKey).toBool());
    connect(showsOnlyChanges_, &QCheckBox::toggled, this, [this](bool isOn) {
        QSettings().setValue(showsOnlyChangesKey, isOn);
        showRows();
    });

    const auto selected = [this] { return selectedRowsOf(tree_); };
    QToolButton* group = makeTextButton(tr("Make one cue"), tr("Makes one cue of the selected cues and takes."),
                                        [this, selected] { showCorrected(model_.group(selected())); });
    QToolButton* split = makeTextButton(tr("Split"), tr("Makes a cue of each selected take."),
                                        [this, selected] { showCorrected(model_.split(selected())); });
    QToolButton* makeSwitch = makeTextButton(
        tr("Make a switch"),
        tr("Makes one cue that switches among the selected cues, by the words in which their names differ."),
        [this, selected] {
            if (const QModelIndex cue = model_.makeSwitch(selected()); cue.isValid()) showCorrected(cue);
        });
    const auto enable = [this, group, makeSwitch, split, selected] {
        const QModelIndexList rows = selected();
        group->setEnabled(rows.size() > 1);
        makeSwitch->setEnabled(rows.size() > 1);
        split->setEnabled(std::ranges::any_of(
            rows, [this](const QModelIndex& row) { return row.parent().isValid() || model_.rowCount(row) > 0; }));
    };
    enable();
    connect(tree_->selectionModel(), &QItemSelectionModel::selectionChanged, this, enable);
    connect(&model_, &ProposalModel::modelReset, this, enable);

    QToolButton* play =
        makeTextButton(tr("Play"), tr("Plays the selected take, or the selected cue's first (Shift+Space)"),
                       [this] { hearCurrent(); });
    play->setShortcut(Qt::SHIFT | Qt::Key_Space);

    auto* row = new QHBoxLayout;
    row->addWidget(groupsTakes);
    row->addWidget(makeFoldersTick());
    row->addWidget(showsOnlyChanges_);
    row->addStretch(1);
    row->addWidget(play);
    row->addWidget(group);
    row->addWidget(makeSwitch);
    row->addWidget(split);
    return row;
}

void ImportDialog::hearCurrent() {
    if (!tree_->currentIndex().isValid()) return showRefusal(tr("Select a row to play."));
    const FoundSound& sound = model_.soundAt(tree_->currentIndex());
    showSummary();
    if (!sound.convert) return emit hearRequested(sound.file);
    const QString wav = heardFolder_.filePath(toQt(shortDigest(sound.identity())) + ".wav");
    const auto convert = [&](const Progress& progress) {
        sound.convert(pathFromQt(wav), progress);
        return !progress.isCancelled();
    };
    if (QFileInfo::exists(wav) || runOrExplain(this, tr("Converting\u2026"), tr("It cannot be played."), convert))
        emit hearRequested(pathFromQt(wav));
    else
        QFile::remove(wav);
}

void ImportDialog::showRows() {
    for (int row = 0; row < model_.rowCount(); ++row)
        if (const bool hides = showsOnlyChanges_->isChecked() && !model_.changesProject(row);
            hides != tree_->isRowHidden(row, {}))
            tree_->setRowHidden(row, {}, hides);
}

std::optional<BankId> ImportDialog::chosenBank() const {
    const int place = bank_->currentIndex();
    return place < std::ssize(banks_) ? std::optional(banks_[place]) : std::nullopt;
}

ImportChoice ImportDialog::choice() const {
    ImportChoice choice{.cues = model_.chosenCues(), .packages = packages_.ticked(), .folder = folder_};
    const Catalog& catalog = document_.catalog();
    if (const std::optional<BankId> bank = chosenBank()) {
        choice.bank = catalog.banks[*bank].name;
        return choice;
    }
    if (newBankName_->text().trimmed().isEmpty()) throw EditRefused(tr("Type a name for the new bank."));
    choice.bank = checkedName(newBankName_->text());
    if (catalog.find<Bank>(choice.bank))
        throw EditRefused(tr("There is already a bank named %1.").arg(toQt(choice.bank)));
    return choice;
}

bool ImportDialog::tryOut(bool withSounds) {
    Problems notes;
    std::optional<QString> refusal;
    ImportTrial trial;
    try {
        ImportChoice tried = choice();
        // The sounds speak for themselves in their own list, unless a sheet may name their cues.
        if (!withSounds &&
            std::ranges::none_of(tried.packages, [](const Package* package) { return package->sheet.has_value(); }))
            tried.cues.clear();
        const auto work = [&, catalog = document_.catalog(), folder = document_.folder()](const Progress&) {
            trial = tryImport(catalog, tried, folder);
        };
        if (!runWithProgress(isVisible() ? this : parentWidget(), tr("Working out what changes\u2026"), work))
            return false;
        trial_ = std::move(trial);
        packages_.showResults(trial_.outcome.ofPackages);
        notes = trial_.outcome.notes;
    } catch (const EditRefused& why) {
        refusal = why.what();
    }
    if (!withSounds) showNotes(notes);
    showSummary();
    if (refusal) showRefusal(*refusal);
    return !refusal;
}

void ImportDialog::showNotes(const Problems& ofTrial) {
    Problems notes = scan_.notes;
    notes.insert(notes.end(), ofTrial.begin(), ofTrial.end());
    const auto warnings =
        std::ranges::stable_partition(notes, [](const Problem& note) { return note.severity == Severity::Error; });
    QStringList counts;
    if (const qint64 errors = std::ssize(notes) - std::ssize(warnings); errors > 0)
        counts += tr("%1 cannot be imported").arg(counted(errors, tr("file or row"), tr("files or rows")));
    if (!warnings.empty())
        counts += tr("%1 on what is not carried over").arg(counted(std::ssize(warnings), tr("note"), tr("notes")));
    notesHeading_->setText(counts.join("; "));
    notes_->setPlainText(noteLines(notes, firstSource_).join('\n'));
    notesHeading_->setHidden(notes.empty());
    notes_->setHidden(notes.empty());
    shownNotes_.clear();
    for (const Problem& note : notes) shownNotes_.insert(describe(note));
}

void ImportDialog::showCorrected(const QModelIndex& cue) {
    tree_->setCurrentIndex(cue);
    tree_->expand(cue);
    tree_->scrollTo(cue);
    tree_->setFocus();
}

void ImportDialog::showSummary() {
    const ProposalModel::Counts counts = model_.counts();
    const auto files = std::ssize(packages_.ticked());
    add_->setEnabled(counts.sounds > 0 || files > 0);
    QStringList parts;
    if (files > 0) {
        ImportTally tally;
        for (const ImportTally& one : trial_.outcome.ofPackages) tally += one;
        parts += tr("From %1: %2.").arg(counted(files, tr("file"), tr("files")), tally.text());
    }
    if (counts.sounds > 0)
        parts +=
            tr("%1 from %2. Double-click a name to change it.")
                .arg(counted(counts.cues, tr("cue"), tr("cues")), counted(counts.sounds, tr("sound"), tr("sounds")));
    showStatus(summary_, parts.isEmpty() ? tr("Tick what to import.") : parts.join(' '));
}

void ImportDialog::showRefusal(const QString& why) {
    showStatus(summary_, why, "error");
}

void ImportDialog::accept() {
    add_->setFocus(); // Commits a name that is being typed.
    if (!tryOut(true)) return;
    QSettings().setValue(copiesKey, copies_->isChecked());
    QDialog::accept();
}

} // namespace cuestack
