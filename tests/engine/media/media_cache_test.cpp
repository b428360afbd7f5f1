#include "engine/media/media_cache.h"

#include "tests/support/scratch.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class MediaCacheTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<const Media> load(MediaCache& cache, const std::filesystem::path& path) {
        std::shared_ptr<const Media> media = cache.request(path);
        cache.wait(*media);
        return media;
    }

private slots:
    void aFileIsReadOnceUntilItIsForgotten() {
        const Scratch scratch;
        MediaCache cache;
        const auto first = load(cache, scratch.writeWav("a.wav", {flat(0.5F, 10)}));
        QCOMPARE(load(cache, scratch.writeWav("./a.wav", {flat(0.25F, 20)})), first);

        cache.forget(scratch.path("a.wav"));
        QCOMPARE(load(cache, scratch.path("a.wav"))->audio().left, flat(0.25F, 20));
        QCOMPARE(first->audio().left, flat(0.5F, 10));
    }

    void aFailedFileIsTriedAgainOnlyOnceItHasChanged() {
        const Scratch scratch;
        MediaCache cache;
        const auto missing = load(cache, scratch.path("a.wav"));
        QCOMPARE(missing->state(), Media::State::Failed);
        QCOMPARE(missing->error(), "there is no such file");
        QCOMPARE(load(cache, scratch.path("a.wav")), missing);

        QCOMPARE(load(cache, scratch.write("a.wav", ""))->error(), "the file is empty");
        QCOMPARE(load(cache, scratch.writeWav("a.wav", {ramp(10)}))->state(), Media::State::Ready);
    }

    void oneBadFileStopsNoOther() {
        const Scratch scratch;
        MediaCache cache;
        std::vector<std::shared_ptr<const Media>> all;
        for (int n = 0; n < 40; ++n) {
            const std::string name = std::to_string(n) + ".wav";
            all.push_back(cache.request(n % 2 == 0 ? scratch.write(name, "junk") : scratch.writeWav(name, {ramp(n)})));
        }
        for (int n = 0; n < 40; ++n) {
            cache.wait(*all[n]);
            QCOMPARE(all[n]->state(), n % 2 == 0 ? Media::State::Failed : Media::State::Ready);
            if (n % 2 == 1) QCOMPARE(all[n]->audio().left, ramp(n));
        }
    }

    void nothingIsLeftLoadingWhenTheCacheGoes() {
        const Scratch scratch;
        for (int n = 0; n < 20; ++n) scratch.writeWav(std::to_string(n), {flat(0, 20000)});
        std::vector<std::shared_ptr<const Media>> all;
        {
            MediaCache cache;
            for (int n = 0; n < 20; ++n) all.push_back(cache.request(scratch.path(std::to_string(n))));
        }
        for (const auto& media : all) QVERIFY(media->state() != Media::State::Loading);
    }

    void anAbandonedDecodeGivesUp() {
        const Scratch scratch;
        const std::atomic<bool> abandon = true;
        QVERIFY_THROWS_EXCEPTION(AudioFileError, decodeAudio(scratch.writeWav("a.wav", {ramp(10)}), &abandon));
    }
};

CUESTACK_SUITE(MediaCacheTest)
#include "media_cache_test.moc"
