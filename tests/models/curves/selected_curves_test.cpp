#include "models/curves/selected_curves.h"
#include "models/document/rename.h"
#include "models/workspace/deletion.h"
#include "tests/models/settings/armoury.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class SelectedCurvesTest : public QObject {
    Q_OBJECT

    using Points = std::vector<Point>;

    /// The first is the current one.
    static bool edit(Armoury& project, const std::vector<SettingsRef>& selection,
                     const std::function<void(Catalog&, const SelectedCurves&)>& change) {
        const SelectedCurves curves(ancestryOf(project.document), selection.front(), selection);
        return project.document.edit("Edit", [&](Catalog& draft) { change(draft, curves); });
    }

    static bool moveLastPoint(Armoury& project, const std::vector<SettingsRef>& selection, std::size_t row, Point to) {
        return edit(project, selection, [&](Catalog& draft, const SelectedCurves& curves) {
            curves.change(draft, curves.shown().at(row),
                          [&](Catalog& within, const CurveRef& curve) { movePoint(within, curve, 1, to); });
        });
    }

private slots:
    void anInheritedCurveIsOverriddenInTheWholeSelection() {
        Armoury project;
        QVERIFY(moveLastPoint(project, {project.ref("rifle"), project.ref("click")}, 1, {1, -3}));
        for (const char* cue : {"rifle", "click"}) QCOMPARE(project.heard(cue).curves.at(0).points[1].y, -3);
        QCOMPARE(project.heard("pistol").curves.at(0).points[1].y, -20);
    }

    void aNamedFalloffChangesForAllItsUsersAndOverridesNothing() {
        Armoury project;
        QVERIFY(moveLastPoint(project, {project.ref("rifle"), project.ref("pistol")}, 0, {50, 0}));
        QCOMPARE(project.heard("sword").falloff, (Points{{0, 1}, {50, 0}}));
        QVERIFY(!setsKey(project.cue("rifle"), "falloff") && !setsKey(project.cue("pistol"), "falloff"));
    }

    void removingWhatIsInheritedLeavesNone() {
        Armoury project;
        for (const std::size_t row : {1, 0})
            edit(project, {project.ref("rifle"), project.ref("sword")},
                 [&](Catalog& draft, const SelectedCurves& curves) { curves.remove(draft, curves.shown().at(row)); });
        project.document.save();
        QVERIFY(project.document.open(project.document.file()).empty());
        for (const char* cue : {"rifle", "sword"})
            QVERIFY(project.heard(cue).curves.empty() && project.heard(cue).falloff.empty());
        QCOMPARE(project.heard("pistol").falloff.size(), 2U);
    }

    void aFalloffGoesFromNamedToOwnAndBack() {
        Armoury project;
        const std::vector rifle{project.ref("rifle")};
        edit(project, rifle, [](Catalog& draft, const SelectedCurves& curves) { curves.useOwnFalloff(draft); });
        QVERIFY(moveLastPoint(project, rifle, 0, {70, 0}));
        QCOMPARE(project.heard("sword").falloff.back().x, 10);
        edit(project, {rifle.front(), project.part("volley", 1)},
             [](Catalog& draft, const SelectedCurves& curves) { curves.shareFalloff(draft, "far"); });
        QVERIFY(project.cue("rifle").falloff.empty());
        QVERIFY(rename(project.document, *project.catalog().find<Falloff>("far"), "wide"));
        QCOMPARE(project.cue("volley").parts[1].falloffName, "wide");
        QCOMPARE(project.heard("rifle").falloff, (Points{{0, 1}, {70, 0}}));
    }

    void theUsersOfADeletedFalloffSoundAsBefore() {
        Armoury project;
        project.enter({project.ref("click"), project.part("volley", 1)}, "falloff", {"near"});
        const Deletion deletion = deletionOf(project.document, *project.catalog().find<Falloff>("near"));
        QVERIFY2(deletion.warning.startsWith("It is used by 5 cues"), qPrintable(deletion.warning));
        project.document.edit(deletion.undoText, deletion.change);
        QCOMPARE(project.catalog().falloffs.size(), 0U);
        for (const Cue& cue : {project.heard("rifle"), project.heard("click"), project.cue("volley").parts[1]})
            QVERIFY(!cue.falloffName && cue.falloff == (Points{{0, 1}, {10, 0}}));
    }
};

CUESTACK_SUITE(SelectedCurvesTest)

} // namespace cuestack::test

#include "selected_curves_test.moc"
