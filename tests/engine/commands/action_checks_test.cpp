#include "engine/catalog/checks/validation.h"
#include "engine/catalog/files/project_reader.h"
#include "engine/catalog/queries/references.h"
#include "engine/commands/cue_actions.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class ActionChecksTest : public QObject {
    Q_OBJECT

    static Catalog catalogWith(const QString& cues) {
        const std::string text = R"({"cuestack": 2, "parameters": {"surface": {"labels": ["grass", "wood"]}},
            "stacks": {"list": {"tracks": [{"target": "a"}]}}, "folders": {"ui": {"actions": [{"do": "play", "cue": "hum"}]}},
            "triggers": [{"event": "won", "cue": "hum"}, {"event": "won", "when": {"by": 3}, "cue": "a"},
                         {"message": "You h.t", "cue": "a"}],
            "instruments": {"horn": {"cue": "a", "note_d": "hum"}, "drum": {"note_e": "a"}},
            "banks": [{"name": "main", "cues": {"hum": {"clips": ["hum.wav"]}, )" +
                                 cues.toStdString() + "}}]}";
        return readProject("p.cuestack.json", [&](const std::string&) { return std::string(text); }).catalog.value();
    }

    static QStringList errorsOf(const QString& cues) {
        const Catalog catalog = catalogWith(cues);
        QStringList errors;
        for (const Problem& problem : validate(catalog, NameIndex(catalog), "p"))
            if (problem.severity == Severity::Error)
                errors += QString::fromStdString(problem.place + ": " + problem.message);
        return errors;
    }

private slots:
    void soundActionsPass() {
        QCOMPARE(errorsOf(R"("a": {"actions": [
            {"do": "play", "cue": "hum", "at_ms": 5, "gain_db": -3, "parameters": {"surface": "Wood"}},
            {"do": "stop", "cue": "a", "owner": "self", "tail": false}, {"do": "set_score", "score": null},
            {"do": "set_emitter", "emitter": "e", "cue": "a"}, {"do": "event", "name": "won"}, {"do": "pause"},
            {"do": "event", "name": "won", "values": {"by": 3}, "emitter": "e"}, {"do": "message", "text": "You miss"},
            {"do": "play_notes", "instrument": "horn", "notes": "Dd"}, {"do": "say", "text": "Go"}]})"),
                 QStringList());
    }

    void aFaultIsReportedOnceAtItsPlace_data() {
        QTest::addColumn<QString>("action");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* action, const char* words) { QTest::newRow(action) << action << words; };
        row(R"({"do": "stopp"})", R"(, do: there is no command "stopp"; did you mean "stop"?)");
        row(R"({"do": "open_bank", "bank": "main"})", R"(, do: a cue cannot send "open_bank")");
        row(R"({"do": "stop", "ownr": "x"})", R"(: there is no key "ownr"; did you mean "owner"?)");
        row(R"({"do": "stop", "bus": "master"})", R"(: there is no key "bus")");
        row(R"({"do": "stop", "play": "it"})", ", play: is for scenarios");
        row(R"({"do": "play", "cue": "hum", "pan": 3})", ", pan: must be a number from -1 to 1");
        row(R"({"do": "play"})", ", cue: is missing");
        row(R"({"do": "set_bus", "bus": "sfx"})", R"(: there is no bus "sfx")");
        row(R"({"do": "play", "cue": "hum", "parameters": {"rpm": 1}})", R"(: there is no parameter "rpm")");
        row(R"({"do": "set_parameter", "parameter": "surface", "value": "wod"})",
            R"(, value: "surface" has no label "wod"; did you mean "wood"?)");
        row(R"({"do": "play", "cue": "a", "at_ms": 500})", R"(: plays "a", which leads back)");
        row(R"({"do": "start_stack", "stack": "list"})", R"(: plays "a", which leads back)");
        for (const char* action :
             {R"({"do": "event", "name": "won", "values": {"by": 3}})", R"({"do": "message", "text": "You hit"})",
              R"({"do": "say", "text": "Halt"})", R"({"do": "play_notes", "instrument": "horn", "notes": "DCG"})",
              R"({"do": "play_notes", "instrument": "drum", "notes": "e"})"})
            row(action, R"(: plays "a", which leads back)");
    }

    void aFaultIsReportedOnceAtItsPlace() {
        QFETCH(QString, action);
        QFETCH(QString, words);
        const QStringList errors =
            errorsOf(R"("a": {"text": "Halt", "mode": "together", "parts": ["hum", {"actions": [)" + action + "]}]}");
        QVERIFY2(errors.size() == 1 && errors.front().startsWith(R"(cue "a", part 2, action 1)" + words),
                 qPrintable(errors.join('\n')));
    }

    void aRingIsFoundThroughPartsAndFoldersButTwoWaysToOneCueAreNone() {
        QCOMPARE(errorsOf(R"("a": {"actions": [{"do": "play", "cue": "b"}]}, "b": {"parts": ["a"]})").size(), 1);
        QCOMPARE(errorsOf(R"("a": {"actions": [{"do": "play", "cue": "b"}, {"do": "play", "cue": "hum"}]},
                             "b": {"folder": "ui", "clips": ["b.wav"]})"),
                 QStringList());
        Catalog catalog = catalogWith(R"("a": {"clips": ["a.wav"]})");
        catalog.cues.update(catalog.cues.ids().front(), [](Cue& hum) { hum.folder = "ui"; });
        QVERIFY(hasErrors(validate(catalog, NameIndex(catalog), "p")));
    }

    void thePlaysOwnParametersFollowARenameAndADeletion() {
        Catalog catalog =
            catalogWith(R"("a": {"actions": [{"do": "play", "cue": "hum", "parameters": {"surface": "wood"}}]})");
        const auto stepAfter = [&](const std::optional<std::string>& name) {
            rewriteUses(catalog, kindOf<Parameter>, [&](const Use&) { return name; });
            return writeJsonLine(stepOf(catalog.cues[catalog.cues.ids().back()].actions.at(0)));
        };
        QCOMPARE(stepAfter("floor"), R"({"do": "play", "cue": "hum", "parameters": {"floor": "wood"}})");
        QCOMPARE(stepAfter(std::nullopt), R"({"do": "play", "cue": "hum"})");
    }
};

} // namespace cuestack::test

using cuestack::test::ActionChecksTest;
CUESTACK_SUITE(ActionChecksTest)
#include "action_checks_test.moc"
