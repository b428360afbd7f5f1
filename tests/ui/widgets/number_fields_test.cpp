#include "models/edits/record_edits.h"
#include "tests/support/sound_files.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor.h"
#include "ui/mixer/fader.h"
#include "ui/widgets/number_field.h"

#include <QApplication>
#include <QContextMenuEvent>
#include <QLabel>

namespace cuestack::test {

class NumberFieldsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Editor> editor_;

    NumberField* field(const char* key) const { return named<NumberField>(editor_->inspector(), key); }
    const Clip& clip() const { return editor_->cue("hum").clips.at(0); }

    /// Of 96,000 frames, with a loop of its own from 20,000 to 80,000.
    void selectLoopedFile() const {
        const Scratch& scratch = editor_->scratch;
        std::string bytes = scratch.read("audio/tone.wav") + "smpl";
        for (const std::uint32_t word :
             {60U, 0U, 0U, 20833U, 60U, 0U, 0U, 0U, 1U, 0U, 0U, 0U, 20'000U, 79'999U, 0U, 0U})
            bytes += littleEndian(word);
        bytes.replace(4, 4, littleEndian(static_cast<std::uint32_t>(bytes.size() - 8)));
        scratch.write("audio/looped.wav", bytes);
        editor_->clickCues({"hum"});
        editor_->workspace.document.edit("Edit", [&](Catalog& draft) {
            draft.cues.update(*editor_->workspace.selection.currentCue(),
                              [](Cue& cue) { cue.clips[0].file = "audio/looped.wav"; });
        });
    }

    static void pressOn(QWidget* widget, Qt::Key key) {
        widget->setFocus();
        press(key);
    }

    static void chooseFromMenuOf(QWidget* widget, const QString& text) {
        QContextMenuEvent event(QContextMenuEvent::Mouse, {5, 5}, widget->mapToGlobal(QPoint(5, 5)));
        QApplication::sendEvent(widget, &event);
        Editor::choosePopup(text);
    }

private slots:
    void init() {
        editor_ = std::make_unique<Editor>();
        editor_->openSample();
    }

    void cleanup() { editor_.reset(); }

    void oneLoopPointKeepsTheFilesOther() {
        selectLoopedFile();
        Editor::typeInto(field("loop_start_frame"), "24000");
        QCOMPARE(clip().loopStartFrame, 24'000);
        QCOMPARE(clip().loopEndFrame, 80'000);
        pressOn(field("loop_start_frame"), Qt::Key_Backspace);
        QVERIFY(!clip().loopStartFrame && !clip().loopEndFrame);
        Editor::typeInto(field("loop_end_frame"), "70000");
        QCOMPARE(clip().loopStartFrame, 20'000);
        Editor::typeInto(field("loop_end_frame"), "100");
        QCOMPARE(editor_->message(), "Loop start must come before Loop end.");
        QCOMPARE(clip().loopEndFrame, 70'000);
    }

    void anUnsetMarkerShowsAndStartsFromWhereItIs() {
        selectLoopedFile();
        QTRY_COMPARE(field("loop_start_frame")->text(), "20000");
        QCOMPARE(field("end_frame")->text(), "96000");
        pressOn(field("end_frame"), Qt::Key_Down);
        QCOMPARE(clip().endFrame, 95'990);
        drag(field("loop_end_frame"), {50, 5}, {30, 5});
        QCOMPARE(clip().loopEndFrame, 78'000);
        QCOMPARE(clip().loopStartFrame, 20'000);
        press(Qt::CTRL | Qt::Key_Z);
        Editor::typeInto(field("loop_start_frame"), "+=10 ms");
        QCOMPARE(clip().loopStartFrame, 20'480);
    }

    void aStagedSoundsOwnValueStartsFromTheGlobalOne() {
        Workspace& workspace = editor_->workspace;
        ParameterId zoom{};
        workspace.document.edit("Edit", [&](Catalog& draft) { zoom = addRecord(draft, Parameter{.name = "zoom"}); });
        editor_->clickCues({"hum"});
        editor_->window.findChild<QAction*>("stage")->trigger();
        QCoreApplication::processEvents();
        workspace.audition.setParameter(zoom, 0.25);
        Editor::typeInto(named(&editor_->window, "own value"), "+=0.25");
        QCOMPARE(workspace.stage.sounds().at(0).values.at(zoom), 0.5);
    }

    void aNumberWithNoneInEffectStartsFromAUsualOne() {
        const StackId talk = *editor_->workspace.catalog().find<Stack>("talk");
        editor_->workspace.selection.select(talk);
        drag(field("limit"), {50, 5}, {34, 5});
        QCOMPARE(editor_->workspace.catalog().stacks[talk].limit, 6);
        pressOn(field("max_wait_ms"), Qt::Key_Up);
        QCOMPARE(editor_->workspace.catalog().stacks[talk].maxWaitMs, 1000);
    }

    void aMenuAndAKeyResetFieldsCellsAndFaders() {
        editor_->clickCues({"step2"});
        pressOn(field("gain_db"), Qt::Key_Backspace);
        QCOMPARE(editor_->cue("step2").gainDb, 0);
        clickCell(editor_->table(), editor_->cell("step10", "gain_db"));
        press(Qt::Key_Backspace);
        QCOMPARE(editor_->cue("step10").gainDb, 0);
        press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(editor_->cue("step10").gainDb, -10);
        chooseFromMenuOf(field("gain_db"), "Reset to 0.0 dB\tBackspace");
        QCOMPARE(editor_->cue("step10").gainDb, 0);

        showActive(editor_->window);
        press(Qt::CTRL | Qt::Key_3);
        auto* fader = named<Fader>(&editor_->window, "Fader");
        pressOn(fader, Qt::Key_Down);
        QCOMPARE(fader->accessibleDescription(), "-1.0 dB");
        press(Qt::Key_Backspace);
        QCOMPARE(fader->accessibleDescription(), "0.0 dB");
        press(Qt::Key_Down);
        chooseFromMenuOf(fader, "Reset to 0.0 dB\tBackspace");
        QCOMPARE(fader->accessibleDescription(), "0.0 dB");
    }

    void adviceComesAndGoesWithoutMovingAField() {
        editor_->workspace.selection.select(*editor_->workspace.catalog().find<Stack>("work"));
        const auto places = [this] {
            QCoreApplication::processEvents();
            return QList{field("limit")->mapToGlobal(QPoint()), field("merge_ms")->mapToGlobal(QPoint())};
        };
        const QList<QPoint> before = places();
        Editor::typeInto(field("limit"), "10");
        QVERIFY(named<QLabel>(editor_->inspector(), "footnote")->text().contains("add up to 20.0 dB"));
        QCOMPARE(places(), before);
    }
};

} // namespace cuestack::test

using cuestack::test::NumberFieldsTest;
CUESTACK_SUITE(NumberFieldsTest)
#include "number_fields_test.moc"
