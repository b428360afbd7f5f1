#include "models/scenarios/replay/lane_words.h"
#include "models/scenarios/scenario_edits.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor.h"
#include "ui/log/lanes_view.h"

#include <QScrollBar>

namespace cuestack::test {

class CrowdedLanesTest : public QObject {
    Q_OBJECT

    /// Some plays that sound, and then one that is dropped.
    static void fill(LaneHistory& history, const std::string& stack, int sounding) {
        const std::uint64_t first = 100 * (history.lanes().size() + 1);
        std::vector<Decision> decisions;
        for (int play = 0; play <= sounding; ++play)
            decisions.push_back({.event = play < sounding ? Event::Start : Event::Drop,
                                 .play = first + play,
                                 .cue = "step",
                                 .stack = stack});
        history.add(decisions);
    }

    static bool showsDropOf(const LanesView& view, const LaneHistory& history, const std::string& stack) {
        const QRectF cross = view.rectOf(history.lanes().at(stack).marks.back());
        return !cross.isNull() && cross.top() >= 0 && cross.bottom() <= view.viewport()->height();
    }

    static QList<double> unitsIn(const Json& scenario) {
        QList<double> units;
        for (const Json& step : scenario.find("steps")->items) units += std::get<double>(valueIn(step, "units"));
        return units;
    }

private slots:
    void slotsShrinkToKeepTheDropsInView() {
        Editor editor;
        LaneHistory history;
        fill(history, "steps", 16);
        LanesView view(editor.workspace, history);
        showActive(view, {800, 150});
        view.refresh();
        QVERIFY(showsDropOf(view, history, "steps"));
        QCOMPARE(view.verticalScrollBar()->maximum(), 0);
    }

    void theStackOfAWarningComesIntoView() {
        Editor editor;
        LaneHistory history;
        for (const char* stack : {"a", "b", "c", "d", "e"}) fill(history, stack, 12);
        LanesView view(editor.workspace, history);
        showActive(view, {800, 150});
        view.refresh();
        QVERIFY(!showsDropOf(view, history, "d"));
        view.pointAt("d");
        QVERIFY(showsDropOf(view, history, "d"));
        view.verticalScrollBar()->triggerAction(QAbstractSlider::SliderToMinimum);
        view.refresh();
        QVERIFY(showsDropOf(view, history, "a"));
    }

    void shortNamesStayDistinct() {
        LaneHistory::Lane lane;
        for (const char* cue : {"fs_grass_run", "fs_gravel_run", "fs_grass_walk", "fs_grass_run", "door"})
            lane.marks.push_back({.opening = {.cue = cue}});
        const std::map<std::string, QStringList> forms = shortNamesIn(lane);
        QCOMPARE(forms.at("fs_grass_walk"), (QStringList{"fs_grass_walk", "grass_walk", "gra_wal", "gr_wa", "g_w"}));
        QCOMPARE(forms.at("fs_gravel_run"), (QStringList{"fs_gravel_run", "gravel_run", "grave_run"}));
    }

    void aFiredCrowdIsSavedAsAScenario() {
        Editor editor;
        editor.openSample();
        editor.clickCues({"bell", "step2", "step10", "hum"});
        press(Qt::CTRL | Qt::Key_Return);
        Editor::typeInto(named(&editor.window, "plays"), "7");
        clickButton(&editor.window, "Save as scenario");
        const ScenarioFiles& files = editor.workspace.simulation.files;
        QCOMPARE(files.names(), QStringList{"crowd"});
        QCOMPARE(unitsIn(*files.json()), (QList<double>{8, 8, 7, 7}));
        QCOMPARE(valueIn(files.json()->find("steps")->items[0], "spread_ms"), Value(2000.0));
        QVERIFY(editor.workspace.simulation.chosenReplay());

        clickButton(&editor.window, "+ Crowd");
        const QList<double> units = unitsIn(*files.json());
        QCOMPARE(std::accumulate(units.begin(), units.end(), 0.0), 30 + 20);
    }
};

} // namespace cuestack::test

using cuestack::test::CrowdedLanesTest;
CUESTACK_SUITE(CrowdedLanesTest)
#include "crowded_lanes_test.moc"
