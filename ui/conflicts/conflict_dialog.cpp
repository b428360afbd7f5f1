#include "ui/conflicts/conflict_dialog.h"

#include "ui/conflicts/conflict_table.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialog_parts.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QPushButton>

namespace cuestack {
namespace {

struct ConflictWords {
    QString headline;
    QString mine;
    QString theirs;
    QString cancelling;
};

ConflictWords wordsFor(ConflictSource source) {
    switch (source) {
    case ConflictSource::Disk:
        return {QObject::tr("Another program has changed what you have edited."), QObject::tr("Mine"),
                QObject::tr("On disk"), QObject::tr("Cancel leaves your edits and the files as they are.")};
    case ConflictSource::UndoneChange:
        return {QObject::tr("You have undone changes that another program made."), QObject::tr("Mine"),
                QObject::tr("On disk"), QObject::tr("Whatever a kept change uses is kept too. Cancel saves nothing.")};
    case ConflictSource::Recovery:
        return {QObject::tr("Some of the recovered settings have been changed again since."), QObject::tr("Current"),
                QObject::tr("Recovered"), QObject::tr("Cancel keeps the recovered edits for the next time.")};
    case ConflictSource::StackText: break;
    }
    return {QObject::tr("The stacks have changed since you began to type."), QObject::tr("On the cards"),
            QObject::tr("Typed"), QObject::tr("Cancel leaves the text as it is, unapplied.")};
}

} // namespace

bool askAboutConflicts(QWidget* parent, ConflictSource source, const Conflicts& conflicts, Choices& choices) {
    const ConflictWords words = wordsFor(source);
    ConflictModel model(conflicts, {QObject::tr("Setting"), QObject::tr("Before"), words.mine, words.theirs});
    QDialog dialog(parent);
    dialog.setWindowTitle(QObject::tr("Choose what to keep"));
    QTableView* table = makeConflictTable(model);
    QLabel* status = makeStatusLabel();
    QDialogButtonBox* buttons = makeDialogButtons(
        &dialog, QObject::tr("Keep these"), QObject::tr("Keeps the chosen values, as one step that you can undo."));
    auto* lastRow = new QHBoxLayout;
    for (const auto& [side, heading] : {std::pair(Side::Mine, words.mine), std::pair(Side::Theirs, words.theirs)})
        lastRow->addWidget(makeTextButton(QObject::tr("All %1").arg(heading.toLower()),
                                          QObject::tr("Chooses this column in every row."),
                                          [&model, chosen = side] { model.chooseEverywhere(chosen); }));
    lastRow->addWidget(status, 1);
    lastRow->addWidget(buttons);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(makeLabel(words.headline, "title"));
    layout->addWidget(makeLabel(
        QObject::tr("Choose a value in each row. All other changes are kept from both sides. %1").arg(words.cancelling),
        "dim"));
    layout->addWidget(table, 1);
    layout->addLayout(lastRow);

    const auto showProgress = [&] {
        const auto left = std::ranges::count(model.sides(), std::optional<Side>());
        showStatus(status, left == 0 ? QString() : QObject::tr("%1 left to choose").arg(left));
        buttons->button(QDialogButtonBox::Ok)->setEnabled(left == 0);
    };
    QObject::connect(&model, &QAbstractItemModel::dataChanged, &dialog, showProgress);
    showProgress();
    buttons->button(QDialogButtonBox::Ok)->setDefault(true);
    constexpr int widthPx = 900;
    constexpr int mostRowsShown = 8;
    const int rowsPx = std::min(model.rowCount(), mostRowsShown) * table->verticalHeader()->defaultSectionSize();
    const int tablePx = rowsPx + table->horizontalHeader()->sizeHint().height() + 2 * table->frameWidth();
    dialog.resize(widthPx, dialog.sizeHint().height() - table->sizeHint().height() + tablePx);
    table->setFocus();
    if (dialog.exec() != QDialog::Accepted) return false;
    for (std::size_t row = 0; row < conflicts.size(); ++row) choices.choose(conflicts[row], *model.sides()[row]);
    return true;
}

bool mergeAsking(QWidget* parent, ConflictSource source, const std::function<void(const Choices&)>& merge) {
    for (Choices choices;;) {
        try {
            merge(choices);
            return true;
        } catch (const EditConflict& conflict) {
            if (!askAboutConflicts(parent, source, conflict.conflicts, choices)) return false;
        }
    }
}

} // namespace cuestack
