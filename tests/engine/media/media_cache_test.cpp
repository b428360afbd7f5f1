#include "engine/media/media_cache.h"

#include "tests/support/sound_files.h"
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

    static Samples samplesOf(const Media& media) {
        Samples samples(media.knownFrames);
        media.loaded->whole.value().samples().copy(0, 0, std::ssize(samples), samples.data());
        return samples;
    }

private slots:
    void aFileIsReadOnceUntilItIsForgotten() {
        const Scratch scratch;
        MediaCache cache;
        const auto first = load(cache, scratch.writeWav("a.wav", {flat(0.5F, 10)}));
        QCOMPARE(load(cache, scratch.writeWav("./a.wav", {flat(0.25F, 20)})), first);

        cache.forget(scratch.path("a.wav"));
        QCOMPARE(samplesOf(*load(cache, scratch.path("a.wav"))), flat(0.25F, 20));
        QCOMPARE(samplesOf(*first), flat(0.5F, 10));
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
            if (n % 2 == 1) QCOMPARE(samplesOf(*all[n]), ramp(n));
        }
    }

    void aDamagedFileIsHeldAsItDecodes() {
        const Scratch scratch;
        MediaCache cache;
        for (const auto& [name, format] : std::map<std::string, int>{
                 {"a.ogg", oggVorbis}, {"a.flac", flac24}, {"a.mp3", mp3}, {"a.opus", oggOpus}}) {
            encode(scratch.path(name), format, {noise(200'000)});
            const std::string whole = scratch.read(name);
            const std::size_t half = whole.size() / 2;
            for (const std::string& bytes :
                 {whole.substr(0, half), whole.substr(0, half) + whole.substr(half + 3000)}) {
                const std::filesystem::path path = scratch.write(std::to_string(bytes.size()) + name, bytes);
                const std::shared_ptr<Media> media = load(cache, path);
                QCOMPARE(media->error, "");
                QVERIFY2(samplesOf(*media) == decodeAudio(path).left, path.c_str());
            }
        }
    }
};

CUESTACK_SUITE(MediaCacheTest)
#include "media_cache_test.moc"
