#include "engine/catalog/checks/validation.h"
#include "models/edits/cue_edits.h"
#include "models/edits/record_edits.h"
#include "models/import/offers/offer_finder.h"
#include "models/import/sounds/cue_memory.h"
#include "models/import/sounds/take_edits.h"
#include "models/parts/cue_making.h"
#include "tests/models/import/import_desk.h"

namespace cuestack::test {
namespace {

std::vector<ProposedCue> cuesOfFiles(const QString& files) {
    std::vector<FoundSound> sounds;
    for (const QString& file : files.split('|'))
        sounds.push_back({pathFromQt("/in/" + file + ".wav"), pathFromQt("in/" + file + ".wav")});
    return proposeCues(sounds, true);
}

/// Such as `step surface(grass wood)`, with a `?` for one that is not plain.
QString offerText(const PartOffer& offer) {
    QString text = offer.whole.name + (offer.isPlain ? "" : "?");
    for (qsizetype level = 0; level < std::ssize(offer.labels); ++level)
        text += ' ' + offer.whole.layout.parameters.value(level) + '(' + offer.labels[level].join(' ') + ')';
    return text;
}

/// Such as `surface[grass:2 wood:1]`, with the count of each part's clips.
QString treeText(const Cue& part) {
    QStringList inner;
    for (const Cue& each : part.parts)
        inner += (each.when.empty() ? "" : toQt(each.when.front()) + ':') + treeText(each);
    return (inner.isEmpty() ? QString::number(part.clips.size())
                            : toQt(part.parameter.value_or("")) + '[' + inner.join(' ') + ']') +
           (part.loop ? "~" : "") + (part.tail.empty() ? "" : '+' + treeText(part.tail.front()));
}

struct PartsDesk : ImportDesk {
    using ImportDesk::ImportDesk;

    /// Each file sounds different from every earlier one.
    void deliver(const QString& files) {
        for (const QString& file : files.split('|'))
            disk.writeWav(file.toStdString() + ".wav", {flat(level += 0.01F, 8)});
    }
    QString problems() const {
        QStringList lines;
        for (const Problem& problem : validate(catalog(), document.names(), "p")) lines += toQt(describe(problem));
        return lines.join('\n');
    }

    float level = 0;
};

constexpr const char* someSteps =
    "in/step_grass_run_01|in/step_grass_walk_01|in/step_grass_walk_02|in/step_wood_run_01|in/step_wood_walk_01";

} // namespace

class PartOffersTest : public QObject {
    Q_OBJECT

private slots:
    void namesSuggestSwitchesAndSequences_data() {
        QTest::addColumn<QString>("offers");
        const auto row = [](const char* files, const char* offers) { QTest::newRow(files) << offers; };
        row("step_wood_run_01|step_wood_walk_01|step_grass_run_01|step_grass_walk_01|step_grass_walk_02",
            "step surface(grass wood) gait(walk run)");
        row("FS-Walk-Grass-1|FS-Walk-Grass-2|FS-Walk-Snow-1|FS-Run-Snow-1", "FS surface(grass snow) gait(walk run)");
        row("FootstepGrass01|FootstepGrass02|FootstepWood01|FootstepLava01", "Footstep surface(grass wood lava)");
        row("step_grass_walk|step_grass_run|step_mud_walk|step_mud_run|step_wet_sand_run|step_wood_floor_walk",
            "step surface(grass mud wet_sand wood_floor) gait(walk run)");
        row("grass/step_01|grass/step_02|wood/step_01|lava/step_01", "step surface(grass wood lava)");
        row("Feet/Grass/Walk/01|Feet/Grass/Walk/02|Feet/Grass/Run/01|Feet/Wood/Walk/01",
            "Feet surface(grass wood) gait(walk run)");
        row("minigun_end|minigun_intro|minigun_loop", "minigun (intro loop end)");
        row("Beam Start|Beam LP 01|Beam LP 02|Beam Stop", "Beam (intro loop end)");
        row("drill_loop|drill_loop_end|drill_loop_start", "drill (intro loop end)");
        row("theme/intro|theme/loop", "theme (intro loop)");
        row("car_start|car_idle|car_stop", "car? (intro loop end)");
        row("hit_hard|hit_soft", "hit? intensity(soft hard)");
        row("door_wood|door_metal", "door? surface(metal wood)");
        for (const char* unrelated : {"ui_click|ui_back|ui_hover|ui_open", "player_jump|player_land|player_run",
                                      "light_on|light_off", "level_start|level_end", "orc-die|orc-hit|elf-die|elf-hit",
                                      "rain_loop|wind_loop", "nl/step_grass|nl/step_wood"})
            row(unrelated, "");
    }

