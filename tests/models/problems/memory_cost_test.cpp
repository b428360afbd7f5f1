#include "models/problems/memory_cost.h"

#include "models/problems/project_check.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class MemoryCostTest : public QObject {
    Q_OBJECT

private slots:
    void aBanksCostIsWhatTheCacheHoldsOnceItHasLoaded() {
        Rig rig;
        const Clip a = rig.clip("a.wav", flat(1, 30'000));
        const Clip b = rig.clip("b.wav", flat(1, 11'025), 22'050);
        rig.addCue({.name = "twice", .clips = {a, a, b}});
        rig.addCue({.name = "again", .clips = {a}});
        rig.addCue({.name = "joined", .clips = {a, b}, .mode = ClipMode::Join});
        rig.addCue({.name = "streamed", .clips = {a}, .stream = true});
        const SoundSizes sizes{{"a.wav", {30'000, 48'000, 1}}, {"b.wav", {11'025, 22'050, 1}}};
        const MemoryCost cost = memoryCostsOfBanks(rig.catalog, sizes).at({});
        QVERIFY(cost == (MemoryCost{sizeof(float) * (30'000 + 11'025 + 54'000 + 16'384), 3, 1}));

        rig.engine().preloadBank("main");
        rig.engine().waitForMedia();
        QCOMPARE(rig.media.statistics().bytes, cost.bytes + 2 * sizeof(Page));
    }

    void aJoinThatIsTooLongToPlayIsAnError() {
        Rig rig;
        rig.addCue({.name = "theme", .clips = {{"half.wav"}, {"half.wav"}}, .mode = ClipMode::Join});
        const Frames halfFrames = maxDecodedSamples / 4;
        QVERIFY(checkSizes(rig.catalog, {{"half.wav", {halfFrames, 48'000, 2}}}, "p.json").empty());
        const Problems problems = checkSizes(rig.catalog, {{"half.wav", {halfFrames + 1, 48'000, 2}}}, "p.json");
        QCOMPARE(problems.size(), 1U);
        QCOMPARE(problems[0].severity, Severity::Error);
        QVERIFY(problems[0].message.find("limit of 2 GiB") != std::string::npos);
    }

    void preloadsThatDoNotFitAreAWarning() {
        Rig rig;
        rig.catalog.media.cacheMib = 1;
        const BankId other = rig.catalog.banks.add({.name = "other", .open = false, .preload = true});
        rig.catalog.banks.update({}, [](Bank& bank) { bank.preload = true; });
        rig.addCue("a", flat(1, 196'608));
        rig.addCue("b", flat(1, 196'608), {.bank = other});
        QVERIFY(checkProject(rig.catalog, rig.folder.path("p.json")).empty());
        rig.catalog.banks.update(other, [](Bank& bank) { bank.open = true; });
        QCOMPARE(describe(checkProject(rig.catalog, rig.folder.path("p.json")).at(0)),
                 "p.json: warning: media: the banks that start open preload 1.5 MiB, and cache_mib is 1; the rest will "
                 "load when it is played");
    }
};

CUESTACK_SUITE(MemoryCostTest)
#include "memory_cost_test.moc"
