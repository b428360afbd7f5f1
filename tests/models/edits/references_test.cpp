#include "engine/catalog/queries/references.h"
#include "models/edits/list_edits.h"
#include "models/edits/record_edits.h"
#include "models/edits/subjects.h"
#include "models/edits/uses.h"
#include "models/workspace/deletion.h"
#include "tests/models/edits/small_project.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

// moc misreads raw strings and constraints.
#ifndef Q_MOC_RUN
namespace {

/// One row of the schema's references, at the place where a kind holds it.
struct ReferenceCase {
    QString title;
    OnDelete onDelete;
    bool spendsItsHolder; ///< Once it is cleared, what held it has nothing left to do.
    std::function<Subject(Catalog&, const std::string& name)> addTarget;
    std::function<Subject(Catalog&, const std::string& name, const std::string& target)> addUser;
    /// The names that it holds, or "gone" when what held it is.
    std::function<QString(const Catalog&, const Subject& user)> read;
};

template <class Record>
Subject addCalled(Catalog& catalog, [[maybe_unused]] const std::string& name, Record record) {
    if constexpr (Named<Record>) record.name = name;
    return tableOf<Record>(catalog).add(std::move(record));
}

/// `reach` gives the user's first `Holder`, and null if it has none and may not make one.
template <class User, class Holder>
void collectCases(std::vector<ReferenceCase>& cases, const QString& path,
                  const std::function<Holder*(User&, bool makes)>& reach) {
    forEachReference<Holder>([&]<class Target, class Member>(const Reference<Target, Holder, Member>& reference) {
        const auto member = reference.member;
        const auto addUser = [=](Catalog& catalog, const std::string& name, const std::string& target) {
            User user;
            reach(user, true)->*member = Member{target};
            return addCalled(catalog, name, user);
        };
        const auto read = [=](const Catalog& catalog, const Subject& id) -> QString {
            if (!exists(catalog, id)) return "gone";
            User user = tableOf<User>(catalog)[std::get<IdOf<User>>(id)];
            const Holder* holder = reach(user, false);
            if (!holder) return "gone";
            QStringList names;
            for (const std::string& name : namesIn(holder->*member)) names += toQt(name);
            return names.join(' ');
        };
        cases.push_back({path + '.' + reference.key, reference.onDelete,
                         requires(const Holder& holder) { Schema<Holder>::isSpent(holder); },
                         [](Catalog& catalog, const std::string& name) {
        return addCalled(catalog, name, Target()); },
                         addUser, read
});
});
forEachList<Holder>([&]<class Element>(const List<Holder, Element>& list) {
    // The parts of a part are like it.
    if constexpr (Described<Element>)
        if (!std::is_same_v<Element, Cue> || !path.contains('.'))
            collectCases<User, Element>(
                cases, path + '.' + list.key, [reach, member = list.member](User& user, bool makes) -> Element* {
                    Holder* holder = reach(user, makes);
                    if (holder && makes) (holder->*member).resize(1);
                    return holder && !(holder->*member).empty() ? (holder->*member).data() : nullptr;
                });
});
}

const std::vector<ReferenceCase>& referenceCases() {
    static const std::vector<ReferenceCase> all = [] {
        std::vector<ReferenceCase> cases;
        forEachKind([&]<class User>(std::type_identity<User>) {
            collectCases<User, User>(cases, kindOf<User>.key, [](User& user, bool) { return &user; });
        });
        return cases;
    }();
    return all;
}

/// `user` names the record "old", and `bystander` the record "other".
struct TwoUsers {
    explicit TwoUsers(const ReferenceCase& row) {
        catalog.banks.add({.name = "main"});
        row.addTarget(catalog, "other");
        target = row.addTarget(catalog, "old");
        if (const auto* bus = std::get_if<BusId>(&target))
            catalog.buses.update(*bus, [](Bus& record) { record.parent = "other"; });
        bystander = row.addUser(catalog, "bystander", "other");
        user = row.addUser(catalog, "user", "OLD");
    }

