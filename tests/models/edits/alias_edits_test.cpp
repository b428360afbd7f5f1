#include "engine/catalog/files/project_reader.h"
#include "engine/catalog/files/record_match.h"
#include "models/document/rename.h"
#include "models/edits/bus_edits.h"
#include "models/edits/record_edits.h"
#include "models/edits/stack_edits.h"
#include "models/edits/subjects.h"
#include "models/edits/uses.h"
#include "models/export/cue_header.h"
#include "tests/models/edits/small_project.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

// moc misreads raw strings.
#ifndef Q_MOC_RUN
namespace {

const std::string oneOfEachKind = R"("banks": [{"name": "old", "cues": {"old": {"bus": "old", "stack": "old",
    "folder": "old", "falloff": "old",
    "clips": ["c.wav"], "curves": [{"parameter": "old", "target": "pan", "points": [[0, 0]]}]}}}],
    "stacks": {"old": {}}, "buses": {"old": {}, "T\u00fcr": {"parent": "old"}}, "parameters": {"old": {}},
    "snapshots": {"old": {"buses": {"old": {"gain_db": -3}}}}, "scores": {"old": {"steps": ["old"]}},
    "folders": {"old": {}}, "falloffs": {"old": [[0, 1]]},
    "instruments": {"old": {"cue": "old"}}, "triggers": [{"event": "e", "score": "old"}])";

using AliasList = std::vector<std::string>;

std::vector<Subject> subjectsCalledOld(const Catalog& catalog) {
    std::vector<Subject> subjects;
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if constexpr (Named<Record>) subjects.emplace_back(findRecord(tableOf<Record>(catalog), "old").value());
    });
    return subjects;
}

/// Nothing but its alias tells that the second record is the one that was called "old". A game goes by the name.
template <class Record>
bool isKnownByItsAlias() {
    Catalog base;
    Catalog later;
    const auto old = tableOf<Record>(base).add({.name = "old"});
    tableOf<Record>(later).add({.name = "old"});
    const auto renamed = tableOf<Record>(later).add({.name = "new", .aliases = {"old"}});
    return matchRecords(base, later).toLater.find(old) == renamed &&
           matchRecords(base, later, Following::Names).toLater.find(old) == old;
}

} // namespace
#endif

class AliasEditsTest : public QObject {
    Q_OBJECT

private slots:
    void aRenameKeepsTheOldNameUntilItIsTakenBack() {
        SmallProject project(oneOfEachKind, 2);
        const std::vector<Subject> subjects = subjectsCalledOld(project.catalog());
        for (const Subject& subject : subjects) {
            QVERIFY(rename(project.document, subject, "new"));
            QCOMPARE(*aliasesOf(project.catalog(), subject), AliasList{"old"});
        }
        const Cue cue = project.cue("new");
        QVERIFY(cue.bus == "new" && cue.stack == "new" && cue.curves[0].parameter == "new");
        QVERIFY(cue.folder == "new" && cue.falloffName == "new");
        QCOMPARE(project.catalog().snapshots[{}].buses[0].bus, "new");
        QCOMPARE(project.catalog().triggers[{}].score, "new");
        QCOMPARE(toQt(writeCueHeader(project.catalog())).count("_OLD \"old\""), 8);
        project.document.save();
        QVERIFY(readProject(project.document.file()).catalog == project.catalog());

        for (const Subject& subject : subjects) {
            QVERIFY(rename(project.document, subject, "old"));
            QCOMPARE(*aliasesOf(project.catalog(), subject), AliasList{"new"});
        }
    }

    void aNewRecordLeavesAliasesAlone() {
        SmallProject project(oneOfEachKind, 2);
        QVERIFY(rename(project.document, StackId{}, "new"));
        QVERIFY(project.edit([](Catalog& draft, const NameIndex&) {
            addRecord(draft, Stack{.name = "old"});
            duplicateRecord(draft, {}, StackId{});
            addRecord(draft, Stack{.name = "stack"});
        }));
        QCOMPARE(project.catalog().stacks[StackId{1}].name, "old_2");
        QVERIFY(project.catalog().stacks[StackId{2}].aliases.empty());
        QVERIFY(rename(project.document, StackId{3}, "speech"));
        QVERIFY(project.catalog().stacks[StackId{3}].aliases.empty());
    }

    void whatUsedAnAliasKeepsItsRecord() {
        for (const bool isTakenOver : {false, true}) {
            SmallProject project(oneOfEachKind, 2);
            const BusId bus{1};
            QVERIFY(project.edit([&](Catalog& draft, const NameIndex&) {
                addAlias(draft, bus, "music");
                draft.cues.update({}, [](Cue& cue) { cue.bus = "music"; });
            }));
            QCOMPARE(usersOf<Cue>(project.catalog(), bus).size(), 1U);
            QVERIFY(isTakenOver ? rename(project.document, BusId{2}, "music")
                                : project.edit([&](Catalog& draft, const NameIndex& names) {
                                      removeAlias(draft, names, bus, 0);
                                  }));
            QCOMPARE(project.cue("old").bus, "old");
        }
    }

    void anotherSpellingOfATakenNameIsRefused() {
        SmallProject project(oneOfEachKind, 2);
        QVERIFY(!rename(project.document, BusId{1}, "TU\u0308R"));
        QVERIFY(!project.edit([](Catalog& draft, const NameIndex&) { addAlias(draft, BusId{1}, "T\u00dcR"); }));
        QVERIFY(rename(project.document, BusId{2}, "T\u00dcR"));
    }

    void aMergeKnowsARecordByItsAlias() {
        QVERIFY(isKnownByItsAlias<Stack>() && isKnownByItsAlias<Bus>() && isKnownByItsAlias<Parameter>());
        QVERIFY(isKnownByItsAlias<Snapshot>() && isKnownByItsAlias<Score>() && isKnownByItsAlias<Instrument>());
        QVERIFY(isKnownByItsAlias<Bank>());
    }
};

CUESTACK_SUITE(AliasEditsTest)
#include "alias_edits_test.moc"
