#include "models/export/catalog_schema.h"
#include "tests/app/cli/program.h"
#include "tests/engine/catalog/project_texts.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class CatalogSchemaTest : public QObject {
    Q_OBJECT

private slots:
    void theSchemaAndTheReaderAgreeOnEachShorthand_data() {
        QTest::addColumn<QString>("cue");
        QTest::addColumn<QString>("falloff");
        QTest::addColumn<bool>("isGood");
        QTest::newRow("short")
            << "'falloff': 'f', 'tail': 'b', 'parts': ['b', {'when': 'x', 'tail': null, 'falloff': null}]"
            << "[[0, 1]]" << true;
        QTest::newRow("in full")
            << "'falloff': [[0, 1]], 'tail': {'cue': 'b'}, 'parts': [{'when': ['x']}], 'actions': [{'do': 'stop'}]"
            << "{'points': [[0, 1]]}" << true;
        QTest::newRow("a list of tails") << "'tail': ['b']"
                                         << "[]" << false;
        QTest::newRow("deep in a part") << "'parts': [{'parts': [{'when': 1}]}]"
                                        << "[]" << false;
        QTest::newRow("a number for a falloff") << "'falloff': 1"
                                                << "[]" << false;
        QTest::newRow("half a point") << ""
                                      << "[[0]]" << false;
    }

    void theSchemaAndTheReaderAgreeOnEachShorthand() {
        QFETCH(const QString, cue);
        QFETCH(const QString, falloff);
        QFETCH(const bool, isGood);
        const std::string project =
            quotedByDoubles(QString("{'cuestack': 2, 'falloffs': {'f': %1}, 'folders': {'g': {'falloff': 'f'}}, "
                                    "'banks': [{'name': 'm', 'cues': {'a': {%2}}}]}")
                                .arg(falloff, cue)
                                .toStdString());
        const Scratch scratch;
        scratch.write("p.json", project);
        scratch.write("schema.json", writeCatalogSchema());
        QCOMPARE(readText(project).catalog.has_value(), isGood);
        QCOMPARE(Program(scratch, "/usr/bin/jsonschema", {"-i", "p.json", "schema.json"}).finish().status,
                 isGood ? 0 : 1);
    }
};

} // namespace cuestack::test

using cuestack::test::CatalogSchemaTest;
CUESTACK_SUITE(CatalogSchemaTest)
#include "catalog_schema_test.moc"
