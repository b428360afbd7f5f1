#include "tests/support/suite.h"
#include "tests/ui/support/editor.h"
#include "tests/ui/support/menus.h"
#include "ui/mixer/bus_strip.h"
#include "ui/mixer/fader.h"
#include "ui/mixer/snapshot_list.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/reduction_meter.h"

#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

using namespace cuestack;
using namespace cuestack::test;

// moc misreads raw strings.
#ifndef Q_MOC_RUN
namespace {

constexpr const char* mixProject = R"({ "cuestack": 1, "media": { "stream_from_ms": 1000 },
  "banks": [{ "name": "main", "cues": {
    "song": { "clips": ["half.wav"], "loop": true, "bus": "music" },
    "line": { "clips": ["hush.wav"], "loop": true, "bus": "voice" } } }],
  "buses": { "music": {}, "voice": {} } })";

/// The mixer, with a steady 0.5 playing on `music`.
struct MixEditor : Editor {
    MixEditor() {
        scratch.writeWav("half.wav", {flat(0.5F, 96'000), flat(0.5F, 96'000)});
        scratch.writeWav("hush.wav", {flat(0, 25'600)});
        if (!workspace.document.open(scratch.write("mix.cuestack.json", mixProject)).empty())
            throw std::runtime_error("the project has errors");
        showActive(window, {1366, 1000});
        press(Qt::CTRL | Qt::Key_3);
        play("song");
        if (!QTest::qWaitFor([this] { return level() == 0.5F; })) throw std::runtime_error("the song is not heard");
    }

    void play(const char* name) {
        workspace.catalog().cues.forEach([&](CueId id, const Cue& any) {
            if (any.name == name) workspace.audition.play(id);
        });
    }
    float level() { return ears.peakOver(480).left; }
    bool hears(double gainDb) {
        return QTest::qWaitFor([&] { return std::abs(level() - 0.5 * std::pow(10, gainDb / 20)) < 1e-4; });
    }
    const Bus& bus(const char* name) const {
        return workspace.catalog().buses[workspace.catalog().find<Bus>(name).value()];
    }
    BusStrip* strip(const char* name) const {
        QCoreApplication::processEvents();
        return named<BusStrip>(&window, name);
    }
    QWidget* field(const char* name) const {
        QCoreApplication::processEvents();
        return named<NumberField>(inspector(), name);
    }
    void chooseEffect(const char* onBus, const QStringList& path) const {
        click(named(strip(onBus), "Effects"));
        for (const QString& item : path) {
            const QWidget* menu = QApplication::activePopupWidget();
            clickMenuItem(item);
            QTRY_VERIFY(QApplication::activePopupWidget() != menu);
        }
    }
    void undo() { workspace.document.undoStack().undo(); }
};

} // namespace
#endif

class MixEditingTest : public QObject {
    Q_OBJECT

private slots:
    void aLimiterIsAddedSetHeardMeteredAndUndone() {
        MixEditor editor;
        editor.chooseEffect("music", {"Limiter"});
        QCOMPARE(editor.bus("music").limiterCeilingDb, -1);
        Editor::typeInto(editor.field("Ceiling"), "-18");
        QVERIFY(editor.hears(-18 - 20 * std::log10(0.5)));
        QTRY_VERIFY(std::abs(named<ReductionMeter>(editor.strip("music"), "Limiter")->reductionDb() - 11.98) < 0.01);
        QCOMPARE(named<QLabel>(editor.strip("music"), "Gain reduction")->text(), "-12.0");
        QVERIFY(named<QLabel>(editor.inspector(), "footnote")->text().contains("2 ms"));

        auto* box = named<QCheckBox>(editor.inspector(), "Ceiling on");
        QTest::mouseClick(box, Qt::LeftButton, {}, {6, box->height() / 2});
        QVERIFY(editor.hears(0));
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, editor.field("Release"));
        editor.chooseEffect("music", {"Limiter"});
        QCOMPARE(editor.bus("music").limiterCeilingDb, -18);
        for (int step = 0; step < 3; ++step) editor.undo();
        QCOMPARE(editor.bus("music").limiterCeilingDb, -1);
    }

    void aReverbPutStraightOnABusKeepsItsSound() {
        MixEditor editor;
        editor.chooseEffect("music", {"Reverb"});
        QVERIFY(editor.bus("music") == (Bus{.name = "music", .reverbDecayMs = 1500, .reverbDryDb = 0}));
    }

    void aCutoffIsDraggedByOctavesFromAnAudiblePlace() {
        MixEditor editor;
        click(editor.strip("music"));
        drag(editor.field("High-pass"), {10, 10}, {50, 10});
        QCOMPARE(editor.bus("music").highpassHz, 200);
        QCOMPARE(editor.undoSteps(), 1);
        QTRY_VERIFY(editor.level() < 1e-4F);
    }

    void aDuckIsHeardAndMeteredAndFollowsARename() {
        MixEditor editor;
        editor.chooseEffect("music", {"Duck under", "voice"});
        Editor::typeInto(editor.field("Depth"), "-9");
        QVERIFY(editor.hears(0));
        editor.play("line");
        QVERIFY(editor.hears(-9));
        QTRY_COMPARE(named<QLabel>(editor.strip("music"), "Gain reduction")->text(), "-9.0");

        editor.strip("voice")->startRenaming();
        enter("speech");
        QCOMPARE(editor.bus("music").duckedBy.at(0).bus, "speech");
        QVERIFY(editor.hears(-9));
        click(editor.strip("music"));
        clickButton(editor.inspector(), "Remove this duck");
        QVERIFY(editor.hears(0));
    }

    void aSendIsHeardAndCannotCloseALoopAndGoesWithItsBus() {
        MixEditor editor;
        editor.chooseEffect("music", {"Send to", "voice"});
        QVERIFY(editor.hears(20 * std::log10(1 + std::pow(10, -12.0 / 20))));
        editor.chooseEffect("voice", {"Send to"});
        QVERIFY(!menuItem("music")->isEnabled());
        clickMenuItem("A new reverb bus");
        QCOMPARE(editor.bus("voice").sends.at(0).bus, "reverb");
        QCOMPARE(editor.bus("reverb").reverbDecayMs, 1500);
        editor.undo();

        const NextDialog question("Delete");
        editor.chooseMenu({"Edit", "Delete"});
        QVERIFY(question.text().contains("The sends to it go too, from \"music\"."));
        QVERIFY(editor.bus("music").sends.empty());
    }

    void aSnapshotIsMadeSetHeardSavedAndDeleted() {
        MixEditor editor;
        clickButton(&editor.window, "New snapshot");
        type("pa");
        emit editor.workspace.audition.snapshotChanged();
        type("use");
        press(Qt::Key_Return);
        Editor::typeInto(editor.field("Gain of music"), "-20");
        click(named<QLineEdit>(editor.inspector(), "Group"));
        enter("screens");
        QVERIFY(editor.workspace.catalog().snapshots[{}] == (Snapshot{"pause", 300, "screens", {{"music", -20}}}));
        QVERIFY(editor.hears(0));

        auto* list = named<SnapshotList>(&editor.window, "Snapshots");
        const int steps = editor.undoSteps();
        list->setFocus();
        press(Qt::Key_Return);
        QVERIFY(editor.hears(-20));
        QCOMPARE(editor.undoSteps(), steps);
        QTRY_VERIFY(std::abs(named<Fader>(editor.strip("music"), "Fader")->offsetDb() + 20) < 1e-3);
        QCOMPARE(named<QToolButton>(&editor.window, "Soloed and muted buses")->text(), "Snapshot: pause");

        const Snapshot made = editor.workspace.catalog().snapshots[{}];
        editor.save();
        QVERIFY(editor.workspace.document.open(editor.workspace.document.savedFile()).empty());
        QVERIFY(editor.workspace.catalog().snapshots[{}] == made);
        editor.play("song");
        QVERIFY(editor.hears(-20));

        clickCell(list, list->model()->index(0, 0));
        press(Qt::Key_Delete);
        QCOMPARE(list->count(), 0);
        QVERIFY(editor.hears(0));
    }

    void memoryIsShownForBanksAndCuesAndFollowsTheSettings() {
        MixEditor editor;
        press(Qt::CTRL | Qt::Key_1);
        const QAbstractItemModel* banks = named<QAbstractItemView>(&editor.window, "Banks")->model();
        // 25,600 mono frames are 100 KiB, and a stream keeps a page of 16,384 stereo ones.
        QTRY_COMPARE(editor.cell("line", "memory").data().toString(), "100 KiB");
        QCOMPARE(editor.cell("song", "memory").data().toString(), "streams");
        QCOMPARE(banks->index(1, 2).data().toString(), "228 KiB");

        editor.workspace.selection.select({});
        Editor::typeInto(editor.field("Stream from"), "3 s");
        QTRY_COMPARE(editor.cell("song", "memory").data().toString(), "750 KiB");
        QCOMPARE(banks->index(1, 2).data().toString(), "850 KiB");
        QVERIFY(editor.hears(0));
    }
};

CUESTACK_SUITE(MixEditingTest)
#include "mix_editing_test.moc"
