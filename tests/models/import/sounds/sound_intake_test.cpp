#include "models/import/sounds/sound_intake.h"
#include "models/import/sounds/sound_store.h"
#include "models/tables/proposal_model.h"
#include "tests/models/edits/small_project.h"
#include "tests/support/suite.h"

#include <QAbstractItemModelTester>

namespace cuestack::test {
namespace {

bool neverCancels(qint64 /*done*/, qint64 /*total*/) {
    return true;
}

std::vector<FoundSound> soundsNamed(const QString& paths) {
    std::vector<FoundSound> sounds;
    for (const QString& path : paths.split('|')) sounds.push_back({pathFromQt("/drop/" + path), pathFromQt(path)});
    return sounds;
}

/// Such as "step:3 horn:1".
QString takesByCue(const std::vector<ProposedCue>& cues) {
    QStringList words;
    for (const ProposedCue& cue : cues) words += cue.name + ':' + QString::number(cue.sounds.size());
    return words.join(' ');
}

} // namespace

class SoundIntakeTest : public QObject {
    Q_OBJECT

private slots:
    void numberedTakesOfOneFolderMakeOneCue_data() {
        QTest::addColumn<QString>("files");
        QTest::addColumn<QString>("cues");
        QTest::newRow("numbers") << "fs_run_01.wav|FS_Run_2.wav|fs_walk_1.wav|hit1.ogg|hit2.ogg"
                                 << "fs_run:2 fs_walk_1:1 hit:2";
        QTest::newRow("variants") << "hit_01.wav|hit_01a.wav|hit_02b.wav|hit_3d.wav"
                                  << "hit:3 hit_3d:1";
        QTest::newRow("letters") << "hit_a.wav|hit_b.wav|hit_c.wav|wind_l.wav|wind_r.wav|tapA.wav|tapB.wav"
                                 << "hit:3 wind_l:1 wind_r:1 tap:2";
        QTest::newRow("inside") << "DOORWood_Creak 01_AB_Cabin.wav|DOORWood_Creak "
                                   "02_AB_Cabin.wav|zap-1-miss.ogg|zap-2-miss.ogg|01_tap.wav|02_tap.wav"
                                << "DOORWood_Creak_AB_Cabin:2 zap-miss:2 tap:2";
        QTest::newRow("two counters") << "gun1_shot_01.wav|gun1_shot_02.wav|gun2_shot_01.wav"
                                      << "gun1_shot:2 gun2_shot_01:1";
        QTest::newRow("a stray") << "hit1.wav|hit2.wav|hit47.wav"
                                 << "hit:2 hit47:1";
        QTest::newRow("copies") << "door.wav|door (2).wav|door #3.wav"
                                << "door:3";
        QTest::newRow("words") << "hi_take1.wav|hi_take2.wav|rev_v1.wav|rev_v2.wav|rev3.wav"
                               << "hi:2 rev_v1:1 rev_v2:1 rev3:1";
        QTest::newRow("only numbers") << "rain/1.wav|rain/2.wav"
                                      << "rain:2";
        QTest::newRow("two folders") << "orc/vo/hit1.wav|orc/vo/hit2.wav|elf/vo/hit.wav"
                                     << "orc_hit:2 elf_hit:1";
        QTest::newRow("other scripts") << "Größe/足音 01.wav|Größe/足音 02.wav"
                                       << "足音:2";
        QTest::newRow("control letters") << "a\x01\tb.wav"
                                         << "a b:1";
    }
    void numberedTakesOfOneFolderMakeOneCue() {
        QFETCH(const QString, files);
        QFETCH(const QString, cues);
        QCOMPARE(takesByCue(proposeCues(soundsNamed(files), true)), cues);
    }

    void differentSoundsStayApart_data() {
        QTest::addColumn<QString>("names");
        for (const char* names : {"vo_10010 vo_10020",
                                  "line_01 line_02 line_03",
                                  "engine_1000 engine_3000",
                                  "engine_1k engine_3k",
                                  "ak47 ak74",
                                  "gun_m1 gun_m4",
                                  "mp5 mp7",
                                  "piano_C3 piano_C4",
                                  "C1 C2",
                                  "bell_F#3 bell_F#4",
                                  "bellBb2 bellBb3",
                                  "door_v1 door_v2 door_v2_final",
                                  "ui_1.1 ui_1.2",
                                  "level1_win level2_win",
                                  "fade_1_sec fade_2_sec",
                                  "squeak_A squeak_B squeak_B_flat squeak_C",
                                  "button_a button_b",
                                  "nl/joke0 nl/joke1",
                                  "amb_2023 amb_2024",
                                  "intake_1000 intake_3000",
                                  "tank_t34 tank_t72",
                                  "plane_alt_1000 plane_alt_3000"})
            QTest::newRow(names) << names;
    }
    void differentSoundsStayApart() {
        QFETCH(QString, names);
        const std::vector<FoundSound> sounds = soundsNamed(names.replace(' ', ".wav|") + ".wav");
        QCOMPARE(proposeCues(sounds, true).size(), sounds.size());
    }

