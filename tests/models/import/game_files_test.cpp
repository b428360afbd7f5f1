#include "engine/media/encoders/audio_writer.h"
#include "models/edits/cue_edits.h"
#include "models/edits/folder_edits.h"
#include "models/export/exporter.h"
#include "models/formats/nethack/nethack_config.h"
#include "models/formats/sound_group/sound_group.h"
#include "models/import/sounds/cue_memory.h"
#include "models/parts/cue_making.h"
#include "tests/models/import/import_desk.h"
#include "tests/models/import/sample_projects.h"
#include "tests/support/sound_files.h"

namespace cuestack::test {
namespace {

std::string groupXml(const std::string& settings, const std::vector<const char*>& sounds) {
    std::string xml = "<SoundGroup>" + settings + "<Path>audio/bow</Path>";
    for (const char* sound : sounds) xml += std::string("<Sound>") + sound + "</Sound>";
    return xml + "</SoundGroup>";
}

void writeOgg(const Scratch& disk, const std::string& name, double hz) {
    AudioWriter writer(disk.write(name, ""), 1, 48'000, Encoding::OggVorbis);
    writer.write(sine(hz, 4800));
    writer.finish();
}

QString triggersOf(const Catalog& catalog) {
    QStringList words;
    for (const Trigger& trigger : catalog.triggers.records())
        words += toQt(trigger.message.value_or("") + '>' + trigger.cue.value_or("") + '@' + numberText(trigger.gainDb));
    return words.join(' ');
}

std::string soundLines(const QString& patterns) {
    QString text;
    for (const QString& pattern : patterns.split(' ')) text += soundLine({{}, pattern, "x.wav"}) + '\n';
    return text.toStdString();
}

QString exportedAs(ExportFormat format, const ImportDesk& desk) {
    QString text;
    const ExportResult result = exportProject(desk.catalog(), desk.document.file(), desk.disk.path("out"), {}, format);
    for (const Problem& problem : result.problems) text += toQt(describe(problem)) + '\n';
    return result.done ? text : "failed: " + text;
}

} // namespace

class GameFilesTest : public QObject {
    Q_OBJECT

private slots:
    void aGroupsRatiosBecomeTheSameRanges_data() {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<QList<double>>("ratios"); // The least and the most gain, then pitch.
        QTest::addColumn<QString>("remark");
        const auto row = [](const char* xml, const QList<double>& ratios, const char* remark = "") {
            QTest::newRow(xml) << xml << ratios << remark;
        };
        row(" ", {0.7, 0.7, 1, 1});
        row("<Gain>3</Gain><Pitch>2</Pitch><Pitch> .5 </Pitch>", {1, 1, 0.5, 0.5}, "Gain is over 1");
        row("<Gain>.1</Gain><RandGain>1</RandGain><GainUpper>2.2</GainUpper><RandPitch>1</RandPitch>",
            {0.8, 2.2, 0.9, 1.1});
        row("<randgain>1</randgain><GainUpper>0,4</GainUpper>", {0.4, 0.8, 1, 1});
        row("<RandGain>true</RandGain>", {0.7, 0.7, 1, 1}, "takes only 1 for on");
        row("<Gain>loud</Gain>", {0.7, 0.7, 1, 1}, "no number");
        row("<RandGain>1</RandGain><GainLower>0</GainLower>", {0.1, 1, 1, 1}, "spans 20 dB");
        row("<RandPitch>1</RandPitch><PitchLower>0</PitchLower>", {0.7, 0.7, 0.25, 1.1}, "stops at 0.25");
    }

    void aGroupsRatiosBecomeTheSameRanges() {
        QFETCH(const QString, settings);
        QFETCH(const QList<double>, ratios);
        QFETCH(const QString, remark);
        std::vector<Remark> remarks;
        const Cue cue =
            cueOfGroup(readSoundGroup(QByteArray::fromStdString(groupXml(settings.toStdString(), {}))), remarks);
        const QList<double> got{
            std::pow(10, (cue.gainDb - cue.gainRandomDb) / 20), std::pow(10, (cue.gainDb + cue.gainRandomDb) / 20),
            std::exp2((cue.pitchSt - cue.pitchRandomSt) / 12), std::exp2((cue.pitchSt + cue.pitchRandomSt) / 12)};
        for (qsizetype index = 0; index < got.size(); ++index) QVERIFY(std::abs(got[index] / ratios[index] - 1) < 2e-4);
        QCOMPARE(remarks.size(), remark.isEmpty() ? 0U : 1U);
        for (const Remark& made : remarks) VERIFY_CONTAINS(toQt(made.text), remark);
    }

