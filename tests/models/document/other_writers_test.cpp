#include "models/document/recovery.h"
#include "models/document/rename.h"
#include "models/edits/bank_edits.h"
#include "models/edits/cue_edits.h"
#include "models/merge/json_merge.h"
#include "tests/app/cli/program.h"
#include "tests/models/document/open_village.h"
#include "tests/support/suite.h"

#include <QSignalSpy>

#include <deque>
#include <future>

namespace cuestack::test {

class OtherWritersTest : public QObject {
    Q_OBJECT

private slots:
    void importsThatOverlapAllLand_data() {
        QTest::addColumn<QString>("project");
        QTest::addColumn<std::size_t>("cues");
        QTest::newRow("existing") << Village::projectName << std::size_t{9};
        QTest::newRow("new") << "new/deep/game.cuestack.json" << std::size_t{6};
    }

    void importsThatOverlapAllLand() {
        QFETCH(QString, project);
        const Village village;
        std::deque<Program> imports;
        for (int number = 0; number < 6; ++number) {
            const std::string file = std::string("in/") + "abcdef"[number] + ".wav";
            village.writeWav(file, {noise(4800, number + 1)});
            imports.emplace_back(village, cliProgram, QStringList{"import", toQt(file), "--into", project});
        }
        for (Program& import : imports) QCOMPARE(import.finish().status, 0);
        QTEST(OpenVillage(village.path(project.toStdString())).catalog().cues.size(), "cues");
    }

    void editorsThatSaveAtOnceAllLand() {
        const Village village;
        const auto addCues = [&](char letter) {
            OpenVillage editor(village.project());
            for (char digit = '0'; digit < '5'; ++digit) {
                editor.edit("Add", [&](Catalog& draft) {
                    addCue(draft, editor.names(), *draft.find<Bank>("work"), {letter, digit});
                });
                editor.save(Progress().until([] { return false; }));
            }
        };
        std::vector<std::future<void>> editors;
        for (const char letter : {'a', 'b', 'c'}) editors.push_back(std::async(std::launch::async, addCues, letter));
        for (auto& editor : editors) editor.get();
        QCOMPARE(OpenVillage(village.project()).catalog().cues.size(), 3U + 3 * 5);
    }

    void aSaveKeepsAnImportThatItHadNotSeen() {
        const Village village;
        OpenVillage editor(village.project());
        editor.setGain("saw", -9);
        village.writeWav("in/drill.wav", {flat(0.1F, 48)});
        QCOMPARE(runCli(village, {"import", "in/drill.wav", "--into", Village::projectName}).status, 0);
        editor.save();
        const OpenVillage reopened(village.project());
        QCOMPARE(reopened.cue("saw").gainDb, -9);
        QCOMPARE(reopened.cue("drill").clips.size(), 1U);
        QVERIFY(!editor.isModified());
    }

    void aConflictIsNamedAndWritesNothing() {
        const Village village;
        OpenVillage mine(village.project());
        OpenVillage theirs(village.project());
        mine.setGain("saw", -9);
        mine.setGain("axe", -7);
        theirs.setGain("saw", -20);
        theirs.setGain("axe", -7);
        theirs.setGain("theme", -3);
        theirs.save();
        const auto written = contentsOf(village.path());
        QStringList places;
        try {
            mine.save();
        } catch (const EditConflict& conflict) {
            for (const Conflict& each : conflict.conflicts) places += each.label;
        }
        QCOMPARE(places, QStringList{R"(Gain of the cue "saw")"});
        QVERIFY(contentsOf(village.path()) == written);
        QCOMPARE(mine.cue("theme").gainDb, 0);
    }

