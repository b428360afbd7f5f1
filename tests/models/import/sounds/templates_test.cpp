#include "engine/catalog/files/project_reader.h"
#include "engine/catalog/files/project_writer.h"
#include "models/base/qt_text.h"
#include "models/import/sounds/project_templates.h"
#include "tests/app/cli/program.h"
#include "tests/support/rig.h"
#include "tests/support/sound_files.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace cuestack::test {
namespace {

std::filesystem::path shippedTemplate(const QString& path) {
    return pathFromQt(CUESTACK_SOURCE_DIR "/resources/templates/" + path);
}

std::filesystem::path shippedProject(const QString& folder) {
    return shippedTemplate(folder + "/template.cuestack.json");
}

/// A template's scenario, rendered where it is shipped.
class ShippedScenario {
public:
    ShippedScenario(const QString& folder, const QString& scenario) {
        const Scratch scratch;
        runCli(scratch, {"render", pathToQt(shippedProject(folder)), "--out=out.wav", "--log=log", "--scenario",
                         pathToQt(shippedTemplate(folder + "/scenarios") / pathFromQt(scenario))});
        for (const QByteArray& line : QByteArray::fromStdString(scratch.read("log")).split('\n'))
            if (!line.isEmpty()) log_ += QJsonDocument::fromJson(line).object();
    }

    /// The lines of one event from one time up to another, each as its cue or score, then any reason.
    QStringList lines(const char* event, int fromMs = 0, int toMs = 600'000) const {
        QStringList found;
        for (const QJsonObject& line : log_) {
            const int frame = line["frame"].toInt();
            if (line["event"] != event || frame < 48 * fromMs || frame >= 48 * toMs) continue;
            const QString name = line[line["play"] == 0 ? "score" : "cue"].toString();
            found += (name + ' ' + line["reason"].toString()).trimmed();
        }
        return found;
    }
    QStringList linesAt(const char* event, int ms) const { return lines(event, ms, ms + 1); }

    /// The most plays that sounded at once, of a stack or of all.
    qsizetype mostAtOnce(const QString& stack = {}) const {
        const QStringList silencing{"end", "stop", "steal", "virtual"};
        QSet<qint64> sounding;
        qsizetype most = 0;
        for (const QJsonObject& line : log_) {
            if (!stack.isEmpty() && line["stack"] != stack) continue;
            if (line["event"] == "start") sounding += line["play"].toInteger();
            if (silencing.contains(line["event"].toString())) sounding -= line["play"].toInteger();
            most = std::max(most, sounding.size());
        }
        return most;
    }

private:
    QList<QJsonObject> log_;
};

} // namespace

class ShippedTemplatesTest : public QObject {
    Q_OBJECT

    const QStringList folders_{"strategy", "adventure", "shooter", "flight", "roguelike"};

    void addFolders() const {
        QTest::addColumn<QString>("folder");
        for (const QString& folder : folders_) QTest::newRow(qPrintable(folder)) << folder;
    }

private slots:
    void theIndexListsEach() {
        const QByteArray index = QByteArray::fromStdString(readJsonFile(shippedTemplate("index.json")));
        QStringList listed;
        for (const auto& entry : QJsonDocument::fromJson(index).array()) {
            const QJsonObject keys = entry.toObject();
            listed += keys["folder"].toString();
            QVERIFY(!keys["title"].toString().isEmpty());
            QVERIFY(keys["summary"].toString().endsWith('.'));
        }
        QCOMPARE(listed, folders_);
    }

    void checksCleanAndExports_data() { addFolders(); }
    void checksCleanAndExports() {
        QFETCH(const QString, folder);
        const Scratch scratch;
        const QString project = pathToQt(shippedProject(folder));
        const Outcome checked = runCli(scratch, {"check", "--audio", project});
        VERIFY_CONTAINS(checked.out + checked.errors, "0 errors, 0 warnings");
        QCOMPARE(runCli(scratch, {"export", project, "--out=out"}).status, 0);
        QCOMPARE(runCli(scratch, {"check", "out/catalog.json"}).status, 0);
    }

