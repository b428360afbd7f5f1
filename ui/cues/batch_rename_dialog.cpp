#include "ui/cues/batch_rename_dialog.h"

#include "models/base/qt_text.h"
#include "ui/cues/rename_preview.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialog_parts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpressionValidator>
#include <QTreeView>

namespace cuestack {
namespace {

class BatchRenameDialog final : public QDialog {
public:
    BatchRenameDialog(QWidget* parent, const Document& document, const std::vector<CueId>& cues)
        : QDialog(parent), preview_(document, cues) {
        setWindowTitle(tr("Rename %1").arg(counted(std::ssize(cues), tr("cue"), tr("cues"))));
        describeControl(list_, tr("Preview"), tr("Each selected cue's name, now and after renaming."));
        showAsPreview(list_, &preview_);
        list_->setColumnWidth(RenamePreview::OldColumn, 220);
        list_->setColumnWidth(RenamePreview::NewColumn, 220);
        QDialogButtonBox* buttons = makeDialogButtons(
            this, tr("Rename"), tr("Renames the cues and all that refers to them, as one undo step."));
        rename_ = buttons->button(QDialogButtonBox::Ok);
        layOutBatchDialog(this, makeRuleFields(), list_, status_, buttons);

        pause_.setSingleShot(true);
        connect(&pause_, &QTimer::timeout, this, &BatchRenameDialog::refresh);
        refresh();
        resize(720, 500);
    }

    const Renames& renames() const { return preview_.renames(); }

    void accept() override {
        if (pause_.isActive()) refresh();
        if (rename_->isEnabled()) QDialog::accept();
    }

private:
    QLayout* makeRuleFields() {
        auto* grid = new QGridLayout;
        const auto add = [grid](int row, int column, QWidget* field, const QString& name, const QString& help) {
            describeControl(field, name, help);
            grid->addWidget(makeLabel(name, "dim"), row, 2 * column);
            grid->addWidget(field, row, 2 * column + 1);
        };
        add(0, 0, find_, tr("Find"), tr("The text to replace, in any letter case."));
        add(0, 1, replacement_, tr("Replace with"), tr("What stands in its place. Leave it empty to remove the text."));
        describeControl(isPattern_, isPattern_->text(),
                        tr("Find is a regular expression, and \\1 in the replacement is its first group."));
        grid->addWidget(isPattern_, 0, 4, 1, 2);
        add(1, 0, format_, tr("Format"),
            tr("{name} is the name after replacing. {n} counts the cues from the top; {nn} and {nnn} pad it with "
               "zeros."));
        add(1, 1, firstNumber_, tr("Count from"), tr("The number that {n} has for the first cue."));
        add(1, 2, letterCase_, tr("Case"), tr("Changes the letter case of the whole new name."));
        grid->addWidget(makeLabel(tr("For example ui_{name}, or step_{nn} to number them"), "dim"), 2, 1, 1, 5);
        grid->setColumnStretch(1, 1);
        grid->setColumnStretch(3, 1);
        firstNumber_->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{0,9}"), this));
        letterCase_->addItems({tr("As it is"), tr("lower"), tr("UPPER")});

        for (QLineEdit* field : {find_, replacement_, format_, firstNumber_})
            connect(field, &QLineEdit::textChanged, this, &BatchRenameDialog::refreshSoon);
        connect(isPattern_, &QCheckBox::toggled, this, &BatchRenameDialog::refreshSoon);
        connect(letterCase_, &QComboBox::currentIndexChanged, this, &BatchRenameDialog::refreshSoon);
        return grid;
    }

    /// A long list waits for a pause, so that typing stays quick.
    void refreshSoon() {
        constexpr int mostAtOnce = 5000;
        constexpr int pauseMs = 300;
        if (preview_.rowCount() <= mostAtOnce) {
            refresh();
            return;
        }
        rename_->setEnabled(true);
        pause_.start(pauseMs);
    }

    void refresh() {
        pause_.stop();
        rename_->setEnabled(false);
        try {
            preview_.apply({.find = find_->text(),
                            .replacement = replacement_->text(),
                            .isPattern = isPattern_->isChecked(),
                            .format = format_->text(),
                            .firstNumber = firstNumber_->text().toInt(),
                            .letterCase = static_cast<RenameRule::Case>(letterCase_->currentIndex())});
        } catch (const EditRefused& refusal) {
            showStatus(status_, refusal.what(), "error");
            return;
        }
        if (preview_.clashCount() > 0) {
            showStatus(status_,
                       tr("%1. The cues of one bank need different names.")
                           .arg(counted(preview_.clashCount(), tr("name clashes"), tr("names clash"))),
                       "error");
            list_->scrollTo(preview_.firstClash());
        } else if (renames().empty()) {
            showStatus(status_, tr("No name changes yet. Type what to find, or change the format."));
        } else {
            showStatus(status_, tr("%1. Stacks follow, and old names stay as aliases.")
                                    .arg(counted(std::ssize(renames()), tr("name changes"), tr("names change"))));
            rename_->setEnabled(true);
        }
    }

    RenamePreview preview_;
    QTimer pause_;
    QLineEdit* find_ = new QLineEdit;
    QLineEdit* replacement_ = new QLineEdit;
    QCheckBox* isPattern_ = new QCheckBox(tr("Regular expression"));
    QLineEdit* format_ = new QLineEdit(RenameRule().format);
    QLineEdit* firstNumber_ = new QLineEdit("1");
    QComboBox* letterCase_ = new QComboBox;
    QTreeView* list_ = new QTreeView;
    QLabel* status_ = makeStatusLabel();
    QPushButton* rename_ = nullptr;
};

} // namespace

void batchRename(QWidget* parent, Workspace& workspace) {
    if (workspace.selection.cues().empty()) return;
    Document& document = workspace.document;
    BatchRenameDialog dialog(parent, document, workspace.selection.cues());
    if (dialog.exec() != QDialog::Accepted) return;
    const QString cues = counted(std::ssize(dialog.renames()), QObject::tr("cue"), QObject::tr("cues"));
    document.edit(QObject::tr("Rename %1").arg(cues),
                  [&](Catalog& draft) { renameCues(draft, document.names(), dialog.renames()); });
}

} // namespace cuestack