    void anOutsideChangeIsOneMoreStepAndKeepsIdsAndTheFilesOrder() {
        const Village village;
        OpenVillage editor(village.project());
        const CueId saw = editor.idOf("saw");
        editor.setGain("saw", -9);
        editor.save();
        village.replaceText("banks/work.json", "\"axe\"", R"("adze": {}, "axe")");
        const QSignalSpy resets(&editor, &Document::reset);
        QVERIFY(editor.reload().empty());
        QVERIFY(!editor.isModified() && resets.isEmpty());
        QCOMPARE(editor.idOf("saw"), saw);
        editor.setGain("saw", -10);
        editor.save();
        QCOMPARE(OpenVillage(village.project()).cueNames(), "adze axe saw theme");

        QCOMPARE(editor.undoStack().count(), 3);
        editor.undoStack().setIndex(0);
        QCOMPARE(editor.cueNames(), "axe saw theme");
        QCOMPARE(editor.cue("saw").gainDb, -4);
        editor.undoStack().setIndex(3);
        QVERIFY(!editor.isModified());
    }

    void aSaveAsksBeforeItWritesOverAnOutsideChangeThatWasUndone() {
        for (const Side side : {Side::Mine, Side::Theirs}) {
            const Village village;
            OpenVillage editor(village.project());
            OpenVillage other(village.project());
            editor.setGain("saw", -9);
            other.setGain("axe", -20);
            rename(other, other.idOf("theme"), "tune");
            other.save();
            const auto written = contentsOf(village.path());
            QVERIFY(editor.reload().empty());
            editor.undoStack().setIndex(0);
            editor.setGain("saw", -6);

            QStringList settings;
            try {
                editor.save();
            } catch (const EditConflict& conflict) {
                for (const Conflict& each : conflict.conflicts) settings += toQt(each.setting);
            }
            QCOMPARE(settings, QStringList({"cues.theme.name", "cues.axe.gain_db"}));
            QVERIFY(contentsOf(village.path()) == written);
            editor.settleUndoneChanges(side);
            editor.save();
            const OpenVillage reopened(village.project());
            QCOMPARE(reopened.cueNames(), side == Side::Mine ? "axe saw theme" : "axe saw tune");
            QCOMPARE(reopened.cue("axe").gainDb, side == Side::Mine ? -1 : -20);
            QCOMPARE(reopened.cue("saw").gainDb, -6);
        }
    }

    void anOutsideChangeThatWasUndoneIsAskedAboutAfterEachCrash() {
        const Village village;
        const auto leftEdits = [&] { return Recovery::leftBehind(pathToQt(village.project())).at(0); };
        {
            OpenVillage editor(village.project());
            const Recovery recovery(editor);
            village.replaceText("banks/work.json", "-4", "-14");
            QVERIFY(editor.reload().empty());
            editor.undoStack().undo();
            editor.setGain("axe", -6);
        }
        {
            OpenVillage editor(village.project());
            Recovery(editor).restore(leftEdits());
        }
        village.replaceText("banks/music.json", "\"pan\": -1", "\"pan\": 1");
        OpenVillage editor(village.project());
        Recovery recovery(editor);
        recovery.restore(leftEdits());
        QCOMPARE(editor.cue("saw").gainDb, -4);
        QVERIFY_THROWS_EXCEPTION(EditConflict, editor.save());
        editor.settleUndoneChanges(Side::Theirs);
        editor.save();
        const OpenVillage reopened(village.project());
        QCOMPARE(reopened.cue("saw").gainDb, -14);
        QCOMPARE(reopened.cue("axe").gainDb, -6);
        QCOMPARE(reopened.cue("theme").pan, 1);
    }

    void anOutsideChangeThatWasRedoneIsNotAskedAbout() {
        const Village village;
        OpenVillage editor(village.project());
        village.replaceText("banks/work.json", "-4", "-14");
        QVERIFY(editor.reload().empty());
        editor.undoStack().undo();
        editor.undoStack().redo();
        editor.setGain("saw", -6);
        editor.save();
        QCOMPARE(OpenVillage(village.project()).cue("saw").gainDb, -6);
    }

    void anUndoNeverWritesOverABankThatBroke() {
        const Village village;
        OpenVillage editor(village.project());
        village.replaceText("banks/work.json", "\n", "\n<<<<<<< HEAD\n");
        const auto broken = contentsOf(village.path());
        QVERIFY(editor.reload().empty());
        editor.undoStack().undo();
        QCOMPARE(editor.cueNames(), "axe saw theme");
        QVERIFY_THROWS_EXCEPTION(FileError, editor.save());
        QVERIFY(contentsOf(village.path()) == broken);
    }