    void theDemoSoundsClean() {
        const Outcome checked =
            runCli(Scratch(), {"check", "--audio", pathToQt(shippedTemplate("../demo/demo.cuestack.json"))});
        VERIFY_CONTAINS(checked.out + checked.errors, "0 errors, 0 warnings");
    }

    void itsScenarioPassesItsTests_data() { addFolders(); }
    void itsScenarioPassesItsTests() {
        QFETCH(const QString, folder);
        const Outcome tested = runCli(
            Scratch(), {"test", pathToQt(shippedProject(folder)), pathToQt(shippedTemplate(folder + "/scenarios"))});
        VERIFY_CONTAINS(tested.out + tested.errors, "1 of 1 scenario passed");
    }

    void isWrittenAsASaveWouldWriteIt_data() { addFolders(); }
    void isWrittenAsASaveWouldWriteIt() {
        QFETCH(const QString, folder);
        const Catalog catalog = readProject(shippedProject(folder)).catalog.value();
        QCOMPARE(readJsonFile(shippedProject(folder)), writeProjectFile(catalog));
        catalog.banks.forEach([&](BankId id, const Bank& bank) {
            QCOMPARE(readJsonFile(shippedTemplate(folder) / bank.file.value()), writeBankFiles(catalog, {id}).at(id));
        });
    }

    void everyCueSounds_data() { addFolders(); }
    void everyCueSounds() {
        QFETCH(const QString, folder);
        const Scratch scratch;
        readProject(shippedProject(folder)).catalog.value().cues.forEach([&](CueId, const Cue& cue) {
            const Outcome outcome = runCli(scratch, {"render", pathToQt(shippedProject(folder)), "--cue",
                                                     toQt(cue.name), "--duration-ms=1000", "--out=out.wav"});
            QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
            QVERIFY2(peakFrom(decodeAudio(scratch.path("out.wav")).left) > 0.01F, cue.name.c_str());
        });
    }

    /// As when the program was built or unpacked below the home folder, and the project is made there.
    void aProjectAboveTheInstalledTemplatesStillGetsItsOwnSounds() {
        const Scratch home;
        std::filesystem::copy(CUESTACK_SOURCE_DIR "/resources", home.path("share"),
                              std::filesystem::copy_options::recursive);
        const Catalog catalog = unpackTemplate(templatesIn(home.path("share/templates")).at(0), home.path()).catalog;
        QVERIFY(catalog.cues.size() > 0);
        catalog.cues.forEach([](CueId, const Cue& cue) {
            QVERIFY2(cue.clips.at(0).file.starts_with("audio/"), cue.clips[0].file.c_str());
        });
    }

    /// A new project gathers both folders of sounds into one.
    void noSoundHasTheNameOfOneInTheDemo() {
        const std::filesystem::path audio = shippedTemplate("audio");
        for (const auto& entry : std::filesystem::recursive_directory_iterator(audio))
            QVERIFY(entry.is_directory() ||
                    !exists(shippedTemplate("../demo/audio") / entry.path().lexically_relative(audio)));
    }

    void strategyTamesACrowd() {
        const ShippedScenario scenario("strategy", "battle.json");
        QCOMPARE(scenario.lines("missing"), QStringList());
        // Of 100 blows on one frame, one of each of the five clips is left.
        QCOMPARE(scenario.linesAt("drop", 6000), QStringList(95, "sword merged"));
        QCOMPARE(scenario.mostAtOnce("unit_actions"), 10);
        QCOMPARE(scenario.lines("drop").count("alarm cooldown"), 2);
        QCOMPARE(scenario.lines("steal"), {"peace cut_in"});
    }

    void shooterPlaysAnEventOnceAndTheEightLoudestLoops() {
        const ShippedScenario scenario("shooter", "firefight.json");
        QCOMPARE(scenario.lines("missing"), QStringList());
        QCOMPARE(scenario.linesAt("start", 200), {"rangers_start"});
        QCOMPARE(scenario.lines("start", 2500, 3500).count("rifle"), 1);
        QCOMPARE(scenario.lines("steal").count("rifle owner_limit"), 4);
        QCOMPARE(scenario.mostAtOnce("map"), 8);
        QCOMPARE(scenario.linesAt("real", 7000).size(), 2);
        QCOMPARE(scenario.linesAt("stop", 8600), (QStringList{"explosion requested", "shot_echo requested"}));
        QCOMPARE(scenario.lines("start").count("explosion"), 2);
    }

