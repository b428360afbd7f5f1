#include "tests/support/sound_files.h"
#include "tests/support/suite.h"
#include "tests/ui/import/desk.h"
#include "ui/cues/batch_rename_dialog.h"
#include "ui/cues/render_selection.h"
#include "ui/widgets/deleting.h"

namespace cuestack::test {
namespace {

/// A stereo file is untouched at centre, so "fs_a" renders as 0.25 for 100 frames and "fs_b" as 0.05 for 300.
struct BatchDesk : Desk {
    BatchDesk()
        : Desk(R"("banks": [{"name": "sfx", "open": false, "cues": {
                              "fs_a": {"clips": ["a.wav"], "loop": true, "stack": "feet"},
                              "fs_b": {"clips": ["b.wav"], "bus": "quiet"}, "step_a": {"clips": ["gone.wav"]}}},
                             {"name": "spare"}],
                          "buses": {"quiet": {"gain_db": -20}},
                          "stacks": {"feet": {"limit": 0, "tracks": [{"target": "fs_b"}]}})") {
        folder.writeWav("a.wav", {flat(0.25F, 100), flat(0.25F, 100)});
        folder.writeWav("b.wav", {flat(0.5F, 300), flat(0.5F, 300)});
        workspace.selection.selectCues({id("fs_a"), id("fs_b")});
    }

    const std::vector<Track>& tracks() const {
        return workspace.catalog().stacks[workspace.catalog().find<Stack>("feet").value()].tracks;
    }
};

/// Answers the dialogs that open, in order.
class Answers {
public:
    explicit Answers(std::vector<std::function<void(QDialog&)>> handlers) : handlers_(std::move(handlers)) { next(); }

    QString lastText() const { return dialogs_.back()->text(); }

private:
    void next() {
        if (dialogs_.size() == handlers_.size()) return;
        dialogs_.push_back(std::make_unique<NextDialog>([this, handle = handlers_[dialogs_.size()]](QDialog& dialog) {
            handle(dialog);
            next();
        }));
    }

    std::vector<std::function<void(QDialog&)>> handlers_;
    std::vector<std::unique_ptr<NextDialog>> dialogs_;
};

std::function<void(QDialog&)> clicking(const char* button) {
    return [button](QDialog& dialog) { clickButton(&dialog, button); };
}

} // namespace

class BatchDialogsTest : public QObject {
    Q_OBJECT

private slots:
    void theRenamePreviewFollowsTypingAndAClashBlocksIt() {
        BatchDesk desk;
        const NextDialog form([](QDialog& dialog) {
            const QAbstractItemModel& preview = *named<QAbstractItemView>(&dialog, "Preview")->model();
            type("fs");
            press(Qt::Key_Tab);
            type("step");
            QCOMPARE(preview.index(1, 1).data(), "step_b");
            QCOMPARE(preview.index(0, 2).data(), "Clashes with another cue in sfx");
            QVERIFY(statusOf(dialog).startsWith("1 name clashes"));
            press(Qt::Key_Return);
            QVERIFY(dialog.isVisible());

            retype(dialog, "Format", "{name}{m}");
            QVERIFY(statusOf(dialog).startsWith("{m} means nothing"));
            retype(dialog, "Format", "{name}{nn}");
            retype(dialog, "Count from", "7");
            clickButton(&dialog, "Rename");
        });
        batchRename(&desk.window, desk.workspace);

        QCOMPARE(desk.cues(), "sfx/step_a07:1 sfx/step_b08:1 sfx/step_a:1");
        QCOMPARE(desk.tracks()[0].target, "step_b08");
        QCOMPARE(desk.cue("fs_b").name, "step_b08");
        desk.history().undo();
        QVERIFY(!desk.workspace.document.isModified());
    }