    void aCounterMayStandBeforeAModelOrADate() {
        QCOMPARE(takesByCue(proposeCues(soundsNamed("shot_01_AK47.wav|shot_02_AK47.wav"), true)), "shot_AK47:2");
        QCOMPARE(takesByCue(proposeCues(soundsNamed("a_01_2024-01-15.wav|a_02_2024-01-15.wav"), true)),
                 "a_2024-01-15:2");
        QCOMPARE(takesByCue(proposeCues(soundsNamed("monkey_a.wav|monkey_b.wav"), true)), "monkey:2");
    }

    void longTracksAreNoTakes() {
        std::vector<FoundSound> sounds = soundsNamed("battle1.ogg|battle2.ogg");
        for (FoundSound& sound : sounds) sound.seconds = 31;
        QCOMPARE(takesByCue(proposeCues(sounds, true)), "battle1:1 battle2:1");
    }

    void moreNumberedFilesThanACueHoldsStaySeparate() {
        QStringList files;
        for (int line = 0; line < 1025; ++line) files += QString("line_take%1.wav").arg(line);
        QCOMPARE(proposeCues(soundsNamed(files.join('|')), true).size(), 1025U);
        files.removeLast();
        QCOMPARE(takesByCue(proposeCues(soundsNamed(files.join('|')), true)), "line:1024");
    }

    void aCopyThatIsCancelledLeavesNothingAndOneThatFailsStopsNoOther() {
        const Scratch project;
        const Scratch disk;
        const std::vector<FoundSound> sounds{{disk.writeWav("a.wav", {flat(0.1F, 8)}), "a.wav"},
                                             {disk.path("gone.wav"), "gone.wav"}};
        QVERIFY(!storeSounds(sounds, project.path(), true, [](qint64 done, qint64) { return done == 0; }));
        QVERIFY(std::filesystem::is_empty(project.path()));
        const StoredSounds stored = storeSounds(sounds, project.path(), true, neverCancels).value();
        QCOMPARE(stored.filesMade, std::vector{project.path("audio/a.wav")});
        QCOMPARE(stored.notes.size(), 1U);
    }

    void aTakeIsStoredUnderASafeFreeName() {
        const Scratch project;
        const auto stored = [&](const QString& cue) {
            return pathInProject(storeTake(project.write("take", "RIFF"), cue, project.path()), project.path());
        };
        QCOMPARE(stored("../up:one"), "audio/takes/_._up_one_01.wav");
        QCOMPARE(stored("../up:one"), "audio/takes/_._up_one_02.wav");
        QCOMPARE(stored("con.x"), "audio/takes/con_.x_01.wav");
    }

    void aProposalCanBeRegroupedAndSaysWhereNamesMeet() {
        const SmallProject project(R"("banks": [{"name": "sfx", "cues": {"step": {}}}])");
        ProposalModel model(project.document);
        const QAbstractItemModelTester tester(&model);
        model.propose(soundsNamed("hit_hard.wav|hit_high.wav|step1.wav|step2.wav|step3.wav"), true);
        const auto note = [&](int row) { return model.index(row, ProposalModel::NoteColumn).data().toString(); };
        QCOMPARE(note(2), "Adds to the cue of this name, in sfx");
        model.setDestination({.named = Destination::Bank::Chosen});
        QCOMPARE(note(2), "Also a cue in sfx");
        model.setDestination({project.bank("sfx")});
        QCOMPARE(note(2), "Adds to the cue of this name");

        model.group({model.index(0, 0), model.index(1, 0)});
        model.split({model.index(2, 0, model.index(1, 0))});
        QCOMPARE(takesByCue(model.chosenCues()), "hit:2 step:2 step3:1");
        QVERIFY(!model.setData(model.index(2, 0), "", Qt::EditRole));
        QVERIFY(model.setData(model.index(2, 0), "HIT", Qt::EditRole));
        QCOMPARE(note(0), "Joins the row of this name");
        model.setData(model.index(1, 0), Qt::Unchecked, Qt::CheckStateRole);
        QCOMPARE(note(1), "Left out");
        QCOMPARE(model.counts().cues, 1);
        QCOMPARE(model.counts().sounds, 3);
    }
};

CUESTACK_SUITE(SoundIntakeTest)

} // namespace cuestack::test

#include "sound_intake_test.moc"
