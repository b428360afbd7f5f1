#include "models/export/tags/tag_blanking.h"

#include "tests/support/suite.h"

#include <QBuffer>
#include <QImage>
#include <QRandomGenerator>
#include <QStringEncoder>
#include <QtEndian>

namespace cuestack::test {

class TagBlankingTest : public QObject {
    Q_OBJECT

    /// Its compressed pixels are noise, which in a large one holds what passes for a path.
    static QByteArray pictureAs(const char* format, int side, const QString& note = {}) {
        QImage image(side, side, QImage::Format_RGB32);
        QRandomGenerator(1).fillRange(reinterpret_cast<quint32*>(image.bits()), side * side);
        for (int at = 0; at < side * side; ++at) reinterpret_cast<quint32*>(image.bits())[at] |= 0xff000000;
        if (!note.isEmpty()) image.setText("Source", note);
        QBuffer buffer;
        image.save(&buffer, format, 100 * (qstrcmp(format, "PNG") != 0));
        return buffer.data();
    }

    static QByteArray bytesOf(auto number) { return {reinterpret_cast<const char*>(&number), sizeof number}; }

    static QByteArray jpegSegment(const char* marker, const QByteArray& bytes) {
        return marker + bytesOf(qToBigEndian<quint16>(bytes.size() + 2)) + bytes;
    }

    static QByteArray inUtf16(const QString& text, QStringEncoder::Encoding order = QStringEncoder::Utf16LE) {
        return QStringEncoder(order)(text);
    }

    static bool leaks(QByteArray bytes) { return bytes.replace('\0', "").contains("Secret"); }

private slots:
    void pixelsAreNeverTakenForAPath() {
        for (const char* format : {"JPEG", "PNG", "BMP"}) {
            const QByteArray picture = pictureAs(format, 1000);
            QVERIFY2(withFoldersBlanked(picture.sliced(1)) != picture.sliced(1), format);
            QVERIFY2(withFoldersBlanked("C:/Secret/a" + picture + "\n/home/Secret/a") ==
                         "C:/______/a" + picture + "\n/____/______/a",
                     format);
        }
    }

    void aNoteAfterThePixelsIsBlanked_data() {
        QTest::addColumn<QByteArray>("note");
        QTest::newRow("short") << QByteArray("~/Secret/a");
        QTest::newRow("UTF-16") << inUtf16("C:/Secret/a");
        QTest::newRow("the other byte order") << inUtf16(u"C:/\u5c71\u7530/Secret/a"_qs, QStringEncoder::Utf16BE);
        QTest::newRow("as Exif marks UTF-16") << QByteArray("UNICODE", 8) + inUtf16("C:/Secret/a");
        QTest::newRow("after a length that reads as a letter") << QByteArray("\0AC:/Secret/a", 13);
        QTest::newRow("after a thumbnail") << pictureAs("JPEG", 16) + "~/Secret/a";
    }

    void aNoteAfterThePixelsIsBlanked() {
        QFETCH(const QByteArray, note);
        const QByteArray pixels = pictureAs("JPEG", 32).chopped(2);
        const QByteArray jpeg = withFoldersBlanked(pixels + jpegSegment("\xff\xfe", note) + "\xff\xd9");
        QVERIFY(jpeg.startsWith(pixels) && !leaks(jpeg));

        const QByteArray head = QByteArray::fromHex("47494638396101000100000000"
                                                    "2c000000000100010000"
                                                    "0206") +
                                "q:/k7/";
        QByteArray gif = head + QByteArray("\0!\xfe", 3);
        for (qsizetype at = 0; at < note.size(); at += 255)
            gif += static_cast<char>(note.mid(at, 255).size()) + note.mid(at, 255);
        gif = withFoldersBlanked(gif + QByteArray("\0;", 2));
        QVERIFY(gif.startsWith(head) && !leaks(gif));

        const auto chunk = [](const char* type, const QByteArray& bytes) {
            return type + bytesOf(qToLittleEndian<quint32>(bytes.size())) + bytes + QByteArray(bytes.size() % 2, '\0');
        };
        const QByteArray webp =
            withFoldersBlanked(chunk("RIFF", "WEBP" + chunk("VP8L", "\1q:/k7/") + chunk("EXIF", note)));
        QVERIFY(webp.contains("q:/k7/") && !leaks(webp));
    }

    void aPngStaysWholeAndItsPackedNotesAreReadToo() {
        // Qt packs a long text, and drops one whose checksum is wrong.
        const QString padding(60, ' ');
        for (const auto& [note, left] : {std::pair<QString, QString>{"~/Secret/a", "~/______/a"},
                                         {padding + "~/Secret/a", {}},
                                         {padding + u"\u5c71 ~/Secret/a"_qs, {}},
                                         {'x' + padding + "AC/DC", 'x' + padding + "AC/DC"}}) {
            const QByteArray png = pictureAs("PNG", 32, note);
            QTest::failOnWarning(QRegularExpression("libpng"));
            const QImage image = QImage::fromData(withFoldersBlanked(png));
            QCOMPARE(image, QImage::fromData(png));
            QCOMPARE(image.text("Source"), left);
        }
    }

    void aPictureInBase64IsReadToo() {
        const auto comment = [](const QByteArray& folder) {
            const QByteArray picture =
                pictureAs("JPEG", 32).chopped(2) + jpegSegment("\xff\xfe", folder + "/a") + "\xff\xd9";
            const QByteArray text = "coverart=" + picture.toBase64();
            return bytesOf(qToLittleEndian<quint32>(text.size())) + text;
        };
        QCOMPARE(withFoldersBlanked(comment("~/Secret")), comment("~/______"));
    }

    void aPictureThatIsCutShortHidesNothingAfterIt() {
        for (const char* format : {"JPEG", "PNG"}) {
            const QByteArray picture = pictureAs(format, 4, "x");
            for (qsizetype size = 0; size < picture.size(); ++size)
                QVERIFY2(!leaks(withFoldersBlanked(picture.first(size) + "\n\n\n\n~/Secret/a")), format);
        }
    }
};

CUESTACK_SUITE(TagBlankingTest)

} // namespace cuestack::test

#include "tag_blanking_test.moc"
