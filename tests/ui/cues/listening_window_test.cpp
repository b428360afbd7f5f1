#include "models/audition/finding_player.h"
#include "tests/models/problems/audio/listening.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor.h"

namespace cuestack::test {
namespace {

constexpr int listenMs = 60'000;

/// `bed` loops from a crest back to zero, `cut` and `chop` start on a crest, and `soft` and `zero` are as named.
struct ListeningEditor : Editor {
    ListeningEditor() {
        workspace.audio.setListsFindings(true);
        scratch.writeWav("hum.wav", {hum(0.5, 240'000)});
        scratch.writeWav("soft.wav", {hum(0.05, 48'000, 997)});
        scratch.writeWav("zero.wav", {flat(0, 4800)});
        std::string project = "{'cuestack': 1, 'banks': [{'name': 'main', 'cues': {"
                              "'bed': {'loop': true, 'clips': [{'file': 'hum.wav', 'loop_end_frame': 192120}]},"
                              "'chop': {'gain_db': -6, 'clips': [{'file': 'hum.wav', 'start_frame': 600}]},"
                              "'cut': {'gain_db': -3, 'clips': [{'file': 'hum.wav', 'start_frame': 120}]},"
                              "'soft': {'clips': ['soft.wav']}, 'zero': {'clips': ['zero.wav']}}}]}";
        std::ranges::replace(project, '\'', '"');
        scratch.write("game.cuestack.json", project);
        window.keeper().open(scratch.qtPath("game.cuestack.json"));
    }

    bool lists(std::size_t count) const {
        return QTest::qWaitFor(
            [&] { return workspace.audio.isCurrent() && workspace.problems.problems().size() == count; }, listenMs);
    }
    QTableView* problems() const { return named<QTableView>(&window, "Problems"); }
    QString shown(const QString& name, const char* column) const { return cell(name, column).data().toString(); }
};

} // namespace

class ListeningWindowTest : public QObject {
    Q_OBJECT

private slots:
    void aSeamIsPlayedAcrossAndThenStops() {
        ListeningEditor editor;
        QVERIFY(editor.lists(4));
        std::vector<Frames> positions;
        const Audition& audition = editor.workspace.audition;
        const QObject context;
        connect(&audition, &Audition::ticked, &context, [&] {
            for (const EngineStatus::Voice& voice : audition.status().voices) positions.push_back(voice.position);
        });
        press(Qt::Key_F8);
        clickButton(&editor.window, "Play the spot");
        QVERIFY(audition.isAuditioning());
        QTRY_VERIFY_WITH_TIMEOUT(!audition.isAuditioning(), listenMs);
        QVERIFY(!positions.empty());
        QVERIFY(positions.front() >= 192'120 - 36'000);
        QVERIFY(positions.back() < positions.front());
    }

    void aCueWithPartsHasItsFiguresAndAFindingLeadsToItsPart() {
        ListeningEditor editor;
        QVERIFY(editor.lists(4));
        const Cue soft{.cue = "soft"};
        const Cue chopped{.clips = {{.file = "hum.wav", .startFrame = 120, .endFrame = 48'000}}, .gainDb = -20};
        editor.workspace.document.edit("Add", [&](Catalog& draft) {
            draft.cues.add({.name = "both", .mode = ClipMode::Together, .parts = {soft, soft}});
            draft.cues.add({.name = "chain", .mode = ClipMode::Sequence, .parts = {soft, chopped}, .gapMs = 502.5});
            draft.cues.add({.name = "birds", .mode = ClipMode::Scatter, .intervalMs = 1000, .parts = {soft}});
        });
        QVERIFY(editor.lists(5));
        QCOMPARE(editor.shown("soft", "lufs"), "-29.0");
        QCOMPARE(editor.shown("both", "lufs"), "-23.0");
        QCOMPARE(editor.shown("chain", "length"), "2.50 s");
        QCOMPARE(editor.shown("birds", "length"), "endless");
        editor.table()->sortByColumn(cueColumnIndex("length"), Qt::DescendingOrder);
        QCOMPARE(editor.shownNames().join(' '), "birds bed cut chop chain both soft zero");

        press(Qt::Key_F8);
        const QAbstractItemModel* list = editor.problems()->model();
        const QModelIndexList found =
            list->match(list->index(0, 1), Qt::DisplayRole, "part 2, clip 1", 1, Qt::MatchContains);
        QCOMPARE(found.size(), 1);
        clickCell(editor.problems(), found.front());
        QCOMPARE(editor.selectedNames(), QStringList{"chain"});
        QCOMPARE(editor.workspace.selection.openedPart().text(), "2");
        clickButton(&editor.window, "Fade in 4 ms");
        QCOMPARE(editor.cue("chain").parts[1].fadeInMs, 4.0);
        QVERIFY(editor.lists(4));
    }

    void returnPlaysTheFindingThatWasClicked() {
        ListeningEditor editor;
        QVERIFY(editor.lists(4));
        press(Qt::Key_F8);
        clickCell(editor.problems(), editor.problems()->model()->index(2, 0));
        press(Qt::Key_Return);
        QVERIFY(editor.workspace.audition.isAuditioning(editor.workspace.document.names().named("cut").at(0)));
    }

    void aFileThatNothingNamesIsNoticedAsItComesAndGoes() {
        ListeningEditor editor;
        QVERIFY(editor.lists(4));
        const std::filesystem::path folder = editor.workspace.document.folder();
        // Two changes can fall in one tick of a file system's clock.
        const auto stamp = [&](const char* inner, int hoursAgo) {
            std::filesystem::last_write_time(folder / inner, std::filesystem::file_time_type::clock::now() -
                                                                 std::chrono::hours(hoursAgo));
        };
        editor.scratch.writeWav("new/stray.wav", {hum(0.1, 4800)});
        stamp(".", 1);
        QVERIFY(editor.lists(5));
        std::filesystem::remove(folder / "new/stray.wav");
        stamp("new", 2);
        QVERIFY(editor.lists(4));
    }

    void anUnusedFileIsPlayedByItsPath() {
        ListeningEditor editor;
        QVERIFY(editor.lists(4));
        editor.scratch.writeWav("soft", {flat(0.125F, 480'000)});
        FindingPlayer player(editor.workspace.document, editor.workspace.audition);
        player.play({.problem = {.kind = ProblemKind::UnusedSound, .value = "soft"}});
        QTRY_COMPARE(editor.workspace.audition.status().voices.size(), 1U);
        QVERIFY(isNear(editor.ears.listen(64).back().left, 0.125 * centreShare));
    }

    void severalFindingsAreFixedAsOneStep() {
        ListeningEditor editor;
        QVERIFY(editor.lists(4));
        press(Qt::Key_F8);
        editor.problems()->selectAll();
        clickButton(&editor.window, "Move markers (3)");
        QVERIFY(editor.lists(1));
        QCOMPARE(editor.cue("cut").clips[0].startFrame, 240);
        QCOMPARE(editor.undoSteps(), 1);
        editor.workspace.document.undoStack().undo();
        QVERIFY(editor.lists(4));
    }

    void theSwitchTakesTheFindingsOffTheList() {
        ListeningEditor editor;
        QVERIFY(editor.lists(4));
        editor.chooseMenu({"View", "Audio checks in Problems"});
        QVERIFY(editor.lists(0));
        QCOMPARE(editor.shown("soft", "lufs"), "-29.0");
    }

    void aSoundThatChangesOnDiskIsHeardAgain() {
        ListeningEditor editor;
        QVERIFY(editor.lists(4));
        editor.scratch.writeWav("zero.wav", {hum(0.5, 48'000, 997), hum(0.1)});
        emit qApp->applicationStateChanged(Qt::ApplicationActive);
        QVERIFY(editor.lists(3));
        QCOMPARE(editor.shown("zero", "true_peak_db"), "-6.0");
    }

    void theColumnsFillSortAndFollowAGain() {
        ListeningEditor editor;
        QVERIFY(editor.lists(4));
        QCOMPARE(editor.shown("zero", "lufs"), "silent");
        QCOMPARE(editor.shown("soft", "true_peak_db"), "-26.0");
        for (const char* column : {"lufs", "true_peak_db"}) {
            editor.table()->sortByColumn(cueColumnIndex(column), Qt::AscendingOrder);
            QCOMPARE(editor.shownNames(), (QStringList{"zero", "soft", "chop", "cut", "bed"}));
        }
        editor.table()->model()->setData(editor.cell("soft", "gain_db"), "4");
        QCOMPARE(editor.shown("soft", "lufs"), "-25.0");
    }

    void theDialogMatchesTheSelectionAndSaysWhatItLeft() {
        ListeningEditor editor;
        QVERIFY(editor.lists(4));
        editor.clickCues({"soft", "zero"});
        const NextDialog dialog([](QDialog& opened) {
            Editor::typeInto(named(&opened, "Target LUFS"), "-20,5");
            clickButton(&opened, "Match");
        });
        editor.chooseMenu({"Cue", "Match loudness…"});
        QVERIFY(dialog.appeared());
        QCOMPARE(editor.cue("soft").gainDb, 8.5);
        QCOMPARE(editor.cue("zero").gainDb, 0);
        QCOMPARE(editor.cue("bed").gainDb, 0);
        QCOMPARE(editor.undoSteps(), 1);
        QCOMPARE(editor.message(), "Loudness: 1 matched, 1 skipped as silent");
    }
};

CUESTACK_SUITE(ListeningWindowTest)

} // namespace cuestack::test

#include "listening_window_test.moc"
