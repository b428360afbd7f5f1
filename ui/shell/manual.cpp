#include "ui/shell/manual.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDialog>
#include <QDir>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace cuestack {

namespace {

constexpr int widestPicturePx = 900;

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

/// Qt's Markdown reader gives headings no anchors, so they get the ones that GitHub would give them.
void anchorHeadings(const QTextDocument& page) {
    static const QRegularExpression punctuation(R"([^\w\- ])");
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() == 0) continue;
        QTextCharFormat anchor;
        anchor.setAnchor(true);
        anchor.setAnchorNames({block.text().toLower().remove(punctuation).replace(' ', '-')});
        QTextCursor heading(block);
        heading.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        heading.mergeCharFormat(anchor);
        QTextBlockFormat spacing;
        spacing.setTopMargin(16);
        spacing.setBottomMargin(6);
        heading.mergeBlockFormat(spacing);
    }
}

class ManualPages : public QTextBrowser {
public:
    ManualPages() {
        setAccessibleName(QObject::tr("Manual"));
        setOpenExternalLinks(true);
        connect(this, &QTextBrowser::sourceChanged, this, [this](const QUrl& place) { arriveAt(place); });
    }

    QVariant loadResource(int type, const QUrl& name) override {
        QVariant resource = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource) return resource;
        const QImage picture = QImage::fromData(resource.toByteArray());
        if (picture.width() <= widestPicturePx) return resource;
        QImage fitted = picture.scaledToWidth(qRound(widestPicturePx * devicePixelRatio()), Qt::SmoothTransformation);
        fitted.setDevicePixelRatio(devicePixelRatio());
        return fitted;
    }

private:
    /// A page that has been edited is read again for every link, even one within it.
    void arriveAt(const QUrl& place) {
        // As one edit, so that the page is laid out once.
        QTextCursor edit(document());
        edit.beginEditBlock();
        styleTables(*document());
        anchorHeadings(*document());
        edit.endEditBlock();
        scrollToAnchor(place.fragment());
    }
};

} // namespace

void showManual(QWidget* parent) {
    const QString contents = QDir::cleanPath(QApplication::applicationDirPath() + "/../share/cuestack/docs/README.md");
    if (!QFileInfo::exists(contents)) {
        tell(parent, QObject::tr("The manual is not installed."), {QDir::toNativeSeparators(contents)});
        return;
    }
    auto* window = new QDialog(parent);
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->setWindowTitle(QObject::tr("Cuestack manual"));
    auto* pages = new ManualPages;
    pages->setSource(QUrl::fromLocalFile(contents));
    QToolButton* back =
        makeTextButton(QObject::tr("Back"), QObject::tr("Returns to the page before"), [pages] { pages->backward(); });
    back->setEnabled(false);
    QObject::connect(pages, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(back);
    buttons->addWidget(
        makeTextButton(QObject::tr("Contents"), QObject::tr("Lists the manual's pages"), [pages] { pages->home(); }));
    buttons->addStretch();
    auto* layout = new QVBoxLayout(window);
    layout->addLayout(buttons);
    layout->addWidget(pages);
    window->resize(widestPicturePx + 60, 640);
    window->show();
}

} // namespace cuestack
