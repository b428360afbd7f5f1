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

/// Each key that is not among `released` as a member with a value of its own.
template <class Record>
std::string ownKeysOf(const QStringList& released, int& count) {
    std::string members;
    forEachKey<Record>([&](const std::string& key) {
        if (released.contains(key.c_str())) return;
        members += "'" + key + "': 7, ";
        ++count;
    });
    return members;
}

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

    void noKeyThatFormat1LackedGainsAMeaning() {
        const QStringList ofCues =
            QString(
                "gain_db pan pitch_st loop fade_in_ms fade_out_ms delay_ms mode gain_random_db pitch_random_st "
                "allow_repeat priority stack bus limit when_full owner_limit owner_when_full cooldown_ms deadline_ms "
                "protect_attack space interval_ms interval_jitter_ms stream tempo_bpm beats_per_bar first_bar_ms bars "
                "text speaker gender tone pan_weights falloff curves layers clips aliases")
                .split(' ');
        int added = 0;
        const std::string cue = ownKeysOf<Cue>(ofCues, added);
        const std::string parameter = ownKeysOf<Parameter>({"min", "max", "default", "from_distance"}, added);
        const std::string curve = ownKeysOf<Curve>({"parameter", "target", "points"}, added);
        const std::string curves =
            quotedByDoubles("'curves': [{" + curve + "'parameter': 'p', 'target': 'pan', 'points': [[0, 0]]}]");
        const std::string cues = quotedByDoubles("'cues': {'c': {" + cue + curves + ", 'clips': ['c.wav']}}");
        const ReadProject read =
            readTexts({{"bank.json", '{' + cues + '}'},
                       {"p.json", quotedByDoubles("{'cuestack': 1, 'folders': 7, 'falloffs': 7, 'buses': {'b': {" +
                                                  curves + "}}, 'parameters': {'p': {" + parameter +
                                                  "'max': 2}}, 'banks': [{'name': 'a', " + cues +
                                                  "}, {'name': 'b', 'file': 'bank.json'}]}")}});
        QVERIFY2(read.catalog && !hasErrors(read.problems), qPrintable(reportOf(read)));
        QVERIFY(added > 30);
        const auto kept = QString::fromStdString(cue + cue + parameter + curve + curve + curve).count(':') + 2;
        QCOMPARE(std::ssize(read.problems), kept);
        QCOMPARE(QString::fromStdString(writeProjectFile(*read.catalog) +
                                        writeBankFiles(*read.catalog, {BankId(1)}).at(BankId(1)))
                     .count("_format_1\": 7"),
                 kept);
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
