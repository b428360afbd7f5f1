#include "ui/import/soundfont_dialog.h"

#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/edits/bank_edits.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"
#include "models/import/synthesis/soundfont_notes.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialog_parts.h"
#include "ui/widgets/job_progress.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>
#include <QSpinBox>

namespace cuestack {
namespace {

class SoundFontDialog final : public QDialog {
public:
    explicit SoundFontDialog(QWidget* parent)
        : QDialog(parent),
          buttons_(makeDialogButtons(this, tr("Make instrument"), tr("Renders the seven notes into the project"))) {
        setWindowTitle(tr("Instrument from a SoundFont"));
        setMinimumWidth(480);
        font_->setText(QSettings().value(soundFontKey, defaultSoundFont).toString());
        octave_->setRange(0, 8);
        octave_->setValue(NoteRecipe().octave);
        held_->setRange(50, 10'000);
        held_->setSingleStep(50);
        held_->setSuffix(" ms");
        held_->setValue(static_cast<int>(NoteRecipe().heldMs));
        describeControl(font_, tr("SoundFont"),
                        tr("An SF2 or SF3 file. Its licence covers the notes that are made from it."));
        describeControl(program_, tr("Program"), tr("A General MIDI program, counted from 1"));
        describeControl(octave_, tr("Octave"), tr("The notes rise from its C. Octave 4 begins at middle C."));
        describeControl(held_, tr("Note length"),
                        tr("How long each key is held, and so the time from one note to the next"));
        describeControl(name_, tr("Name"), tr("What the game asks for"));

        auto* file = new QHBoxLayout;
        file->addWidget(font_);
        file->addWidget(makeTextButton(tr("Browse…"), tr("Chooses another SoundFont"), [this] { browse(); }));
        auto* form = new QFormLayout(this);
        form->addRow(font_->accessibleName(), file);
        for (QWidget* field : std::initializer_list<QWidget*>{program_, octave_, held_, name_})
            form->addRow(field->accessibleName(), field);
        form->addRow(status_);
        form->addRow(buttons_);

        connect(font_, &QLineEdit::editingFinished, this, [this] {
            if (font_->isModified()) listPrograms();
        });
        connect(program_, &QComboBox::currentIndexChanged, this, [this] { suggestName(); });
        connect(name_, &QLineEdit::textChanged, this, [this] {
            buttons_->button(QDialogButtonBox::Ok)->setEnabled(program_->count() > 0 && !name().isEmpty());
        });
        listPrograms();
        program_->setFocus();
    }

    NoteRecipe recipe() const {
        return {pathFromQt(font_->text()), program_->currentData().toInt(), octave_->value(),
                static_cast<double>(held_->value())};
    }
    QString name() const { return name_->text().trimmed(); }

private:
    void browse() {
        const QString file = QFileDialog::getOpenFileName(this, tr("Choose a SoundFont"), font_->text(),
                                                          tr("SoundFonts (*.sf2 *.sf3 *.SF2 *.SF3);;All files (*)"));
        if (file.isEmpty()) return;
        font_->setText(file);
        listPrograms();
    }

    void listPrograms() {
        const QVariant chosen = program_->currentData();
        font_->setModified(false);
        program_->clear();
        try {
            for (const SoundFontProgram& program : programsIn(pathFromQt(font_->text())))
                program_->addItem(QString("%1  %2").arg(QString::number(program.number), program.name), program.number);
            program_->setCurrentIndex(std::max(program_->findData(chosen), 0));
            showStatus(status_, tr("The notes are saved as WAV files under audio/instruments."));
        } catch (const std::runtime_error& error) {
            showStatus(status_, QString::fromUtf8(error.what()) + tr(" Choose a SoundFont with Browse."), "error");
        }
        buttons_->button(QDialogButtonBox::Ok)->setEnabled(program_->count() > 0 && !name().isEmpty());
    }

    void suggestName() {
        static const QRegularExpression gaps("[^a-z0-9]+");
        if (!name_->isModified())
            name_->setText(
                program_->currentText().section("  ", 1).toLower().split(gaps, Qt::SkipEmptyParts).join('_'));
    }

    QLineEdit* font_ = new QLineEdit;
    QComboBox* program_ = new QComboBox;
    QSpinBox* octave_ = new QSpinBox;
    QSpinBox* held_ = new QSpinBox;
    QLineEdit* name_ = new QLineEdit;
    QLabel* status_ = makeStatusLabel();
    QDialogButtonBox* buttons_;
};

} // namespace

void makeInstrumentFromSoundFont(QWidget* parent, Workspace& workspace) {
    SoundFontDialog dialog(parent);
    if (dialog.exec() != QDialog::Accepted) return;
    const NoteRecipe recipe = dialog.recipe();
    QSettings().setValue(soundFontKey, pathToQt(recipe.soundFont));

    Document& document = workspace.document;
    std::vector<std::string> files;
    const auto render = [&, name = dialog.name(), folder = document.folder()](const Progress&) {
        checkedName(name);
        files = writeNotes(recipe, name, folder);
        return true;
    };
    if (!runOrExplain(parent, QObject::tr("Rendering the notes…"), QObject::tr("The notes could not be made."), render))
        return;
    InstrumentId added{};
    const auto add = [&](Catalog& draft) {
        const BankId bank = bankForNewCues(draft, document.folder(), workspace.selection.bank());
        added = addInstrumentOf(draft, document.names(), bank, dialog.name().toStdString(), files, recipe.heldMs);
    };
    if (document.edit(QObject::tr("New instrument"), add)) return workspace.selection.reveal(added);
    for (const std::string& file : files) QFile::remove(pathToQt(document.resolve(file)));
}

} // namespace cuestack
