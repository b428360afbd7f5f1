#include "tests/models/merge/project_text.h"
#include "tests/support/suite.h"

namespace cuestack::test {
namespace {

/// A project from its members, typed with single quotes.
Catalog projectWith(QString members) {
    return catalogFrom(R"({"cuestack": 2, )" + members.replace('\'', '"') + '}');
}

QString inOneBank(const QString& cues) {
    return "'banks': [{'name': 'b', 'cues': {" + cues + "}}]";
}

QString axeWith(const QString& settings) {
    return inOneBank("'axe': {" + settings + '}');
}

struct MergeCase {
    QString base;
    QString mine;
    QString theirs;
    QStringList conflicts;
    QString keepingMine;
    QString keepingTheirs;
};

} // namespace

class CatalogMergeTest : public QObject {
    Q_OBJECT

    static void check(const MergeCase& given) {
        const Catalog base = projectWith(given.base);
        const Catalog mine = projectWith(given.mine);
        const Catalog theirs = projectWith(given.theirs);
        QCOMPARE(settingsOf(mergeCatalogs(base, mine, theirs).conflicts), given.conflicts);
        QCOMPARE(settingsOf(mergeCatalogs(base, theirs, mine).conflicts), given.conflicts);
        QCOMPARE(projectLines(mergeCatalogs(base, mine, theirs, Side::Mine).catalog),
                 projectLines(projectWith(given.keepingMine)));
        QCOMPARE(projectLines(mergeCatalogs(base, mine, theirs, Side::Theirs).catalog),
                 projectLines(projectWith(given.keepingTheirs)));
    }
    static void checkClean(const QString& base, const QString& mine, const QString& theirs, const QString& merged) {
        check({base, mine, theirs, {}, merged, merged});
    }
    /// The sides conflict in all that they changed.
    static void checkEitherOr(const QString& base, const QString& mine, const QString& theirs, const char* setting) {
        check({base, mine, theirs, {setting}, mine, theirs});
    }

private slots:
    void aConflictHasItsPathAndThreeValuesAndIsSettledByItself() {
        const Catalog base = projectWith(axeWith("'gain_db': -1"));
        const Catalog mine = projectWith(axeWith("'gain_db': -2, 'pan': 1"));
        const Catalog theirs = projectWith(axeWith("'pan': -1"));
        const Conflicts conflicts = mergeCatalogs(base, mine, theirs).conflicts;
        QCOMPARE(settingsOf(conflicts), QStringList({"cues.axe.gain_db", "cues.axe.pan"}));
        QCOMPARE(conflicts[0].label, R"(Gain of the cue "axe")");
        QVERIFY(conflicts[0].base->number == -1 && conflicts[0].mine->number == -2 && !conflicts[0].theirs);

        Choices choices;
        choices.choose(conflicts[1], Side::Theirs);
        QCOMPARE(settingsOf(mergeCatalogs(base, mine, theirs, choices).conflicts), QStringList{"cues.axe.gain_db"});
        choices.choose(conflicts[0], Side::Mine);
        QCOMPARE(projectLines(mergeCatalogs(base, mine, theirs, choices).catalog),
                 projectLines(projectWith(axeWith("'gain_db': -2, 'pan': -1"))));
        // A value that has changed again was never shown.
        QCOMPARE(settingsOf(mergeCatalogs(base, mine, projectWith(axeWith("'pan': -0.5")), choices).conflicts),
                 QStringList{"cues.axe.pan"});
    }

    void settingAValueToItsDefaultIsAnEdit() {
        checkClean(axeWith(""), axeWith("'gain_db': 0"), axeWith("'pan': 1"), axeWith("'gain_db': 0, 'pan': 1"));
        checkClean(axeWith("'gain_db': 0"), axeWith(""), axeWith("'gain_db': 0, 'pan': 1"), axeWith("'pan': 1"));
        checkEitherOr(axeWith(""), axeWith("'gain_db': 0"), axeWith("'gain_db': -3"), "cues.axe.gain_db");
    }

