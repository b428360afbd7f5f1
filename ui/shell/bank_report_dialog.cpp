#include "ui/shell/bank_report_dialog.h"

#include "ui/widgets/controls.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace cuestack {

void showBankReport(QWidget* parent, const QString& summary, const std::vector<BankReport>& banks) {
    QDialog dialog(parent);
    dialog.setWindowTitle(QObject::tr("Bank sizes"));
    auto* table = new QTreeWidget;
    describeControl(table, dialog.windowTitle(), QObject::tr("What each bank of the export costs the game"));
    table->setRootIsDecorated(false);
    const QList<QStringList> rows = bankTable(banks);
    table->setHeaderLabels(rows.front());
    for (qsizetype row = 0; row < rows.size(); ++row) {
        QTreeWidgetItem* item = row == 0 ? table->headerItem() : new QTreeWidgetItem(table, rows[row]);
        for (int column = bankTableTextColumns; column < table->columnCount(); ++column)
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
    table->header()->setStretchLastSection(false);
    table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->header()->setSectionResizeMode(0, QHeaderView::Stretch);

    QLabel* heading = makeLabel(summary);
    QLabel* note = makeLabel(QObject::tr(
        "In memory is with every sound loaded and none playing. A file that two banks use counts in both."));
    heading->setWordWrap(true);
    note->setWordWrap(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    for (QWidget* part : std::initializer_list<QWidget*>{heading, table, note, buttons}) layout->addWidget(part);
    dialog.resize(680, 380);
    dialog.exec();
}

} // namespace cuestack