    void namesSuggestSwitchesAndSequences() {
        QFETCH(const QString, offers);
        QStringList found;
        for (const PartOffer& offer : findOffers(cuesOfFiles(QTest::currentDataTag()), {}, {}))
            found += offerText(offer);
        QCOMPARE(found.join("; "), offers);
    }

    void theDesignerCanMakeASwitchOfAnyCues() {
        QCOMPARE(offerText(offerSwitchOf(cuesOfFiles("gun_pistol_fire|gun_big_rifle_fire"), {})),
                 "gun_fire? gun_fire_type(big_rifle pistol)");
        QCOMPARE(offerText(offerSwitchOf(cuesOfFiles("vo_orc_die|vo_orc_hit|vo_elf_die|vo_elf_hit"), {})),
                 "vo? vo_type(elf orc) vo_type_2(die hit)");
    }

    void footstepsBecomeOneCueThatLaterDeliveriesUpdate() {
        PartsDesk desk;
        desk.options.makesParts = true;
        desk.deliver(someSteps);
        QCOMPARE(desk.bring({"in"}), "1 new");
        QCOMPARE(treeText(desk.cue("step")), "surface[grass:gait[walk:2 run:1] wood:gait[walk:1 run:1]]");
        QCOMPARE(desk.problems() + desk.notes, "");

        desk.options.makesParts = false;
        desk.edit([&](Catalog& draft, const NameIndex&) {
            renameRecord(draft, desk.id("step"), "feet");
            renameRecord(draft, *draft.find<Parameter>("surface"), "ground");
        });
        desk.change("feet", [](Cue& cue) { cue.parts[1].parts[0].clips[0].startFrame = 3; });
        desk.reopen();
        QCOMPARE(desk.bring({"in"}), "1 unchanged");
        desk.deliver("more/step_lava_run_01|more/step_lava_walk_01|more/step_wood_run_02|in/step_wood_walk_01");
        QCOMPARE(desk.bring({"more", "in"}), "1 updated");
        QCOMPARE(treeText(desk.cue("feet")),
                 "ground[grass:gait[walk:2 run:1] wood:gait[walk:1 run:2] lava:gait[walk:1 run:1]]");
        const Clip& replaced = desk.cue("feet").parts[1].parts[0].clips[0];
        QCOMPARE(decodeAudio(desk.document.resolve(replaced.file)).left, flat(desk.level, 8));
        QCOMPARE(replaced.startFrame, 3);
        QCOMPARE(desk.problems() + desk.notes, "");
    }

    void aDeliveryFindsItsSoundInACueThatBecameAPartAndBack() {
        PartsDesk desk;
        desk.deliver("in/crack|in/boom");
        desk.bring({"in"});
        desk.edit([&](Catalog& draft, const NameIndex& names) {
            makeCueOfCues(draft, names, {desk.id("crack"), desk.id("boom")}, "gun", true);
        });
        desk.edit([&](Catalog& draft, const NameIndex& names) { copyCues(draft, names, {desk.id("gun")}, {}); });
        QVERIFY(importMemoryOf(desk.cue("gun_2")).takes.empty());
        desk.reopen();
        desk.deliver("in/boom");
        desk.bring({"in"});
        QCOMPARE(desk.namesIn("main"), "gun gun_2");
        QCOMPARE(decodeAudio(desk.document.resolve(desk.cue("gun").parts[1].clips.at(0).file)).left,
                 flat(desk.level, 8));

        desk.edit([&](Catalog& draft, const NameIndex& names) { makeCueOfPart(draft, names, {desk.id("gun")}, 0); });
        desk.deliver("in/crack");
        desk.bring({"in"});
        QCOMPARE(desk.cue("crack").clips.size(), 1U);
        QCOMPARE(desk.audio("crack").left, flat(desk.level, 8));
    }