    void aGroupIsMergedWithTheDesignersEdits() {
        ImportDesk desk;
        for (const char* name : {"a", "b", "c", "d", "stray"})
            writeOgg(desk.disk, std::string("mod/audio/bow/") + name + ".ogg", 500);
        const auto writeGroup = [&](const std::string& xml) { desk.disk.write("mod/audio/attack/shot.xml", xml); };
        writeGroup(groupXml("<Gain>1</Gain><HeardBy>owner</HeardBy>", {"A.ogg", "b.ogg", "c.ogg", "gone.ogg"}));
        desk.disk.write("mod/audio/broken.xml", "<SoundGroup>\n<Gain>1</Gai>");
        QCOMPARE(desk.bring({"mod"}), "1 new");
        QCOMPARE(desk.clips("attack/shot"), "a.ogg b.ogg c.ogg");
        QCOMPARE(desk.cue("attack/shot").clips.at(0).file, "audio/bow/a.ogg");
        for (const char* words : {"1 of its 4 sounds are missing: \"gone.ogg\"", "HeardBy has no effect",
                                  "broken.xml:2: error: the XML is broken", "\"mod/audio/bow/stray.ogg\""})
            VERIFY_CONTAINS(desk.notes, words);

        desk.change("attack/shot", [](Cue& cue) {
            cue.gainDb = -1;
            cue.pan = 0.5;
            cue.clips[0].startFrame = 7;
            cue.clips.erase(cue.clips.begin() + 1);
        });
        desk.reopen();
        QCOMPARE(desk.bring({"mod/audio/attack/shot.xml"}), "1 unchanged");
        writeGroup(groupXml("<Gain>.5</Gain><Pitch>2</Pitch>", {"A.ogg", "b.ogg", "d.ogg"}));
        writeOgg(desk.disk, "mod/audio/bow/a.ogg", 1000);
        std::filesystem::rename(desk.disk.path("mod"), desk.disk.path("moved"));
        QCOMPARE(desk.bring({"moved"}), "1 updated");
        const Cue& cue = desk.cue("attack/shot");
        QCOMPARE((QList<double>{cue.gainDb, cue.pan, cue.pitchSt}), (QList<double>{-1, 0.5, 12}));
        QCOMPARE(desk.clips("attack/shot"), "a_2.ogg d.ogg");
        QCOMPARE(cue.clips[0].startFrame, 7);
        VERIFY_CONTAINS(desk.notes, "keeps your \"gain_db\"");
    }

    void groupsThatBecamePartsAreUpdatedThereAndNotAddedAgain() {
        ImportDesk desk;
        for (const char* sound : {"a", "b", "c"})
            writeOgg(desk.disk, std::string("mod/audio/bow/") + sound + ".ogg", 300 + *sound);
        desk.disk.write("mod/audio/draw.xml", groupXml("<Gain>1</Gain>", {"a.ogg"}));
        desk.disk.write("mod/audio/loose.xml", groupXml("<Gain>1</Gain>", {"b.ogg"}));
        desk.bring({"mod/audio/draw.xml", "mod/audio/loose.xml"});
        desk.edit([&](Catalog& draft, const NameIndex& names) {
            makeCueOfCues(draft, names, draft.cues.ids(), "shot", true);
        });
        desk.change("shot", [](Cue& shot) { shot.parts.at(1).delayMs = 40; });
        // A take of its own must not make the cue forget where its parts came from.
        desk.change("shot", [](Cue& shot) { rememberImport(shot, importMemoryOf(shot)); });
        desk.reopen();

        desk.disk.write("mod/audio/loose.xml", groupXml("<Gain>.1</Gain>", {"b.ogg", "c.ogg"}));
        desk.bring({"mod/audio/draw.xml", "mod/audio/loose.xml"});
        QCOMPARE(desk.namesIn("main"), "shot");
        const std::vector<Cue>& parts = desk.cue("shot").parts;
        QVERIFY(parts.at(0).gainDb == 0 && parts.at(0).clips.size() == 1);
        QCOMPARE(parts.at(1).gainDb, -20);
        QVERIFY(parts.at(1).delayMs == 40 && parts.at(1).clips.size() == 2);
    }

