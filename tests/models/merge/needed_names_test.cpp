#include "engine/catalog/checks/validation.h"
#include "models/merge/content_merge.h"
#include "tests/models/merge/project_text.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class NeededNamesTest : public QObject {
    Q_OBJECT

    static Content contentOf(QString members, QByteArray step = {}) {
        return {catalogFrom("{\"cuestack\": 2, " + members.replace('\'', '"') + '}'),
                {{"s", "{\"steps\": [" + step.replace('\'', '"') + "]}"}}};
    }
    static QString withAxe(const QString& settings) {
        return "'banks': [{'name': 'b', 'cues': {'axe': {'clips': ['a.wav']" + settings + "}}}]";
    }
    static QString withSwitch(const QString& parameter, const QString& cases) {
        return "'parameters': {'surface': {" + parameter +
               "}}, 'banks': [{'name': 'b', 'cues': {'step': {'mode': 'switch', 'parameter': 'surface', 'parts': [" +
               cases + "]}}}]";
    }
    static QString caseFor(const QString& label, const QString& file) {
        return "{'clips': ['" + file + ".wav'], 'when': ['" + label + "']}";
    }
    /// The change to `theirs` was undone, and the designer keeps only the settings that start with `kept`.
    static Catalog keeping(const char* kept, const Content& mine, const Content& theirs) {
        for (Choices choices;;) {
            try {
                return mergeContents(mine, mine, theirs, choices, Ask::WhereTheirsChanged).catalog;
            } catch (const EditConflict& asked) {
                for (const Conflict& conflict : asked.conflicts)
                    choices.choose(conflict, conflict.setting.starts_with(kept) ? Side::Theirs : Side::Mine);
            }
        }
    }

