#include "engine/media/media_cache.h"

#include "tests/support/scratch.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class MediaCacheTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<Media> load(MediaCache& cache, const std::filesystem::path& path) {
        std::shared_ptr<Media> media = cache.request(path);
        MediaCache::wait(*media);
        return media;
    }

private slots:
    void aFileIsReadOnceUntilItIsForgotten() {
        const Scratch scratch;
        MediaCache cache;
        const auto first = load(cache, scratch.writeWav("a.wav", {flat(0.5F, 10)}));
        QCOMPARE(load(cache, scratch.writeWav("./a.wav", {flat(0.25F, 20)})), first);

        cache.forget(scratch.path("a.wav"));
        QCOMPARE(load(cache, scratch.path("a.wav"))->loaded->audio.left, flat(0.25F, 20));
        QCOMPARE(first->loaded->audio.left, flat(0.5F, 10));
    }

    void aFailedFileIsTriedAgainOnlyOnceItHasChanged() {
        const Scratch scratch;
        MediaCache cache;
        const auto missing = load(cache, scratch.path("a.wav"));
        QCOMPARE(missing->state(), Media::State::Failed);
        QCOMPARE(missing->error, "there is no such file");
        QCOMPARE(load(cache, scratch.path("a.wav")), missing);

        QCOMPARE(load(cache, scratch.write("a.wav", ""))->error, "the file is empty");
        QCOMPARE(load(cache, scratch.writeWav("a.wav", {ramp(10)}))->state(), Media::State::Ready);
    }

    void oneBadFileStopsNoOther() {
        const Scratch scratch;
        MediaCache cache;
        std::vector<std::shared_ptr<Media>> all;
        for (int n = 0; n < 40; ++n) {
            const std::string name = std::to_string(n) + ".wav";
            all.push_back(cache.request(n % 2 == 0 ? scratch.write(name, "junk") : scratch.writeWav(name, {ramp(n)})));
        }
        for (int n = 0; n < 40; ++n) {
            MediaCache::wait(*all[n]);
            QCOMPARE(all[n]->state(), n % 2 == 0 ? Media::State::Failed : Media::State::Ready);
            if (n % 2 == 1) QCOMPARE(all[n]->loaded->audio.left, ramp(n));
        }
    }

    void anAbandonedDecodeGivesUp() {
        const Scratch scratch;
        const std::atomic<bool> abandon = true;
        QVERIFY_THROWS_EXCEPTION(AudioFileError, decodeAudio(scratch.writeWav("a.wav", {ramp(10)}), &abandon));
    }
};

CUESTACK_SUITE(MediaCacheTest)
#include "media_cache_test.moc"