    Catalog catalog;
    Subject target;
    Subject bystander;
    Subject user;
};

const std::string busyMix = R"("banks": [{"name": "main", "cues": {"axe": {"bus": "sfx"}}}],
    "buses": {"hall": {}, "sfx": {"parent": "hall"}, "steps": {"parent": "sfx"},
              "music": {"sends": [{"bus": "sfx"}], "ducked_by": [{"bus": "sfx"}]}},
    "snapshots": {"pause": {"buses": {"foley": {"gain_db": -1}, "sfx": {"gain_db": -3}}}})";

} // namespace
#endif

class ReferencesTest : public QObject {
    Q_OBJECT

    static void addARowForEach() {
        QTest::addColumn<std::size_t>("index");
        for (std::size_t index = 0; index < referenceCases().size(); ++index)
            QTest::newRow(qPrintable(referenceCases()[index].title)) << index;
    }

private slots:
    void everyReferenceIsFoundAndFollowsARename_data() { addARowForEach(); }
    void everyReferenceIsFoundAndFollowsARename() {
        QFETCH(std::size_t, index);
        const ReferenceCase& row = referenceCases()[index];
        TwoUsers project(row);
        QVERIFY(usersOf(project.catalog, project.target) == std::vector{project.user});
        renameRecord(project.catalog, project.target, "new");
        QCOMPARE(row.read(project.catalog, project.user), "new");
        QCOMPARE(row.read(project.catalog, project.bystander), "other");
    }

    void everyReferenceFollowsItsRuleOnDelete_data() { addARowForEach(); }
    void everyReferenceFollowsItsRuleOnDelete() {
        QFETCH(std::size_t, index);
        const ReferenceCase& row = referenceCases()[index];
        TwoUsers project(row);
        removeRecord(project.catalog, project.target);
        QVERIFY(!exists(project.catalog, project.target));
        const bool isInList = row.title.count('.') > 1;
        const bool goes = (row.onDelete == OnDelete::RemoveElement && isInList) || row.spendsItsHolder;
        QCOMPARE(row.read(project.catalog, project.user),
                 row.onDelete == OnDelete::UseParent ? "other" : (goes ? "gone" : ""));
        QCOMPARE(row.read(project.catalog, project.bystander), "other");
    }

    void aNameThatFoundNothingGivesWayToTheRenamedBus() {
        SmallProject project(busyMix);
        QVERIFY(project.edit(
            [](Catalog& draft, const NameIndex&) { renameRecord(draft, draft.find<Bus>("sfx").value(), "foley"); }));
        QCOMPARE(project.catalog().snapshots[{}].buses, (std::vector<SnapshotLevel>{{.bus = "foley", .gainDb = -3}}));
    }

    void deletingABusSaysWhatBecomesOfEachUse() {
        SmallProject project(busyMix);
        const Deletion deletion = deletionOf(project.document, project.catalog().find<Bus>("sfx").value());
        QCOMPARE(deletion.question, "Delete the bus \"sfx\"?");
        QCOMPARE(deletion.warning.split("\n\n"),
                 (QStringList{"It is used by 1 cue: axe.", "It is fed by steps.",
                              "That will go straight to hall, without this bus's gain, mute and effects.",
                              "The sends to it go too, from \"music\".", "It will no longer duck \"music\".",
                              "Its levels go from these snapshots: \"pause\"."}));
    }

    void aRecordThatWasRenamedWhileTheQuestionStoodIsKept() {
        for (const Subject& subject : {Subject(CueId{}), Subject(BusId{1})}) {
            SmallProject project(busyMix);
            const Deletion deletion = deletionOf(project.document, subject);
            QVERIFY(project.edit([&](Catalog& draft, const NameIndex&) { renameRecord(draft, subject, "kept"); }));
            QVERIFY(project.document.edit(deletion.undoText, deletion.change));
            QCOMPARE(nameOf(project.catalog(), subject), "kept");
        }
    }

    void aNewElementNamesTheFirstRecordThatItsListCanTake() {
        SmallProject project(busyMix);
        const auto add = [&] {
            return project.edit([](Catalog& draft, const NameIndex&) {
                addElement(draft, SnapshotId{}, std::get<0>(Schema<Snapshot>::lists));
            });
        };
        for (const char* expected : {"master", "hall", "steps", "music"}) {
            QVERIFY(add());
            QCOMPARE(project.catalog().snapshots[{}].buses.back().bus, expected);
        }
        QVERIFY(!add());
    }
};

CUESTACK_SUITE(ReferencesTest)
#include "references_test.moc"