private slots:
    void aUseThatIsKeptKeepsItsRecordAndWhatThatNeeds() {
        const QString needed = "'buses': {'all': {}, 'sfx': {'parent': 'all'}";
        const Content mine = contentOf(withAxe(""));
        const Content theirs = contentOf(needed + ", 'ui': {}}, " + withAxe(", 'bus': 'sfx'"));
        QCOMPARE(projectLines(keeping("cues.", mine, theirs)),
                 projectLines(contentOf(needed + "}, " + withAxe(", 'bus': 'sfx'")).catalog));
        QCOMPARE(projectLines(keeping("nothing", mine, theirs)), projectLines(mine.catalog));
    }

    void aScenarioThatIsKeptKeepsACueWithItsBank() {
        const Content theirs = contentOf("'banks': [{'name': 'b', 'cues': {'axe': {'clips': ['a.wav']}}}, "
                                         "{'name': 'c', 'cues': {'saw': {}, 'yell': {}}}]",
                                         "{'do': 'play', 'cue': 'saw'}");
        const Catalog merged = keeping("scenarios.", contentOf(withAxe("")), theirs);
        QCOMPARE(merged.cues.size(), 2U);
        QCOMPARE(merged.banks[merged.cues[NameIndex(merged).find("saw", merged.banks.ids()).value()].bank].name, "c");
    }

    void aRenameThatIsDroppedLeavesAnAliasForTheScenarioThatIsKept() {
        const Content theirs = contentOf("'buses': {'effects': {'aliases': ['sfx']}}",
                                         "{'do': 'set_bus', 'bus': 'effects', 'gain_db': -3}");
        QCOMPARE(projectLines(keeping("scenarios.", contentOf("'buses': {'sfx': {}}"), theirs)),
                 projectLines(contentOf("'buses': {'sfx': {'aliases': ['effects']}}").catalog));
    }

    void aCaseThatIsKeptKeepsItsLabel() {
        const QString both = caseFor("grass", "g") + ", " + caseFor("snow", "s");
        QCOMPARE(projectLines(keeping("cues.", contentOf(withSwitch("'labels': ['grass']", caseFor("grass", "g"))),
                                      contentOf(withSwitch("'labels': ['grass', 'mud', 'snow']", both)))),
                 projectLines(contentOf(withSwitch("'labels': ['grass', 'snow']", both)).catalog));
    }

    void aNameThatWasUnknownBeforeBringsNothingBack() {
        const Catalog merged = keeping("cues.", contentOf(withAxe(", 'bus': 'sfx'")),
                                       contentOf("'buses': {'sfx': {}}, " + withAxe(", 'bus': 'sfx', 'gain_db': -3")));
        QVERIFY(!merged.find<Bus>("sfx"));
        QCOMPARE(merged.cues.records().front().gainDb, -3);
    }

    void aLabelsRenameReachesTheCaseAndActionThatTheOtherSideAdded() {
        const auto project = [](const QString& parameter, const QString& wood) {
            const QString added = ", {'clips': ['w.wav'], 'when': ['%1'], 'actions': [{'do': 'set_parameter', "
                                  "'parameter': 'surface', 'value': '%1'}]}";
            return contentOf(withSwitch(parameter, caseFor("grass", "g") + (wood.isEmpty() ? "" : added.arg(wood))))
                .catalog;
        };
        const Catalog base = project("'labels': ['grass', 'wood']", "");
        const Catalog renamed = project("'labels': ['grass', 'oak'], 'label_aliases': {'wood': 'oak'}", "");
        const Catalog used = project("'labels': ['grass', 'wood', 'mud']", "wood");
        for (const MergedCatalog& merged : {mergeCatalogs(base, renamed, used), mergeCatalogs(base, used, renamed)}) {
            QCOMPARE(settingsOf(merged.conflicts), QStringList());
            QCOMPARE(
                projectLines(merged.catalog),
                projectLines(project("'labels': ['grass', 'oak', 'mud'], 'label_aliases': {'wood': 'oak'}", "oak")));
        }
    }

    void twoRenamesOfOneLabelAreOneConflictAndBothNamesGoOnWorking() {
        const auto project = [](const QString& label, const QString& aliases) {
            return contentOf(withSwitch("'labels': ['" + label + "']" + aliases, caseFor(label, "w"))).catalog;
        };
        const Catalog base = project("wood", "");
        const Catalog mine = project("oak", ", 'label_aliases': {'wood': 'oak'}");
        const Catalog theirs = project("ash", ", 'label_aliases': {'wood': 'ash'}");
        QCOMPARE(settingsOf(mergeCatalogs(base, mine, theirs).conflicts),
                 QStringList{"parameters.surface.labels.wood"});
        QCOMPARE(projectLines(mergeCatalogs(base, mine, theirs, Side::Theirs).catalog),
                 projectLines(project("ash", ", 'label_aliases': {'wood': 'ash', 'oak': 'ash'}")));
        QCOMPARE(projectLines(keeping("nothing", {base}, {mine})), projectLines(base));
    }

    void aCurveThatOneSideAddedKeepsToTheLabelsThatTheOtherMoved() {
        const auto project = [](const QString& labels, const QString& points) {
            const QString curve =
                ", 'curves': [{'parameter': 'surface', 'target': 'gain_db', 'points': " + points + "}]";
            return contentOf("'parameters': {'surface': {'labels': " + labels + "}}, " +
                             withAxe(points.isEmpty() ? "" : curve))
                .catalog;
        };
        const auto levelsIn = [](const MergedCatalog& merged) {
            QStringList levels;
            const Cue axe = merged.catalog.cues.records().front();
            const Parameter surface = merged.catalog.parameters.records().front();
            for (const std::string& label : surface.labels)
                levels += toQt(label) + QString::number(axe.curves.at(0).at(double(levels.size())));
            return levels.join(' ');
        };
        const Catalog base = project("['grass', 'wood', 'mud']", "");
        const Catalog curved = project("['grass', 'wood', 'mud', 'ice']", "[[0, -1], [1, -2], [2, -3], [3, -4]]");
        for (const auto& [labels, levels] : {std::pair("['wood', 'grass', 'mud']", "wood-2 grass-1 mud-3 ice-4"),
                                             std::pair("['wood', 'mud']", "wood-2 mud-3 ice-4")}) {
            const Catalog moved = project(labels, "");
            for (const MergedCatalog& merged :
                 {mergeCatalogs(base, moved, curved), mergeCatalogs(base, curved, moved)}) {
                QCOMPARE(settingsOf(merged.conflicts), QStringList());
                QCOMPARE(levelsIn(merged), levels);
            }
        }
    }

    void anAliasOfALabelIsNoProblemUnlessItFindsNothing() {
        const auto problemsWith = [](const QString& aliases) {
            const Catalog catalog =
                contentOf(withSwitch("'labels': ['oak'], 'label_aliases': {" + aliases + '}', caseFor("Wood", "w")))
                    .catalog;
            QStringList messages;
            for (const Problem& problem : validate(catalog, NameIndex(catalog), "p.json"))
                messages += toQt(problem.message);
            return messages;
        };
        QCOMPARE(problemsWith("'wood': 'oak'"), QStringList());
        QCOMPARE(problemsWith("'wood': 'oak', 'elm': 'ash'"),
                 QStringList{R"("elm" has no effect, since there is no label "ash")"});
    }
};

} // namespace cuestack::test

using cuestack::test::NeededNamesTest;
CUESTACK_SUITE(NeededNamesTest)
#include "needed_names_test.moc"