    void aDeliveryFindsItsSoundInAPartThatBecameACue() {
        PartsDesk desk;
        desk.options.makesParts = true;
        desk.deliver("in/fan_intro|in/fan_loop|in/fan_end");
        desk.bring({"in"});
        desk.edit([&](Catalog& draft, const NameIndex& names) { makeCueOfPart(draft, names, {desk.id("fan")}, 1); });
        desk.deliver("in/fan_loop");
        desk.bring({"in"});
        QCOMPARE(desk.namesIn("main"), "fan fan_loop");
        QCOMPARE(desk.cue("fan_loop").clips.size(), 1U);
        QCOMPARE(desk.audio("fan_loop").left, flat(desk.level, 8));
    }

    void anotherSoundWithTheSamePrefixIsNoNewIntensity() {
        Catalog catalog;
        catalog.banks.add({.name = "main"});
        catalog.parameters.add({.name = "force", .labels = {"soft", "hard"}});
        Cue hit{.name = "hit", .parts = {{}}};
        rememberImport(hit, {.patterns = {"hit {1}\tforce"}});
        catalog.cues.add(hit);
        const std::vector<PartOffer> offers =
            findOffers(cuesOfFiles("hit_medium|hit_sword"), catalog, NameIndex(catalog));
        QCOMPARE(offers.size(), 1U);
        QCOMPARE(offerText(offers.front()), "hit force(medium)");
    }

    void aNewTakeFindsItsFellowsUnderARenamedLabel() {
        PartsDesk desk;
        desk.options.makesParts = true;
        desk.deliver("in/step_grass_01|in/step_wood_01");
        desk.bring({"in"});
        desk.change("step", [](Cue& cue) { cue.parts[1].when = {"deck"}; });
        desk.deliver("in/step_wood_02");
        desk.bring({"in"});
        QCOMPARE(treeText(desk.cue("step")), "surface[grass:1 deck:2]");
    }

    void aParameterWithSuchLabelsIsReusedAndANumberIsLeftAlone() {
        PartsDesk desk("\"banks\": [{\"name\": \"main\"}]");
        desk.edit([](Catalog& draft, const NameIndex&) {
            addRecord(draft, Parameter{.name = "floor", .labels = {"Wood", "ice"}});
            addRecord(draft, Parameter{.name = "gait"});
        });
        desk.options.makesParts = true;
        desk.deliver(someSteps);
        desk.bring({"in"});
        QCOMPARE(treeText(desk.cue("step")), "floor[grass:gait_2[walk:2 run:1] Wood:gait_2[walk:1 run:1]]");
        QCOMPARE(desk.catalog().parameters[*desk.catalog().find<Parameter>("floor")].labels,
                 (std::vector<std::string>{"Wood", "ice", "grass"}));
    }

    void whatWasDeclinedStaysApart() {
        PartsDesk desk;
        desk.deliver(someSteps);
        QCOMPARE(desk.bring({"in"}), "4 new");
        VERIFY_CONTAINS(desk.notes,
                        "with --parts, 4 cues would be one, \"step\", which switches by surface, then gait");
        desk.options.makesParts = true;
        desk.deliver("more/step_snow_run|more/step_snow_walk");
        QCOMPARE(desk.bring({"in", "more"}), "2 new, 4 unchanged");
        desk.deliver("later/step_ice_run_01|later/step_ice_run_02|later/step_ice_walk_01|later/step_ice_walk_02");
        QCOMPARE(desk.bring({"later"}), "2 new");
    }

    void anIntroALoopAndAnEndBecomeASequenceWithATail() {
        PartsDesk desk;
        desk.options.makesParts = true;
        desk.deliver("in/beam_loop|in/beam_end");
        desk.bring({"in"});
        desk.deliver("in/beam_intro_1|in/beam_intro_2");
        QCOMPARE(desk.bring({"in"}), "1 updated");
        const Cue& beam = desk.cue("beam");
        QCOMPARE(treeText(beam), "[2 1~]+1");
        QVERIFY(beam.mode == ClipMode::Sequence && beam.stopAt == StopAt::LoopEnd);
        QCOMPARE(beam.tail[0].clips[0].file, "audio/in/beam_end.wav");
        QCOMPARE(desk.problems(), "");
    }

