#include "engine/catalog/files/project_writer.h"
#include "models/base/qt_text.h"
#include "models/document/edit_field.h"
#include "models/document/recovery.h"
#include "models/document/rename.h"
#include "models/edits/bank_edits.h"
#include "models/edits/bus_edits.h"
#include "models/edits/cue_edits.h"
#include "models/edits/record_edits.h"
#include "models/edits/stack_edits.h"
#include "models/files/file_poller.h"
#include "models/files/file_transaction.h"
#include "tests/support/disk_faults.h"
#include "tests/support/german_locale.h"
#include "tests/support/suite.h"
#include "tests/support/village.h"

#include <QProcess>
#include <QStandardPaths>

#include <random>

namespace cuestack::test {
namespace {

const Cue& cueCalled(const Document& document, const char* name) {
    return document.catalog().cues[document.names().named(name).at(0)];
}

void changeCue(Document& document, const char* name, const std::function<void(Cue&)>& change) {
    document.edit("Edit", [&](Catalog& draft) { draft.cues.update(document.names().named(name).at(0), change); });
}

void setGainOf(Document& document, const char* name, double gainDb) {
    changeCue(document, name, [&](Cue& cue) { cue.gainDb = gainDb; });
}

/// All that a save could write, so that two catalogs can be compared whatever their ids.
QString textOf(const Catalog& catalog) {
    std::string text = writeProjectFile(catalog);
    for (const BankId bank : catalog.inOrder<Bank>()) text += writeBankFiles(catalog, {bank}).at(bank);
    return toQt(text);
}

void editAtRandom(Document& document, std::mt19937& random) {
    const auto anyOf = [&](const auto& table) {
        if (table.size() == 0) throw EditRefused("there is none");
        return table.ids()[random() % table.size()];
    };
    const std::string name = "n" + std::to_string(random() % 1000);
    const NameIndex& names = document.names();
    document.edit("Edit", [&](Catalog& draft) {
        switch (random() % 14) {
        case 0: addBank(draft, document.folder(), name); break;
        case 1: removeRecord(draft, anyOf(draft.banks)); break;
        case 2: renameRecord(draft, anyOf(draft.banks), toQt(name)); break;
        case 3: moveRecord(draft, anyOf(draft.banks), 0); break;
        case 4: addCue(draft, names, anyOf(draft.banks), name); break;
        case 5: removeCues(draft, names, {anyOf(draft.cues)}); break;
        case 6: renameCues(draft, names, {{anyOf(draft.cues), name}}); break;
        case 7: moveCues(draft, names, {anyOf(draft.cues)}, anyOf(draft.banks)); break;
        case 8: addRecord(draft, Stack{.name = name}); break;
        case 9: moveRecord(draft, anyOf(draft.stacks), 0); break;
        case 10: removeRecord(draft, anyOf(draft.stacks)); break;
        case 11: addTracks(draft, anyOf(draft.stacks), {name}); break;
        case 12: addBus(draft, name, anyOf(draft.buses)); break;
        default: draft.cues.update(anyOf(draft.cues), [](Cue& cue) { cue.gainDb -= 0.1; });
        }
    });
}

} // namespace

class SavingTest : public QObject {
    Q_OBJECT

private slots:
    void aSaveWritesOnlyTheEditedFiles() {
        const Village village;
        village.replaceText("banks/music.json", "{", "{ // Kept by hand.");
        auto expected = contentsOf(village.path());
        Document document;
        QVERIFY(document.open(village.project()).empty());
        setGainOf(document, "saw", -5);
        document.save();

        std::string& work = expected["banks/work.json"];
        work.replace(work.find("-4"), 2, "-5");
        QVERIFY(contentsOf(village.path()) == expected);
        QVERIFY(!document.isModified());
    }

    void anyEditsSavedAndThenUndoneRestoreTheSavedBytes() {
        for (unsigned seed = 0; seed < 12; ++seed) {
            const Village village;
            const auto original = contentsOf(village.path());
            Document document;
            document.open(village.project());
            std::mt19937 random(seed);
            for (int step = 0; step < 24; ++step) {
                editAtRandom(document, random);
                if (random() % 6 == 0) document.undoStack().undo();
                if (random() % 6 != 0) continue;
                document.save();
                QCOMPARE(textOf(*readProject(village.project()).catalog), textOf(document.catalog()));
            }
            document.undoStack().setIndex(0);
            document.save();
            QVERIFY2(contentsOf(village.path()) == original, qPrintable(QString("seed %1").arg(seed)));
        }
    }

