#include "ui/shell/manual.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDialog>
#include <QDir>
#include <QTextBrowser>
#include <QTextTable>

namespace cuestack {

namespace {

void styleTables(const QTextDocument& page) {
    for (QTextFrame* frame : page.rootFrame()->childFrames()) {
        auto* table = qobject_cast<QTextTable*>(frame);
        if (!table) continue;
        QTextTableFormat format = table->format();
        format.setBorderCollapse(true);
        format.setBorderBrush(colors().outline);
        format.setCellPadding(5);
        format.setTopMargin(8);
        format.setBottomMargin(12);
        table->setFormat(format);
    }
}

} // namespace

void showManual(QWidget* parent) {
    const QString firstPage = QDir::cleanPath(QApplication::applicationDirPath() + "/../share/cuestack/docs/editor.md");
    if (!QFileInfo::exists(firstPage)) {
        tell(parent, QObject::tr("The manual is not installed."), {QDir::toNativeSeparators(firstPage)});
        return;
    }
    auto* window = new QDialog(parent);
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->setWindowTitle(QObject::tr("Cuestack manual"));
    auto* pages = new QTextBrowser;
    pages->setAccessibleName(QObject::tr("Manual"));
    pages->setOpenExternalLinks(true);
    QObject::connect(pages, &QTextBrowser::sourceChanged, pages, [pages] { styleTables(*pages->document()); });
    pages->setSource(QUrl::fromLocalFile(firstPage));
    QToolButton* back =
        makeTextButton(QObject::tr("Back"), QObject::tr("Returns to the page before"), [pages] { pages->backward(); });
    back->setEnabled(false);
    QObject::connect(pages, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    auto* layout = new QVBoxLayout(window);
    layout->addWidget(back);
    layout->addWidget(pages);
    window->resize(820, 640);
    window->show();
}

} // namespace cuestack
