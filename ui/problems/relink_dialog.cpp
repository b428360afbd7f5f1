#include "ui/problems/relink_dialog.h"

#include "engine/base/text.h"
#include "engine/media/codecs/audio_file.h"
#include "models/base/qt_text.h"
#include "ui/import/importing.h"
#include "ui/problems/relink_model.h"
#include "ui/problems/row_table.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/job_progress.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QPushButton>

namespace cuestack {
namespace {

QPushButton* makeDialogButton(const QString& text, const QString& help, const std::function<void()>& onClick) {
    auto* button = new QPushButton(text);
    button->setAutoDefault(false);
    describeControl(button, text, help);
    QObject::connect(button, &QPushButton::clicked, button, onClick);
    return button;
}

/// Scrolling over it must not relink a file.
class CandidateBox final : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* /*event*/) override {}
};

} // namespace

void RelinkDialog::run(Document& document, QWidget* parent) {
    if (!document.isOpen()) return;
    RelinkDialog dialog(document, parent);
    if (!dialog.search(pathToQt(document.folder()))) return;
    if (dialog.model_->rowCount() == 0)
        tell(parent, tr("No files are missing."), {});
    else if (dialog.exec() == Accepted)
        relinkSounds(document, dialog.model_->relinks());
}

RelinkDialog::RelinkDialog(const Document& document, QWidget* parent)
    : QDialog(parent), document_(document), model_(new RelinkModel), table_(makeRowTable(model_)),
      summary_(makeLabel()), candidates_(new CandidateBox),
      acceptGuesses_(makeDialogButton(tr("Accept guesses"), tr("Tick every unsure row, with the file that it shows"),
                                      [this] { model_->tickGuesses(); })),
      relink_(makeDialogButton(tr("Relink"), tr("Relink the ticked files. Cuts, loops and gains stay as they are"),
                               [this] { accept(); })) {
    setWindowTitle(tr("Relink missing files"));
    resize(860, 480);
    summary_->setWordWrap(true);
    describeControl(table_, tr("Missing files"), tr("Only ticked files are relinked"));
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->setTextElideMode(Qt::ElideMiddle);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table_->horizontalHeader()->setSectionResizeMode(RelinkModel::ReasonColumn, QHeaderView::Fixed);
    table_->setColumnWidth(RelinkModel::ReasonColumn, 220);
    describeControl(candidates_, tr("Relink to"), tr("The files that the selected one may have become"));
    candidates_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    candidates_->setPlaceholderText(tr("Nothing like it was found"));

    auto* choice = new QHBoxLayout;
    choice->addWidget(makeLabel(tr("Relink the selected file to"), "dim"));
    choice->addWidget(candidates_, 1);
    choice->addWidget(makeDialogButton(tr("Choose file…"), tr("Pick the file yourself"), [this] { chooseFile(); }));
    auto* answers = new QDialogButtonBox(QDialogButtonBox::Cancel);
    describeControl(answers->button(QDialogButtonBox::Cancel), tr("Cancel"), tr("Change nothing"));
    answers->addButton(relink_, QDialogButtonBox::AcceptRole);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(makeDialogButton(tr("Search another folder…"), tr("Also look in a folder outside the project"),
                                        [this] { chooseFolder(); }));
    buttons->addWidget(acceptGuesses_);
    buttons->addWidget(answers, 1);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(summary_);
    layout->addWidget(table_, 1);
    layout->addLayout(choice);
    layout->addLayout(buttons);
    relink_->setDefault(true);

    connect(answers, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(model_, &RelinkModel::dataChanged, this, &RelinkDialog::showCounts);
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &RelinkDialog::showCandidates);
    connect(candidates_, &QComboBox::activated, this, [this](int index) {
        const int row = table_->currentIndex().row();
        model_->choose(row, model_->rows()[row].sound.candidates[index]);
    });
}

bool RelinkDialog::search(const QString& folder) {
    std::vector<LostSound> sounds;
    const QStringList folders = folders_ + QStringList{folder};
    const auto work = [&sounds, &folders, catalog = document_.catalog(), file = document_.file()](
                          const Progress& progress) { sounds = findLostSounds(catalog, file, folders, progress); };
    if (!runWithProgress(isVisible() ? this : parentWidget(), tr("Looking for missing files…"), work)) return false;
    folders_ = folders;
    model_->setSounds(std::move(sounds));
    table_->setCurrentIndex(model_->index(0, 0));
    showCandidates();
    showCounts();
    return true;
}

void RelinkDialog::chooseFolder() {
    const QString folder = QFileDialog::getExistingDirectory(this, tr("Search another folder"), folders_.back());
    if (!folder.isEmpty()) search(folder);
}

void RelinkDialog::chooseFile() {
    const int row = table_->currentIndex().row();
    if (row < 0) return;
    const QString file = QFileDialog::getOpenFileName(this, tr("Find %1").arg(toQt(model_->rows()[row].sound.path)),
                                                      folders_.back(), soundFileFilter());
    if (file.isEmpty()) return;
    try {
        const AudioFile header(pathFromQt(file));
    } catch (const AudioFileError& error) {
        tell(this, tr("%1 cannot be played.").arg(QDir::toNativeSeparators(file)), {error.what()});
        return;
    }
    model_->choose(row, {pathInProject(pathFromQt(file), document_.folder())});
    showCandidates();
}

void RelinkDialog::showCounts() {
    const std::vector<RelinkModel::Row>& rows = model_->rows();
    const auto ticked = std::ranges::count_if(rows, &RelinkModel::Row::isTicked);
    const auto guessed = std::ranges::count_if(rows, &RelinkModel::Row::isGuess);
    const auto lost = std::ranges::count_if(rows, [](const auto& row) { return row.sound.candidates.empty(); });
    QString text = tr("%1 missing: %2 ready to relink, %3 unsure, %4 not found.")
                       .arg(counted(std::ssize(rows), tr("file is"), tr("files are")))
                       .arg(ticked)
                       .arg(guessed)
                       .arg(lost);
    if (guessed > 0)
        text += tr(" Tick the guesses that are right.");
    else if (lost > 0)
        text += tr(" Search another folder, or choose the file.");
    summary_->setText(text);
    acceptGuesses_->setEnabled(guessed > 0);
    relink_->setEnabled(ticked > 0);
    relink_->setText(tr("Relink %1").arg(counted(ticked, tr("file"), tr("files"))));
}

void RelinkDialog::showCandidates() {
    candidates_->clear();
    if (const int current = table_->currentIndex().row(); current >= 0) {
        const RelinkModel::Row& row = model_->rows()[current];
        for (const Candidate& candidate : row.sound.candidates) candidates_->addItem(toQt(candidate.path));
        candidates_->setCurrentIndex(static_cast<int>(row.choice));
    }
    candidates_->setEnabled(candidates_->count() > 0);
}

} // namespace cuestack