    void anyUnsavedEditsAreRecoveredExactly() {
        for (unsigned seed = 0; seed < 30; ++seed) {
            const Village village;
            Document lost;
            lost.open(village.project());
            {
                const Recovery recovery(lost);
                std::mt19937 random(seed);
                for (int step = 0; step < 12; ++step) editAtRandom(lost, random);
            }
            Document document;
            document.open(village.project());
            Recovery recovery(document);
            recovery.restore(Recovery::leftBehind(pathToQt(village.project())).at(0));
            QCOMPARE(textOf(document.catalog()), textOf(lost.catalog()));
            QCOMPARE(document.undoStack().count(), 1);
            recovery.discard();
        }
    }

    void aRecoveredEditConflictsWithWhatWasSavedSince() {
        const Village village;
        Document document;
        document.open(village.project());
        {
            const Recovery recovery(document);
            changeCue(document, "saw", [](Cue& cue) {
                cue.gainDb = -10;
                cue.clips.push_back({.file = "audio/axe1.wav"});
            });
        }
        document.open(village.project());
        changeCue(document, "saw", [](Cue& cue) {
            cue.gainDb = -20;
            cue.clips[0].startFrame = 5;
        });
        document.save();
        Recovery recovery(document);
        const LeftEdits edits = Recovery::leftBehind(pathToQt(village.project())).at(0);
        QVERIFY_THROWS_EXCEPTION(EditConflict, recovery.restore(edits));
        QVERIFY(!document.isModified() && QFile::exists(edits.recoveryFile));
        recovery.restore(edits, Side::Mine);
        QCOMPARE(cueCalled(document, "saw").gainDb, -20);
        QCOMPARE(cueCalled(document, "saw").clips.size(), 2U);
        QCOMPARE(cueCalled(document, "saw").clips[0].startFrame, 5);
        recovery.discard();
    }

    void aDamagedRecoveryFileIsRefusedAndKept() {
        const Village village;
        Document document;
        document.open(village.project());
        {
            const Recovery recovery(document);
            setGainOf(document, "axe", -9);
        }
        document.open(village.project());
        const LeftEdits edits = Recovery::leftBehind(pathToQt(village.project())).at(0);
        QVERIFY(QFile::resize(edits.recoveryFile, QFileInfo(edits.recoveryFile).size() - 20));
        Recovery recovery(document);
        QVERIFY_THROWS_EXCEPTION(EditRefused, recovery.restore(edits));
        QVERIFY(!document.isModified());
        QVERIFY(QFile::exists(edits.recoveryFile));
    }

    void aDiskThatFillsOnTheLastFileLeavesEveryFileAsItWas() {
        if (!canFaultDisk()) QSKIP("needs a file size limit");
        const Village village;
        const auto original = contentsOf(village.path());
        Document document;
        document.open(village.project());
        setGainOf(document, "theme", -9);
        changeCue(document, "saw", [](Cue& cue) { cue.clips.resize(500, cue.clips[0]); });
        {
            const FullDisk full(4096);
            QVERIFY_THROWS_EXCEPTION(FileError, document.save());
        }
        QVERIFY(contentsOf(village.path()) == original);
        QVERIFY(document.isModified());

        document.save();
        QCOMPARE(textOf(*readProject(village.project()).catalog), textOf(document.catalog()));
    }

    void openingFinishesASaveThatStoppedBetweenTwoFiles() {
        const Village village;
        const auto withGain = [&](const char* file) {
            return toQt(village.read(file)).replace("\"clips\"", "\"priority\": 7, \"clips\"").toStdString();
        };
        {
            FileTransaction transaction(village.path());
            transaction.write("banks/work.json", withGain("banks/work.json"));
            transaction.write("banks/music.json", withGain("banks/music.json"));
            // Nothing can be renamed onto a folder.
            std::filesystem::remove(village.path("banks/music.json"));
            std::filesystem::create_directory(village.path("banks/music.json"));
            QVERIFY_THROWS_EXCEPTION(FileError, transaction.commit());
        }
        std::filesystem::remove(village.path("banks/music.json"));
        Document document;
        QVERIFY(document.open(village.project()).empty());
        QCOMPARE(cueCalled(document, "axe").priority, 7);
        QCOMPARE(cueCalled(document, "theme").priority, 7);
        QCOMPARE(contentsOf(village.path()).size(), 7U);
    }