    void aGroupGoesBackAsItCameButForItsEdits() {
        ImportDesk desk;
        writeOgg(desk.disk, "mod/audio/bow/a.ogg", 500);
        desk.disk.write("mod/audio/shot.xml",
                        groupXml("<RandPitch>1</RandPitch><PitchLower>0</PitchLower><HeardBy>a&amp;b</HeardBy>",
                                 {"a.ogg", "gone.ogg"}));
        desk.bring({"mod"});
        desk.change("shot", [](Cue& cue) { cue.gainDb = -12.041; });
        QCOMPARE(exportedAs(ExportFormat::SoundGroups, desk), "");
        const SoundGroup group = readSoundGroup(QByteArray::fromStdString(desk.disk.read("out/audio/shot.xml")));
        for (const auto& [name, text] :
             {std::pair{"Gain", "0.25"}, {"PitchLower", "0"}, {"HeardBy", "a&b"}, {"Path", "audio/bow/"}})
            QCOMPARE(group.find(name)->text, text);
        QCOMPARE(group.sounds.at(1).text, "gone.ogg");
        QCOMPARE(desk.disk.read("out/audio/bow/a.ogg"), desk.disk.read("mod/audio/bow/a.ogg"));
    }

    void aHandMadeCueIsTrimmedAndEncodedForEachGame() {
        const ImportDesk desk(handMadeCues);
        desk.folder.writeWav("a.wav", {sine(1000, 4800)});
        const auto checkSound = [&](const char* path, const char* format) {
            const DecodedAudio sound = decodeAudio(desk.disk.path(path));
            VERIFY_CONTAINS(toQt(sound.info.format), format);
            QCOMPARE(sound.left.size(), 2400U);
            QVERIFY(std::abs(levelAt(sound.left, 1000) - 0.25) < 0.01);
        };
        VERIFY_CONTAINS(exportedAs(ExportFormat::SoundGroups, desk), "cannot hold a cue's pan");
        checkSound("out/audio/external/a.ogg", "Vorbis");
        // The game caps a fixed gain at 1, but not a range.
        VERIFY_CONTAINS(toQt(desk.disk.read("out/audio/external/up_x.xml")), "<GainLower>1.995</GainLower>");

        const QString leftOut = exportedAs(ExportFormat::NetHack, desk);
        VERIFY_CONTAINS(leftOut, "a pattern with a double quote");
        VERIFY_CONTAINS(leftOut, "a trigger on an event: \"e\"");
        QVERIFY(desk.disk.read("out/sounds.nethackrc")
                    .ends_with("\nSOUNDDIR=sounds\nSOUND=MESG \"^a [0-9]+\" \"a.wav\" 50\n"));
        checkSound("out/sounds/a.wav", "WAV");
    }

