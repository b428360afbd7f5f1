#include "models/edits/cue_edits.h"
#include "tests/support/suite.h"
#include "tests/ui/import/desk.h"
#include "ui/import/importing.h"

#include <QPlainTextEdit>
#include <QSettings>
#include <QTreeView>

namespace cuestack::test {
namespace {

constexpr const char* intakeBanks = R"("banks": [{"name": "ui", "cues": {"click": {}}}, {"name": "sfx"}])";

struct Delivery : Scratch {
    Delivery() {
        for (const char* name : {"hit_hard", "hit_soft", "step_1", "step_2", "step_10"})
            writeWav(std::string("foley/") + name + ".wav", {flat(0.5F, 16)});
    }
};

} // namespace

class ImportingTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QSettings().remove("intake"); }

    void aFolderBecomesSelectedCuesInOneUndoStep() {
        Desk desk(intakeBanks);
        const Delivery delivery;
        desk.workspace.selection.browse(desk.workspace.catalog().find<Bank>("ui"));
        const NextDialog preview([](QDialog& dialog) {
            QVERIFY(statusOf(dialog).startsWith("3 cues from 5 sounds"));
            press(Qt::Key_Return);
        });
        importSources(&desk.window, desk.workspace, {delivery.qtPath("foley")},
                      desk.workspace.catalog().find<Bank>("sfx"));

        QCOMPARE(desk.cues(), "ui/click:0 sfx/hit_hard:1 sfx/hit_soft:1 sfx/step:3");
        QCOMPARE(desk.cue("step").clips[2].file, "audio/foley/step_10.wav");
        QCOMPARE(desk.folder.read("audio/foley/step_10.wav"), delivery.read("foley/step_10.wav"));
        QCOMPARE(desk.workspace.selection.cues(),
                 (std::vector{desk.id("hit_hard"), desk.id("hit_soft"), desk.id("step")}));
        QVERIFY(!desk.workspace.selection.bank());
        desk.history().undo();
        QVERIFY(!desk.workspace.document.isModified());
    }

    void offersCanBeTakenDeclinedAndMadeAndTheirParametersNamed() {
        Desk desk(intakeBanks);
        const Scratch delivery;
        for (const char* name : {"feet/step_grass_walk_1", "feet/step_grass_run_1", "feet/step_wood_walk_1",
                                 "guns/beam_loop", "guns/beam_end", "guns/a_x", "guns/a_y"})
            delivery.writeWav(std::string("sfx/") + name + ".wav", {flat(0.5F, 16)});
        const NextDialog preview([](QDialog& dialog) {
            QVERIFY(statusOf(dialog).startsWith("4 cues from 7 sounds"));
            named(&dialog, "Offer of beam")->setFocus();
            press(Qt::Key_Space);
            QVERIFY(statusOf(dialog).startsWith("5 cues from 7 sounds"));

            auto* tree = named<QTreeView>(&dialog, "Proposed cues");
            clickCell(tree, tree->model()->index(1, 0));
            clickCell(tree, tree->model()->index(2, 0), Qt::ShiftModifier);
            clickButton(&dialog, "Make a switch");
            QVERIFY(statusOf(dialog).startsWith("4 cues from 7 sounds"));

            retype(dialog, "Parameter 1 of step", "gait");
            press(Qt::Key_Return);
            QCOMPARE(statusOf(dialog), "The parameters of step need different names.");
            retype(dialog, "Parameter 1 of step", "ground");
            press(Qt::Key_Return);
        });
        importSources(&desk.window, desk.workspace, {delivery.qtPath("sfx")}, {});

        QCOMPARE(desk.cue("step").parameter, "ground");
        QCOMPARE(desk.cue("step").folder, "sfx/feet");
        QCOMPARE(desk.cue("a").parts.size(), 2U);
        QCOMPARE(desk.cue("beam_end").folder, "sfx/guns");
        desk.history().undo();
        QVERIFY(!desk.workspace.document.isModified());
    }

    void thePreviewCanBeCorrectedAndSentToANewBank() {
        Desk desk(intakeBanks);
        const Delivery delivery;
        const NextDialog preview([](QDialog& dialog) {
            auto* tree = named<QTreeView>(&dialog, "Proposed cues");
            const QAbstractItemModel& model = *tree->model();
            clickCell(tree, model.index(0, 0));
            clickCell(tree, model.index(1, 0), Qt::ShiftModifier);
            clickButton(&dialog, "Make one cue");
            press(Qt::Key_F2);
            enter("punch");
            QVERIFY(dialog.isVisible());

            clickCell(tree, model.index(1, 0));
            press(Qt::Key_Right);
            clickCell(tree, model.index(0, 0, model.index(1, 0)));
            press(Qt::Key_Space);
            clickCell(tree, model.index(2, 0, model.index(1, 0)));
            clickButton(&dialog, "Split");
            clickButton(&dialog, "Copy the files into the project");

            named(&dialog, "Bank")->setFocus();
            press(Qt::Key_End);
            enter("SFX");
            QCOMPARE(statusOf(dialog), "There is already a bank named SFX.");
            retype(dialog, "New bank's name", "body");
            clickButton(&dialog, "Import");
        });
        importSources(&desk.window, desk.workspace, {delivery.qtPath("foley")}, {});

        QCOMPARE(desk.cues(), "ui/click:0 body/punch:2 body/step:1 body/step_10:1");
        QCOMPARE(desk.workspace.document.resolve(desk.cue("step").clips[0].file), delivery.path("foley/step_2.wav"));
        QCOMPARE(desk.history().count(), 1);
    }

    void aFolderAddedAgainAfterARenameBringsOnlyItsNewTakes_data() {
        QTest::addColumn<bool>("copies");
        QTest::newRow("copied") << true;
        QTest::newRow("left in place") << false;
    }

    void aFolderAddedAgainAfterARenameBringsOnlyItsNewTakes() {
        QFETCH(const bool, copies);
        QSettings().setValue("intake/copies", copies);
        Desk desk(intakeBanks);
        const Delivery delivery;
        const auto addFolder = [&](const std::function<void(QDialog&)>& handle) {
            const NextDialog preview(handle);
            importSources(&desk.window, desk.workspace, {delivery.qtPath("foley")},
                          desk.workspace.catalog().find<Bank>("sfx"));
        };
        addFolder([](QDialog& dialog) { clickButton(&dialog, "Import"); });
        desk.workspace.document.edit("Rename", [&](Catalog& draft) {
            renameCues(draft, desk.workspace.document.names(),
                       {{desk.id("hit_hard"), "punch"}, {desk.id("step"), "walk"}});
        });
        delivery.writeWav("foley/step_11.wav", {flat(0.25F, 16)});
        addFolder([](QDialog& dialog) {
            const QAbstractItemModel& model = *named<QTreeView>(&dialog, "Proposed cues")->model();
            QCOMPARE(model.index(0, 2).data().toString(), "Already in punch");
            QCOMPARE(model.index(2, 2).data().toString(), "Adds to walk");
            QCOMPARE(model.index(0, 2, model.index(2, 0)).data().toString(), "Already in walk");
            named(&dialog, "Bank")->setFocus();
            press(Qt::Key_Up);
            QVERIFY(statusOf(dialog).startsWith("3 cues from 6 sounds"));
            press(Qt::Key_Down);
            QVERIFY(statusOf(dialog).startsWith("1 cue from 1 sound"));
            clickButton(&dialog, "Import");
        });
        QCOMPARE(desk.cues(), "ui/click:0 sfx/hit_soft:1 sfx/punch:1 sfx/walk:4");
    }

    void gameFilesAndASheetArePreviewedTickedAndUndoneAsOne() {
        Desk desk(intakeBanks);
        const Delivery delivery;
        delivery.write("foley/ENGINE.11K", std::string(100, '\x90'));
        delivery.write("foley/WIND.5K", std::string(100, '\x70'));
        delivery.write("foley/mix.csv", "name;gain_db\nclick;-3\nstep;-6\nclick;loud\n");
        const NextDialog preview([](QDialog& dialog) {
            auto* list = named<QTreeView>(&dialog, "Files");
            const auto row = [&](int number) {
                return list->model()->index(number, 0).data().toString() + ": " +
                       list->model()->index(number, 3).data().toString();
            };
            QCOMPARE(row(0), "mix.csv: 2 updated");
            QVERIFY(named<QPlainTextEdit>(&dialog, "Notes")->toPlainText().startsWith("foley/mix.csv:4: "));
            clickCell(list, list->model()->index(2, 0));
            press(Qt::Key_Space);
            QCOMPARE(row(2), "WIND.5K: Left out");
            clickButton(&dialog, "Import");
        });
        importSources(&desk.window, desk.workspace, {delivery.qtPath("foley")},
                      desk.workspace.catalog().find<Bank>("sfx"));
        QCOMPARE(desk.cues(), "ui/click:0 sfx/ENGINE:1 sfx/hit_hard:1 sfx/hit_soft:1 sfx/step:3");
        QCOMPARE(desk.cue("step").gainDb, -6);
        desk.history().undo();
        QVERIFY(!desk.workspace.document.isModified());
    }

    void aChangedTakeReplacesItsOlderSelfAndARemovedOneIsUnticked() {
        Desk desk(intakeBanks);
        const Delivery delivery;
        const auto importFolder = [&](const std::function<void(QDialog&)>& handle) {
            const NextDialog preview(handle);
            importSources(&desk.window, desk.workspace, {delivery.qtPath("foley")}, {});
        };
        importFolder([](QDialog& dialog) { clickButton(&dialog, "Import"); });
        desk.workspace.document.edit("Edit", [&](Catalog& draft) {
            draft.cues.update(desk.id("hit_soft"), [](Cue& cue) { cue.clips.clear(); });
        });
        delivery.writeWav("foley/hit_hard.wav", {flat(0.25F, 16)});
        importFolder([](QDialog& dialog) {
            const QAbstractItemModel& model = *named<QTreeView>(&dialog, "Proposed cues")->model();
            QCOMPARE(model.index(0, 2).data().toString(), "Updates hit_hard");
            QCOMPARE(model.index(1, 2).data().toString(), "Was removed from hit_soft");
            clickButton(&dialog, "Import");
        });
        QCOMPARE(desk.cues(), "ui/click:0 ui/hit_hard:1 ui/hit_soft:0 ui/step:3");
        QCOMPARE(desk.folder.read(desk.cue("hit_hard").clips[0].file), delivery.read("foley/hit_hard.wav"));
    }

    void cancellingCopiesNothing() {
        Desk desk(intakeBanks);
        const Delivery delivery;
        delivery.write("foley/empty.wav", "");
        const NextDialog preview([](QDialog& dialog) {
            clickButton(&dialog, "Group numbered takes");
            QVERIFY(statusOf(dialog).startsWith("5 cues from 5 sounds"));
            QVERIFY(named<QPlainTextEdit>(&dialog, "Notes")->toPlainText().contains("foley/empty.wav: "));
            press(Qt::Key_Escape);
        });
        importSources(&desk.window, desk.workspace, {delivery.qtPath("foley")}, {});
        QVERIFY(preview.text().contains("1 file or row cannot be imported"));
        QCOMPARE(desk.history().count(), 0);
        QVERIFY(!std::filesystem::exists(desk.folder.path("audio")));
    }

    void aFolderWithNoSoundsSaysSo() {
        Desk desk(intakeBanks);
        const NextDialog message("OK");
        importSources(&desk.window, desk.workspace, {desk.folder.qtPath()}, {});
        QVERIFY(message.text().contains("There are no sounds there."));
    }

    void aStackFileThatStaysOneGetsNoCopies() {
        Desk desk(intakeBanks);
        const Delivery delivery;
        QVERIFY(desk.workspace.document.open(desk.folder.write("stacks.json", R"({"work": {"limit": 1}})")).empty());
        const NextDialog preview("Import");
        importSources(&desk.window, desk.workspace, {delivery.qtPath("foley")}, {});
        QVERIFY(preview.appeared());
        QCOMPARE(desk.cues(), "");
        QVERIFY(!std::filesystem::exists(desk.folder.path("audio/foley/step_1.wav")));
    }

    void chosenFilesJoinACueAndABadOneStopsNoOther() {
        Desk desk(intakeBanks);
        const Delivery delivery;
        delivery.write("bad.wav", "not audio");
        const NextDialog chooser(choosing(delivery.qtPath("foley/step_1.wav")));
        const QStringList files = chooseSoundFiles(&desk.window);
        const NextDialog message("OK");
        addClipsTo(&desk.window, desk.workspace, desk.id("click"), files + QStringList{delivery.qtPath("bad.wav")});
        QVERIFY(message.text().contains("bad.wav: "));
        QCOMPARE(desk.cues(), "ui/click:1");
        QCOMPARE(desk.cue("click").clips[0].file, "audio/step_1.wav");
    }
};

CUESTACK_SUITE(ImportingTest)

} // namespace cuestack::test

#include "importing_test.moc"
