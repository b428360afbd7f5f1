#include "engine/catalog/queries/cue_parts.h"
#include "tests/models/merge/project_text.h"
#include "tests/support/random_parts.h"
#include "tests/support/suite.h"

namespace cuestack::test {
namespace {

Catalog projectTyped(QString members) {
    return catalogFrom("{\"cuestack\": 2, " + members.replace('\'', '"') + '}');
}

QString gunWith(const QString& settings, const QString& others = ", 'boom': {}") {
    return "'banks': [{'name': 'b', 'cues': {'gun': {" + settings + '}' + others + "}}]";
}

QString gunOf(const QString& parts) {
    return gunWith("'parts': [" + parts + ']');
}

} // namespace

class PartMergeTest : public QObject {
    Q_OBJECT

    static void mergesTo(const QString& base, const QString& mine, const QString& theirs, const QString& both) {
        for (const auto& [one, other] : {std::pair{mine, theirs}, {theirs, mine}}) {
            const MergedCatalog merged = mergeCatalogs(projectTyped(base), projectTyped(one), projectTyped(other));
            QCOMPARE(settingsOf(merged.conflicts), QStringList());
            QCOMPARE(projectLines(merged.catalog), projectLines(projectTyped(both)));
        }
    }
    static void conflictsAt(const QString& base, const QString& mine, const QString& theirs, const char* setting,
                            const char* label = nullptr) {
        const std::array sides{projectTyped(base), projectTyped(mine), projectTyped(theirs)};
        const Conflicts conflicts = mergeCatalogs(sides[0], sides[1], sides[2]).conflicts;
        QCOMPARE(settingsOf(conflicts), QStringList{setting});
        if (label) QCOMPARE(conflicts.front().label, label);
        QCOMPARE(projectLines(mergeCatalogs(sides[0], sides[1], sides[2], Side::Mine).catalog), projectLines(sides[1]));
        QCOMPARE(projectLines(mergeCatalogs(sides[0], sides[1], sides[2], Side::Theirs).catalog),
                 projectLines(sides[2]));
    }

private slots:
    void aPartIsFollowedThroughAnInsertionAndANewTake() {
        mergesTo(gunOf("{'clips': ['a']}, {'clips': ['b']}, 'boom'"),
                 gunOf("{'clips': ['new']}, {'clips': ['b0', 'b']}, {'clips': ['a'], 'pan': 1}, 'boom'"),
                 gunWith("'gain_db': -1, 'parts': [{'clips': ['a'], 'gain_db': -2}, {'clips': ['b'], 'gain_db': -3}, "
                         "{'cue': 'boom', 'delay_ms': 4}]"),
                 gunWith("'gain_db': -1, 'parts': [{'clips': ['new']}, {'clips': ['b0', 'b'], 'gain_db': -3}, "
                         "{'clips': ['a'], 'pan': 1, 'gain_db': -2}, {'cue': 'boom', 'delay_ms': 4}]"));
    }

    void aPartThatOnlyPlaysAnotherFileIsStillThatPart() {
        mergesTo(gunOf("{'clips': ['a'], 'pan': 1}"), gunOf("{'clips': ['b'], 'pan': 1}"),
                 gunOf("{'clips': ['a'], 'pan': -1}"), gunOf("{'clips': ['b'], 'pan': -1}"));
        conflictsAt(gunOf("{'clips': ['a']}"), gunOf("{'parts': [{'clips': ['a']}, 'boom']}"),
                    gunOf("{'clips': ['a'], 'pan': -1}"), "cues.gun.parts.0");
    }

    void aConflictIsNamedByItsPlace() {
        const auto withGain = [](const char* gain) {
            return gunOf(QString("'boom', {'parts': [{'clips': ['a'], 'gain_db': %1}]}").arg(gain));
        };
        conflictsAt(withGain("-1"), withGain("-2"), withGain("-3"), "cues.gun.parts.1.parts.0.gain_db",
                    "Gain of part 1 of part 2 of the cue \"gun\"");
    }

    void aTailIsOnePart() {
        mergesTo(gunWith("'tail': 'boom'"), gunWith("'tail': {'cue': 'boom', 'pan': 1}"),
                 gunWith("'tail': {'cue': 'boom', 'gain_db': -1}"),
                 gunWith("'tail': {'cue': 'boom', 'pan': 1, 'gain_db': -1}"));
        conflictsAt(gunWith("'tail': {'clips': ['a']}"), gunWith(""), gunWith("'tail': {'clips': ['a'], 'pan': 1}"),
                    "cues.gun.tail", "the tail of the cue \"gun\"");
        conflictsAt(gunWith(""), gunWith("'tail': 'boom'"), gunWith("'tail': {'clips': ['a']}"), "cues.gun.tail");
    }

    void aTakeIsNotLostInACueThatHasBecomeParts() {
        const QString parts = "'mode': 'together', 'parts': [{'clips': ['a']}, 'boom']";
        conflictsAt(gunWith("'clips': ['a']"), gunWith(parts), gunWith("'clips': ['a', 'b']"), "cues.gun.clips");
        mergesTo(gunWith("'clips': ['a']"), gunWith(parts), gunWith("'pan': 1, 'clips': ['a']"),
                 gunWith("'pan': 1, " + parts));
    }

    void deletingACueDoesNotSilentlyTakeAnEditedPart() {
        conflictsAt(gunOf("{'clips': ['a']}, 'boom'"), gunWith("'parts': [{'clips': ['a']}]", ""),
                    gunOf("{'clips': ['a']}, {'cue': 'boom', 'pan': 1}"), "cues.boom");
    }