    void theProjectsOwnSettingsAndUnknownKeysMerge() {
        checkClean("'x': 1", "'x': 1, 'voices': {'physical': 9}, 'y': 2", "'x': 3, 'voices': {'logical': 99}",
                   "'x': 3, 'y': 2, 'voices': {'physical': 9, 'logical': 99}");
        checkEitherOr("'x': 1", "'x': 1, 'export_folder': 'a'", "'x': 1, 'export_folder': 'b'", "export_folder");
        checkEitherOr("'x': 1", "'x': 2", "'x': 3", "x");
        checkClean("'dismissed': {'k': ['a']}", "'x': 1", "'dismissed': {'k': ['a', 'b']}",
                   "'x': 1, 'dismissed': {'k': ['b']}");
    }

    void theElementsOfAListMergeOneByOne() {
        const QString base = axeWith("'clips': ['a.wav', 'b.wav']");
        const QString trimmed = axeWith("'clips': ['a.wav', {'file': 'b.wav', 'start_frame': 5}]");
        checkClean(base, trimmed, axeWith("'clips': ['b.wav', 'c.wav']"),
                   axeWith("'clips': [{'file': 'b.wav', 'start_frame': 5}, 'c.wav']"));
        checkEitherOr(base, trimmed, axeWith("'clips': ['a.wav']"), "cues.axe.clips.1");
        checkEitherOr(base, trimmed, axeWith("'clips': ['a.wav', 'c.wav']"), "cues.axe.clips.1");
        checkEitherOr(base, trimmed, axeWith("'clips': ['a.wav', {'file': 'b.wav', 'start_frame': 6}]"),
                      "cues.axe.clips.1.start_frame");
    }

    void aScoresStepsAreOneValue() {
        const auto score = [](const char* steps) { return QString("'scores': {'s': {'steps': [%1]}}").arg(steps); };
        checkEitherOr(score("'a'"), score("'b', 'a'"), score("'a', 'c'"), "scores.s.steps");
    }

    void editsThatNoFileCanHoldTogetherConflict() {
        const auto sendsTo = [](const QString& buses) {
            QStringList sends;
            for (const QChar bus : buses) sends += QString("{'bus': '%1'}").arg(bus);
            return "'buses': {'sfx': {'sends': [" + sends.join(", ") + "]}}";
        };
        static_assert(limits::sendsPerBus == 8);
        checkEitherOr(sendsTo("abcdefg"), sendsTo("abcdefgm"), sendsTo("abcdefgt"), "buses.sfx");
    }

    void twoOrdersConflict() {
        checkEitherOr("'stacks': {'a': {}, 'b': {}, 'c': {}}", "'stacks': {'b': {}, 'a': {}, 'c': {}}",
                      "'stacks': {'a': {}, 'c': {}, 'b': {}}", "stacks");
    }

    void aDeletionConflictsWithAnEditARenameOrANewUse() {
        checkEitherOr(axeWith(""), inOneBank(""), axeWith("'pan': 1"), "cues.axe");
        checkEitherOr(axeWith(""), inOneBank(""), inOneBank("'chop': {'aliases': ['axe']}"), "cues.axe");
        const QString bus = ", 'buses': {'sfx': {}}";
        check({axeWith("") + bus,
               axeWith(""),
               axeWith("'bus': 'sfx'") + bus,
               {"buses.sfx"},
               axeWith(""),
               axeWith("'bus': 'sfx'") + bus});
    }

    void aDeletedRecordThatIsKeptGetsItsUsesBack() {
        const auto inUse = [](const char* axe, const char* stack) {
            return QString(inOneBank("'axe': {%1}, 'saw': {'layers': ['axe']}") +
                           ", 'stacks': {'s': {%2 'tracks': [{'target': 'axe'}, {'target': 'saw'}]}}, "
                           "'scores': {'m': {'steps': ['axe', 'saw']}}, "
                           "'triggers': [{'event': 'a', 'cue': 'axe'}, {'event': 'b', 'cue': 'saw'}]")
                .arg(axe, stack);
        };
        const QString deleted = inOneBank("'saw': {}") +
                                ", 'stacks': {'s': {'limit': 3, 'tracks': [{'target': 'saw'}]}}, "
                                "'scores': {'m': {'steps': ['saw']}}, 'triggers': [{'event': 'b', 'cue': 'saw'}]";
        check({inUse("", ""), deleted, inUse("'pan': 1", ""), {"cues.axe"}, deleted, inUse("'pan': 1", "'limit': 3,")});
    }

