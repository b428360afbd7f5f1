#include "tests/app/cli/program.h"
#include "tests/models/document/open_village.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class LinkedPathsTest : public QObject {
    Q_OBJECT

private slots:
    void aSoundOutsideALinkedProjectFolderIsFound() {
        const Scratch home;
        home.writeWav("lib/hit.wav", {flat(0.1F, 48)});
        home.writeWav("disk/deep/game/own/tap.wav", {flat(0.2F, 48)});
        std::filesystem::create_directory_symlink("disk/deep/game", home.path("game"));
        QCOMPARE(runCli(home, {"import", "lib/hit.wav", "--in-place", "--into", "game/g.cuestack.json"}).status, 0);
        QCOMPARE(runCli(home, {"import", "game/own", "--into", "game/g.cuestack.json"}).status, 0);
        const OpenVillage editor(home.path("game/g.cuestack.json"));
        QCOMPARE(editor.cue("hit").clips.at(0).file, "../../../lib/hit.wav");
        QCOMPARE(editor.cue("tap").clips.at(0).file, "own/tap.wav");
        QCOMPARE(runCli(home, {"check", "game/../game/g.cuestack.json"}).status, 0);
    }

    void aLinkToAProjectOpensAndSavesTheProject() {
        const Village village;
        const Scratch desktop;
        std::filesystem::create_symlink(village.project(), desktop.path("link.cuestack.json"));
        QCOMPARE(runCli(desktop, {"export", "link.cuestack.json", "--out", "out"}).status, 0);
        OpenVillage editor(desktop.path("link.cuestack.json"));
        editor.setGain("saw", -9);
        editor.save();
        QCOMPARE(OpenVillage(village.project()).cue("saw").gainDb, -9);
    }

    void aProjectWhoseFilesAreEachLinkedIsReadBesideTheLinks() {
        const Village village;
        const Scratch store;
        std::filesystem::rename(village.project(), store.path("1234"));
        std::filesystem::create_symlink(store.path("1234"), village.project());
        QCOMPARE(OpenVillage(village.project()).cueNames(), "axe saw theme");
    }

    void anImportFollowsLinkedFoldersOnceEach() {
        const Scratch home;
        home.writeWav("in/own/tap.wav", {flat(0.1F, 48)});
        home.writeWav("lib/hit.wav", {flat(0.2F, 48)});
        home.writeWav("stray.wav", {flat(0.3F, 48)});
        for (const auto& [link, target] : {std::pair{"in/shared", "../lib"}, {"in/again", "own"}, {"lib/up", ".."}})
            std::filesystem::create_directory_symlink(target, home.path(link));
        QCOMPARE(runCli(home, {"import", "in", "--into", "game/g.cuestack.json"}).status, 0);
        QCOMPARE(OpenVillage(home.path("game/g.cuestack.json")).cueNames(), "hit tap");
    }
};

} // namespace cuestack::test

using cuestack::test::LinkedPathsTest;
CUESTACK_SUITE(LinkedPathsTest)
#include "linked_paths_test.moc"