    void tidyingAfterAKilledSaveSparesWhatAFolderInsideHasCommitted() {
        const Village village;
        village.write(".cuestack-staged", "banks/work.json.cuestack-new\nscenarios/s.json.cuestack-new\n");
        village.write("banks/work.json.cuestack-new", "abandoned");
        village.write("scenarios/s.json.cuestack-new", "committed");
        village.write("scenarios/.cuestack-journal", R"({"replace": ["s.json"]})");
        { const FileTransaction next(village.path()); }
        FileTransaction::finishInterrupted(village.path("scenarios"));
        QVERIFY(!std::filesystem::exists(village.path("banks/work.json.cuestack-new")));
        QCOMPARE(village.read("scenarios/s.json"), "committed");
    }

    void aFileThatIsStillBeingWrittenIsReportedOnlyOnceItRests() {
        const Scratch folder;
        FilePoller poller(folder.path());
        poller.add("take.wav");
        for (const char* soFar : {"R", "RI", "RIFF"}) {
            folder.write("take.wav", soFar);
            poller.lookAtNext(1);
            QVERIFY(poller.settled().empty());
        }
        QCOMPARE(poller.settled(), std::vector<std::string>{"take.wav"});
        QVERIFY(poller.settled().empty());
    }

    void aMergeKeepsBothSidesSettingsAndTheOtherSidesOrder() {
        const Village village;
        Document mine;
        Document theirs;
        mine.open(village.project());
        theirs.open(village.project());
        changeCue(mine, "axe", [](Cue& cue) {
            cue.gainDb = -7;
            cue.clips[0].startFrame = 10;
        });
        changeCue(theirs, "axe", [](Cue& cue) {
            cue.gainDb = -8;
            cue.pan = 0.5;
            cue.clips[1].endFrame = 20;
        });
        theirs.edit("Move", [](Catalog& draft) { moveRecord(draft, *draft.find<Bank>("music"), 0); });
        theirs.save();

        QVERIFY(mine.reload(Side::Mine).empty());
        const Cue& axe = cueCalled(mine, "axe");
        QCOMPARE(axe.gainDb, -7);
        QCOMPARE(axe.pan, 0.5);
        QCOMPARE(axe.clips[0].startFrame, 10);
        QCOMPARE(axe.clips[1].endFrame, 20);
        QCOMPARE(mine.catalog().inOrder<Bank>()[0], *mine.catalog().find<Bank>("music"));
        QCOMPARE(textOf(mine.savedCatalog()), textOf(theirs.catalog()));
    }

    void aMergeFollowsWhatEitherSideRenamedOrMoved() {
        using Change = std::function<void(Catalog&, const NameIndex&)>;
        const auto cuesRenamed = [](const std::map<std::string, std::string>& newNames) -> Change {
            return [newNames](Catalog& draft, const NameIndex& names) {
                Renames renames;
                for (const auto& [old, name] : newNames) renames[names.named(old).at(0)] = name;
                renameCues(draft, names, renames);
            };
        };
        const std::vector<Change> renames{
            cuesRenamed({{"axe", "chop"}}),
            cuesRenamed({{"axe", "saw"}, {"saw", "axe"}}),
            cuesRenamed({{"axe", "saw"}, {"saw", "rip"}}),
            [](Catalog& draft, const NameIndex& names) {
                moveCues(draft, names, names.named("axe"), *draft.find<Bank>("music"));
            },
            [](Catalog& draft, const NameIndex&) { renameRecord(draft, StackId{0}, "chores"); },
            [](Catalog& draft, const NameIndex&) { renameRecord(draft, *draft.find<Bus>("sfx"), "effects"); },
            [](Catalog& draft, const NameIndex&) { renameRecord(draft, *draft.find<Bank>("work"), "labour"); },
            [](Catalog& draft, const NameIndex&) { renameRecord(draft, *draft.find<Bank>("inline"), "menu"); }};
        const Change settings = [](Catalog& draft, const NameIndex& names) {
            draft.cues.update(names.named("axe").at(0), [](Cue& cue) {
                cue.pan = 0.5;
                cue.stack = "jobs";
                cue.bus = "sfx";
            });
            draft.cues.update(names.named("click").at(0), [](Cue& cue) { cue.pan = -0.5; });
            draft.buses.update(*draft.find<Bus>("sfx"), [](Bus& bus) { bus.gainDb = -3; });
            addTracks(draft, StackId{0}, {"saw", "axe"});
        };
        const auto make = [](Document& document, const Change& change) {
            QVERIFY(document.edit("Edit", [&](Catalog& draft) { change(draft, document.names()); }));
        };
        for (const Change& renaming : renames)
            for (const bool isMine : {true, false}) {
                const Village village;
                Document theirs;
                theirs.open(village.project());
                make(theirs, [](Catalog& draft, const NameIndex&) {
                    addBus(draft, "sfx", masterBusId);
                    draft.cues.add({.name = "click", .bank = draft.banks.add({.name = "inline", .rank = 2})});
                });
                theirs.save();
                Document mine;
                Document inTurn;
                mine.open(village.project());
                inTurn.open(village.project());
                make(inTurn, settings);
                make(inTurn, renaming);
                make(mine, isMine ? renaming : settings);
                make(theirs, isMine ? settings : renaming);
                theirs.save();

                QVERIFY(mine.reload(Side::Mine).empty());
                QCOMPARE(textOf(mine.catalog()), textOf(inTurn.catalog()));
            }
    }

