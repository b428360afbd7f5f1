#include "ui/widgets/mac_delete_key.h"

#include "tests/support/suite.h"
#include "tests/ui/support/editor.h"

namespace cuestack::test {

class MacDeleteKeyTest : public QObject {
    Q_OBJECT

private slots:
    void backspaceDeletesWhereItHasNoOtherUse() {
        Editor editor;
        editor.openSample();
        editor.clickCues({"step2"});
        press(Qt::Key_Backspace);
        QVERIFY(editor.shownNames().contains("step2"));

        const MacDeleteKey deleteKey;
        press(Qt::Key_Backspace);
        QVERIFY(!editor.shownNames().contains("step2"));
    }

    void itStillResetsANumberAndThereCommandDeletes() {
        const MacDeleteKey deleteKey;
        Editor editor;
        editor.openSample();
        editor.clickCues({"step2"});
        editor.workspace.document.edit("Gain", [&](Catalog& draft) {
            draft.cues.update(editor.workspace.selection.cues().front(), [](Cue& cue) { cue.gainDb = -6; });
        });
        editor.table()->setCurrentIndex(editor.cell("step2", "gain_db"));
        press(Qt::Key_Backspace);
        QCOMPARE(editor.cue("step2").gainDb, 0);
        press(Qt::CTRL | Qt::Key_Backspace);
        QVERIFY(!editor.shownNames().contains("step2"));
    }

    void itStillEditsText() {
        const MacDeleteKey deleteKey;
        Editor editor;
        editor.openSample();
        editor.clickCues({"step2"});
        press(Qt::Key_F2);
        press(Qt::Key_End);
        press(Qt::Key_Backspace);
        press(Qt::Key_Return);
        QVERIFY(editor.shownNames().contains("step"));
    }
};

} // namespace cuestack::test

using cuestack::test::MacDeleteKeyTest;
CUESTACK_SUITE(MacDeleteKeyTest)
#include "mac_delete_key_test.moc"
