#include "tests/engine/devices/live_source.h"
#include "tests/support/rig.h"
#include "tests/support/soak.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

/// The editor's soak without the editor, which the thread sanitizer cannot follow through Qt's own locks.
class EngineSoakTest : public QObject {
    Q_OBJECT

    static constexpr std::size_t cueCount = 12;

    /// Resident, streamed and joined sounds at several rates. Returns their files.
    static std::vector<std::string> furnish(Rig& rig) {
        rig.catalog.voices.physical = 16;
        rig.catalog.media.cacheMib = 1; // Less than the sounds take, so that some are evicted.
        rig.addStack({.name = "line", .limit = 4, .whenFull = WhenFull::StealOldest, .crossfadeMs = 20});
        rig.addBus({.name = "hall", .reverbDecayMs = 200, .reverbDryDb = 0, .limiterCeilingDb = -1});
        std::vector<std::string> files;
        for (std::size_t number = 0; number < cueCount; ++number) {
            Cue cue{.name = "cue" + std::to_string(number), .loop = number % 4 == 0, .stream = number % 3 == 0};
            files.push_back(cue.name + ".wav");
            cue.clips = {rig.clip(files.back(), noise(100'000 >> (number % 5)), number % 2 == 0 ? 44'100 : 48'000)};
            if (number % 2 == 1) cue.stack = "line";
            if (number % 5 == 1) cue.bus = "hall";
            if (number > 8) {
                cue.mode = ClipMode::Join;
                cue.clips.push_back({.file = files[number - 8]});
            }
            rig.addCue(cue);
        }
        return files;
    }

    static void editCue(Cue& cue, Soak& soak) {
        cue.pitchSt = static_cast<double>(soak.below(25)) - 12;
        cue.loop = soak.either();
        cue.stream = soak.either();
        cue.bus = soak.either() ? "hall" : masterBusName;
        cue.clips[0].startFrame = static_cast<Frames>(soak.below(5000));
    }

private slots:
    void livePlaybackSurvivesMischief() {
        Rig rig;
        rig.options.waitsForMedia = false;
        const std::vector<std::string> files = furnish(rig);
        const Catalog original = rig.catalog;
        Soak soak(rig.folder);
        Controller& engine = rig.engine();
        Renderer& renderer = rig.renderer();
        const LiveOutput output([&](std::span<StereoFrame> out) { renderer.render(out); }, {},
                                [&](bool isLost) { renderer.setOutputLost(isLost); });
        const auto leftovers = [&] {
            soak.follow(engine.poll());
            return soak.leftovers(engine.status());
        };

        while (soak.wantsAnotherRound()) {
            QVERIFY(reaches(output, OutputState::Device));
            const int startsBefore = soak.starts();
            for (int step = 0; step < Soak::stepsInARound; ++step) {
                const CueId cue{static_cast<std::uint32_t>(soak.below(cueCount))};
                const Play play{.cue = original.cues[cue].name, .priority = static_cast<int>(soak.below(200))};
                switch (soak.below(12)) {
                case 0:
                case 1: rig.edit(cue, [&](Cue& edited) { editCue(edited, soak); }); break;
                case 2: rig.catalog = original; break;
                case 3:
                    QVERIFY(soak.below(4) == 0 ? engine.send(CloseBank{"main"}) : engine.send(OpenBank{"main"}));
                    break;
                case 4: engine.reloadMedia(soak.replaceOneOf(files)); break;
                case 5: engine.send(SetEmitter{.emitter = play.cue, .on = soak.either(), .play = play}); break;
                case 6: engine.send(soak.either() ? Command(Pause{"hall"}) : Resume{"hall"}); break;
                default: engine.play(play);
                }
                if (step == Soak::stepsInARound * 3 / 4) soak.toggleDevice();
                soak.follow(rig.engine().poll());
                QTest::qSleep(5);
            }
            soak.mend();
            engine.reloadChangedMedia();
            engine.send(OpenBank{"main"});
            engine.send(Stop());
            QTRY_COMPARE_WITH_TIMEOUT(leftovers(), "", Soak::patienceMs);
            QCOMPARE_GT(soak.starts(), startsBefore);
            QTRY_COMPARE_WITH_TIMEOUT((engine.poll(), engine.status().media.streams), 0U, Soak::patienceMs);
        }
        qInfo() << soak.rounds() * Soak::stepsInARound << "steps," << soak.starts() << "starts,"
                << output.statistics().outages << "outages";
        QCOMPARE_GT(output.statistics().outages, 0U);
    }
};

CUESTACK_SUITE(EngineSoakTest)
#include "engine_soak_test.moc"