    void aSoundThatHasNoPlaceInTheCueOfItsNameGetsAnother() {
        PartsDesk desk;
        desk.options.makesParts = true;
        desk.deliver("in/beam_loop|in/beam_end|other/beam");
        desk.bring({"in"});
        QCOMPARE(desk.bring({"other"}), "1 new");
        VERIFY_CONTAINS(desk.notes, "has no place for it, so it is in the new cue \"beam_2\"");
        QCOMPARE(desk.bring({"other"}), "1 unchanged");
        QVERIFY(!desk.edit([&](Catalog& draft, const NameIndex& names) {
            joinCues(draft, names, {desk.id("beam_2"), desk.id("beam")});
        }));
    }

    void aTreeBecomesFoldersAndSurfacesStayApart() {
        PartsDesk desk;
        desk.options.makesFolders = true;
        desk.deliver("sfx/guns/small/shot|sfx/wood/step_01|sfx/wood/step_02");
        desk.bring({"sfx"});
        QCOMPARE(desk.cue("shot").folder, "sfx/guns/small");
        desk.change("step", [](Cue& cue) { cue.folder = "mine"; });
        desk.deliver("sfx/guns/big/boom|grass/step_03|grass/step_04");
        QCOMPARE(desk.bring({"sfx/guns", "sfx/wood/step_01.wav", "sfx/wood/step_02.wav"}), "1 new, 2 unchanged");
        QCOMPARE(desk.cue("boom").folder, "sfx/guns/big");
        QCOMPARE(desk.cue("step").folder, "mine");
        QCOMPARE(desk.bring({"grass"}), "1 new");
        QCOMPARE(desk.clips("step") + ", " + desk.clips("grass_step"),
                 "step_01.wav step_02.wav, step_03.wav step_04.wav");
    }

    void aStackFileBringsPartsWithTheirSoundsAndWhatTheyInherit() {
        PartsDesk desk;
        desk.deliver("out/m/a|out/m/b");
        desk.disk.write("out/stacks.json",
                        QString("{'s': {'tracks': [{'target': 'step'}]}}").replace('\'', '"').toStdString());
        desk.disk.write(
            "out/catalog.json",
            QString(
                "{'cuestack': 2, 'folders': {'f': {'gain_db': -6, 'falloff': 'near'}}, 'falloffs': {'near': [[0, 1]]}, "
                "'parameters': {'p': {'labels': ['x', 'y']}}, 'banks': [{'name': 'b', 'cues': {'end': {'clips': "
                "['m/b.wav']}, "
                "'step': {'folder': 'f', 'mode': 'switch', 'parameter': 'p', 'parts': [{'when': 'x', 'clips': "
                "['m/a.wav']}, 'end']}}}]}")
                .replace('\'', '"')
                .toStdString());
        QCOMPARE(desk.bring({"out/stacks.json"}), "3 new");
        QCOMPARE(desk.problems() + desk.notes, "");
        QVERIFY(desk.cue("step").gainDb == -6 && desk.cue("step").falloff.size() == 1);
        QCOMPARE(desk.bring({"out/stacks.json"}), "3 unchanged");
        desk.deliver("out/m/a");
        QCOMPARE(desk.bring({"out/stacks.json"}), "1 updated, 2 unchanged");
        QCOMPARE(decodeAudio(desk.document.resolve(desk.cue("step").parts.at(0).clips.at(0).file)).left,
                 flat(desk.level, 8));
    }

    void theCommandHasAnOptionForEach() {
        PartsDesk desk;
        desk.deliver(someSteps);
        VERIFY_CONTAINS(runCli(desk.disk, {"import", "in", "--parts", "--folders", "--into", "g.cuestack.json"}).out,
                        "1 new");
        VERIFY_CONTAINS(toQt(desk.disk.read("banks/main.json")), "\"folder\": \"in\"");
    }
};

} // namespace cuestack::test

using cuestack::test::PartOffersTest;
CUESTACK_SUITE(PartOffersTest)
#include "part_offers_test.moc"