    void deletingAsksOnlyWhenACueIsInUseAndSaysWhere() {
        BatchDesk desk;
        const NextDialog declined("Cancel");
        askAndDelete(&desk.window, desk.workspace.document, desk.workspace.selection.cues());
        QVERIFY(declined.text().contains("fs_b: track 1 of the stack feet"));
        QCOMPARE(desk.history().count(), 0);

        const NextDialog agreed("Delete");
        askAndDelete(&desk.window, desk.workspace.document, desk.workspace.selection.cues());
        QCOMPARE(desk.cues(), "sfx/step_a:1");
        QVERIFY(desk.tracks().empty());

        const NextDialog unasked("Cancel");
        desk.workspace.selection.select(desk.id("step_a"));
        askAndDelete(&desk.window, desk.workspace.document, desk.workspace.selection.cues());
        QCOMPARE(desk.cues(), "");
        QCOMPARE(desk.history().count(), 2);
    }

    void deletingABankAsksUnlessItIsEmpty() {
        BatchDesk desk;
        const NextDialog question("Delete");
        askAndDelete(&desk.window, desk.workspace.document, desk.workspace.catalog().find<Bank>("spare").value());
        QVERIFY(!question.appeared());
        askAndDelete(&desk.window, desk.workspace.document, desk.workspace.catalog().find<Bank>("sfx").value());
        QVERIFY(question.text().contains("Its 3 cues will go") && question.text().contains("of the stack feet"));
        QCOMPARE(desk.workspace.catalog().banks.size(), 0U);
    }

    void cuesRenderEndToEndWhateverTheirBankStackOrLoop() {
        BatchDesk desk;
        const Answers answers({clicking("One file"), choosing(desk.folder.qtPath("mix"))});
        renderSelection(&desk.window, desk.workspace);
        const Samples left = decodeAudio(desk.folder.path("mix.wav")).left;
        QCOMPARE(left.size(), 400U);
        for (std::size_t frame = 0; frame < left.size(); ++frame) QCOMPARE(left[frame], frame < 100 ? 0.25F : 0.05F);
    }

    void cuesRenderToAFileEachAndReplacingIsAskedFirst() {
        BatchDesk desk;
        desk.folder.write("out/fs_b.wav", "older");
        const Answers answers({clicking("A file for each"), choosing(desk.folder.qtPath("out")), clicking("Replace")});
        renderSelection(&desk.window, desk.workspace);
        QVERIFY(answers.lastText().contains("fs_b.wav"));
        QCOMPARE(decodeAudio(desk.folder.path("out/fs_a.wav")).right, flat(0.25F, 100));
        QCOMPARE(decodeAudio(desk.folder.path("out/fs_b.wav")).right.size(), 300U);
    }

    void aRenderNeverReplacesASoundOfTheProject() {
        BatchDesk desk;
        const std::string source = desk.folder.read("b.wav");
        desk.workspace.selection.select(desk.id("fs_a"));
        const Answers answers({choosing(desk.folder.qtPath("b.wav")), clicking("Replace"), clicking("OK")});
        renderSelection(&desk.window, desk.workspace);
        QVERIFY(answers.lastText().contains("it is a clip of the cue fs_b"));
        QCOMPARE(desk.folder.read("b.wav"), source);
    }

    void aMissingSoundIsNamedAndNoFileIsWritten() {
        BatchDesk desk;
        std::filesystem::create_directory(desk.folder.path("out"));
        desk.workspace.selection.selectCues({desk.id("fs_a"), desk.id("step_a")});
        const Answers answers({clicking("A file for each"), choosing(desk.folder.qtPath("out")), clicking("OK")});
        renderSelection(&desk.window, desk.workspace);
        QVERIFY2(answers.lastText().contains("gone.wav"), qPrintable(answers.lastText()));
        QVERIFY(std::filesystem::is_empty(desk.folder.path("out")));
    }
};

CUESTACK_SUITE(BatchDialogsTest)

} // namespace cuestack::test

#include "batch_dialogs_test.moc"
