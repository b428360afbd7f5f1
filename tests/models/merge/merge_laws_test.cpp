#include "engine/catalog/queries/references.h"
#include "models/edits/cue_edits.h"
#include "models/edits/record_edits.h"
#include "models/edits/stack_edits.h"
#include "models/edits/subjects.h"
#include "tests/models/merge/project_text.h"
#include "tests/support/suite.h"

#include <random>

namespace cuestack::test {
namespace {

constexpr const char* everyKindInUse = R"({"cuestack": 2,
  "banks": [
    {"name": "work", "cues": {
      "axe": {"gain_db": 0, "stack": "jobs", "bus": "sfx", "clips": ["a1.wav", "a2.wav", "a3.wav"]}, # chops
      "saw": {"layers": ["axe"], "clips": ["s.wav"],
              "curves": [{"parameter": "zoom", "target": "gain_db", "points": [[0, 0], [1, -6]]}]}}},
    {"name": "music", "cues": {"theme": {"clips": ["t.wav"]}, "drum": {"clips": ["d.wav"], "mood": "grim"}}}],
  "stacks": {"jobs": {"limit": 2, "tracks": [{"target": "axe"}, {"target": "saw"}]}, "talk": {"limit": 1}},
  "buses": {"sfx": {"sends": [{"bus": "hall"}, {"bus": "cave"}]}, "hall": {"gain_db": -1}, "cave": {"gain_db": -2}},
  "parameters": {"zoom": {"max": 2}},
  "snapshots": {"pause": {"buses": {"sfx": {"gain_db": -9}}}},
  "scores": {"calm": {"steps": ["theme", "drum"]}},
  "instruments": {"flute": {"cue": "drum"}},
  "triggers": [{"event": "hit", "cue": "axe"}, {"event": "rest", "score": "calm"}, {"event": "cut", "cue": "saw"}]})";

int lawRuns() {
    constexpr int usual = 150;
    return std::max(qEnvironmentVariableIntValue("CUESTACK_PROPERTY_RUNS"), usual);
}

/// Edits any kind, setting and list that the schema has, as the editor would.
class RandomEditor {
public:
    explicit RandomEditor(unsigned seed) : random_(seed) {}

    ~RandomEditor() {
        if (QTest::currentTestFailed())
            for (const Catalog& side : sides_) qWarning().noquote() << projectText(side).simplified();
    }
    Q_DISABLE_COPY_MOVE(RandomEditor)

    Catalog edited(Catalog catalog, int count) {
        while (count > 0) {
            Catalog draft = catalog;
            try {
                edit(draft);
                catalogFrom(projectText(draft));
            } catch (const std::runtime_error&) {
                continue; // The editor refuses such an edit too.
            }
            catalog = draft;
            --count;
        }
        return sides_.emplace_back(catalog);
    }

    /// One number of one record, set whatever its default.
    std::function<void(Catalog&)> numberEdit(const Catalog& catalog, std::set<std::pair<Subject, std::string>>& taken) {
        std::function<void(Catalog&)> change;
        while (!change)
            visitSubject(anySubject(catalog), [&]<class Record>(std::type_identity<Record>, auto id) {
                const Field<Record>& field = anyOf(fieldsOf<Record>());
                if (field.type != FieldType::Number || std::is_same_v<Record, Parameter>) return;
                if (!taken.emplace(id, field.key).second) return;
                change = [id, &field, value = valueFor(field)](Catalog& draft) {
                    tableOf<Record>(draft).update(id, [&](Record& record) { field.set(record, value); });
                };
            });
        return change;
    }

    Subject anySubject(const Catalog& catalog) {
        std::vector<Subject> all;
        forEachKind([&]<class Record>(std::type_identity<Record>) {
            for (const auto id : tableOf<Record>(catalog).ids()) all.emplace_back(id);
        });
        return anyOf(all);
    }

private:
    template <class Range>
    auto anyOf(const Range& range) -> decltype(range[0]) {
        if (range.empty()) throw EditRefused("there is none");
        return range[random_() % range.size()];
    }

    Value valueFor(const FieldInfo& field) {
        if (field.type == FieldType::Flag) return random_() % 2 == 0;
        if (field.type != FieldType::Number && field.type != FieldType::Integer) throw EditRefused("it is no number");
        return random_() % 4 == 0 ? field.defaultValue : std::clamp(1.0 + random_() % 3, field.min, field.max);
    }

