#include "engine/catalog/files/project_writer.h"
#include "tests/engine/catalog/project_texts.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

// moc misreads raw strings.
#ifndef Q_MOC_RUN
namespace {

std::string projectWithNewKeys(int version) {
    return R"({"cuestack": )" + std::to_string(version) + R"(, "scenario_folder": "scenarios",
        "banks": [{"name": "b", "aliases": ["old"], "cues": {"c": {"aliases": ["old"], "clips": ["c.wav"]}}}],
        "stacks": {"s": {"aliases": ["old"]}}, "buses": {"master": {"aliases": ["old"]}},
        "parameters": {"p": {"aliases": ["old"]}}, "snapshots": {"n": {"aliases": ["old"]}},
        "scores": {"m": {"aliases": ["old"], "steps": ["c"]}}, "instruments": {"i": {"aliases": ["old"], "cue": "c"}}})";
}

const std::string takenKey = R"({"cuestack": 1, "buses": {"a": {"aliases": 7, "aliases_format_1": 8}}})";
const std::string wrongAliases = R"({"cuestack": 2, "buses": {"a": {"aliases": 7}}})";
const std::string stacksWithAliases = R"({"a": {"aliases": ["old"]}, "b": {"aliases": {"de": "Musik"}}})";

template <class... Records>
int countWithAliases(const Catalog& catalog) {
    return ((tableOf<Records>(catalog)[{}].aliases == std::vector<std::string>{"old"} ? 1 : 0) + ...);
}

} // namespace
#endif

class MigrationTest : public QObject {
    Q_OBJECT

private slots:
    void everyNamedRecordKeepsItsAliases() {
        const ReadProject read = readText(projectWithNewKeys(2));
        QCOMPARE(reportOf(read), "");
        QVERIFY(!read.isOlderFormat);
        QCOMPARE(read.catalog->scenarioFolder, "scenarios");
        QCOMPARE((countWithAliases<Bank, Cue, Stack, Bus, Parameter, Snapshot, Score, Instrument>(*read.catalog)), 8);
        QVERIFY(readText(writeProjectFile(*read.catalog)).catalog == read.catalog);
        QVERIFY(!readText(wrongAliases).catalog);
    }

    void anOlderFilesOwnKeysAreKeptUnderAnotherName() {
        const ReadProject read = readText(projectWithNewKeys(1));
        QVERIFY(read.isOlderFormat && !hasErrors(read.problems));
        QCOMPARE(read.problems.size(), 8U);
        QCOMPARE(read.catalog->scenarioFolder, "scenarios");
        QCOMPARE(countWithAliases<Cue>(*read.catalog), 1);
        QCOMPARE((countWithAliases<Bank, Stack, Bus, Parameter, Snapshot, Score, Instrument>(*read.catalog)), 0);

        const std::string saved = writeProjectFile(*read.catalog);
        QCOMPARE(QString::fromStdString(saved).count("_format_1"), 8);
        const ReadProject again = readText(saved);
        QVERIFY(!again.isOlderFormat && again.problems.empty() && again.catalog == read.catalog);
    }

    void theOtherNameIsAFreeOne() {
        const UnknownKeys kept = readText(takenKey).catalog.value().buses[BusId{1}].unknown;
        QCOMPARE(kept.size(), 2U);
        QCOMPARE(kept[0].key, "aliases_format_1_");
        QCOMPARE(kept[0].number, 7);
    }

    void aStackFileKeepsAliasesThatAreNoListOfNames() {
        const Catalog catalog = readText(stacksWithAliases).catalog.value();
        QCOMPARE(countWithAliases<Stack>(catalog), 1);
        QCOMPARE(catalog.stacks[StackId{1}].unknown.at(0).key, "aliases_format_1");
        QVERIFY(readText(writeProjectFile(catalog)).catalog.value().stacks == catalog.stacks);
    }
};

CUESTACK_SUITE(MigrationTest)
#include "migration_test.moc"
