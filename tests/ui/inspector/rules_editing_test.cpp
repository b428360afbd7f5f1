#include "models/base/qt_text.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor.h"
#include "ui/inspector/curve_plot.h"

#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QToolButton>

namespace cuestack::test {

class RulesEditingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Editor> editor_;

    void pick(const QString& box, const QString& text) const {
        auto* list = named<QComboBox>(editor_->inspector(), box);
        emit list->activated(list->findText(text));
    }

    /// The button's menu blocks until it closes, so its items are chosen from a timer.
    void addCurve(const QStringList& path) const {
        clickButton(editor_->inspector(), "Edit curves");
        QCoreApplication::processEvents();
        QTimer::singleShot(0, [path] {
            for (const QString& text : path) Editor::choosePopup(text);
        });
        QTest::mouseClick(named(&editor_->window, "Add a curve"), Qt::LeftButton);
        editor_->window.activateWindow();
    }

    double heardLeft() const { return editor_->ears.listen(64).back().left; }

private slots:
    void init() {
        editor_ = std::make_unique<Editor>();
        editor_->openSample();
    }

    void cleanup() { editor_.reset(); }

    void theClipListShowsTheRealOddsOfItsWeights() {
        editor_->clickCues({"hit"});
        clickButton(editor_->inspector(), "Variation");
        pick("Mode", "Random");
        QCoreApplication::processEvents();
        Editor::typeInto(named(editor_->inspector(), "weight"), "2");
        const auto* clips = named<QListWidget>(editor_->inspector(), "Clip list");
        QVERIFY(clips->item(0)->data(Qt::AccessibleDescriptionRole).toString().contains("40.0%"));
        click(named<QAbstractButton>(editor_->inspector(), "Allow repeat"));
        QVERIFY(clips->item(0)->data(Qt::AccessibleDescriptionRole).toString().contains("50.0%"));
    }

    void aLayerIsAddedHeardAndUndoneAndACycleIsRefused() {
        editor_->clickCues({"hum"});
        clickButton(editor_->inspector(), "Layers");
        QTest::keyClicks(named(editor_->inspector(), "New layer"), "BEL");
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        editor_->window.activateWindow();
        QCOMPARE(editor_->cue("hum").layers, std::vector<std::string>{"bell"});
        clickButton(&editor_->window, "Play");
        QVERIFY(isNear(heardLeft(), 0.75 * centreShare));

        editor_->clickCues({"bell"});
        named<QLineEdit>(editor_->inspector(), "New layer")->setText("hum");
        QTest::keyClick(named(editor_->inspector(), "New layer"), Qt::Key_Return);
        QCOMPARE(editor_->message(), "hum would be a layer of itself.");
        press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(editor_->cue("hum").layers.empty());
    }

    void panWeightsAreHeardAsTheyAreTyped() {
        editor_->clickCues({"hum"});
        press(Qt::Key_Space);
        clickButton(editor_->inspector(), "Pan weights");
        click(named<QAbstractButton>(editor_->inspector(), "Use weights"));
        QCoreApplication::processEvents();
        Editor::typeInto(named(editor_->inspector(), "LFE"), "0,5");
        QVERIFY(isNear(heardLeft(), 0.5 * 1.25));
    }

    void aCurveIsDrawnAndItsSliderIsHeardButNotSaved() {
        editor_->clickCues({"hum"});
        press(Qt::Key_Space);
        addCurve({"A new parameter", "Gain"});
        auto* plot = named<CurvePlot>(&editor_->window, "Curve");
        const int steps = editor_->undoSteps();
        drag(plot, plot->pixelOf({1, 0}).toPoint(), plot->pixelOf({1, -20}).toPoint());
        QCOMPARE(editor_->undoSteps(), steps + 1);
        const Point end = editor_->cue("hum").curves.at(0).points.at(1);
        QVERIFY(end.x == 1 && std::abs(end.y + 20) < 1);

        QWidget* slider = named(&editor_->window, "parameter");
        drag(slider, {10, slider->height() - 9}, {slider->width(), slider->height() - 9});
        QVERIFY(isNear(heardLeft(), 0.5 * centreShare * std::pow(10, end.y / 20)));
        QCOMPARE(editor_->undoSteps(), steps + 1);
        QCOMPARE(editor_->selectedNames(), QStringList{"hum"});

        slider->setFocus();
        press(Qt::Key_Delete);
        QCOMPARE(editor_->undoSteps(), steps + 1);
        Workspace& workspace = editor_->workspace;
        workspace.document.edit("Edit", [](Catalog& draft) { draft.voices.physical = 9; });
        workspace.document.save();
        QVERIFY(workspace.document.reload(Side::Mine).empty());
        QCOMPARE(workspace.audition.valueOf(ParameterId(0)), 1);
    }

    void pointsAreAddedTypedAndRemovedButNeverTheLast() {
        editor_->clickCues({"hum"});
        addCurve({"Falloff with distance"});
        auto* plot = named<CurvePlot>(&editor_->window, "Curve");
        QTest::mouseDClick(plot, Qt::LeftButton, {}, plot->pixelOf({30, 0.2}).toPoint());
        Editor::typeInto(named(&editor_->window, "Distance"), "250");
        QVERIFY(editor_->message().startsWith("A point cannot pass its neighbour"));
        Editor::typeInto(named(&editor_->window, "Distance"), "75");
        QCOMPARE(editor_->cue("hum").falloff.at(1).x, 75);
        for (int press = 0; press < 3; ++press) QTest::keyClick(plot, Qt::Key_Delete);
        QCOMPARE(editor_->cue("hum").falloff, (std::vector<Point>{{0, 1}}));
        QVERIFY(editor_->message().startsWith("A curve needs one point"));
        clickButton(&editor_->window, "Remove this curve");
        QVERIFY(editor_->cue("hum").falloff.empty());
    }

    void aParameterIsMadeNamedRangedAndDeleted() {
        clickButton(&editor_->window, "New parameter");
        enter("speed");
        Editor::typeInto(named(editor_->inspector(), "min"), "5");
        QCOMPARE(editor_->message(), "Minimum must be below Maximum.");
        Editor::typeInto(named(editor_->inspector(), "max"), "90");
        Editor::typeInto(named(editor_->inspector(), "min"), "5");
        QCOMPARE(editor_->workspace.catalog().parameters[ParameterId(0)], (Parameter{"speed", 5, 90, 5}));
        editor_->chooseMenu({"Edit", "Delete"});
        QCOMPARE(editor_->workspace.catalog().parameters.size(), 0U);
    }

    void pauseHoldsTheSoundUntilItIsLiftedOrAllIsStopped() {
        editor_->clickCues({"hum"});
        press(Qt::Key_Space);
        press(Qt::Key_P);
        QCOMPARE(heardLeft(), 0);
        press(Qt::Key_P);
        QVERIFY(isNear(heardLeft(), 0.5 * centreShare));
        clickButton(&editor_->window, "Pause");
        press(Qt::Key_Escape);
        QVERIFY(!named<QToolButton>(&editor_->window, "Pause")->isChecked());
    }
};

} // namespace cuestack::test

using cuestack::test::RulesEditingTest;
CUESTACK_SUITE(RulesEditingTest)
#include "rules_editing_test.moc"
