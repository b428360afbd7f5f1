#include "engine/catalog/checks/validation.h"
#include "engine/catalog/files/project_writer.h"
#include "engine/catalog/files/record_reader.h"
#include "engine/catalog/queries/references.h"
#include "models/base/edit_refused.h"
#include "models/edits/guards/storable_guard.h"
#include "tests/engine/catalog/project_texts.h"
#include "tests/support/suite.h"

#include <cmath>
#include <random>

using namespace cuestack;
using namespace cuestack::test;

// These tests loop over the schema, so they cover a new kind, list or reference with no edit here.
#ifndef Q_MOC_RUN
namespace {

/// Makes records that a file can hold. With no seed, each has only what it must have.
class RecordMaker {
public:
    explicit RecordMaker(std::optional<unsigned> seed = {}) : random_(seed.value_or(0)), isRandom_(seed) {}

    template <class Record>
    Record make() {
        if constexpr (std::is_same_v<Record, std::string>) {
            return name();
        } else if constexpr (std::is_same_v<Record, Json>) {
            return {.type = Json::Type::Number, .number = 1, .key = name()};
        } else if constexpr (std::is_same_v<Record, Point>) {
            return {static_cast<double>(++count_), 1};
        } else if constexpr (std::is_same_v<Record, double>) {
            return 0.5;
        } else {
            Record record;
            if constexpr (Named<Record>)
                if (depth_ == 0) record.name = name();
            if constexpr (Keyed<Record>) record.*Schema<Record>::keyedBy = name();
            fillSettings(record);
            forEachList<Record>([&](const auto& list) { fillList(record, list); });
            if (below(4) == 1) record.unknown.push_back(make<Json>());
            makeConsistent(record);
            return record;
        }
    }

    template <class Record>
    void fillSettings(Record& record) {
        for (const Field<Record>& field : fieldsOf<Record>()) {
            const bool needsValue = field.refusal(field.defaultValue).has_value();
            if (const unsigned choice = below(3); needsValue || choice > 0)
                field.set(record, needsValue || choice == 1 ? valueFor(field) : field.defaultValue);
        }
    }

    template <class Record>
    void add(Catalog& catalog, Record record) {
        if constexpr (std::is_same_v<Record, Cue>)
            if (catalog.banks.size() == 0) add(catalog, make<Bank>());
        if constexpr (Ranked<Record>) record.rank = static_cast<int>(tableOf<Record>(catalog).size());
        tableOf<Record>(catalog).add(std::move(record));
    }

    /// The rules between keys, which the schema does not give.
    template <class Record>
    static void makeConsistent([[maybe_unused]] Record& record) {
        if constexpr (std::is_same_v<Record, Bank>) record.file.reset();
        if constexpr (std::is_base_of_v<Cue, Record>) {
            // A falloff's name and its points share one key.
            const Field<Record>& name = fieldOf<Record>("falloff");
            if (!record.falloff.empty()) name.unset(record);
            if (name.isSet(record)) std::get<List<Record, Point>>(Schema<Record>::lists).unset(record);
        }
        if constexpr (std::is_same_v<Record, Curve>)
            for (Point& point : record.points) point.y = pointFieldsOf(record.target).y.max;
        if constexpr (std::is_same_v<Record, ScoreStep>) {
            if (!record.cues.empty()) record.kind = StepKind::Pick;
            if (record.kind != StepKind::Pick) std::get<0>(Schema<ScoreStep>::lists).unset(record);
            if (record.kind != StepKind::Jump) record.to.reset();
        }
    }

private:
    unsigned below(unsigned count) { return isRandom_ ? random_() % count : 0; }
    std::string name() { return "n" + std::to_string(++count_); }

    Value valueFor(const FieldInfo& field) {
        const double number = std::lerp(field.min, field.max, below(8) / 7.0);
        switch (field.type) {
        case FieldType::Flag: return below(2) == 0;
        case FieldType::Number: return number;
        case FieldType::Integer: return std::trunc(number);
        case FieldType::Choice: return std::string(field.choices[below(field.choices.size())].key);
        default: return name();
        }
    }

    template <class Owner, class Element>
    void fillList(Owner& owner, const List<Owner, Element>& list) {
        std::size_t count = depth_ < 3 ? std::min<std::size_t>(below(3), list.limit) : 0;
        if (list.saved == Saved::Required) ++count;
        if (std::is_same_v<Element, double> && count > 0) count = list.limit;
        if (count == 0 && (std::is_same_v<Element, double> || below(2) == 0)) return;
        std::vector<Element> elements;
        ++depth_;
        while (elements.size() < count) elements.push_back(make<Element>());
        --depth_;
        list.set(owner, std::move(elements));
    }