    void aCueThatBothSidesRenamedAnswersToEveryName() {
        const Village village;
        Document mine;
        Document theirs;
        mine.open(village.project());
        theirs.open(village.project());
        rename(mine, mine.names().named("axe").at(0), "chop");
        rename(theirs, theirs.names().named("axe").at(0), "hew");
        theirs.save();
        QVERIFY(mine.reload(Side::Mine).empty());
        QCOMPARE(mine.catalog().cues.size(), 3U);
        QCOMPARE(cueCalled(mine, "chop").aliases, (std::vector<std::string>{"axe", "hew"}));
    }

    void twoBranchesThatEditNeighbouringCuesMergeCleanlyInGit() {
        if (QStandardPaths::findExecutable("git").isEmpty()) QSKIP("needs git");
        const Village base;
        const Village ours;
        const Village theirs;
        Document document;
        document.open(theirs.project());
        setGainOf(document, "saw", 0);
        document.save();
        document.open(ours.project());
        changeCue(document, "axe", [](Cue& cue) { cue.clips.push_back({.file = "audio/saw.wav"}); });
        document.save();

        const std::string bank = "banks/work.json";
        QCOMPARE(QProcess::execute("git", {"merge-file", ours.qtPath(bank), base.qtPath(bank), theirs.qtPath(bank)}),
                 0);
        document.open(ours.project());
        QCOMPARE(cueCalled(document, "axe").clips.size(), 3U);
        QCOMPARE(cueCalled(document, "saw").gainDb, 0);
    }

    void aRenameIsOneStepThatReferencesFollowAndTheOldNameSurvives() {
        const Village village;
        Document document;
        document.open(village.project());
        QVERIFY(rename(document, document.names().named("axe").at(0), "chop"));
        QCOMPARE(document.undoStack().count(), 1);
        document.save();

        document.open(village.project());
        const Catalog& catalog = document.catalog();
        QCOMPARE(catalog.stacks[*catalog.find<Stack>("jobs")].tracks.at(0).target, "chop");
        QCOMPARE(document.names().find("axe", banksOpenAtStart(catalog)), document.names().named("chop").at(0));
    }

    void aCommaTypedInAGermanLocaleIsSavedAsAPoint() {
        const Village village;
        const GermanLocale german;
        QVERIFY(GermanLocale::isActive());
        std::string expected = village.read("banks/work.json");
        expected.replace(expected.find("-4"), 2, "-3.5");

        Document document;
        document.open(village.project());
        const Field<Cue>& gain = *findField(fieldsOf<Cue>(), "gain_db");
        editField(document, document.names().named("saw"), gain, parseEntry(gain, "-3,5"));
        document.save();
        QCOMPARE(village.read("banks/work.json"), expected);
        document.open(village.project());
        QCOMPARE(cueCalled(document, "saw").gainDb, -3.5);
    }

    void aCopySavedElsewhereStillFindsItsSoundsAndLeavesTheOriginal() {
        const Village village;
        const Scratch elsewhere;
        const auto original = contentsOf(village.path());
        Document document;
        document.open(village.project());
        setGainOf(document, "saw", -6);
        document.saveAs(elsewhere.path("deep/copy.cuestack.json"));

        QCOMPARE(document.title(), "copy");
        QCOMPARE(cueCalled(document, "saw").gainDb, -6);
        QCOMPARE(document.resolve(cueCalled(document, "saw").clips[0].file), village.path("audio/saw.wav"));
        QVERIFY(contentsOf(village.path()) == original);
    }
};

} // namespace cuestack::test

using cuestack::test::SavingTest;
CUESTACK_SUITE(SavingTest)
#include "saving_test.moc"
