#include "models/stacks/track_plan.h"

#include "tests/models/export/exporting.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class TrackPlanTest : public QObject {
    Q_OBJECT

private slots:
    void aTrackTakesItsTurnByItsFoldersPriority() {
        const Scratch scratch;
        scratch.write("p.json", projectWith(R"("own": {"folder": "f", "priority": 100}, "inherits": {"folder": "f"})",
                                            R"("folders": {"f": {"priority": 20}},
            "stacks": {"s": {"tracks": [{"target": "own"}, {"target": "inherits"}]}})"));
        const Catalog catalog = catalogIn(scratch, "p.json");
        const std::vector<TrackPlan> plans = planTracks(catalog, NameIndex(catalog), Inheritance(catalog),
                                                        catalog.stacks[*catalog.find<Stack>("s")], {});
        QVERIFY(plans.at(0).priority == 100 && plans.at(0).turn == 2);
        QVERIFY(plans.at(1).priority == 20 && plans.at(1).turn == 1);
    }
};

CUESTACK_SUITE(TrackPlanTest)
#include "track_plan_test.moc"