    void aGroupThatTheGamePlacesGetsMonoFiles() {
        ImportDesk desk(R"("banks": [{"name": "main", "cues": {"placed": {"clips": ["a.ogg"]},
            "panned": {"space": "2d", "clips": ["a.ogg"]}, "wide": {"space": "none", "clips": ["a.ogg"]}}}])");
        encode(desk.folder.path("a.ogg"), oggVorbis, {sine(1000, 4800), sine(2000, 4800)});
        exportedAs(ExportFormat::SoundGroups, desk);
        const auto fileOf = [&](const std::string& cue) {
            const SoundGroup group =
                readSoundGroup(QByteArray::fromStdString(desk.disk.read("out/audio/" + cue + ".xml")));
            return "out/" + (group.find("Path")->text + group.sounds.at(0).text).toStdString();
        };
        QCOMPARE(desk.disk.read(fileOf("wide")), desk.folder.read("a.ogg"));
        QCOMPARE(fileOf("panned"), fileOf("placed"));
        const DecodedAudio placed = decodeAudio(desk.disk.path(fileOf("placed")));
        QCOMPARE(placed.info.fileChannels, 1);
        for (const double hz : {1000, 2000}) QVERIFY(std::abs(levelAt(placed.left, hz) - 0.25) < 0.02);
    }

    void aPatternGoesToTheGameInItsOwnSyntax() {
        const ImportDesk desk(
            R"("triggers": [{"message": "\\<\\d+[\\d]", "cue": "a.wav"}, {"message": "\\t", "cue": "a.wav"}])");
        desk.folder.writeWav("a.wav", {sine(1000, 480)});
        VERIFY_CONTAINS(exportedAs(ExportFormat::NetHack, desk), "cannot hold a pattern with \\t");
        QVERIFY(desk.disk.read("out/sounds.nethackrc").ends_with("\nSOUND=MESG \"\\<[0-9]+[\\d]\" \"a.wav\" 100\n"));
    }

    void aFileInAnUnknownEncodingIsRefusedWhole() {
        ImportDesk desk;
        const std::string group = groupXml("<HeardBy>caf\xe9</HeardBy>", {"a.ogg"});
        for (const std::string& text :
             {soundLines("a") + "SOUND=MESG \"T\xfcr\" \"x.wav\" 1\n", "SOUNDDIR=T\xf6ne\n" + soundLines("a"), group,
              "<?xml version='1.0'?>" + group, "<?xml version='1.0' encoding='UTF-8'?>" + group}) {
            desk.disk.write("source", text);
            desk.bring({"source"});
            VERIFY_CONTAINS(desk.notes, "save it as UTF-8");
            QVERIFY(!desk.document.isModified());
        }
        desk.disk.write("rc", "# caf\xe9\n" + soundLines("a"));
        desk.disk.write("named.xml", "<?xml version='1.0' encoding='ISO-8859-1'?>" + group);
        QCOMPARE(desk.bring({"rc", "named.xml"}), "3 new");
    }

    void itsOwnExportChangesNothingInAProject() {
        ImportDesk desk(
            R"("banks": [{"name": "main", "cues": {"hit": {"gain_db": -6, "clips": [{"file": "a.wav", "gain_db": -6}]}}}],
                           "triggers": [{"message": "x", "cue": "hit", "gain_db": -3}])");
        desk.folder.writeWav("a.wav", {sine(1000, 4800)});
        const Cue before = desk.cue("hit");
        for (const ExportFormat format : {ExportFormat::NetHack, ExportFormat::SoundGroups}) {
            exportedAs(format, desk);
            QCOMPARE(desk.bring({"out"}), "1 unchanged");
            QCOMPARE(desk.cue("hit"), before);
        }
        // Tuned in the mod since.
        desk.disk.write(
            "out/audio/hit.xml",
            toQt(desk.disk.read("out/audio/hit.xml")).replace("<Sound>", "<Pitch>2</Pitch><Sound>").toStdString());
        desk.bring({"out"});
        QCOMPARE(desk.cue("hit").pitchSt, 12);
        QCOMPARE(desk.cue("hit").clips, before.clips);
    }

    void itsOwnExportAddsNoFoldersGainToATrigger() {
        ImportDesk desk(R"("banks": [{"name": "main", "cues": {"hit": {"clips": ["a.wav"]}}}],
                           "triggers": [{"message": "x", "cue": "hit"}])");
        desk.folder.writeWav("a.wav", {sine(1000, 4800)});
        desk.edit([&](Catalog& draft, const NameIndex&) {
            const FolderId folder = *ensureFolder(draft, "quiet");
            draft.folders.update(folder, [](Folder& quiet) { quiet.gainDb = -6; });
            moveCuesToFolder(draft, {desk.id("hit")}, folder);
        });
        exportedAs(ExportFormat::NetHack, desk);
        QCOMPARE(desk.bring({"out"}), "1 unchanged");
        QCOMPARE(desk.catalog().triggers[TriggerId()].gainDb, 0);
    }

    void cuesFollowTheirFilesThroughReorderedLinesARenameAndAMove() {
        ImportDesk desk;
        desk.disk.writeWav("nh/orc/hit.wav", {flat(0.1F, 8)});
        desk.disk.writeWav("nh/elf/hit.wav", {flat(0.2F, 8)});
        const std::string orc = soundLine({{}, "orc", "orc/hit.wav"}).toStdString() + '\n';
        const std::string elf = soundLine({{}, "elf", "elf/hit.wav"}).toStdString() + '\n';
        desk.disk.write("nh/rc", orc + elf);
        desk.bring({"nh"});
        desk.edit([&](Catalog& draft, const NameIndex& names) {
            renameCues(draft, names, {{desk.id("hit"), "thud"}});
        });
        desk.disk.write("nh/rc", elf + orc);
        std::filesystem::rename(desk.disk.path("nh"), desk.disk.path("moved"));
        QCOMPARE(desk.bring({"moved"}), "4 unchanged");
        QCOMPARE(triggersOf(desk.catalog()), "elf>hit_2@0 orc>thud@0");
        QCOMPARE(desk.audio("thud").left, flat(0.1F, 8));
    }

    void soundLinesAreReadAsTheGameReadsThem_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("result");
        const auto row = [](const char* text, const char* result) { QTest::newRow(text) << text << result; };
        row("sound : MESG\t\"a   b\" \"x.wav\" 500 # c", "SOUND=MESG \"a b\" \"x.wav\" 500");
        row("SOUND=MESG Hi \\\r\n \"^a\" \"x.wav\" 75 3", "SOUND=MESG Hi \"^a\" \"x.wav\" 75 3");
        row("SOUNDDIR=C:\\a\\\nSOUND=MESG \"a\" \"x\" 1", "SOUND=MESG \"a\" \"x\" 1|1: SOUNDDIR ends in a backslash");
        row("#SOUND=MESG \"a\" \"x\" 1\nSOUND=MESG \"a\" x.wav 100", "2: the line is left out: it must read");
        row("SOUND=MESG \"a\" \"x.wav\"", "1: the line is left out: it must read");
        row("SOUND=MESG \"a\"\"x.wav\" 1", "1: the line is left out: it must read");
        row("SOUND=mesg \"a\" \"x.wav\" 1", "1: the line is left out: it must begin with MESG");
        row("SOUND=MESG loud \"a\" \"x.wav\" 1", "1: the line is left out: the type loud");
        row("SOUND=MESG \"(a\" \"x.wav\" 1", "1: the line is left out: its pattern");
        row("SOUND=MESG \"\\d\" \"x\" 1", "SOUND=MESG \"\\d\" \"x\" 1|1: the game ignores the backslash of \\d");
    }

    void soundLinesAreReadAsTheGameReadsThem() {
        QFETCH(const QString, text);
        QFETCH(const QString, result);
        const NetHackConfig config = readNetHackConfig(text);
        QStringList parts;
        for (const SoundRule& rule : config.rules) parts += soundLine(rule);
        for (const Remark& remark : config.remarks) parts += QString::number(remark.line) + ": " + toQt(remark.text);
        QVERIFY2(parts.join('|').startsWith(result), qPrintable(parts.join('|')));
    }

    void aConfigComesInAndGoesBack() {
        ImportDesk desk;
        desk.disk.writeWav("nh/Sounds/sub/Lock.wav", {flat(0.5F, 8)});
        const std::string lines =
            "SOUND=MESG hide \"locked\" \"sub/Lock.wav\" 50 3\nSOUND=MESG \"miss\" \"swing.wav\" 0\n";
        desk.disk.write("nh/.nethackrc", "SOUNDDIR=C:\\games\\sounds\nSOUND=MESG \"miss\" \"early.wav\" 9\n" + lines);
        QCOMPARE(desk.bring({"nh"}), "4 new");
        QCOMPARE(triggersOf(desk.catalog()), "locked>Lock@-6.02 miss>swing@-96");
        QCOMPARE(desk.audio("lock").left, flat(0.5F, 8));
        VERIFY_CONTAINS(desk.notes, ":2: warning: the line is left out: line 4 has the same pattern");
        VERIFY_CONTAINS(desk.notes, "\"swing.wav\" is missing");
        desk.reopen();
        exportedAs(ExportFormat::NetHack, desk);
        QVERIFY(desk.disk.read("out/sounds.nethackrc").ends_with(lines));
        QCOMPARE(decodeAudio(desk.disk.path("out/sounds/sub/Lock.wav")).left, flat(0.5F, 8));
    }

    void triggersKeepTheirOrderAndEditsThroughAChangedConfig() {
        ImportDesk desk;
        desk.disk.write("rc", soundLines("a b c d"));
        desk.bring({"rc"});
        desk.edit([](Catalog& draft, const NameIndex&) {
            std::vector<Trigger> list = draft.triggers.records();
            list[3].gainDb = list[1].gainDb = -1;
            std::swap(list[0], list[1]);
            list.insert(list.begin() + 1, {.message = "mine"});
            draft.triggers.assign(list);
        });
        desk.reopen();
        desk.disk.write("rc", soundLines("new a b last"));
        desk.bring({"rc"});
        QCOMPARE(triggersOf(desk.catalog()), "b>x@-1 mine>@0 new>x@0 a>x@0 d>x@-1 last>x@0");
        VERIFY_CONTAINS(desk.notes, "no longer has \"c\", so its trigger is removed");
        desk.disk.write("rc", soundLines("last new a b"));
        desk.bring({"rc"});
        QCOMPARE(triggersOf(desk.catalog()), "last>x@0 mine>@0 new>x@0 a>x@0 d>x@-1 b>x@-1");
    }

    void aStackFileBringsACueForEachFile() {
        ImportDesk desk(R"("banks": [{"name": "main", "cues": {"click": {}}}])");
        desk.disk.writeWav("in/sfx/bell.wav", {flat(0.5F, 8)});
        desk.disk.write("in/stacks.json", chimeStacks);
        QCOMPARE(desk.bring({"in"}), "3 new");
        QCOMPARE(desk.tracks(), "Sfx\\Bell.wav gone.ogg click ghost");
        QCOMPARE(desk.audio("sfx\\bell.wav").left, flat(0.5F, 8));
        VERIFY_CONTAINS(desk.notes, "\"gone.ogg\" is missing");
        VERIFY_CONTAINS(desk.notes, "\"ghost\" is neither");

        const auto chimes = [&] { return desk.catalog().find<Stack>("chimes").value(); };
        desk.edit([&](Catalog& draft, const NameIndex&) {
            draft.stacks.update(chimes(), [](Stack& stack) { stack.tracks.pop_back(); });
        });
        desk.reopen();
        desk.disk.write("in/stacks.json", QString(chimeStacks).replace("2,", "7,").toStdString());
        desk.bring({"in"});
        QCOMPARE(desk.catalog().stacks[chimes()].limit, 7);
        QCOMPARE(desk.tracks(), "Sfx\\Bell.wav gone.ogg click");
    }

    void anExportedStackFileBringsItsCatalogsCues() {
        ImportDesk desk;
        desk.disk.writeWav("m/a.wav", {flat(0.5F, 8)});
        desk.disk.write("catalog.json", catalogWithLayers);
        desk.disk.write("stacks.json", "{\"s\": {\"tracks\": [{\"target\": \"gong\"}]}}");
        QCOMPARE(desk.bring({"stacks.json", "catalog.json"}), "3 new");
        QCOMPARE(desk.namesIn("main"), "gong ring");
        QCOMPARE(desk.cue("gong").gainDb, -2);
        QCOMPARE(desk.cue("gong").clips.at(0).startFrame, 2);
        VERIFY_CONTAINS(desk.notes, "without its bus \"far\"");
        VERIFY_CONTAINS(desk.notes, "catalog.json: error: it is a project or a catalog");
    }
};

CUESTACK_SUITE(GameFilesTest)

} // namespace cuestack::test

#include "game_files_test.moc"