    void flightSharesSixteenVoicesAndChangesScores() {
        const ShippedScenario scenario("flight", "sortie.json");
        QCOMPARE(scenario.lines("missing"), QStringList());
        QCOMPARE(scenario.mostAtOnce(), 16);
        QVERIFY(scenario.lines("wait").contains("flak no_voice"));
        QCOMPARE(scenario.linesAt("steal", 9900), {"flak no_voice"});
        QCOMPARE(scenario.lines("start").count("radar_lock"), 1);
        QCOMPARE(scenario.linesAt("score_start", 4000), {"dogfight cut_in"});
        // A track of 16 s, and a pause of 1.5 s.
        QCOMPARE(scenario.linesAt("score_start", 4000 + 16000 + 1500), {"cruise hand_over"});
    }

    void flightChangesItsMusicWithTheScreenAtOnce() {
        const Scratch scratch;
        scratch.write("s.js", R"js(
            for (const [event, name] of [["screen"], ["take_off"], ["bandit"], ["screen", "debriefing"], ["take_off"],
                                         ["bandit"], ["screen", "briefing"], ["take_off"], ["bandit"], ["screen"]]) {
                Sound.event(event, { values: { name } });
                Sound.wait(50);
                print(Sound.music().score);
            })js");
        const Outcome outcome = runCli(scratch, {"render", pathToQt(shippedProject("flight")), "--script=s.js",
                                                 "--duration-ms=600", "--out=out.wav"});
        QCOMPARE(outcome.out.section("Rendered", 0, 0).simplified(),
                 "menu outbound dogfight debriefing outbound dogfight briefing outbound dogfight menu");
    }

    void roguelikeAnswersEachKindOfTrigger() {
        const ShippedScenario scenario("roguelike", "dungeon.json");
        QCOMPARE(scenario.lines("start").join(' '),
                 "door_open fountain door_close bell miss hit level_up coins flute_f flute_f flute_f flute_f "
                 "bugle_f bugle_f bugle_f fanfare chime priestess_thanks");
        QCOMPARE(scenario.mostAtOnce("achievements"), 1);
    }

    /// As NetHack 3.7 sends them.
    void roguelikeAnswersOrdinaryPlay() {
        const Scratch scratch;
        QJsonArray steps;
        QStringList expected;
        const auto step = [&](QJsonObject command, const char* cue) {
            command["at_ms"] = 3000 * steps.size();
            steps += command;
            if (cue) expected += cue;
        };
        for (const auto& [text, cue] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"The door opens.", "door_open"},
                 {"This door is locked.", "rattle"},
                 {"The jackal bites!", "hurt"},
                 {"You kill the jackal!", "fall"},
                 {"You see here 12 gold pieces.", nullptr},
                 {"You hear a door open.", nullptr}, // Its event plays it.
                 {"You descend the stairs.", "stairs"},
                 {"\"Hello, Ann!  Welcome to Izchak's lighting store!\"", "shop_welcome"}})
            step({{"do", "message"}, {"text", text}}, cue);
        step({{"do", "event"}, {"name", "se_kick_door_it_crashes_open"}}, "crash");
        step({{"do", "play_notes"}, {"instrument", "english_horn"}, {"notes", "C"}}, "horn_f");
        step({{"do", "play_notes"}, {"instrument", "melodic_tom"}, {"notes", "C"}}, "drum");
        step({{"do", "say"}, {"text", "Please follow me."}, {"gender", "female"}}, "follow_me");
        scratch.write("play.json", QJsonDocument(QJsonObject{{"steps", steps}}).toJson().toStdString());
        QCOMPARE(ShippedScenario("roguelike", scratch.qtPath("play.json")).lines("start"), expected);
    }
};

} // namespace cuestack::test

using cuestack::test::ShippedTemplatesTest;
CUESTACK_SUITE(ShippedTemplatesTest)
#include "templates_test.moc"