    template <class Holder>
    void changeWithin(Holder& holder) {
        if (const Field<Holder>& field = anyOf(fieldsOf<Holder>()); random_() % 2 == 0)
            return field.set(holder, valueFor(field));
        if (random_() % 6 == 0) holder.comments = Comments({{.text = "# note " + std::to_string(random_() % 3)}});
        forEachList<Holder>([&]<class Element>(const List<Holder, Element>& list) {
            if constexpr (Described<Element>) {
                std::vector<Element>& elements = holder.*list.member;
                if (elements.empty()) return;
                const auto element = elements.begin() + random_() % elements.size();
                switch (random_() % 3) {
                case 0: elements.erase(element); break;
                case 1: std::iter_swap(element, elements.begin()); break;
                default: changeWithin(*element);
                }
            }
        });
    }

    void edit(Catalog& draft) {
        // Few names, so that the sides often want the same one.
        const std::string name = "n" + std::to_string(random_() % 4);
        const Subject subject = anySubject(draft);
        const NameIndex names(draft);
        switch (random_() % 12) {
        case 0: return renameRecord(draft, subject, toQt(name));
        case 1: return removeRecord(draft, subject);
        case 2: return moveCues(draft, names, {anyOf(draft.cues.ids())}, anyOf(draft.banks.ids()));
        case 3: addCue(draft, names, anyOf(draft.banks.ids()), name); return;
        case 4: return addTracks(draft, anyOf(draft.stacks.ids()), {draft.cues[anyOf(draft.cues.ids())].name});
        case 5: draft.voices.physical = 1 + static_cast<int>(random_() % 3); return;
        case 6: return moveRecord(draft, isRanked(subject) ? subject : anyOf(draft.stacks.ids()), 0);
        case 7:
            return visitSubject(subject, [&]<class Record>(std::type_identity<Record>, auto) {
                if constexpr (Named<Record> && !std::is_same_v<Record, Cue>) {
                    Record record;
                    record.name = name;
                    addRecord(draft, record);
                }
            });
        default:
            visitSubject(subject, [&]<class Record>(std::type_identity<Record>, auto id) {
                tableOf<Record>(draft).update(id, [&](Record& record) { changeWithin(record); });
            });
        }
    }

    std::mt19937 random_;
    std::vector<Catalog> sides_; ///< Shown when a test fails.
};

/// As another program's catalog arrives: with ids of its own, and sharing nothing.
Catalog reread(const Catalog& catalog) {
    return catalogFrom(projectText(catalog));
}

QStringList namesThatFindNothing(const Catalog& catalog) {
    QStringList names;
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        forEachUse(catalog, kindOf<Record>, [&](const Use& use) {
            if (findSubject(catalog, use.target, use.name) == Subject()) names += toQt(use.name);
        });
    });
    return names;
}

} // namespace

class MergeLawsTest : public QObject {
    Q_OBJECT

private slots:
    void mergingWithAnUnchangedSideGivesTheOther() {
        const Catalog base = catalogFrom(everyKindInUse);
        for (int seed = 0; seed < lawRuns(); ++seed) {
            RandomEditor editor(seed);
            const Catalog edited = editor.edited(base, 1 + seed % 12);
            for (const MergedCatalog& merged :
                 {mergeCatalogs(base, edited, reread(base)), mergeCatalogs(base, base, reread(edited))}) {
                QCOMPARE(settingsOf(merged.conflicts), QStringList());
                QCOMPARE(projectLines(merged.catalog), projectLines(edited));
            }
        }
    }

    /// An unchanged side is a shortcut, so this takes every step of the merge.
    void anyEditsSurviveAChangeElsewhere() {
        const Catalog base = catalogFrom(everyKindInUse);
        const auto withSmallCache = [](Catalog catalog) {
            catalog.media.cacheMib = 77;
            return catalog;
        };
        for (int seed = 0; seed < lawRuns(); ++seed) {
            RandomEditor editor(seed);
            const Catalog edited = editor.edited(base, 1 + seed % 12);
            for (const MergedCatalog& merged : {mergeCatalogs(base, edited, reread(withSmallCache(base))),
                                                mergeCatalogs(base, withSmallCache(base), reread(edited))}) {
                QCOMPARE(settingsOf(merged.conflicts), QStringList());
                QCOMPARE(projectLines(merged.catalog), projectLines(withSmallCache(edited)));
            }
        }
    }

