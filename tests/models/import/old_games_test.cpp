#include "models/edits/cue_edits.h"
#include "models/formats/fighters/mus_score.h"
#include "models/formats/midi/xmi_sequences.h"
#include "tests/models/import/import_desk.h"

namespace cuestack::test {
namespace {

Samples fromPcm(std::initializer_list<int> values) {
    Samples samples;
    for (const int value : values) samples.push_back(static_cast<float>(value) / 32'768);
    return samples;
}

QString stepsText(const std::vector<ScoreStep>& steps) {
    QStringList words;
    for (const ScoreStep& step : steps) {
        QString word = choiceOf(step.kind).key;
        if (step.chancePercent != 100) word += QString(" %1%").arg(step.chancePercent);
        if (step.to) word += QString(" %1").arg(*step.to);
        for (const std::string& cue : step.cues) word += ' ' + toQt(cue);
        words += word;
    }
    return words.join(", ");
}

QString faultIn(const std::function<void()>& read) {
    try {
        read();
        return "none";
    } catch (const FormatError& error) {
        return error.what();
    }
}

/// The events of the one track, without its end.
QByteArray midiEventsOf(const char* xmiEvents) {
    return QByteArray::fromStdString(readXmi(xmiFile(fromHex(xmiEvents))).at(0).midi).mid(22).chopped(3).toHex();
}

} // namespace

class OldGamesTest : public QObject {
    Q_OBJECT

private slots:
    void aBankGivesItsSoundsExactlyInEveryLayout_data() {
        QTest::addColumn<int>("engine");
        QTest::addColumn<bool>("isBigEndian");
        QTest::addColumn<bool>("isSigned");
        QTest::newRow("engine 4") << 4 << false << true;
        QTest::newRow("engine 1") << 1 << false << true;
        QTest::newRow("big-endian") << 4 << true << true;
        QTest::newRow("no signature") << 1 << false << false;
    }

