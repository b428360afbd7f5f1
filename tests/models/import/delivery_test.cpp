#include "models/audio/measuring/silence_trim.h"
#include "models/document/rename.h"
#include "models/edits/bank_edits.h"
#include "models/import/sounds/take_edits.h"
#include "tests/models/import/import_desk.h"

namespace cuestack::test {

class DeliveryTest : public QObject {
    Q_OBJECT

private slots:
    void oneSoundInTwoFormatsIsOneTakeAndTwoSoundsAreTwoCues() {
        ImportDesk desk;
        for (const auto& [name, wavSeed, oggSeed] : {std::tuple{"hit_1", 1, 1}, {"hit_2", 2, 2}, {"mace", 3, 4}}) {
            desk.disk.writeWav(std::string("in/") + name + ".wav", {noise(9600, wavSeed)});
            encode(desk.disk.path(std::string("in/") + name + ".ogg"), oggVorbis, {noise(9600, oggSeed)});
        }
        QCOMPARE(desk.bring({"in"}), "3 new");
        QCOMPARE(desk.namesIn("main"), "hit mace.ogg mace.wav");
        QCOMPARE(desk.clips("hit"), "hit_1.wav hit_2.wav");
        VERIFY_CONTAINS(desk.notes, R"(better format: "in/hit_1.ogg", "in/hit_2.ogg")");
    }

    void twoSidesBecomeOneStereoSoundAndTwoFeetDoNot() {
        ImportDesk desk;
        for (const char* name : {"in/wind.L.wav", "in/step_L.wav"}) desk.disk.writeWav(name, {flat(0.1F, 8)});
        for (const char* name : {"in/wind.R.wav", "in/step_R.wav"}) desk.disk.writeWav(name, {flat(0.2F, 8)});
        desk.bring({"in"});
        QCOMPARE(desk.namesIn("main"), "step_L step_R wind");
        QCOMPARE(desk.audio("wind").left, flat(0.1F, 8));
        QCOMPARE(desk.audio("wind").right, flat(0.2F, 8));
        desk.disk.writeWav("in/wind.R.wav", {flat(0.3F, 8)});
        QCOMPARE(desk.bring({"in"}), "1 updated, 2 unchanged");
        QCOMPARE(desk.audio("wind").right, flat(0.3F, 8));
    }

