#include "engine/commands/sounds_asked_for.h"
#include "engine/scenario/scenario.h"
#include "tests/support/sample_steps.h"
#include "tests/support/suite.h"

#include <QFile>

namespace cuestack::test {

class CommandTableTest : public QObject {
    Q_OBJECT

    static QByteArray sourceOf(const char* path) {
        QFile file(QString(CUESTACK_SOURCE_DIR "/") + path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

private slots:
    void everyCommandIsWrittenAsItWasReadWithAllItsKeys() {
        const Catalog catalog = sampleCatalog();
        for (const CommandType& type : commandTypes()) {
            const std::string step = writeJsonLine(sampleStep(type));
            Problems problems;
            const auto scenario = readScenario(
                R"({"steps": [{"do": "play", "cue": "some", "as": "some"}, )" + step + "]}", {}, catalog, problems);
            QVERIFY2(problems.empty(), problems.empty() ? "" : (step + describe(problems.front())).c_str());
            QCOMPARE(&typeOf(scenario->steps[1].command), &type);
            QCOMPARE(writeJsonLine(stepJson(scenario->steps[1], catalog)), step);
        }
    }

    void everyCommandForGamesIsInBothHeadersAndEveryKeyInTheManual() {
        const QByteArray c = sourceOf("engine/include/cuestack/cuestack.h");
        const QByteArray cpp = sourceOf("engine/include/cuestack/cuestack.hpp");
        const QByteArray manual = sourceOf("docs/scenarios.md");
        for (const CommandType& type : commandTypes()) {
            const QByteArray function = QByteArray("cuestack_") + type.name;
            QVERIFY2(c.contains(function + '(') == type.isForGames, type.name);
            QVERIFY2((cpp.contains(function + '(') || cpp.contains(function + ',')) == type.isForGames, type.name);
            QVERIFY2(manual.contains(QByteArray("`") + type.name + '`'), type.name);
            for (const CommandKey& key : type.keys) QVERIFY2(manual.contains(QByteArray("`") + key.key + '`'), key.key);
        }
    }

    /// Scenarios follow a rename by the key alone.
    void aKeyNamesTheSameKindInEveryCommand() {
        std::map<std::string, const KindInfo*> kinds;
        for (const CommandType& type : commandTypes())
            for (const CommandKey& key : type.keys)
                QVERIFY2(kinds.emplace(key.key, key.target).first->second == key.target, key.key);
    }

    void onlyWhatCommandsMayPlayIsAskedFor() {
        Catalog catalog;
        catalog.stacks.add({.name = "started", .tracks = {{"track"}}});
        catalog.stacks.add({.name = "cleared", .tracks = {{"unheard"}}});
        catalog.scores.add({.name = "war", .steps = {{.cues = {"drums"}}}});
        catalog.scores.add({.name = "peace", .steps = {{.cues = {"harps"}}}});
        catalog.instruments.add({.name = "pipe", .cue = "note"});
        catalog.triggers.add({.event = "won", .cue = "fanfare", .score = "peace"});
        SoundsAskedFor sounds(catalog);
        for (const Command& command :
             std::vector<Command>{Play{"shot"}, StartStack{"started"}, ClearStack{"cleared"}, SetScore{"war"},
                                  SetScore(), PlayNotes{"pipe", "A"}, GameEvent{"won"}, SetCue{"unheard"},
                                  SetEmitter{"a", true, {"hum"}}, SetEmitter{"b", false, {"unheard"}}, Pause()})
            sounds.add(command);
        QCOMPARE(sounds.names(), (std::set<std::string>{"shot", "track", "drums", "note", "fanfare", "harps", "hum"}));
    }
};

} // namespace cuestack::test

using cuestack::test::CommandTableTest;
CUESTACK_SUITE(CommandTableTest)
#include "command_table_test.moc"
