#include "models/problems/memory_cost.h"

#include "models/problems/project_check.h"
#include "tests/support/rig.h"
#include "tests/support/sound_files.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class MemoryCostTest : public QObject {
    Q_OBJECT

    static MemoryLedger ledgerOf(const Catalog& catalog, const SoundSizes& sizes) {
        return MemoryLedger::ofAll(SoundResolver(catalog, NameIndex(catalog)), sizes);
    }

private slots:
    void aBankPaysForPartsTailsAndTheCuesThatTheyName() {
        Rig rig;
        const BankId other = rig.catalog.banks.add({.name = "other"});
        Folder streamed;
        streamed.name = "streamed";
        streamed.stream = true;
        rig.catalog.folders.add(streamed);
        rig.catalog.cues.add({.name = "boom", .bank = other, .clips = {{"boom.wav"}}, .folder = "streamed"});
        rig.catalog.cues.add({.name = "gun",
                              .mode = ClipMode::Together,
                              .tail = {Cue{.clips = {{"tail.wav"}, {"crack.wav"}}}},
                              .parts = {Cue{.clips = {{"crack.wav"}}}, Cue{.cue = "boom"}}});
        const SoundSizes sizes{
            {"crack.wav", {1000, 48'000, 1}}, {"boom.wav", {90'000, 48'000, 2}}, {"tail.wav", {300, 48'000, 1}}};
        const std::map<BankId, MemoryCost> costs = ledgerOf(rig.catalog, sizes).banks();
        QVERIFY(costs.at({}) == (MemoryCost{sizeof(float) * (1000 + 300 + 2 * 16'384), 2, 1}));
        QVERIFY(costs.at(other) == (MemoryCost{sizeof(float) * 2 * 16'384, 0, 1}));
    }

    void aBanksCostIsWhatTheCacheHoldsOnceItHasLoaded() {
        Rig rig;
        const Clip a = rig.clip("a.wav", flat(1, 30'000));
        const Clip b = rig.clip("b.wav", flat(1, 11'025), 22'050);
        rig.addCue({.name = "twice", .clips = {a, a, b}});
        rig.addCue({.name = "again", .clips = {a}});
        rig.addCue({.name = "joined", .clips = {a, b}, .mode = ClipMode::Join});
        rig.addCue({.name = "streamed", .clips = {a}, .stream = true});
        const SoundSizes sizes{{"a.wav", {30'000, 48'000, 1}}, {"b.wav", {11'025, 22'050, 1}}};
        const MemoryCost cost = ledgerOf(rig.catalog, sizes).banks().at({});
        QVERIFY(cost == (MemoryCost{sizeof(float) * (30'000 + 11'025 + 54'000 + 16'384), 3, 1}));

        rig.engine().preloadBank("main");
        rig.engine().waitForMedia();
        QCOMPARE(rig.media.statistics().bytes, cost.bytes + 2 * sizeof(Page));
    }

    void sixteenBitsAndCompressedFilesCostWhatTheCacheHolds() {
        Rig rig;
        SoundSizes sizes;
        const auto write = [&](const std::string& file, int format) {
            sizes[file] = sizeOf(AudioFile(encode(rig.folder.path(file), format, {sine(440, 30'000)})).info());
            return Clip{file};
        };
        const Clip wav = write("a.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16);
        const Clip ogg = write("a.ogg", oggVorbis);
        rig.addCue({.name = "either", .clips = {wav, ogg}});
        rig.addCue({.name = "joined", .clips = {wav, wav}, .mode = ClipMode::Join});
        for (const bool isCompressed : {false, true}) {
            rig.catalog.banks.update({}, [&](Bank& bank) { bank.keepsCompressed = isCompressed; });
            const MemoryCost cost = ledgerOf(rig.catalog, sizes).banks().at({});
            const std::size_t fileBytes = rig.folder.read("a.ogg").size() + rig.folder.read("a.wav").size();
            QVERIFY(cost == (isCompressed ? MemoryCost{60'000 + fileBytes, 3, 0, 2}
                                          : MemoryCost{60'000 + 120'000 + 120'000, 3}));
            rig.engine().preloadBank("main");
            rig.engine().waitForMedia();
            rig.render(0);
            QCOMPARE(rig.media.statistics().bytes, cost.bytes + (isCompressed ? 6 * sizeof(Page) : 0));
        }
    }

    void aBankThatShipsAsVorbisCostsWhatTheGameWillHold() {
        Rig rig;
        rig.addCue({.name = "a", .clips = {{"a.wav"}}});
        const SoundSizes sizes{{"a.wav", {44'100, 44'100, 2, {}, true, 176'444}}};
        const auto bytesWith = [&](const Bank& bank) {
            rig.catalog.banks.set({}, bank);
            return ledgerOf(rig.catalog, sizes).banks().at({}).bytes;
        };
        QCOMPARE(bytesWith({}), 176'400U);
        QCOMPARE(bytesWith({.encoding = BankEncoding::Ogg}), 352'800U);
        // A second at 160 kbit/s, and the headers.
        QCOMPARE(bytesWith({.keepsCompressed = true, .encoding = BankEncoding::Ogg}), 24'000U);
    }

    void aJoinThatIsTooLongToPlayIsAnError() {
        Rig rig;
        rig.addCue({.name = "theme", .clips = {{"half.wav"}, {"half.wav"}}, .mode = ClipMode::Join});
        const Frames halfFrames = maxDecodedSamples / 4;
        QVERIFY(ledgerOf(rig.catalog, {{"half.wav", {halfFrames, 48'000, 2}}}).problems("p.json").empty());
        const Problems problems = ledgerOf(rig.catalog, {{"half.wav", {halfFrames + 1, 48'000, 2}}}).problems("p.json");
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