    void disjointEditsBothSurviveAndFollowARename() {
        const Catalog base = catalogFrom(everyKindInUse);
        for (int seed = 0; seed < lawRuns(); ++seed) {
            RandomEditor editor(seed);
            std::array sides{base, base};
            Catalog inTurn = base;
            std::set<std::pair<Subject, std::string>> taken;
            for (int step = 0; step < 16; ++step) {
                const auto change = editor.numberEdit(base, taken);
                change(sides.at(step % 2));
                change(inTurn);
            }
            if (const Subject subject = editor.anySubject(base); !isPermanent(subject))
                for (Catalog* draft : {&sides.at(seed % 2), &inTurn}) renameRecord(*draft, subject, "renamed");
            const MergedCatalog merged = mergeCatalogs(base, sides[0], reread(sides[1]));
            QCOMPARE(settingsOf(merged.conflicts), QStringList());
            QCOMPARE(projectLines(merged.catalog), projectLines(inTurn));
            QCOMPARE(merged.catalog.cues.ids(), sides[0].cues.ids());
        }
    }

    void choosingTheirsIsChoosingMineWithTheSidesSwapped() {
        const Catalog base = catalogFrom(everyKindInUse);
        int conflicting = 0;
        for (int seed = 0; seed < lawRuns(); ++seed) {
            RandomEditor editor(seed);
            const Catalog one = editor.edited(base, 1 + seed % 16);
            const Catalog other = reread(editor.edited(base, 1 + seed % 16));
            const MergedCatalog theirs = mergeCatalogs(base, one, other, Side::Theirs);
            QCOMPARE(settingsOf(theirs.conflicts), QStringList());
            QCOMPARE(projectLines(theirs.catalog), projectLines(mergeCatalogs(base, other, one, Side::Mine).catalog));

            // No side wins in silence: without a conflict, the choice makes no difference.
            const MergedCatalog open = mergeCatalogs(base, one, other);
            if (open.conflicts.empty()) QCOMPARE(projectLines(open.catalog), projectLines(theirs.catalog));
            conflicting += open.conflicts.empty() ? 0 : 1;
        }
        QVERIFY(conflicting > lawRuns() / 4 && conflicting < lawRuns());
    }

    void keepingADeletedRecordTakesBackTheWholeDeletion() {
        const Catalog base = catalogFrom(everyKindInUse);
        forEachKind([&]<class Record>(std::type_identity<Record>) {
            if constexpr (Named<Record>)
                for (const auto id : tableOf<Record>(base).ids()) {
                    if (isPermanent(id)) continue;
                    Catalog deleted = base;
                    removeRecord(deleted, id);
                    Catalog edited = base;
                    tableOf<Record>(edited).update(id, [](Record& record) { record.aliases = {"other"}; });
                    QCOMPARE(mergeCatalogs(base, deleted, reread(edited)).conflicts.size(), 1U);
                    QCOMPARE(projectLines(mergeCatalogs(base, deleted, reread(edited), Side::Theirs).catalog),
                             projectLines(edited));
                    QCOMPARE(projectLines(mergeCatalogs(base, deleted, reread(edited), Side::Mine).catalog),
                             projectLines(deleted));
                }
        });
    }

    void anyChoicesEndInAProjectThatOpens() {
        const Catalog base = catalogFrom(everyKindInUse);
        for (int seed = 0; seed < lawRuns(); ++seed) {
            RandomEditor editor(seed);
            const Catalog mine = editor.edited(base, 16);
            const Catalog theirs = reread(editor.edited(base, 16));
            std::mt19937 coin(seed);
            Choices choices;
            MergedCatalog merged = mergeCatalogs(base, mine, theirs);
            for (int round = 0; !merged.conflicts.empty(); ++round) {
                QVERIFY(round < 4);
                for (const Conflict& conflict : merged.conflicts)
                    choices.choose(conflict, coin() % 2 == 0 ? Side::Mine : Side::Theirs);
                merged = mergeCatalogs(base, mine, theirs, choices);
            }
            QCOMPARE(projectLines(reread(merged.catalog)), projectLines(merged.catalog));
            QCOMPARE(reread(merged.catalog).cues.size(), merged.catalog.cues.size());
            if (namesThatFindNothing(mine).isEmpty() && namesThatFindNothing(theirs).isEmpty())
                QCOMPARE(namesThatFindNothing(merged.catalog), QStringList());
        }
    }
};

} // namespace cuestack::test

using cuestack::test::MergeLawsTest;
CUESTACK_SUITE(MergeLawsTest)
#include "merge_laws_test.moc"