    std::mt19937 random_;
    bool isRandom_;
    int count_ = 0;
    int depth_ = 0;
};

Catalog randomCatalog(unsigned seed) {
    RecordMaker maker(seed);
    Catalog catalog;
    maker.fillSettings(catalog);
    forEachSection([&](const char*, auto section) { maker.fillSettings(catalog.*section); });
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        for (int count = 0; count < 3; ++count) maker.add(catalog, maker.make<Record>());
    });
    return catalog;
}

/// Calls `visit(holder)` with every record and element.
template <class AnyCatalog, class Visit>
void forEveryHolder(AnyCatalog& catalog, const Visit& visit) {
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        for (const auto id : tableOf<Record>(catalog).ids())
            tableOf<Record>(catalog).update(id, [&](Record& record) {
                forEachHolder(record, [&](auto& holder, const ElementPlace*) { visit(holder); });
            });
    });
}

/// Which of the guard and the reader refuse it.
QString refusersOf(const Catalog& catalog) {
    QStringList refusers;
    try {
        refuseUnlessStorable({}, catalog);
    } catch (const EditRefused&) {
        refusers += "guard";
    }
    if (!readText(writeProjectFile(catalog)).catalog) refusers += "reader";
    return refusers.join(' ');
}

/// Notes each list in or below a `Holder` whose limit is not kept. `projectWith` gives a project that holds one.
template <class Holder, class... Outer>
void tryListLimits(const std::function<Catalog(Holder)>& projectWith, QStringList& tried, QStringList& faults) {
    forEachList<Holder>([&]<class Element>(const List<Holder, Element>& list) {
        if (list.limit >= limits::jsonValues) return; // No file is large enough to pass it.
        RecordMaker maker;
        const auto holding = [&](std::vector<Element> elements) {
            auto holder = maker.make<Holder>();
            list.set(holder, std::move(elements));
            RecordMaker::makeConsistent(holder);
            return projectWith(std::move(holder));
        };
        std::vector<Element> elements;
        while (elements.size() < list.limit) elements.push_back(maker.make<Element>());
        if (!refusersOf(holding(elements)).isEmpty()) faults += QString("refused at the limit: ") + list.counted;
        elements.push_back(maker.make<Element>());
        // A file has no way to write two tails.
        if (refusersOf(holding(elements)) != (list.isSingle ? "guard" : "guard reader"))
            faults += QString("taken past the limit: ") + list.counted;
        tried += list.key;
        if constexpr (Described<Element> && !(std::is_same_v<Holder, Outer> || ...))
            tryListLimits<Element, Holder, Outer...>([&](Element one) { return holding({std::move(one)}); }, tried,
                                                     faults);
    });
}

std::size_t countUses(const Catalog& catalog, const KindInfo& target, bool withFiles = true) {
    std::size_t count = 0;
    forEachUse(catalog, target, [&](const Use& use) {
        if (use.name != masterBusName && (withFiles || !use.reference.mayBeFile)) ++count;
    });
    return count;
}

void savesAndExports(unsigned seed) {
    Catalog catalog = randomCatalog(seed);
    const std::string text = writeProjectFile(catalog);
    const ReadProject read = readText(text);
    QVERIFY2(read.problems.empty(), describe(read.problems.empty() ? Problem() : read.problems[0]).c_str());
    QVERIFY2(read.catalog == catalog, text.c_str());
    QCOMPARE(writeProjectFile(*read.catalog), text);

    const std::string exported = writeProjectFile(catalog, WithComments::No);
    // What overrides a value that a part would inherit stays.
    const auto unmark = []<class Holder>(Holder& holder) {
        const SetDefaults marked = std::exchange(holder.setDefaults, {});
        if constexpr (std::is_same_v<Holder, Cue>) {
            const auto keep = [&](const auto& setting) {
                if (holder.cue || partsInherit(setting.key))
                    holder.setDefaults.put(setting.bit, marked.has(setting.bit));
            };
            std::ranges::for_each(fieldsOf<Cue>(), keep);
            forEachList<Cue>(keep);
        }
    };
    unmark(catalog);
    forEachSection([&](const char*, auto section) { unmark(catalog.*section); });
    forEveryHolder(catalog, unmark);
    QVERIFY(read.catalog != catalog);
    QCOMPARE(exported, writeProjectFile(catalog));
}

QStringList kindsThatDoNotReadAlone() {
    QStringList faults;
    RecordMaker maker(1);
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        auto record = maker.make<Record>();
        dropNeedlessMarks(record);
        std::string name;
        if constexpr (Named<Record>) name = record.name;
        Problems problems;
        if (RecordReader("", problems).read<Record>(jsonOf(record, WithComments::Yes), name) != record)
            faults += kindOf<Record>.key;
    });
    return faults;
}

