#include "tests/support/suite.h"
#include "tests/ui/support/editor.h"

#include <QAbstractTextDocumentLayout>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>

#include <set>

namespace cuestack::test {

class ManualTest : public QObject {
    Q_OBJECT

    static QList<QTextFragment> fragmentsOf(const QTextBrowser& pages) {
        QList<QTextFragment> fragments;
        for (QTextBlock block = pages.document()->begin(); block.isValid(); block = block.next())
            for (auto part = block.begin(); !part.atEnd(); ++part) fragments << part.fragment();
        return fragments;
    }

    static std::set<QUrl> linksOf(const QTextBrowser& pages) {
        std::set<QUrl> links;
        for (const QTextFragment& fragment : fragmentsOf(pages))
            if (const QString href = fragment.charFormat().anchorHref(); !href.isEmpty())
                links.insert(pages.source().resolved(QUrl(href)));
        return links;
    }

    static bool isInView(const QTextBrowser& pages, const QString& anchor) {
        for (const QTextFragment& fragment : fragmentsOf(pages)) {
            if (!fragment.charFormat().anchorNames().contains(anchor)) continue;
            const QTextBlock heading = pages.document()->findBlock(fragment.position());
            const QRectF box = pages.document()->documentLayout()->blockBoundingRect(heading);
            return pages.viewport()->rect().contains(0, qRound(box.center().y()) - pages.verticalScrollBar()->value());
        }
        return false;
    }

private slots:
    void itOpensOnTheContentsAndEveryLinkAndPictureWorks() {
        Editor editor;
        press(Qt::Key_F1);
        QTextBrowser& pages = *named<QTextBrowser>(&editor.window, "Manual");
        QCOMPARE(pages.source().fileName(), "README.md");

        std::set<QUrl> links;
        int pictures = 0;
        for (const QUrl& page : linksOf(pages)) {
            pages.setSource(page);
            links.merge(linksOf(pages));
            for (const QTextFragment& fragment : fragmentsOf(pages)) {
                if (!fragment.charFormat().isImageFormat()) continue;
                const QString name = fragment.charFormat().toImageFormat().name();
                const QVariant data = pages.loadResource(QTextDocument::ImageResource, QUrl(name));
                const QImage picture =
                    data.canConvert<QImage>() ? data.value<QImage>() : QImage::fromData(data.toByteArray());
                QVERIFY2(!picture.isNull() && picture.width() <= pages.viewport()->width(), qPrintable(name));
                ++pictures;
            }
        }
        QVERIFY(pictures > 0 && !links.empty());

        for (const QUrl& link : links) {
            QVERIFY2(QFileInfo::exists(link.toLocalFile()), qPrintable(link.toString()));
            pages.setSource(link);
            QVERIFY2(!link.hasFragment() || isInView(pages, link.fragment()), qPrintable(link.toString()));
        }
    }
};

} // namespace cuestack::test

using cuestack::test::ManualTest;
CUESTACK_SUITE(ManualTest)
#include "manual_test.moc"
