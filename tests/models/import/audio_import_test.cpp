#include "models/edits/bank_edits.h"
#include "models/edits/cue_edits.h"
#include "tests/models/import/import_desk.h"

namespace cuestack::test {
namespace {

/// Encoded by FFmpeg: our own 1 kHz tone of amplitude 0.5, the M4A without loss; and a second of silence, index first.
std::string toneFile(const char* name) {
    QFile file(CUESTACK_SOURCE_DIR "/tests/models/import/data/" + QString(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string();
}

} // namespace

class AudioImportTest : public QObject {
    Q_OBJECT

private slots:
    void aFolderIsSortedByContentAndWhatIsLeftOutIsNamed() {
        ImportDesk desk;
        for (const char* name : {"in/s_10.wav", "in/s_2.WAV", "in/._s_2.wav", "in/.git/x.wav", "in/Größe/足音 01.dat"})
            desk.disk.writeWav(name, {flat(0.5F, 8)});
        desk.disk.write("in/notes.txt", "to do");
        desk.disk.write("in/package.json", "{\"name\": {}}");
        desk.disk.write("in/big.wav", "version https://git-lfs.github.com/spec/v1\n");
        desk.disk.write("in/mix.xlsx", "PK\3\4");
        std::filesystem::create_symlink("nowhere", desk.disk.path("in/link.wav"));
        QCOMPARE(desk.bring({"in/", "in/s_10.wav", "absent.wav"}), "2 new");
        QCOMPARE(desk.clips("s"), "s_2.WAV s_10.wav");
        QCOMPARE(desk.audio("足音 01").left, flat(0.5F, 8));
        for (const char* words :
             {"big.wav: error: it is a Git LFS", "absent.wav: error: there is no such file", "save it as CSV",
              "link.wav: error: there is no such file", "imported: \"in/notes.txt\", \"in/package.json\"\n"})
            VERIFY_CONTAINS(desk.notes, words);
    }

    void aTakeFromAMacJoinsTheCueOfItsName() {
        ImportDesk desk;
        desk.disk.writeWav("a/T\u00fcr.wav", {flat(0.1F, 8)});
        desk.disk.writeWav("b/Tu\u0308r.wav", {flat(0.2F, 8)});
        QCOMPARE(desk.bring({"a"}), "1 new");
        QCOMPARE(desk.bring({"b"}), "1 updated");
        QCOMPARE(desk.audio("t\u00fcr", 1).left, flat(0.2F, 8));
    }

    void importingAgainUpdatesAndKeepsEdits() {
        ImportDesk desk;
        for (const char* name : {"in/s1.wav", "in/s2.wav", "in/s3.wav"}) desk.disk.writeWav(name, {flat(0.1F, 8)});
        const std::string firstVersion = desk.disk.read("in/s2.wav");
        QCOMPARE(desk.bring({"in"}), "1 new");
        QCOMPARE(desk.bring({"in"}), "1 unchanged");
        QCOMPARE(desk.document.undoStack().count(), 1);

        desk.change("s", [](Cue& cue) {
            cue.clips[1].gainDb = -4;
            cue.clips.pop_back();
        });
        desk.edit([&](Catalog& draft, const NameIndex& names) { renameCues(draft, names, {{desk.id("s"), "walk"}}); });
        desk.edit([&](Catalog& draft, const NameIndex& names) {
            moveCues(draft, names, {desk.id("walk")}, addBank(draft, desk.document.folder(), "foley"));
        });
        desk.reopen();
        for (const char* name : {"in/s2.wav", "in/s4.wav"}) desk.disk.writeWav(name, {flat(0.3F, 8)});
        QCOMPARE(desk.bring({"in"}), "1 updated");
        QCOMPARE(desk.catalog().cues.size(), 1U);
        QCOMPARE(desk.clips("walk"), "s1.wav s2_2.wav s4.wav");
        QCOMPARE(desk.cue("walk").clips[1].gainDb, -4);
        QCOMPARE(desk.audio("walk", 1).left, flat(0.3F, 8));
        QCOMPARE(desk.folder.read("audio/in/s2.wav"), firstVersion);
        VERIFY_CONTAINS(desk.notes, "s3.wav: warning: it was removed from the cue \"walk\"");
    }

    void aSecondTakeJoinsTheCueOfTheFirst() {
        ImportDesk desk;
        for (const char* name : {"in/horn_01.wav", "in/horn_02.wav"}) {
            desk.disk.writeWav(name, {flat(0.1F, 8)});
            desk.bring({"in"});
        }
        QCOMPARE(desk.namesIn("main"), "horn_01");
        QCOMPARE(desk.clips("horn_01"), "horn_01.wav horn_02.wav");
    }

    void aCopyThatWasEditedStaysAndOneThatWasLostComesBack() {
        ImportDesk desk;
        for (const char* name : {"in/a.wav", "in/b.wav"}) desk.disk.writeWav(name, {flat(0.1F, 8)});
        desk.bring({"in"});
        desk.folder.writeWav("audio/in/a.wav", {flat(0.7F, 4)});
        std::filesystem::remove(desk.folder.path("audio/in/b.wav"));
        desk.bring({"in"});
        QCOMPARE(desk.audio("a").left, flat(0.7F, 4));
        QCOMPARE(desk.audio("b").left, flat(0.1F, 8));
        QCOMPARE(desk.clips("a") + ' ' + desk.clips("b"), "a.wav b.wav");
    }

    void aProjectSavedElsewhereStillKnowsItsSources() {
        ImportDesk desk;
        desk.disk.writeWav("a.wav", {flat(0.1F, 8)});
        desk.bring({"a.wav"});
        desk.document.saveAs(desk.folder.path("deep/er/copy.cuestack.json"));
        desk.disk.writeWav("a.wav", {flat(0.2F, 8)});
        QCOMPARE(desk.bring({"a.wav"}), "1 updated");
        QCOMPARE(desk.cue("a").clips.size(), 1U);
        QCOMPARE(desk.audio("a").left, flat(0.2F, 8));
    }

    void aNamedBankGetsItsOwnCues() {
        ImportDesk desk;
        desk.disk.writeWav("a.wav", {flat(0.1F, 8)});
        desk.bring({"a.wav"});
        QCOMPARE(desk.bring({"a.wav"}, "other"), "1 new");
        QCOMPARE(desk.cue("a", "other").clips, desk.cue("a", "main").clips);
    }

    void m4aAndWmaBecomeWavWhateverTheyAreCalled() {
        ImportDesk desk;
        desk.disk.write("in/lossless.wav", toneFile("tone.m4a"));
        desk.disk.write("in/old.wma", toneFile("tone.wma"));
        desk.disk.write("in/cut.m4a", toneFile("tone.m4a").substr(0, 200));
        QCOMPARE(desk.bring({"in"}), "2 new");
        VERIFY_CONTAINS(desk.notes, "cut.m4a: error: it is damaged");
        const Samples lossless = desk.audio("lossless").left;
        const Samples tone = sine(1000, 4800);
        QCOMPARE(lossless.size(), tone.size());
        for (std::size_t frame = 0; frame < tone.size(); ++frame)
            QVERIFY(std::abs(lossless[frame] - tone[frame]) < 1.0 / 32'768);
        QCOMPARE(desk.clips("old"), "old.wav");
        QVERIFY(std::abs(levelAt(std::span<const float>(desk.audio("old").left).subspan(4800, 4800), 1000) - 0.5) <
                0.02);
        QCOMPARE(desk.bring({"in/lossless.wav", "in/old.wma"}), "2 unchanged");
    }

    void anM4aThatIsCutShortComesInWithAWarning() {
        ImportDesk desk;
        const std::string whole = toneFile("silence.m4a");
        desk.disk.write("cut.m4a", whole.substr(0, whole.size() - 100));
        QCOMPARE(desk.bring({"cut.m4a"}), "1 new");
        VERIFY_CONTAINS(desk.notes, "cut.m4a: warning: it is cut short");
    }

    void aConversionWarnsOfEvenALittleLossAndOfNoneThatIsWhole() {
        ImportDesk desk;
        for (const char* name : {"tone.m4a", "silence.m4a"}) desk.disk.write(name, toneFile(name));
        QCOMPARE(desk.bring({"tone.m4a", "silence.m4a"}), "2 new");
        QVERIFY2(!desk.notes.contains("cut short"), qPrintable(desk.notes));
        desk.disk.write("old.wma", toneFile("tone.wma"));
        QCOMPARE(desk.bring({"old.wma"}), "1 new");
        QCOMPARE(desk.notes.contains("cut short"), desk.audio("old").left.size() < 425 * 48);
    }

    void oldCopiesInTheSearchedFolderAreNoSources() {
        const Scratch folder;
        for (const float level : {0.1F, 0.2F, 0.2F}) {
            folder.writeWav("door.wav", {flat(level, 8)});
            folder.write("BOOM.11K", std::to_string(level));
            const Outcome outcome = runCli(folder, {"import", ".", "--into", "p/game.cuestack.json"});
            QCOMPARE(outcome.errors, "");
        }
        readProject(folder.path("p/game.cuestack.json")).catalog.value().cues.forEach([](CueId id, const Cue& cue) {
            QVERIFY2(slotOf(id) < 2 && cue.clips.size() == 1, cue.name.c_str());
        });
    }

    void aMidiFileKeepsItsTempoPitchAndClosingRest() {
        ImportDesk desk;
        // A flute's A for one beat at 60 beats a minute, then two beats of rest.
        const std::string midi = fromHex(
            "4D546864 00000006 0000 0001 0060 4D54726B 00000017 00FF51030F4240 00C049 00904564 60804500 8140FF2F00");
        desk.disk.write("in/tune.mid", midi);
        desk.disk.write("in/cut.mid", midi.substr(0, 30));
        QCOMPARE(desk.bring({"in"}), "1 new");
        VERIFY_CONTAINS(desk.notes, "cut.mid: error: it is damaged");
        const Samples tune = desk.audio("tune").left;
        QVERIFY2(std::abs(std::ssize(tune) - 3 * 48'000) < 480, qPrintable(QString::number(tune.size())));
        const std::span held = std::span(tune).subspan(12'000, 4800);
        QVERIFY(levelAt(held, 440) > 0.01 && levelAt(held, 440) > 10 * levelAt(held, 494));
        QVERIFY(levelAt(std::span(tune).subspan(96'000, 4800), 440) < 1e-3);
    }

    void theCommandMakesAProjectOnlyWhenSomethingCameIn() {
        const Scratch folder;
        folder.write("in/empty.wav", "");
        const Outcome nothing = runCli(folder, {"import", "in", "--into", "p/game.cuestack.json"});
        QCOMPARE(nothing.status, 1);
        VERIFY_CONTAINS(nothing.errors, "in/empty.wav: error: the file is empty");
        QVERIFY(!std::filesystem::exists(folder.path("p")));

        folder.writeWav("in/door.wav", {flat(0.1F, 8)});
        const Outcome some = runCli(folder, {"import", "in", "--into", "p/game.cuestack.json", "--bank", "sfx"});
        QCOMPARE(some.out, "Imported into p/game.cuestack.json: 1 new\n");
        QCOMPARE(listing(folder, "p"), (QStringList{"audio", "audio/in", "audio/in/door.wav", "banks", "banks/sfx.json",
                                                    "game.cuestack.json"}));
        QCOMPARE(runCli(folder, {"check", "p/game.cuestack.json"}).errors, "");
        // The project's own files and copies are no sources.
        QCOMPARE(runCli(folder, {"import", ".", "--into", "p/game.cuestack.json"}).out,
                 "Imported into p/game.cuestack.json: 1 unchanged\n");
        QCOMPARE(runCli(folder, {"export", "p/game.cuestack.json", "--out", "ship"}).status, 0);
        QCOMPARE(folder.read("ship/catalog.json").find("$import"), std::string::npos);

        QCOMPARE(runCli(folder, {"import", "in", "--into", "q/game.cuestack.json", "--in-place"}).status, 0);
        QVERIFY(!std::filesystem::exists(folder.path("q/audio")));
        for (const QStringList& words :
             {QStringList{"import", "in"}, {"import", "--into", "a.json"}, {"import", "in", "--into", "game"}})
            QCOMPARE(runCli(folder, words).status, 2);
    }
};

CUESTACK_SUITE(AudioImportTest)

} // namespace cuestack::test

#include "audio_import_test.moc"