void tryLimits(QStringList& tried, QStringList& faults) {
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        RecordMaker maker;
        Catalog catalog;
        while (tableOf<Record>(catalog).size() < kindOf<Record>.limit) maker.add(catalog, maker.make<Record>());
        if (!refusersOf(catalog).isEmpty()) faults += QString("refused at the limit: ") + kindOf<Record>.key;
        maker.add(catalog, maker.make<Record>());
        if (refusersOf(catalog) != "guard reader") faults += QString("taken past the limit: ") + kindOf<Record>.key;
        tryListLimits<Record>(
            [&](Record record) {
                Catalog project;
                maker.add(project, std::move(record));
                return project;
            },
            tried, faults);
    });
}

/// A reference whose key is a slip would be missing from the inspector and from the editor's checks.
QStringList referencesWithNoSetting() {
    QStringList faults;
    Catalog catalog = randomCatalog(1);
    forEveryHolder(catalog, [&]<class Holder>(Holder& holder) {
        forEachReference<Holder>([&](const auto& reference) {
            const auto names = namesIn(holder.*reference.member);
            const Field<Holder>* field = findField(fieldsOf<Holder>(), reference.key);
            bool fits = field ? field->get(holder) == (names.empty() ? Value() : Value(names[0])) : Keyed<Holder>;
            forEachList<Holder>(
                [&](const ListInfo& list) { fits = fits || list.key == std::string_view(reference.key); });
            if (!fits) faults += reference.key;
        });
    });
    return faults;
}

std::vector<const KindInfo*> everyKind() {
    std::vector<const KindInfo*> kinds;
    forEachKind([&]<class Record>(std::type_identity<Record>) { kinds.push_back(&kindOf<Record>); });
    return kinds;
}

} // namespace
#endif

class SchemaTest : public QObject {
    Q_OBJECT

private slots:
    void everythingIsSavedAsItWasSetAndExportedWithoutSetDefaults() {
        for (unsigned seed = 1; seed <= 40 && !QTest::currentTestFailed(); ++seed) savesAndExports(seed);
    }

    void aRecordOfEachKindIsReadBackByItself() { QCOMPARE(kindsThatDoNotReadAlone(), QStringList()); }

    void theReaderAndTheGuardKeepEveryLimit() {
        QStringList tried;
        QStringList faults;
        tryLimits(tried, faults);
        QCOMPARE(faults, QStringList());
        QVERIFY(tried.contains("curves") && tried.contains("points") && tried.contains("cues"));
    }

    void eachReferenceHasItsSettingOrList() { QCOMPARE(referencesWithNoSetting(), QStringList()); }

    // A random record's names are all its own, so none finds anything.
    void everyNameThatFindsNothingIsAProblem() {
        const Catalog catalog = randomCatalog(2);
        const Problems problems = validate(catalog, NameIndex(catalog), "p.json");
        QVERIFY(countUses(catalog, kindOf<Bus>) > 0 && countUses(catalog, kindOf<Parameter>) > 0);
        for (const KindInfo* kind : everyKind()) {
            const auto isOfKind = [&](const Problem& problem) {
                return problem.kind == kind->whenUnknown &&
                       problem.message.starts_with(std::string("there is no ") + kind->noun + " \"");
            };
            // A folder need not be listed.
            QCOMPARE(std::ranges::count_if(problems, isOfKind),
                     kind == &kindOf<Folder> ? 0 : countUses(catalog, *kind, /*withFiles=*/false));
        }
    }

    void everyUseCanBeRenamedOrRemovedAndLeavesAFileThatOpens() {
        for (unsigned seed = 1; seed <= 10; ++seed)
            for (const KindInfo* kind : everyKind()) {
                Catalog renamed = randomCatalog(seed);
                Catalog removed = renamed;
                // One name for all, which a keyed list cannot hold twice.
                rewriteUses(renamed, *kind,
                            [](const Use& use) { return use.name == masterBusName ? use.name : "new"; });
                forEachUse(renamed, *kind,
                           [](const Use& use) { QVERIFY(use.name == "new" || use.name == masterBusName); });
                QCOMPARE(countUses(renamed, *kind) > 0, countUses(removed, *kind) > 0);
                QVERIFY(readText(writeProjectFile(renamed)).catalog == renamed);
                rewriteUses(removed, *kind, [](const Use&) { return std::nullopt; });
                QCOMPARE(countUses(removed, *kind), 0U);
                QVERIFY(readText(writeProjectFile(removed)).catalog == removed);
            }
    }
};

CUESTACK_SUITE(SchemaTest)
#include "schema_test.moc"
