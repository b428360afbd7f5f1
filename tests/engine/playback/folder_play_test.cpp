#include "engine/catalog/queries/inheritance.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class FolderPlayTest : public QObject {
    Q_OBJECT

private slots:
    void gainAddsDownThePathAndTheNearestOtherSettingWins() {
        Rig rig;
        rig.catalog.falloffs.add({.name = "near", .points = {{0, 1}, {10, 0}}});
        rig.catalog.folders.add({{.name = "x", .gainDb = -14, .loop = true, .falloffName = "near"}});
        rig.catalog.folders.add({{.name = "x/unlisted/y", .gainDb = -6}});
        rig.addCue("loops", flat(1, 64), {.folder = "X/unlisted/y"});
        const CueId once = rig.addCue("once", flat(1, 64), {.falloff = {{0, 0.5}}, .folder = "x/unlisted"});
        rig.edit(once, [](Cue& cue) { fieldOf<Cue>("loop").set(cue, false); });

        for (const Catalog& catalog : {Catalog(rig.catalog), flattened(rig.catalog)}) {
            rig.catalog = catalog;
            rig.engine().play({.cue = "once", .distance = 100});
            const Samples left = rig.renderLeft(128);
            COMPARE_LEVEL(left[0], 0.5 * std::pow(10, -14.0 / 20));
            COMPARE_LEVEL(left[64], 0);
            const PlayHandle play = rig.engine().play({.cue = "loops", .distance = 5});
            COMPARE_LEVEL(rig.renderLeft(256).back(), 0.05);
            rig.engine().send(Stop{play});
            rig.render(256);
        }
    }

    void aPlayFollowsEditsOfItsFolderAndItsFalloff() {
        Rig rig;
        const FalloffId falloff = rig.catalog.falloffs.add({.name = "near", .points = {{0, 1}}});
        const FolderId folder = rig.catalog.folders.add({{.name = "x"}});
        rig.addCue("a", flat(0.5, 64), {.loop = true, .folder = "x", .falloffName = "near"});
        rig.addCue({.name = "whole", .mode = ClipMode::Together, .parts = {{.cue = "a"}}});
        for (const char* cue : {"a", "whole"}) rig.engine().play({.cue = cue, .distance = 1});
        COMPARE_LEVEL(rig.renderLeft(128).back(), 1);
        rig.catalog.folders.update(folder, [](Folder& edited) { edited.gainDb = -20; });
        COMPARE_LEVEL(rig.renderLeft(1024).back(), 0.1);
        rig.catalog.falloffs.update(falloff, [](Falloff& edited) { edited.points = {{0, 0.5}}; });
        COMPARE_LEVEL(rig.renderLeft(1024).back(), 0.05);
    }

    void aFolderCountsOnceInASoundWhosePartsLieInItToo() {
        Rig rig;
        rig.catalog.parameters.add({.name = "p"});
        rig.catalog.folders.add(
            {{.name = "x", .gainDb = -6, .delayMs = 1, .curves = {{"p", CurveTarget::GainDb, {{0, -4}}}}}});
        rig.catalog.folders.add({{.name = "x/y", .gainDb = -10}});
        rig.addCue("a", flat(1, 64), {.folder = "x/y"});
        rig.addCue({.name = "parts", .mode = ClipMode::Together, .folder = "x", .parts = {{.cue = "a"}}});
        rig.addCue(
            {.name = "moved", .folder = "x", .parts = {{.clips = {{"audio/a.wav"}}, .pan = -1, .folder = "x/y"}}});
        rig.addCue({.name = "layers", .layers = {"a"}, .folder = "x"});
        for (const Catalog& catalog : {Catalog(rig.catalog), flattened(rig.catalog)}) {
            rig.catalog = catalog;
            for (const char* cue : {"a", "parts", "moved", "layers"}) {
                rig.engine().play({.cue = cue});
                const Samples left = rig.renderLeft(256);
                COMPARE_LEVEL(left[47], 0);
                COMPARE_LEVEL(left[48], 0.1);
            }
        }
    }

    void aFoldersLimitIsEachCuesOwnAndItsSilenceIsSilence() {
        Rig rig;
        rig.catalog.folders.add({{.name = "x", .limit = 1}});
        rig.catalog.folders.add({{.name = "off", .gainDb = -96}});
        rig.addCue("a", flat(0.1, 64), {.folder = "x"});
        rig.addCue("b", flat(0.2, 64), {.folder = "x"});
        rig.addCue("c", flat(1, 64), {.gainDb = 24, .folder = "off"});
        for (const char* cue : {"a", "a", "b", "b", "c"}) rig.playAt(0, cue);
        COMPARE_LEVEL(rig.renderLeft(1)[0], 0.3);
    }
};

} // namespace cuestack::test

using cuestack::test::FolderPlayTest;
CUESTACK_SUITE(FolderPlayTest)
#include "folder_play_test.moc"