    void newLabelsAndTheirCasesAllArrive() {
        const auto with = [](const QString& labels, const QString& parts) {
            return "'parameters': {'p': {'labels': ['grass'" + labels + "]}}, " +
                   gunOf("{'when': 'grass', 'clips': ['g']}" + parts);
        };
        const QString ice = ", {'when': 'ice', 'clips': ['i']}";
        const QString mud = ", {'when': 'mud', 'clips': ['m']}";
        mergesTo(with("", ""), with(", 'ice'", ice), with(", 'mud'", mud), with(", 'ice', 'mud'", ice + mud));
        conflictsAt(with("", ""), with("", ice), with("", ", {'when': 'ice', 'clips': ['other']}"), "cues.gun.parts.1");
    }

    void aFalloffIsOneSettingAsANameOrAsPoints() {
        const auto with = [](const QString& falloff) { return "'falloffs': {'near': [[0, 1]]}, " + gunWith(falloff); };
        conflictsAt(with("'falloff': [[0, 1]]"), with("'falloff': 'near'"), with("'falloff': [[0, 2]]"),
                    "cues.gun.falloff");
        conflictsAt(with(""), with("'falloff': 'near'"), with("'falloff': []"), "cues.gun.falloff");
    }

    void foldersAndNamedFalloffsMergeBySetting() {
        mergesTo(
            "'folders': {'a/b': {}}, 'falloffs': {'near': [[0, 1]]}",
            "'folders': {'a/b': {'loop': false}}, 'falloffs': {'close': {'aliases': ['near'], 'points': [[0, 1]]}}",
            "'folders': {'a/b': {'falloff': 'near'}}, 'falloffs': {'near': [[0, 2]]}",
            "'folders': {'a/b': {'loop': false, 'falloff': 'close'}}, 'falloffs': {'close': {'aliases': ['near'], "
            "'points': [[0, 2]]}}");
        conflictsAt("'falloffs': {'near': [[0, 1]]}", "'falloffs': {'near': [[0, 2]]}",
                    "'falloffs': {'near': [[0, 3]]}", "falloffs.near.points");
    }

    void randomTreesAreReadAsTheyWereWritten() {
        for (unsigned seed = 0; seed < 100; ++seed) {
            std::mt19937 random(seed);
            const Catalog catalog = randomPartsProject(random, true);
            QVERIFY2(catalogFrom(projectText(catalog)) == catalog, qPrintable(projectText(catalog)));
        }
    }

    /// An unchanged side is a shortcut, so one also changes each cue in a way that the other never does.
    void randomTreesMergeWithAnUnchangedSideToTheOther() {
        const auto touched = [](Catalog catalog) {
            for (const CueId id : catalog.cues.ids()) catalog.cues.update(id, [](Cue& cue) { cue.cooldownMs = 7; });
            return catalog;
        };
        for (unsigned seed = 0; seed < 50; ++seed) {
            std::mt19937 random(seed);
            const Catalog base = randomPartsProject(random);
            const Catalog other = catalogFrom(projectText(randomPartsProject(random)));
            QCOMPARE(projectLines(mergeCatalogs(base, base, other).catalog), projectLines(other));
            const MergedCatalog merged = mergeCatalogs(base, touched(base), other);
            QCOMPARE(settingsOf(merged.conflicts), QStringList());
            QCOMPARE(projectLines(merged.catalog), projectLines(touched(other)));
        }
    }

    /// One side changes every part's settings, and the other adds takes and parts all over and changes other settings.
    void editsAllOverRandomTreesBothSurvive() {
        const auto changed = [](Catalog catalog, const std::function<void(Cue&)>& change) {
            for (const CueId id : catalog.cues.ids())
                catalog.cues.update(
                    id, [&](Cue& cue) { forEachPart(cue, [&](Cue& part, const PartPath&) { change(part); }); });
            return catalog;
        };
        const auto grown = [&](const Catalog& catalog) {
            return changed(catalog, [count = 0](Cue& part) mutable {
                if (part.weight == 2) return;
                part.fadeInMs = 5;
                if (!part.clips.empty()) part.clips.insert(part.clips.begin(), {.file = "t" + std::to_string(++count)});
                if (!part.parts.empty())
                    part.parts.insert(part.parts.begin(),
                                      {.clips = {{.file = "p" + std::to_string(++count)}}, .weight = 2});
            });
        };
        for (unsigned seed = 0; seed < 50; ++seed) {
            std::mt19937 random(seed);
            // A part that plays nothing has only its place to be known by.
            const Catalog base = changed(randomPartsProject(random), [count = 0](Cue& part) mutable {
                if (part.clips.empty() && part.parts.empty() && !part.cue)
                    part.clips = {{.file = "f" + std::to_string(++count)}};
            });
            const Catalog mine = changed(base, [count = 0](Cue& part) mutable { part.fadeOutMs = ++count; });
            const MergedCatalog merged = mergeCatalogs(base, mine, catalogFrom(projectText(grown(base))));
            QCOMPARE(settingsOf(merged.conflicts), QStringList());
            QCOMPARE(projectLines(merged.catalog), projectLines(grown(mine)));
        }
    }
};

} // namespace cuestack::test

using cuestack::test::PartMergeTest;
CUESTACK_SUITE(PartMergeTest)
#include "part_merge_test.moc"