    void anUndoToWhileABankWasBrokenDeletesNoCue() {
        const Village village;
        const std::string sound = village.read("banks/work.json");
        OpenVillage editor(village.project());
        for (const std::string& text : {"<<<<<<< HEAD\n" + sound, sound}) {
            village.write("banks/work.json", text);
            QVERIFY(editor.reload().empty());
        }
        editor.undoStack().undo();
        village.replaceText("banks/music.json", "\"pan\": -1", "\"pan\": 1");
        editor.save();
        QCOMPARE(village.read("banks/work.json"), sound);
        QCOMPARE(editor.cue("theme").pan, 1);
    }

    void aNewBankAvoidsAFileThatAppearedMeanwhile() {
        const Village village;
        OpenVillage editor(village.project());
        editor.edit("Bank", [&](Catalog& draft) { addBank(draft, editor.folder(), "menu"); });
        const std::string neighbours = R"({"cues": {"click": {}}})";
        village.write("banks/menu.json", neighbours);
        editor.save();
        QCOMPARE(village.read("banks/menu.json"), neighbours);
        const OpenVillage reopened(village.project());
        QCOMPARE(reopened.catalog().banks[reopened.catalog().find<Bank>("menu").value()].file, "banks/menu_2.json");
    }

    void theFirstSaveOfAnOlderFormatWritesEveryFile() {
        const Village village;
        const auto current = contentsOf(village.path());
        village.replaceText(Village::projectName, "\"cuestack\": 2", "\"cuestack\": 1");
        village.replaceText("banks/music.json", "{", "{   ");
        const auto older = contentsOf(village.path());
        OpenVillage editor(village.project());
        QVERIFY(contentsOf(village.path()) == older && !editor.isModified());
        editor.save();
        QVERIFY(contentsOf(village.path()) == current);
    }

    void changesToOneListMergeTheSameWhoeverWins_data() {
        for (const char* column : {"base", "one", "other", "merged"}) QTest::addColumn<QString>(column);
        const auto row = [](const char* name, const QStringList& texts) {
            QTest::newRow(name) << texts[0] << texts[1] << texts[2] << texts[3];
        };
        row("both add", {R"(["a", "b"])", R"(["a", "b", "d"])", R"(["a", "b", "c"])", R"(["a", "b", "c", "d"])"});
        row("apart", {R"(["a", "b", "c", "d"])", R"(["b", "c", "d"])", R"(["a", "b", "c", "e", "f"])",
                      R"(["b", "c", "e", "f"])"});
        row("around", {R"(["a", "b", "c"])", R"(["g", "b", "i"])", R"(["a", "c"])", R"(["g", "i"])"});
        row("keys", {R"([{"a": 1, "b": 1}])", R"([{"a": 2, "b": 1, "d": 0}])", R"([{"a": 1, "c": 0}])",
                     R"([{"a": 2, "c": 0, "d": 0}])"});
    }

    void changesToOneListMergeTheSameWhoeverWins() {
        const auto fetched = [](const char* column) {
            Problems ignored;
            const auto* text = static_cast<const QString*>(QTest::qData(column, QMetaType::QString));
            return parseJson(text->toStdString(), {}, ignored).root.value();
        };
        const std::string merged = writeJsonLine(fetched("merged"));
        const Json base = fetched("base");
        const Json one = fetched("one");
        const Json other = fetched("other");
        ConflictResolver resolver;
        QCOMPARE(writeJsonLine(mergeJson(&base, &one, &other, {}, resolver).value()), merged);
        QCOMPARE(writeJsonLine(mergeJson(&base, &other, &one, {}, resolver).value()), merged);
        QVERIFY(resolver.unsettled().empty());
    }
};

} // namespace cuestack::test

using cuestack::test::OtherWritersTest;
CUESTACK_SUITE(OtherWritersTest)
#include "other_writers_test.moc"
