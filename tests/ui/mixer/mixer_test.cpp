#include "models/base/qt_text.h"
#include "models/tables/cue_mime.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "tests/ui/support/ears.h"
#include "tests/ui/support/hands.h"
#include "tests/ui/support/menus.h"
#include "tests/ui/support/saving.h"
#include "ui/files/project_keeper.h"
#include "ui/mixer/bus_strip.h"
#include "ui/mixer/fader.h"
#include "ui/mixer/mixer_panel.h"

#include <QAbstractButton>
#include <QLabel>
#include <QSignalSpy>

using namespace cuestack;
using namespace cuestack::test;

namespace {

constexpr const char* busProject = R"({ "cuestack": 1,
  "banks": [{ "name": "main", "cues": {
    "step": { "clips": ["quarter.wav"], "loop": true, "bus": "steps" },
    "song": { "clips": ["half.wav"], "loop": true, "bus": "music" } } }],
  "buses": { "sfx": {}, "music": {}, "steps": { "parent": "sfx" } } })";

struct MixerDesk {
    explicit MixerDesk(const std::string& text = busProject, const std::string& name = "game.cuestack.json") {
        scratch.writeWav("quarter.wav", {flat(0.25F, 4800), flat(0.25F, 4800)});
        scratch.writeWav("half.wav", {flat(0.5F, 4800), flat(0.5F, 4800)});
        if (!document.open(scratch.write(name, text)).empty()) throw std::runtime_error("the project has errors");
        showActive(panel, {840, 400});
    }

    void playBothCues() {
        for (const CueId cue : workspace.catalog().cues.ids()) workspace.audition.play(cue);
        if (!QTest::qWaitFor([this] { return level() == 0.75F; })) throw std::runtime_error("the cues are not heard");
    }

    float level() { return ears.peakOver(480).left; }
    const Bus& bus(const char* name) const {
        return workspace.catalog().buses[workspace.catalog().find<Bus>(name).value()];
    }
    BusStrip* strip(const QString& name) const {
        QCoreApplication::processEvents();
        return named<BusStrip>(&panel, name);
    }
    int undoSteps() const { return document.undoStack().index(); }

    void clickName(const char* name) const {
        strip(name)->setFocus();
        QTest::mouseClick(strip(name), Qt::LeftButton, {}, onName);
    }

    void dragOnto(const char* from, const char* to) const {
        drag(strip(from), onName, strip(from)->mapFromGlobal(strip(to)->mapToGlobal(strip(to)->rect().center())));
    }

    QString namesFromTheLeft() const {
        QCoreApplication::processEvents();
        QMap<int, QString> names;
        for (const BusStrip* shown : panel.findChildren<BusStrip*>())
            if (shown->isVisible()) names[shown->x()] = shown->accessibleName();
        return names.values().join(' ');
    }

    static constexpr QPoint onName{40, 12};
    Scratch scratch;
    Ears ears;
    Workspace workspace{{.silent = true}, ears.tap()};
    Document& document = workspace.document;
    QSignalSpy refusals{&document, &Document::refused};
    MixerPanel panel{workspace};
};

} // namespace

class MixerTest : public QObject {
    Q_OBJECT

private slots:
    void aFaderDragIsHeardWhilePlayingAndIsOneUndoStep() {
        MixerDesk desk;
        desk.playBothCues();
        auto* fader = named<Fader>(desk.strip("music"), "Fader");
        drag(fader, {40, qRound(fader->yOf(0))}, {40, qRound(fader->yOf(-12))});
        const double gainDb = desk.bus("music").gainDb;
        QVERIFY(std::abs(gainDb + 12) < 0.5);
        QVERIFY(std::abs(desk.level() - (0.25 + 0.5 * std::pow(10, gainDb / 20))) < 1e-5);
        QCOMPARE(desk.undoSteps(), 1);

        drag(fader, {40, 0}, {40, fader->height()});
        QCOMPARE(desk.level(), 0.25F);
        click(fader, Qt::AltModifier);
        QCOMPARE(desk.level(), 0.75F);
    }

    void aGainIsTypedOrSteppedButNeverClickedOrScrolled() {
        MixerDesk desk;
        auto* fader = named<Fader>(desk.strip("sfx"), "Fader");
        click(fader);
        QWheelEvent wheel({10, 10}, fader->mapToGlobal(QPointF(10, 10)), {}, {0, 120}, {}, {}, Qt::NoScrollPhase,
                          false);
        QApplication::sendEvent(fader, &wheel);
        QCOMPARE(desk.undoSteps(), 0);

        press(Qt::Key_Down);
        press(Qt::SHIFT | Qt::Key_Down);
        QCOMPARE(desk.bus("sfx").gainDb, -1.1);
        QTest::mouseDClick(fader, Qt::LeftButton);
        enter("-3,5");
        QCOMPARE(desk.bus("sfx").gainDb, -3.5);
    }

    void eachMeterShowsItsOwnBus() {
        MixerDesk desk;
        desk.playBothCues();
        QTRY_COMPARE(named<QLabel>(desk.strip("sfx"), "Peak")->text(), "-12.0 dB");
        QTRY_COMPARE(named<QLabel>(desk.strip("music"), "Peak")->text(), "-6.0 dB");
        QTRY_COMPARE(named<QLabel>(desk.strip("master"), "Peak")->text(), "-2.5 dB");
    }

