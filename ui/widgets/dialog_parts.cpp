#include "ui/widgets/dialog_parts.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QCompleter>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QTreeView>

namespace cuestack {
namespace {

class PreviewRow final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return QStyledItemDelegate::sizeHint(option, index).expandedTo({0, rowHeight});
    }
};

} // namespace

QDialogButtonBox* makeDialogButtons(QDialog* dialog, const QString& action, const QString& help) {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->setSizePolicy(QSizePolicy::Minimum, QSizePolicy::Fixed);
    QPushButton* ok = buttons->button(QDialogButtonBox::Ok);
    ok->setText(action);
    describeControl(ok, action, help);
    describeControl(buttons->button(QDialogButtonBox::Cancel), QObject::tr("Cancel"),
                    QObject::tr("Closes this, and changes nothing."));
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    return buttons;
}

std::optional<QString> askForText(QWidget* parent, const QString& title, const QString& question, const QString& text,
                                  const QStringList& suggestions) {
    QDialog dialog(parent);
    dialog.setWindowTitle(title);
    auto* line = new QLineEdit(text);
    describeControl(line, title, question);
    line->selectAll();
    auto* completer = new QCompleter(suggestions, line);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    completer->setFilterMode(Qt::MatchContains);
    line->setCompleter(completer);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(makeLabel(question));
    layout->addWidget(line);
    layout->addWidget(makeDialogButtons(&dialog, QObject::tr("OK"), title));
    const bool isAnswered = dialog.exec() == QDialog::Accepted && !line->text().trimmed().isEmpty();
    return isAnswered ? std::optional(line->text()) : std::nullopt;
}

QLabel* makeStatusLabel() {
    QLabel* label = makeLabel({}, "dim");
    label->setObjectName("status");
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    return label;
}

void showStatus(QLabel* label, const QString& text, const char* role) {
    label->setText(text);
    setRole(label, role);
}

void showAsPreview(QTreeView* tree, QAbstractItemModel* model) {
    tree->setItemDelegate(new PreviewRow(tree));
    tree->setUniformRowHeights(true);
    tree->setAlternatingRowColors(true);
    tree->setAllColumnsShowFocus(true);
    tree->setTextElideMode(Qt::ElideMiddle);
    tree->setModel(model);
}

void layOutBatchDialog(QDialog* dialog, QLayout* rule, QTreeView* list, QLabel* status, QDialogButtonBox* buttons) {
    list->setRootIsDecorated(false);
    list->setSelectionMode(QAbstractItemView::NoSelection);
    auto* layout = new QVBoxLayout(dialog);
    layout->addLayout(rule);
    layout->addWidget(list, 1);
    auto* lastRow = new QHBoxLayout;
    lastRow->addWidget(status, 1);
    lastRow->addWidget(buttons);
    layout->addLayout(lastRow);
}

QModelIndexList selectedRowsOf(const QTreeView* tree) {
    QModelIndexList rows;
    for (const QItemSelectionRange& range : tree->selectionModel()->selection())
        for (int row = range.top(); row <= range.bottom() && range.left() == 0; ++row)
            rows += tree->model()->index(row, 0, range.parent());
    return rows;
}

} // namespace cuestack