    void aUseThatTheDeletingSidePointedElsewhereStaysSo() {
        const auto project = [](const char* axeBus, const char* sawBus, const char* bus) {
            return QString(inOneBank("'axe': {'bus': '%1'}, 'saw': {'bus': '%2'}") + ", 'buses': {'p': {}, 'z': {}%3}")
                .arg(axeBus, sawBus, bus);
        };
        check({project("a", "a", ", 'a': {'parent': 'p'}"),
               project("p", "z", ""),
               project("a", "a", ", 'a': {'parent': 'p', 'gain_db': -3}"),
               {"buses.a"},
               project("p", "z", ""),
               project("a", "z", ", 'a': {'parent': 'p', 'gain_db': -3}")});
    }

    void aDeletionThatIsChosenClearsTheOtherSidesUses() {
        const auto project = [](const char* cues, const char* first, const char* second) {
            return QString(inOneBank(cues) + ", 'stacks': {'s': {'tracks': [%1]}, 't': {'tracks': [%2]}}")
                .arg(first, second);
        };
        const char* track = "{'target': 'axe'}";
        const QString base = project("'axe': {}", track, "");
        const QString deleted = inOneBank("") + ", 'stacks': {'s': {}, 't': {'tracks': []}}";
        // The use is added, moved and edited.
        for (const QString& used : {project("'axe': {}", track, track), project("'axe': {}", "", track),
                                    project("'axe': {}", "{'target': 'axe', 'async': true}", "")}) {
            const auto merged = [&](const Choices& choices) {
                return mergeCatalogs(projectWith(base), projectWith(deleted), projectWith(used), choices);
            };
            QCOMPARE(settingsOf(merged({}).conflicts), QStringList{"cues.axe"});
            QVERIFY(!projectText(merged(Side::Mine).catalog).contains("axe"));
            QCOMPARE(projectLines(merged(Side::Theirs).catalog), projectLines(projectWith(used)));
        }
    }

    void aNewUseOfADeletedBusGoesToTheNearestThatIsLeft() {
        const QString buses = ", 'buses': {'a': {}, 'b': {'parent': 'a'}, 'c': {'parent': 'b'}}";
        check({axeWith("") + buses,
               axeWith("") + ", 'buses': {'a': {}}",
               axeWith("'bus': 'c'") + buses,
               {"buses.c"},
               axeWith("'bus': 'a'") + ", 'buses': {'a': {}}",
               axeWith("'bus': 'c'") + ", 'buses': {'a': {}, 'c': {'parent': 'a'}}"});
    }

    void aNameThatADeletionByHandLeftIsNoEdit() {
        checkClean(
            axeWith("'bus': 'a'") + ", 'buses': {'a': {}, 'z': {}}", axeWith("'bus': 'a'") + ", 'buses': {'z': {}}",
            axeWith("'bus': 'z'") + ", 'buses': {'a': {}, 'z': {}}", axeWith("'bus': 'z'") + ", 'buses': {'z': {}}");
    }

    void aDeletedBankConflictsOnceWithAllThatChangedInIt() {
        checkEitherOr(inOneBank("'axe': {}, 'saw': {}"), "'banks': []",
                      inOneBank("'axe': {'pan': 1}, 'saw': {}, 'new': {}"), "banks.b");
    }

    void aNewCueThatGoesWithItsBankTakesItsUsesAlong() {
        const QString instrument = ", 'instruments': {'i': {%1}}";
        checkEitherOr(inOneBank("") + instrument.arg(""), "'banks': []" + instrument.arg(""),
                      axeWith("") + instrument.arg("'cue': 'axe'"), "banks.b");
    }

    void aCueWhoseBanksBothGoTakesItsUsesAlong() {
        const QString use = ", 'instruments': {'i': {'cue': 'axe'}}";
        const Catalog base = projectWith("'banks': [{'name': 'a'}, {'name': 'b', 'cues': {'axe': {}}}]" + use);
        const Catalog mine = projectWith("'banks': [{'name': 'a', 'cues': {'axe': {}}}]" + use);
        const Catalog theirs = projectWith(axeWith("") + use);
        QCOMPARE(projectLines(mergeCatalogs(base, mine, theirs, Side::Theirs).catalog),
                 projectLines(projectWith("'banks': [], 'instruments': {'i': {}}")));
    }

