#include "models/tables/cue_clipboard.h"
#include "models/tables/cue_order.h"
#include "tests/models/settings/armoury.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class InheritedCellsTest : public QObject {
    Q_OBJECT

    static QString copied(const Armoury& project, const char* cue, std::initializer_list<const char*> keys) {
        ColumnList columns;
        for (const char* key : keys) columns.push_back(&cueColumns()[cueColumnIndex(key)]);
        return copyCells(project.catalog(), {project.id(cue)}, columns, false).front().join('|');
    }

    static bool pasteText(Armoury& project, const QString& text) {
        return project.edit(
            [&](Catalog& draft, const NameIndex& names) { pasteCells(draft, names, gridFromText(text), {}); });
    }

    static QString found(const Armoury& project, CueOrder& order, const QString& filter) {
        order.update(project.catalog().cues);
        std::vector<CueId> cues = order.byName();
        order.keepMatching(cues, filter, project.document.inheritance());
        QStringList names;
        for (const CueId cue : cues) names += toQt(project.catalog().cues[cue].name);
        return names.join(' ');
    }

private slots:
    void aCopyHoldsWhatIsHeardAndPastesBackWithNoChange() {
        Armoury project;
        project.edit([&](Catalog& draft, const NameIndex&) {
            draft.cues.update(project.id("sword"), [](Cue& cue) { cue.falloff = {{0, 1}}; });
        });
        QCOMPARE(copied(project, "rifle", {"gain_db", "loop", "bus", "falloff"}), "-21|yes|war|near");
        QCOMPARE(copied(project, "sword", {"falloff"}), "points");
        ColumnList all;
        for (const CueColumn& column : cueColumns()) all.push_back(&column);
        const Catalog before = project.catalog();
        QVERIFY2(pasteText(project, gridToText(copyCells(before, before.cues.ids(), all, true))),
                 qPrintable(project.refusal));
        QVERIFY(project.catalog() == before);
    }

    void aPastedValueIsWhatIsHeardAndAnEmptyCellInherits() {
        Armoury project;
        QVERIFY(pasteText(project, "Name\tGain\tLoop\tPriority\nrifle\t-10\tno\t100\npistol\t0\t\t\n"));
        QCOMPARE(copied(project, "rifle", {"gain_db", "loop", "priority"}), "-10|no|100");
        QCOMPARE(copied(project, "pistol", {"gain_db", "loop", "priority"}), "0|yes|20");
        QCOMPARE(project.cue("rifle").gainDb, 10);
    }

    void aPastedFolderIsMadeAndCountsForTheCellsBeforeIt() {
        Armoury project;
        QVERIFY(pasteText(project, "Name\tGain\tFolder\nclick\t-15\tweapons/new\n"));
        QVERIFY(project.catalog().find<Folder>("weapons/new"));
        QCOMPARE(project.heard("click").gainDb, -15);
    }

    void theFilterFindsWhatAFolderPassesDown() {
        Armoury project;
        CueOrder order;
        project.enter({project.ref("sword")}, "bus", {"master"});
        QCOMPARE(found(project, order, "war"), "pistol rifle");
        QCOMPARE(found(project, order, "guns shots rif"), "rifle");
        QCOMPARE(found(project, order, "smoke"), "volley");
        project.enter({{project.folderAt("weapons")}}, "bus", {"steel"});
        QVERIFY(!order.update(project.catalog().cues));
        QCOMPARE(found(project, order, "steel"), "pistol rifle");
    }
};

CUESTACK_SUITE(InheritedCellsTest)

} // namespace cuestack::test

#include "inherited_cells_test.moc"
