#include "engine/catalog/files/project_reader.h"
#include "engine/packs/pack_catalog.h"
#include "models/export/exporter.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor.h"

#include <QTreeWidget>

namespace cuestack::test {

class ExportingTest : public QObject {
    Q_OBJECT

    static std::optional<double> exportedGainOfHum(const Editor& editor) {
        const std::optional<Catalog> catalog = readProject(editor.scratch.path("export/catalog.json")).catalog;
        if (!catalog) return std::nullopt;
        for (const CueId id : catalog->cues.ids())
            if (catalog->cues[id].name == "hum") return catalog->cues[id].gainDb;
        return std::nullopt;
    }

    static void saveHumAt(Editor& editor, const QString& gainDb) {
        editor.clickCues({"hum"});
        Editor::typeInto(named(editor.inspector(), "gain_db"), gainDb);
        press(Qt::CTRL | Qt::Key_S);
    }

private slots:
    void everySaveExportsOnceThatIsAskedFor() {
        Editor editor;
        editor.openSample();
        editor.save();
        editor.chooseMenu({"File", "Export on every save"});
        // With no window manager, the closed menu would keep the keys.
        showActive(editor.window);
        QVERIFY(!exportedGainOfHum(editor));
        saveHumAt(editor, "-2");
        saveHumAt(editor, "-3");
        QTRY_COMPARE(exportedGainOfHum(editor), -3);
        QTRY_VERIFY(editor.message().contains("Exported 6 cues"));

        std::filesystem::remove(editor.workspace.document.resolve(editor.cue("bell").clips.at(0).file));
        saveHumAt(editor, "-4");
        QTRY_VERIFY(editor.message().startsWith("Saved, but not exported"));
        QCOMPARE(exportedGainOfHum(editor), -3);
    }

    void theProjectsOwnExportFolderHoldsAfterAnExportToTheUsualOne() {
        Editor editor;
        editor.openSample();
        Document& document = editor.workspace.document;
        press(Qt::CTRL | Qt::Key_E);
        document.edit("Folder", [](Catalog& draft) { draft.exportFolder = "own"; });
        showActive(editor.window);
        press(Qt::CTRL | Qt::Key_E);
        for (const char* file : {"export/catalog.json", "own/catalog.json"})
            QVERIFY2(std::filesystem::exists(document.resolve(file)), file);
    }

    void aPackIsExportedWithItsSiblingsAndItsPlaceIsRemembered() {
        Editor editor;
        editor.openSample();
        const BankId bank = editor.workspace.catalog().find<Bank>("extra").value();
        editor.workspace.selection.select(bank);
        named(editor.inspector(), "pack")->setFocus();
        enter("bells");
        QCOMPARE(editor.workspace.catalog().banks[bank].pack, "bells");
        std::filesystem::create_directory(editor.scratch.path("ship"));
        {
            const NextDialog where(choosing(editor.scratch.qtPath("ship/game")));
            editor.chooseMenu({"File", "Export a pack…"});
        }
        QVERIFY(editor.message().contains("Exported 6 cues") && editor.message().endsWith("bells.cuepack"));
        const auto cuesIn = [&](const char* pack) {
            Problems problems;
            return readPack(diskFiles(), editor.scratch.path(pack), PackCheck::AtOpening, problems)
                .value()
                .catalog.cues.size();
        };
        QCOMPARE(cuesIn("ship/game.cuepack"), 4U);
        QCOMPARE(cuesIn("ship/bells.cuepack"), 2U);

        editor.workspace.document.undoStack().undo();
        showActive(editor.window);
        const NextDialog samePlace([](QDialog& dialog) { dialog.accept(); });
        editor.chooseMenu({"File", "Export a pack…"});
        QCOMPARE(cuesIn("ship/game.cuepack"), 6U);
    }

    void openingAPackSaysWhatItIsAndKeepsTheProject() {
        Editor editor;
        editor.openSample();
        const Document& document = editor.workspace.document;
        const std::filesystem::path project = document.file();
        QVERIFY(exportPacks(document.catalog(), project, editor.scratch.path("game.cuepack")).done);
        const NextDialog told([](QDialog& dialog) { dialog.reject(); });
        editor.window.keeper().open(editor.scratch.qtPath("game.cuepack"));
        QTRY_VERIFY(told.text().contains("a pack for a game"));
        QCOMPARE(document.file(), project);
    }

    void aBanksEncodingShowsInTheReportAndUndoes() {
        Editor editor;
        editor.openSample();
        const BankId bank = editor.workspace.catalog().find<Bank>("extra").value();
        editor.workspace.selection.select(bank);
        named(editor.inspector(), "encoding")->setFocus();
        press(Qt::Key_Down);
        QStringList encodings;
        const NextDialog report([&](QDialog& dialog) {
            const auto* table = named<QTreeWidget>(&dialog, "Bank sizes");
            for (int row = 0; row < table->topLevelItemCount(); ++row) encodings += table->topLevelItem(row)->text(1);
            dialog.reject();
        });
        editor.chooseMenu({"File", "Export and show bank sizes…"});
        QCOMPARE(encodings.value(1), "FLAC");
        QVERIFY(editor.scratch.read("export/catalog.json").find(".flac") != std::string::npos);
        press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(editor.workspace.catalog().banks[bank].encoding, BankEncoding::Copy);
    }
};

} // namespace cuestack::test

using cuestack::test::ExportingTest;
CUESTACK_SUITE(ExportingTest)
#include "exporting_test.moc"