    void followingARenameIsNoEdit() {
        checkClean(axeWith("'bus': 'a'") + ", 'buses': {'a': {}}", inOneBank("") + ", 'buses': {'a': {}}",
                   axeWith("'bus': 'z'") + ", 'buses': {'z': {'aliases': ['a']}}",
                   inOneBank("") + ", 'buses': {'z': {'aliases': ['a']}}");
    }

    void twoRenamesAreOneConflictAndEveryNameGoesOnWorking() {
        const auto busNamed = [](const char* name, const char* aliases) {
            return QString(axeWith("'bus': '%1'") + ", 'buses': {'%1': {%2}}").arg(name, aliases);
        };
        check({busNamed("a", ""),
               busNamed("m", "'aliases': ['a']"),
               busNamed("t", "'aliases': ['a']"),
               {"buses.a.name"},
               busNamed("m", "'aliases': ['a', 't']"),
               busNamed("t", "'aliases': ['a', 'm']")});
    }

    void twoRecordsThatWantOneNameBothStayWithTheirUses() {
        const auto project = [](const char* axeBus, const char* sawBus, const char* buses) {
            return QString(inOneBank("'axe': {'bus': '%1'}, 'saw': {'bus': '%2'}") + ", 'buses': {%3}")
                .arg(axeBus, sawBus, buses);
        };
        check({project("a", "b", "'a': {}, 'b': {}"),
               project("x", "b", "'x': {'aliases': ['a']}, 'b': {}"),
               project("a", "x", "'a': {}, 'x': {'aliases': ['b']}"),
               {"buses.x"},
               project("x", "x_2", "'x': {'aliases': ['a']}, 'x_2': {'aliases': ['b']}"),
               project("x_2", "x", "'x_2': {'aliases': ['a']}, 'x': {'aliases': ['b']}")});
    }

    void twoNewRecordsOfOneNameConflictUnlessTheyAreAlike() {
        checkEitherOr(inOneBank(""), axeWith("'pan': 1"), axeWith("'loop': true"), "cues.axe");
        checkClean(inOneBank(""), axeWith("'pan': 1"), axeWith("'pan': 1") + ", 'x': 1",
                   axeWith("'pan': 1") + ", 'x': 1");
    }

    void aRenameByHandIsFollowedButAReplacementIsNot() {
        const QString base = axeWith("'clips': ['a.wav']");
        const QString panned = axeWith("'pan': 1, 'clips': ['a.wav']");
        checkClean(base, panned, inOneBank("'chop': {'clips': ['a.wav']}"),
                   inOneBank("'chop': {'pan': 1, 'clips': ['a.wav']}"));
        QCOMPARE(settingsOf(mergeCatalogs(projectWith(base), projectWith(panned),
                                          projectWith(inOneBank("'bell': {'clips': ['b.wav']}")))
                                .conflicts),
                 QStringList{"cues.axe"});
    }

    void aPathNamesTheBankWhereTwoHaveTheCue() {
        const auto banks = [](int pan) {
            return QString("'banks': [{'name': 'a', 'cues': {'axe': {}}}, {'name': 'b', 'cues': {'axe': {'pan': %1}}}]")
                .arg(pan);
        };
        checkEitherOr(banks(0), banks(1), banks(-1), "banks.b.cues.axe.pan");
    }

    void aCueMovedToTwoBanksConflicts() {
        const auto axeIn = [](int bank) {
            QStringList cues{"", "", ""};
            cues[bank] = "'axe': {}";
            return QString("'banks': [{'name': 'a', 'cues': {%1}}, {'name': 'b', 'cues': {%2}}, {'name': 'c', 'cues': "
                           "{%3}}]")
                .arg(cues[0], cues[1], cues[2]);
        };
        checkEitherOr(axeIn(0), axeIn(1), axeIn(2), "cues.axe.bank");
    }
};

} // namespace cuestack::test

using cuestack::test::CatalogMergeTest;
CUESTACK_SUITE(CatalogMergeTest)
#include "catalog_merge_test.moc"
