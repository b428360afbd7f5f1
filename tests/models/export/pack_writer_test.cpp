#include "models/export/pack_writer.h"

#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <QBuffer>

using namespace cuestack;
using namespace cuestack::test;

class PackWriterTest : public QObject {
    Q_OBJECT

private slots:
    void aPackThatCannotBeReadIsOursOnlyIfItIsCutShort() {
        QBuffer out;
        out.open(QIODevice::ReadWrite);
        PackWriter writer(out);
        for (const char* name : {"catalog.json", "my/notes.txt"}) {
            QBuffer content;
            content.setData(QByteArray(500, 'x'));
            content.open(QIODevice::ReadOnly);
            QVERIFY(writer.add(name, content, {}));
        }
        QVERIFY(writer.finish());
        const std::string good = out.data().toStdString();
        const Scratch scratch;
        const auto originOf = [&](const std::string& bytes) { return originOfPack(scratch.write("a.cuepack", bytes)); };
        QCOMPARE(originOf(good), PackOrigin::Export);
        QCOMPARE(originOf(good.substr(0, 700)), PackOrigin::Export);

        // In the list's last record: a password, bzip2, and a name that leads outside.
        const std::size_t record = good.rfind("PK\1\2");
        QCOMPARE(originOf(std::string(good).replace(record + 8, 1, "\1")), PackOrigin::Edited);
        QCOMPARE(originOf(std::string(good).replace(record + 10, 1, "\14")), PackOrigin::Edited);
        QCOMPARE(originOf(std::string(good).replace(record + 46, 2, "..")), PackOrigin::Edited);
    }
};

CUESTACK_SUITE(PackWriterTest)
#include "pack_writer_test.moc"