    void muteIsAnEditAndSoloIsNot() {
        MixerDesk desk;
        desk.playBothCues();
        clickButton(desk.strip("sfx"), "Solo");
        QCOMPARE(desk.level(), 0.25F);
        QVERIFY(!desk.document.isModified());
        clickButton(&desk.panel, "Clear solo");
        QVERIFY(!named<QAbstractButton>(desk.strip("sfx"), "Solo")->isChecked());

        clickButton(desk.strip("sfx"), "Mute");
        QCOMPARE(desk.level(), 0.5F);
        desk.document.undoStack().undo();
        QCOMPARE(desk.level(), 0.75F);
        QVERIFY(!named<QAbstractButton>(desk.strip("sfx"), "Mute")->isChecked());
    }

    void theLetterKeysActOnTheSelectedBusOrCueButNotInAField() {
        MixerDesk desk;
        desk.playBothCues();
        const QSignalSpy messages(&desk.panel, &MixerPanel::message);
        desk.clickName("music");
        press(Qt::Key_M);
        QCOMPARE(desk.level(), 0.25F);
        press(Qt::Key_M);
        desk.workspace.selection.select(CueId(1));
        press(Qt::Key_S);
        QCOMPARE(desk.level(), 0.5F);
        QCOMPARE(messages.back().front(), "Soloed the bus music.");

        desk.clickName("music");
        press(Qt::Key_F2);
        enter("ms");
        QVERIFY(!desk.bus("ms").mute);
        QCOMPARE(desk.level(), 0.5F);
    }

    void aBusIsAddedRenamedAndDeletedWithAllThatFeedsItFollowing() {
        MixerDesk desk;
        clickButton(&desk.panel, "New bus");
        enter("<b>ui & menus");
        QTest::mouseDClick(desk.strip("sfx"), Qt::LeftButton, {}, MixerDesk::onName);
        enter("effects");
        QCOMPARE(desk.namesFromTheLeft(), "master <b>ui & menus effects steps music");
        QCOMPARE(desk.bus("steps").parent, "effects");

        desk.clickName("steps");
        const NextDialog question("Delete");
        press(Qt::Key_Delete);
        QVERIFY(question.text().contains("1 cue: step"));
        QCOMPARE(desk.workspace.catalog().cues[CueId(0)].bus, "effects");

        desk.clickName("master");
        press(Qt::Key_Delete);
        press(Qt::Key_F2);
        QCOMPARE(desk.refusals.count(), 2);

        desk.document.undoStack().setIndex(0);
        QCOMPARE(desk.namesFromTheLeft(), "master sfx steps music");
        QVERIFY(!desk.document.isModified());
    }

    void aBusDraggedOntoAnotherFeedsItWhilePlaying() {
        MixerDesk desk;
        desk.playBothCues();
        clickButton(desk.strip("music"), "Mute");
        QCOMPARE(desk.level(), 0.25F);
        desk.dragOnto("sfx", "music");
        QCOMPARE(desk.namesFromTheLeft(), "master music sfx steps");
        QCOMPARE(desk.level(), 0.0F);
        desk.document.undoStack().undo();
        QCOMPARE(desk.level(), 0.25F);
    }

    void aCycleIsRefusedWithItsReason() {
        MixerDesk desk;
        desk.dragOnto("sfx", "steps");
        QCOMPARE(desk.undoSteps(), 0);
        QCOMPARE(desk.refusals.value(0).value(0), "sfx would feed itself through steps.");

        clickButton(desk.strip("sfx"), "Output");
        QVERIFY(!menuItem("steps")->isEnabled());
        clickMenuItem("music");
        QCOMPARE(desk.bus("sfx").parent, "music");
    }

    void cuesAreSentToABusByDropOrMenu() {
        MixerDesk desk;
        QVERIFY(drop(desk.strip("sfx"), MixerDesk::onName, CueMimeData({CueId(1)})));
        QCOMPARE(desk.workspace.catalog().cues[CueId(1)].bus, "sfx");
        desk.workspace.selection.select(CueId(0));
        openContextMenu(desk.strip("music"), MixerDesk::onName);
        clickMenuItem("Send the selected cues here");
        QCOMPARE(desk.workspace.catalog().cues[CueId(0)].bus, "music");
    }

    void aNewBusBeyondTheEdgeScrollsIntoView() {
        MixerDesk desk;
        for (int count = 0; count < 8; ++count) {
            clickButton(&desk.panel, "New bus");
            press(Qt::Key_Return);
        }
        const BusStrip* last = desk.strip("bus_8");
        QCOMPARE(last->visibleRegion().boundingRect().width(), last->width());
    }

    void aGainInAStackFileOffersToMakeAProject() {
        const std::string stackFile = R"({ "music": { "limit": 1 } })";
        MixerDesk desk(stackFile, "stacks.json");
        ProjectKeeper keeper(desk.workspace, &desk.panel);
        const NextDialog declined("Cancel");
        drag(named(desk.strip("master"), "Fader"), {40, 40}, {40, 80});
        QVERIFY(declined.text().contains("stacks.cuestack.json"));
        QVERIFY(!desk.document.isModified());

        const NextDialog accepted("Make a project");
        press(Qt::Key_Down);
        QVERIFY(saveAndWait(keeper));
        QVERIFY(toQt(desk.scratch.read("stacks.cuestack.json")).contains(R"("master": { "gain_db": -1 })"));
        QCOMPARE(desk.scratch.read("stacks.json"), stackFile);
    }
};

CUESTACK_SUITE(MixerTest)
#include "mixer_test.moc"