    void aBankGivesItsSoundsExactlyInEveryLayout() {
        QFETCH(const int, engine);
        QFETCH(const bool, isBigEndian);
        QFETCH(const bool, isSigned);
        ImportDesk desk;
        const SampleBank bank{
            "BEDRAD1.WAV",
            {{"sfx/Door", fromHex("4050813F87C200"), 11'025, 1, 10}, {"bell", fromHex("013F7F409002C07FBF")}},
            {{"one", "\x90\x01", 11'025}, {"two", "\xa0\x01", 44'100}},
            {2, 9, 1, 2},
            engine,
            isBigEndian,
            isSigned};
        desk.disk.write("ROOM.11K", bank.bytes());
        QCOMPARE(desk.bring({"ROOM.11K"}), engine == 4 ? "3 new" : "5 new");
        QCOMPARE(desk.namesIn("room.11k"), engine == 4 ? "bedrad1 bell door" : "bedrad1 bell door one two");
        QCOMPARE(desk.audio("door").left, fromPcm({0, 4096, 4864, 4608, 2560, 4352, 4352, 4352, 4352, -16'384}));
        QCOMPARE(desk.audio("door").info.rateHz, 11'025);
        QCOMPARE(desk.audio("bell").left, fromPcm({32, 2048, 2016, -32, 8192, 8256, -32'768, 32'736, 32'256}));
        QCOMPARE(desk.clips("bedrad1"), "two.wav one.wav two.wav");
        QVERIFY(desk.cue("room.11k").loop && desk.cue("room.11k").mode == ClipMode::Join);
        VERIFY_CONTAINS(desk.notes, "step 2 of the theme names no part");
        desk.reopen();
        QCOMPARE(desk.bring({"ROOM.11K"}), engine == 4 ? "3 unchanged" : "5 unchanged");
    }

    void aDustThemeIsInFileOrderUntilItHasAnOrderList() {
        ImportDesk desk;
        SampleBank bank{"town", {{"door", "\x01"}}, {{"a", "\x02"}, {"bad", "\x03", 5}, {"c", "\x04"}}, {}, 1};
        desk.disk.write("TOWN.SND", bank.bytes());
        desk.bring({"TOWN.SND"});
        QCOMPARE(desk.clips("town"), "a.wav c.wav");
        // The damaged part keeps its number.
        bank.order = {3, 3, 2, 1, 3};
        desk.disk.write("TOWN.SND", bank.bytes());
        desk.bring({"TOWN.SND"});
        QCOMPARE(desk.clips("town"), "c.wav c.wav a.wav c.wav");
    }

    void aDamagedSoundOrBankIsNamedAndStopsNoOther() {
        ImportDesk desk(R"("buses": {"sound": {}})");
        const SampleBank bank{"", {{"odd", "\x01", 5}, {"short", "\x01", 8000, 2, 100}, {"a", "\x01"}, {"A", "\x02"}}};
        desk.disk.write("in/a.sfx", bank.bytes());
        desk.disk.write("in/b.sfx", bank.bytes().substr(0, 1100));
        desk.disk.write("in/c.sfx", SampleBank{.engine = 5}.bytes());
        QCOMPARE(desk.bring({"in"}), "2 new");
        QCOMPARE(desk.audio("a").left, fromPcm({64}));
        QCOMPARE(desk.cue("a").bus, "sound");
        for (const char* words :
             {"\"odd\" is left out: its sample rate is 5 Hz", "holds 1 of 50 frames", "two sounds are named \"a\"",
              "b.sfx: error: the bank is cut short", "c.sfx: error: it is a bank of DreamFactory 5"})
            VERIFY_CONTAINS(desk.notes, words);
    }

    void rawSamplesAreUnsignedAtTheRateOfTheirSuffix() {
        ImportDesk desk;
        for (const char* name : {"in/&a1.5K", "in/&a2.8k", "in/c.11K", "in/d.22K"})
            desk.disk.write(name, fromHex("0080FF"));
        desk.disk.writeWav("in/e.11K", {flat(0.5F, 4)}, 32'000);
        QCOMPARE(desk.bring({"in"}), "5 new");
        for (const auto& [name, rateHz] :
             {std::pair{"&a1", 5512}, {"&a2", 8000}, {"c", 11'025}, {"d", 22'050}, {"e", 32'000}})
            QCOMPARE(desk.audio(name).info.rateHz, rateHz);
        QCOMPARE(desk.audio("c").left, fromPcm({-32'768, 0, 32'512}));
    }

    void aScorePlaysTheTracksBesideItAndFollowsARename() {
        ImportDesk desk;
        desk.disk.write("M_AIR.MUS", musFile(sampleMusCode()));
        for (const char* name : {"AIR004.11K", "air006.11k", "AIR007.11K"}) desk.disk.write(name, "\x90\x90");
        desk.disk.write("AIR007.XMI", xmiFile(sampleXmiEvents()));
        QCOMPARE(desk.bring({"M_AIR.MUS", "AIR004.11K"}), "5 new");
        const auto score = [&] { return desk.catalog().scores[desk.catalog().find<Score>("m_air").value()]; };
        QCOMPARE(stepsText(score().steps),
                 "jump 50% 5, play 80% AIR004, offer, play air006, pick AIR007 air031, offer, jump 1");
        QCOMPARE(score().name, "m_air");
        QVERIFY(score().priority < Score().priority);
        QCOMPARE(desk.audio("air007").left.size(), 2U);
        VERIFY_CONTAINS(desk.notes, "cues are empty: \"air031\"");

        desk.edit([&](Catalog& draft, const NameIndex& names) {
            renameCues(draft, names, {{desk.id("air004"), "climb"}});
        });
        desk.reopen();
        desk.disk.write("M_AIR.MUS", musFile(fromHex("FF61697200 04 1F FC")));
        desk.disk.write("AIR031.11K", "\x70");
        QCOMPARE(desk.bring({"M_AIR.MUS"}), "2 updated, 1 unchanged");
        QCOMPARE(stepsText(score().steps), "play climb, play air031, stop");
        QCOMPARE(desk.clips("air031"), "AIR031.wav");
    }

    void aRecordingThatArrivesLaterReplacesTheXmiInItsScore() {
        ImportDesk desk;
        desk.disk.write("in/S.MUS", musFile(fromHex("FF6100 01")));
        desk.disk.write("in/A001.XMI", xmiFile(sampleXmiEvents()));
        desk.bring({"in"});
        desk.disk.write("in/A001.11K", "\x90\x90");
        desk.bring({"in"});
        QCOMPARE(desk.audio(desk.catalog().scores[{}].steps.at(0).cues.at(0)).left.size(), 2U);
    }

    void aNamesakeFromAnotherSourceReplacesNothing() {
        ImportDesk desk;
        desk.disk.write("BOOM.11K", "\x90");
        desk.disk.write("BOOM.5K", "\x70");
        desk.disk.write("copy/BOOM.11K", "\x90");
        for (const char* name : {"BOOM.11K", "BOOM.5K", "copy"}) desk.bring({name});
        QCOMPARE(desk.namesIn("main"), "BOOM BOOM_2");
        QCOMPARE(desk.audio("BOOM").info.rateHz, 11'025);
    }

    void aScoresCodeIsFollowedOrRefused_data() {
        QTest::addColumn<QByteArray>("code");
        QTest::addColumn<QString>("result");
        const auto row = [](const char* code, const char* result) {
            QTest::newRow(code) << QByteArray(code) << result;
        };
        row("FF6200 01 FF6100 FE03000000", "jump 4, play a001, jump 2, play b001, jump 3");
        row("FF6100 00 F8", "play a248, stop");
        row("01", "before any file name prefix");
        row("FF2E2E2F00 01", "the prefix is no file name");
        row("FF6100 FB6501", "over 100%");
        row("FF6100 FD00", "no tracks to pick");
        row("FF6100 01 FE63000000", "outside the score");
        row("FF6100 FB0101 FE05000000", "inside an instruction");
        row("FF6100 01 FE04000000", "for ever without playing");
        row("FF6100 FD05", "cut short");
    }

    void aScoresCodeIsFollowedOrRefused() {
        QFETCH(const QByteArray, code);
        QFETCH(const QString, result);
        QString steps;
        const QString fault = faultIn([&] { steps = stepsText(readMusSteps(musFile(fromHex(code.constData())))); });
        VERIFY_CONTAINS(steps + fault, result);
    }

    void xmiEventsBecomeMidiAtAFixedRate() {
        // Key 60 from tick 0 to 60, key 64 from 60 to 260.
        QCOMPARE(midiEventsOf("C049 903C643C 3C 9040648148 7F49 FF2F00"), "00c04900903c643c803c00009040648148804000"
                                                                          "00");
        // Tempo and Miles' own controllers go; a loop plays twice; a duration of 0 lasts a tick.
        QCOMPARE(midiEventsOf("FF5103010203 B07800 B07402 903C6400 0A B0757F"), "00903c6401803c0009903c6401803c00"
                                                                                "09");
        QVERIFY(readXmi(xmiFile(fromHex("B07400 B0757F"))).at(0).loopsForEver);
        VERIFY_CONTAINS(faultIn([] { midiEventsOf("B0747F B0747F B0747F B0747F B0757F B0757F B0757F B0757F"); }),
                        "limit of 4 MiB");
        VERIFY_CONTAINS(faultIn([] { midiEventsOf("903C64FFFFFF7F"); }), "limit of 30 minutes");
    }

    void anXmiSoundsItsNotesOnTime() {
        ImportDesk desk;
        desk.disk.write("TUNE.XMI", xmiFile(sampleXmiEvents()));
        QCOMPARE(desk.bring({"TUNE.XMI"}), "1 new");
        const Samples tune = desk.audio("tune").left;
        QVERIFY(tune.size() >= 104'000 && tune.size() < 104'000 + 48'000);
        const auto ratioAt = [&](std::size_t frame) {
            const std::span part = std::span(tune).subspan(frame, 4800);
            return levelAt(part, 329.6) / levelAt(part, 261.6);
        };
        QVERIFY(ratioAt(18'000) < 0.2);
        QVERIFY(ratioAt(36'000) > 5 && ratioAt(96'000) > 5);
    }
};

CUESTACK_SUITE(OldGamesTest)

} // namespace cuestack::test

#include "old_games_test.moc"
