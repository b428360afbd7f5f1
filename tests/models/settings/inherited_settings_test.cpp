#include "models/edits/record_edits.h"
#include "models/edits/uses.h"
#include "models/workspace/selected_settings.h"
#include "tests/models/settings/armoury.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class InheritedSettingsTest : public QObject {
    Q_OBJECT

    static QString notesOn(const Armoury& project, const std::vector<SettingsRef>& refs, const char* key) {
        QStringList lines;
        for (const auto& line : SelectedSettings(ancestryOf(project.document), refs).provenanceOf(key).lines)
            lines += line.text;
        return lines.join("; ");
    }

    static QString keysThatApply(const Armoury& project, const SettingsRef& ref, const QString& keys) {
        const SelectedSettings settings(ancestryOf(project.document), {ref});
        QStringList applying = keys.split(' ');
        applying.removeIf([&](const QString& key) { return !settings.applies(key.toStdString()); });
        return applying.join(' ');
    }

private slots:
    void aDefaultOverridesAFolderAndIsSavedUntilItIsReset() {
        Armoury project;
        QVERIFY(project.enter({project.ref("rifle"), project.ref("click")}, "priority", {100.0}));
        project.document.save();
        QVERIFY(project.document.open(project.document.file()).empty());
        QCOMPARE(project.heard("rifle").priority, 100);
        QVERIFY(!setsKey(project.cue("click"), "priority"));
        QVERIFY(project.enter({project.ref("rifle")}, "priority", resetOf(fieldOf<Cue>("priority"))));
        QCOMPARE(project.heard("rifle").priority, 20);
    }

    void theLoopKeyAndAnInnerFolderOverrideToo() {
        Armoury project;
        QVERIFY(toggleField(project.document, {project.id("sword")}, fieldOf<Cue>("loop")));
        QVERIFY(!project.heard("sword").loop && project.heard("rifle").loop);
        QVERIFY(editField(project.document, {project.folderAt("weapons/guns")}, fieldOf<Folder>("bus"), {"master"}));
        QCOMPARE(project.heard("rifle").bus, "master");
    }

    void havingNoPanWeightsOverridesAFoldersAndIsSaved() {
        Armoury project;
        const auto give = [&](const SettingsRef& ref, std::size_t count) {
            editList(project.document, {ref}, &Cue::panWeights, "Edit",
                     [&](std::vector<double>& weights) { weights.assign(count, 1); });
        };
        give({project.folderAt("weapons")}, 6);
        give(project.ref("rifle"), 0);
        project.document.save();
        QVERIFY(project.document.open(project.document.file()).empty());
        QVERIFY(project.heard("rifle").panWeights.empty() && project.heard("pistol").panWeights.size() == 6);
    }

    void anOffsetCountsFromTheInheritedValue() {
        Armoury project;
        QVERIFY(project.enter({project.ref("rifle"), project.ref("pistol")}, "priority", {5.0, true}));
        QCOMPARE(project.heard("rifle").priority, 25);
        QCOMPARE(project.heard("pistol").priority, 12);
    }

    void aSettingWithACommentIsRevertedAndTheCommentKept() {
        Armoury project;
        QVERIFY(project.edit([&](Catalog& draft, const NameIndex&) {
            revertKey(draft, ancestryOf(project.document), {project.ref("pistol")}, "priority");
        }));
        project.document.save();
        QVERIFY(project.document.open(project.document.file()).empty());
        QCOMPARE(project.heard("pistol").priority, 20);
        QVERIFY(project.folder.read("game.cuestack.json").find("Never lose it.") != std::string::npos);
    }

    void eachValueNamesItsSource() {
        const Armoury project;
        QCOMPARE(notesOn(project, {project.ref("rifle")}, "bus"), "from folder weapons");
        QCOMPARE(notesOn(project, {project.ref("pistol")}, "priority"), "overrides folder weapons");
        QCOMPARE(notesOn(project, {project.ref("rifle"), project.ref("sword")}, "bus"), "from folder weapons");
        QCOMPARE(notesOn(project, {project.ref("rifle"), project.ref("click")}, "bus"), "some from folder weapons");
        QCOMPARE(notesOn(project, {project.ref("click")}, "bus"), "");
        QCOMPARE(notesOn(project, {project.part("volley", 0)}, "stack"), "from folder weapons/guns");
        QCOMPARE(notesOn(project, {project.part("volley", 1)}, "space"), "from cue volley");
        // The parts of a sequence do not take its loop.
        QCOMPARE(notesOn(project, {project.part("volley", 1)}, "loop"), "");
    }

    void severalPartsShowWhatTheyShare() {
        Armoury project;
        const std::vector both{project.part("volley", 0), project.part("volley", 1)};
        QCOMPARE(notesOn(project, both, "space"), "from cue volley");
        QCOMPARE(notesOn(project, both, "gain_db"), "Their cues or parents add to this");
        QVERIFY(project.enter(both, "gain_db", {.value = -1.0, .isOffset = true}));
        QCOMPARE(project.cue("volley").parts[0].gainDb, -5);
        QCOMPARE(project.cue("volley").parts[1].gainDb, -1);
    }

    void aParameterOfItsOwnIsNotOfferedForReverting() {
        Armoury project;
        QVERIFY(project.enter({project.ref("volley")}, "parameter", {"zoom"}));
        QCOMPARE(notesOn(project, {project.part("volley", 1)}, "parameter"), "from cue volley");
        QVERIFY(project.enter({project.part("volley", 1)}, "parameter", {"zoom"}));
        QCOMPARE(notesOn(project, {project.part("volley", 1)}, "parameter"), "");
    }

    void aGainShowsAllThatIsAddedToIt() {
        const Armoury project;
        QCOMPARE(notesOn(project, {project.part("volley", 0)}, "gain_db"),
                 "-1.0 dB from cue rifle; -6.0 dB from folder weapons/guns; -14.0 dB from folder weapons; "
                 "-2.0 dB from cue volley; Total -27.0 dB");
    }

    void aPartOverridesItsParentAndTheCueThatItNames() {
        Armoury project;
        QVERIFY(project.enter({project.part("volley", 1)}, "space", {"3d"}));
        QVERIFY(project.enter({project.part("volley", 0)}, "loop", {false}));
        const SoundNode tree = ancestryOf(project.document).treeOf(project.id("volley"));
        QVERIFY(tree.parts[1].settings.space == Space::ThreeD && !tree.parts[0].settings.loop);
    }

    void aSettingShowsOnlyWhereItDoesSomething() {
        Armoury project;
        const QString keys = "mode clips cue weight at when when_from parameter follow follow_ms gap_ms crossfade_ms "
                             "radius loop_crossfade_ms when_full bars";
        QCOMPARE(keysThatApply(project, project.ref("click"), keys), "clips");
        QCOMPARE(keysThatApply(project, project.ref("rifle"), keys), "clips loop_crossfade_ms");
        QCOMPARE(keysThatApply(project, project.ref("volley"), keys), "mode gap_ms crossfade_ms loop_crossfade_ms");
        QCOMPARE(keysThatApply(project, project.part("volley", 1), keys), "clips");
        project.enter({project.ref("volley")}, "mode", {"switch"});
        QCOMPARE(keysThatApply(project, project.ref("volley"), keys), "mode parameter follow loop_crossfade_ms");
        QCOMPARE(keysThatApply(project, project.part("volley", 0), keys), "cue when_from loop_crossfade_ms");
    }

    void aParameterShowsWhatItsSourceReads() {
        const Parameter lfo{.source = ParameterSource::Lfo};
        QVERIFY(applies("lfo_hz", lfo) && applies("max", lfo));
        QVERIFY(!applies("attack_ms", lfo) && !applies("rise_per_s", lfo) && !applies("lfo_hz", Parameter()));
        const Parameter labelled{.labels = {"grass"}};
        QVERIFY(applies("labels", labelled) && !applies("max", labelled) && !applies("source", labelled));
    }

    void theCuesOfABusIncludeThoseThatInheritIt() {
        Armoury project;
        project.enter({project.ref("sword")}, "bus", {"steel"});
        QCOMPARE(cuesUsing(project.catalog(), *project.catalog().find<Bus>("war")),
                 (std::vector{project.id("rifle"), project.id("pistol")}));
        // It goes to the deleted bus's parent, and not to its folder's bus.
        project.edit([](Catalog& draft, const NameIndex&) { removeRecord(draft, *draft.find<Bus>("steel")); });
        QCOMPARE(project.heard("sword").bus, "master");
    }
};

CUESTACK_SUITE(InheritedSettingsTest)

} // namespace cuestack::test

#include "inherited_settings_test.moc"
