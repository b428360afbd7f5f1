#include "models/audio/peaks/peak_store.h"
#include "models/audio/peaks/sample_blocks.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <QSignalSpy>

using namespace cuestack;
using namespace cuestack::test;
using namespace std::chrono_literals;

class PeaksTest : public QObject {
    Q_OBJECT

    /// Asks until the scan is over.
    static PeaksPtr peaksOf(PeakStore& store, const std::filesystem::path& file) {
        PeaksPtr peaks;
        const auto isComplete = [&] {
            peaks = store.detail(file);
            return peaks && peaks->isComplete();
        };
        if (!QTest::qWaitFor(isComplete, 60'000)) throw std::runtime_error("the scan never ends");
        return peaks;
    }
    static float highestOf(const PeaksPtr& peaks) { return peaks->extent(0, {0, peaks->info().frames})->high; }
    static QFileInfoList entriesIn(const Scratch& cache) { return QDir(cache.qtPath()).entryInfoList(QDir::Files); }

private slots:
    void oneSampleShowsAtEveryScaleAndOnlyInItsChannel() {
        const Scratch sounds;
        const Scratch cache;
        Samples right = flat(0, 600'001);
        right[345'678] = -0.75F;
        right.back() = 0.5F;
        PeakStore store({cache.qtPath()});
        const PeaksPtr peaks = peaksOf(store, sounds.writeWav("Größe/足音 01.wav", {flat(0.25F, 600'001), right}));

        QCOMPARE(peaks->info().frames, 600'001);
        QCOMPARE(peaks->finest().binFrames, longestBinFrames);
        for (Frames reach = 1; reach < 100'000; reach *= 3) {
            QCOMPARE(peaks->extent(1, {345'678 - reach, 345'678 + reach}), (Extent{-0.75F, 0}));
            QCOMPARE(peaks->extent(0, {345'678 - reach, 345'678 + reach}), (Extent{0.25F, 0.25F}));
        }
        QCOMPARE(peaks->extent(1, {346'000, 347'000}), Extent());
        QCOMPARE(peaks->extent(1, {600'000, 700'000})->high, 0.5F);
        QVERIFY(!peaks->extent(1, {600'001, 700'000}));
    }

    void aScanInSlicesGrowsIntoTheSamePeaks() {
        const Scratch sounds;
        const auto file = sounds.writeWav("a.wav", {sine(440, 50'000)});
        PeakDiskCache noCache(sounds.qtPath("cache"), 0);
        PeakScan sliced(file, noCache);
        PeaksPtr peaks = sliced.advance(0ms);
        QVERIFY(!peaks->isComplete());
        QCOMPARE(peaks->info().frames, 50'000);
        QVERIFY(peaks->extent(0, {0, 100}) && !peaks->extent(0, {40'000, 50'000}));
        while (!peaks->isComplete()) peaks = sliced.advance(0ms);
        QVERIFY(peaks->finest() == PeakScan(file, noCache).advance(1h)->finest());
    }

    void aLaterRunUsesTheCacheUnlessItIsDamaged() {
        const Scratch sounds;
        const Scratch cache;
        const auto file = sounds.writeWav("a.wav", {flat(0.5F, 5000)});
        const auto highestInANewRun = [&] {
            PeakStore store({cache.qtPath()});
            return highestOf(peaksOf(store, file));
        };
        QCOMPARE(highestInANewRun(), 0.5F);
        QCOMPARE(QDir(sounds.qtPath()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                 QStringList{"a.wav"});

        // Only a run that reads the audio can see this change.
        const auto time = std::filesystem::last_write_time(file);
        std::filesystem::last_write_time(sounds.writeWav("a.wav", {flat(0.25F, 5000)}), time);
        QCOMPARE(highestInANewRun(), 0.5F);

        const std::string entry = entriesIn(cache).front().fileName().toStdString();
        std::string bytes = cache.read(entry);
        bytes.back() ^= 1;
        cache.write(entry, bytes);
        QCOMPARE(highestInANewRun(), 0.25F);
    }

    void theCachesKeepToTheirBudgets() {
        const Scratch sounds;
        const Scratch cache;
        PeakStore store({.cacheFolder = cache.qtPath(), .diskBytes = 40'000, .memoryBytes = 40'000});
        std::vector<std::weak_ptr<const Peaks>> held(12);
        for (std::size_t take = 0; take < held.size(); ++take)
            held[take] = peaksOf(store, sounds.writeWav(std::to_string(take) + ".wav", {ramp(2000)}));

        // Each is 2,000 bins of 4 bytes on disk, and twice that with its coarser levels.
        QVERIFY(entriesIn(cache).size() >= 3 && entriesIn(cache).size() <= 5);
        QTRY_COMPARE(std::ranges::count(held, false, &std::weak_ptr<const Peaks>::expired), 2);
        QVERIFY(!held.back().expired());
    }

    void aCacheFolderThatCannotBeMadeStopsNothing() {
        const Scratch sounds;
        const auto file = sounds.writeWav("a.wav", {flat(0.5F, 100)});
        PeakStore store({sounds.qtPath("a.wav/cache")});
        QCOMPARE(highestOf(peaksOf(store, file)), 0.5F);
    }

    void aFileThatAppearsOrChangesIsReadAgain() {
        const Scratch sounds;
        const Scratch cache;
        PeakStore told({.cacheFolder = cache.qtPath(), .trust = 1h});
        PeakStore untold({.cacheFolder = cache.qtPath(), .trust = 0ms});
        const auto file = sounds.path("a.wav");
        QCOMPARE(peaksOf(told, file)->error(), "there is no such file");
        QCOMPARE(peaksOf(untold, file)->error(), "there is no such file");

        for (const int frames : {300, 200}) {
            sounds.writeWav("a.wav", {ramp(frames)});
            const QSignalSpy ready(&told, &PeakStore::ready);
            told.forget(sounds.path("sub/../a.wav"));
            QCOMPARE(peaksOf(told, file)->info().frames, frames);
            QTRY_VERIFY(!ready.isEmpty());
            QTRY_COMPARE(peaksOf(untold, file)->info().frames, frames);
        }
    }

    void samplesAreExactAcrossBlocksAndEndWithTheFile() {
        constexpr Frames edge = SampleBlocks::blockFrames;
        const Scratch sounds;
        const Samples rising = ramp(100'000);
        SampleBlocks samples;
        samples.setFile(sounds.writeWav("a.wav", {flat(0, 100'000), rising}));
        QVERIFY(!samples.sample(1, 99'999));
        QTRY_COMPARE(samples.sample(1, 99'999), rising.back());
        QTRY_COMPARE(samples.extent(1, {edge - 2, edge + 3}), (Extent{rising[edge - 2], rising[edge + 2]}));
        QCOMPARE(samples.extent(1, {99'990, 100'500}), (Extent{rising[99'990], rising.back()}));
        QVERIFY(!samples.sample(1, 100'000) && !samples.sample(1, -1));
    }

    void aCrossingRisesOrRestsAndIsWithinReach() {
        const Scratch sounds;
        SampleBlocks samples;
        samples.setFile(sounds.writeWav("a.wav", {{1, 1, -1, -1, 1, 1, 1, -1, -1, -1, -1, -1, 1, 1, 0, 0}}));
        QTRY_COMPARE(samples.nearestCrossing(7, {0, 16}), 4);
        QCOMPARE(samples.nearestCrossing(7, {7, 16}), 12);
        QCOMPARE(samples.nearestCrossing(14, {0, 16}), 15);
        QCOMPARE(samples.nearestCrossing(7, {5, 12}), 7);

        samples.setFile(sounds.path("absent.wav"));
        QTRY_COMPARE(samples.nearestCrossing(7, {0, 16}), 7);
    }
};

CUESTACK_SUITE(PeaksTest)
#include "peaks_test.moc"