    void aRecordingReplacesThePlaceholderOfItsNameInAnyBank() {
        ImportDesk desk(R"("banks": [{"name": "main"}, {"name": "voice", "cues": {
            "guard1": {"clips": [{"file": "p.wav", "placeholder": true}]}, "guard2": {"text": "Halt"}}}])");
        for (const char* name : {"in/guard1.wav", "in/guard2.wav", "in/guard3.wav"})
            desk.disk.writeWav(name, {flat(0.1F, 8)});
        QCOMPARE(desk.bring({"in"}), "1 new, 2 updated");
        QCOMPARE(desk.clips("guard1") + ' ' + desk.clips("guard2"), "guard1.wav guard2.wav");
        QCOMPARE(desk.namesIn("main"), "guard3");
    }

    void aDeliveryFromANewFolderReplacesItsTakesAndAnotherSurfaceDoesNot() {
        ImportDesk desk(R"("banks": [{"name": "main"}, {"name": "foley"}])");
        for (const char* name : {"drop_1/s1.wav", "drop_1/s2.wav"}) desk.disk.writeWav(name, {flat(0.1F, 8)});
        desk.bring({"drop_1"}, "foley");
        desk.disk.writeWav("drop_2 (fixes)/s2.wav", {flat(0.2F, 8)});
        QCOMPARE(desk.bring({"drop_2 (fixes)"}), "1 updated");
        QCOMPARE(desk.namesIn("main"), "");
        QCOMPARE(desk.cue("s").clips.size(), 2U);
        QCOMPARE(desk.audio("s", 1).left, flat(0.2F, 8));

        desk.disk.writeWav("wood/s1.wav", {flat(0.3F, 8)});
        QCOMPARE(desk.bring({"wood"}), "1 new");
        QCOMPARE(desk.audio("s").left, flat(0.1F, 8));
    }

    void aNamesakeFromAnotherCreatureOrLevelGetsACueOfItsOwn() {
        for (const auto& [first, second] : {std::pair{"orc", "elf"}, {"level_1", "level_2"}}) {
            ImportDesk desk;
            desk.disk.writeWav(std::string(first) + "/vo/hit.wav", {flat(0.1F, 8)});
            desk.disk.writeWav(std::string(second) + "/vo/hit.wav", {flat(0.2F, 8)});
            desk.bring({first});
            desk.bring({second});
            QCOMPARE(desk.cue("hit").clips.size(), 1U);
            QCOMPARE(desk.audio("hit").left, flat(0.1F, 8));
            QCOMPARE(desk.audio(second + std::string("_hit")).left, flat(0.2F, 8));
            QCOMPARE(desk.bring({second}), "1 unchanged");
        }
    }

    void ofOneSoundInTwoFormatsTheOneWithALoopComesIn() {
        ImportDesk desk;
        desk.disk.writeWav("in/song.wav", {noise(9600, 1)});
        addTags(encode(desk.disk.path("in/song.ogg"), oggVorbis, {noise(9600, 1)}), {{"LOOPSTART", "480"}});
        desk.bring({"in"});
        QCOMPARE(desk.clips("song"), "song.ogg");
    }

    void groupingCanBeSwitchedOff() {
        const Scratch folder;
        for (const char* name : {"in/hit1.wav", "in/hit2.wav"}) folder.writeWav(name, {flat(0.1F, 8)});
        VERIFY_CONTAINS(runCli(folder, {"import", "in", "--no-grouping", "--into", "p/g.cuestack.json"}).out, "2 new");
    }

    void cuesThatWereSplitOrJoinedAreStillUpdated() {
        ImportDesk desk(R"("banks": [{"name": "main"}], "stacks": {"s": {"tracks": [{"target": "hit"}]}})");
        for (const char* name : {"in/hit1.wav", "in/hit2.wav"}) desk.disk.writeWav(name, {flat(0.1F, 8)});
        desk.bring({"in"});
        desk.change("hit", [](Cue& cue) { cue.gainDb = -6; });
        QVERIFY(desk.edit([&](Catalog& draft, const NameIndex&) { splitCue(draft, desk.id("hit")); }));
        QCOMPARE(desk.namesIn("main") + ' ' + desk.tracks(), "hit1 hit2 hit1");
        QCOMPARE(desk.cue("hit2").gainDb, -6);
        desk.disk.writeWav("in/hit2.wav", {flat(0.2F, 8)});
        QCOMPARE(desk.bring({"in"}), "1 updated, 1 unchanged");
        QCOMPARE(desk.audio("hit2").left, flat(0.2F, 8));

        desk.change("hit2", [](Cue& cue) { cue.gainDb = -2; });
        QVERIFY(desk.edit([&](Catalog& draft, const NameIndex& names) {
            joinCues(draft, names, {desk.id("hit1"), desk.id("hit2")});
        }));
        QCOMPARE(desk.namesIn("main"), "hit");
        QCOMPARE(desk.cue("hit2").clips.at(1).gainDb, 4);
        desk.disk.writeWav("in/hit2.wav", {flat(0.3F, 8)});
        QCOMPARE(desk.bring({"in"}), "1 updated");
        QCOMPARE(desk.audio("hit", 1).left, flat(0.3F, 8));
    }

    void newRecordsGoToTheirPlaceByName() {
        ImportDesk desk(R"("banks": [{"name": "main", "cues": {"bell": {}, "line9": {}, "zip": {}}}])");
        for (const char* name : {"in/axe.wav", "in/line10.wav", "in/Coin.wav", "in/zoo.wav"})
            desk.disk.writeWav(name, {flat(0.1F, 8)});
        desk.bring({"in"});
        desk.reopen();
        QCOMPARE(desk.namesIn("main"), "axe bell Coin line9 line10 zip zoo");
    }

    void aNewBanksFileIsNamedForItAndASavedOneKeepsItsFile() {
        ImportDesk desk;
        desk.edit([&](Catalog& draft, const NameIndex&) { addBank(draft, desk.document.folder(), "bank"); });
        const BankId bank = desk.bank("bank");
        QVERIFY(rename(desk.document, bank, "weapons"));
        desk.document.save();
        QVERIFY(rename(desk.document, bank, "guns"));
        QCOMPARE(desk.catalog().banks[bank].file, "banks/weapons.json");
    }

    void silenceIsTrimmedToJustOutsideTheSoundButNotFromALoop() {
        const ImportDesk desk(
            R"("banks": [{"name": "main", "cues": {"a": {"clips": ["a.wav"]}, "b": {"clips": ["a.wav"], "loop": true}}}])");
        Samples samples = flat(0, 14'400);
        std::fill_n(samples.begin() + 4800, 4800, 0.5F);
        desk.folder.writeWav("a.wav", {samples});
        const SilenceTrim trim =
            planSilenceTrim(desk.catalog(), desk.document.folder(), {desk.id("a"), desk.id("b")}, [](auto, auto) {
                return true;
            }).value();
        QCOMPARE(trim.clips.size(), 1U);
        QCOMPARE(trim.clips[0].first.cue, desk.id("a"));
        QCOMPARE(trim.clips[0].second[0].startFrame, 4800 - 5 * 48);
        QCOMPARE(trim.clips[0].second[0].endFrame, 9600 + 10 * 48);
    }
};

CUESTACK_SUITE(DeliveryTest)

} // namespace cuestack::test

#include "delivery_test.moc"
