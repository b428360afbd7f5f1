#include "models/document/rename.h"
#include "models/edits/folder_edits.h"
#include "models/workspace/deletion.h"
#include "models/workspace/folder_commands.h"
#include "tests/models/settings/armoury.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class FolderEditsTest : public QObject {
    Q_OBJECT

    static QString pathsIn(const Armoury& project) {
        QStringList paths;
        for (const Folder& folder : project.catalog().folders.records()) paths += toQt(folder.name);
        paths.sort();
        return paths.join(' ');
    }

private slots:
    void aPathIsMadeOnceWithTheFoldersAboveIt() {
        Armoury project;
        sendCuesToFolder(project.document, {project.id("click")}, " /Weapons// bows / long ");
        QCOMPARE(project.cue("click").folder, "weapons/bows/long");
        sendCuesToFolder(project.document, {project.id("sword")}, "weapons\\BOWS");
        QCOMPARE(pathsIn(project), "weapons weapons/bows weapons/bows/long weapons/guns");
        sendCuesToFolder(project.document, {project.id("click")}, "");
        QVERIFY(!project.cue("click").folder);
    }

    void aRenamedFolderTakesAlongAllThatIsBelowIt() {
        Armoury project;
        const Catalog before = project.catalog();
        project.edit([&](Catalog& draft, const NameIndex&) {
            draft.cues.update(project.id("click"), [](Cue& cue) { cue.folder = "weapons/unlisted"; });
        });
        QVERIFY(rename(project.document, project.folderAt("weapons"), "war/arms"));
        QCOMPARE(pathsIn(project), "war war/arms war/arms/guns");
        QCOMPARE(project.cue("rifle").folder, "war/arms/guns");
        QCOMPARE(project.cue("click").folder, "war/arms/unlisted");
        QCOMPARE(project.heard("rifle").gainDb, -21);
        QCOMPARE(project.catalog().folders[project.folderAt("war/arms/guns")].aliases,
                 std::vector<std::string>{"weapons/guns"});
        project.document.undoStack().setIndex(0);
        QVERIFY(project.catalog() == before);
    }

    void aFolderGoesNeitherIntoItselfNorOntoAnother() {
        Armoury project;
        sendFolderToFolder(project.document, project.folderAt("weapons"), "weapons/guns");
        QCOMPARE(project.refusal, "The folder \"weapons\" cannot go inside itself.");
        QVERIFY(!rename(project.document, project.folderAt("weapons/guns"), "Weapons"));
        QCOMPARE(project.refusal, "There is already a folder \"Weapons\".");
        QVERIFY(!project.document.isModified());
        sendFolderToFolder(project.document, project.folderAt("weapons/guns"), "");
        QCOMPARE(project.heard("rifle").gainDb, -7);
    }

    void aDeletedFolderHandsItsCuesUpAndSaysWhatChanges() {
        Armoury project;
        const Deletion inner = deletionOf(project.document, project.folderAt("weapons/guns"));
        QCOMPARE(inner.warning, "Its cues and folders go to weapons.\n\nThey will sound different without its:\n"
                                "Gain (-6.0 dB), for 2 cues\nStack (shots), for 2 cues");
        project.document.edit(inner.undoText, inner.change);
        QCOMPARE(project.cue("rifle").folder, "weapons");
        project.document.undoStack().undo();

        const Deletion outer = deletionOf(project.document, project.folderAt("weapons"));
        QVERIFY(outer.warning.contains("Priority (20), for 2 cues") && outer.warning.contains("Curves, for 3 cues"));
        project.document.edit(outer.undoText, outer.change);
        QCOMPARE(pathsIn(project), "guns");
        QVERIFY(!project.cue("sword").folder);
        QCOMPARE(project.heard("rifle").gainDb, -7);
    }

    void aFolderThatMovesUpKeepsApartFromItsNamesake() {
        Armoury project;
        sendCuesToFolder(project.document, {project.id("click")}, "guns");
        project.edit([&](Catalog& draft, const NameIndex&) { removeFolder(draft, project.folderAt("weapons")); });
        QCOMPARE(project.cue("rifle").folder, "guns_2");
        QCOMPARE(project.heard("click").gainDb, 0);
    }
};

CUESTACK_SUITE(FolderEditsTest)

} // namespace cuestack::test

#include "folder_edits_test.moc"
