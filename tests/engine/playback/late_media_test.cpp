#include "engine/playback/rules/director.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

using namespace cuestack::playback;

/// No real load can be made to take a set time, so these give the director a `Media` that never settles and swap it.
class LateMediaTest : public QObject {
    Q_OBJECT

    struct Stage : ReportSink {
        Stage() { rig.clip("a.wav", flat(1, 4800)); }

        void take(Report&& report) noexcept override {
            rig.decisions.push_back({report.frame, report.event, report.reason, report.play, report.spec->cue.name});
        }

        std::shared_ptr<Media> settled(const std::string& file) {
            std::shared_ptr<Media> media = rig.media.request(rig.folder.path(file));
            MediaCache::wait(*media);
            return media;
        }

        std::shared_ptr<CueSpec> add(const std::string& name, std::shared_ptr<Media> media, bool async) {
            auto spec = std::make_shared<CueSpec>(
                CueSpec{.cue = {.name = name, .clips = {{}}}, .media = {std::move(media)}, .bus = &bus});
            ++plays;
            director.apply(AddPlay{.marks = {.number = plays, .stack = &stack, .root = plays},
                                   .spec = spec,
                                   .async = async,
                                   .deadlineFrames = deadlineFrames});
            return spec;
        }

        void pass(Frames frame) {
            director.beginFrame(frame);
            director.settleFrame();
        }

        BusState bus;
        std::shared_ptr<Media> absent = std::make_shared<Media>();
        Rig rig;
        VoicePool voices{4, /*silent=*/true};
        StackState stack;
        Director director{*this, voices, {.physical = 4, .logical = 8}};
        std::uint64_t plays = 0;
        Frames deadlineFrames = never;
    };

private slots:
    void aLateTrackHoldsItsStackAndStartsOnTheNextQuantum() {
        Stage stage;
        const auto late = stage.add("late", stage.absent, false);
        stage.add("next", stage.settled("a.wav"), false);
        stage.pass(0);
        stage.pass(128);
        late->media[0] = stage.settled("a.wav");
        stage.pass(256);
        QCOMPARE(stage.rig.log(), (QStringList{"0 wait late loading", "0 wait next turn", "256 start late"}));
    }

    void aLateAsyncPlayHoldsNobodyUpAndCanBeStopped() {
        Stage stage;
        const auto late = stage.add("late", stage.absent, true);
        stage.add("next", stage.settled("a.wav"), true);
        stage.pass(0);
        stage.director.apply(StopPlays{{.play = 1}});
        late->media[0] = stage.settled("a.wav");
        stage.pass(128);
        QCOMPARE(stage.rig.log(), (QStringList{"0 wait late loading", "0 start next", "0 stop late requested"}));
    }

    void partsAndLayersWaitForTheSlowestOfThem() {
        Stage stage;
        const auto specOf = [&](const char* name, std::shared_ptr<Media> media) {
            return std::make_shared<CueSpec>(
                CueSpec{.cue = {.name = name, .clips = {{}}}, .media = {std::move(media)}, .bus = &stage.bus});
        };
        const auto late = specOf("late", stage.absent);
        const auto whole = std::make_shared<CueSpec>(CueSpec{.cue = {.name = "whole", .mode = ClipMode::Together},
                                                             .bus = &stage.bus,
                                                             .parts = {{specOf("quick", stage.settled("a.wav"))}},
                                                             .layers = {{late}},
                                                             .fixedPlays = 2});
        stage.director.apply(AddPlay{.marks = {.number = 1, .root = 1}, .spec = whole});
        stage.pass(0);
        stage.pass(128);
        late->media[0] = stage.settled("a.wav");
        stage.pass(256);
        QCOMPARE(stage.rig.log(),
                 (QStringList{"0 wait whole loading", "256 start whole", "256 start quick", "256 start late"}));
    }

    void aLoadThatFailsLetsTheStackMoveOn() {
        Stage stage;
        const auto late = stage.add("late", stage.absent, false);
        stage.add("next", stage.settled("a.wav"), false);
        stage.pass(0);
        late->media[0] = stage.settled("gone.wav");
        stage.pass(128);
        QCOMPARE(stage.rig.log().mid(2), (QStringList{"128 missing late unreadable", "128 start next"}));
    }

    void aPlayWhoseMediaMissesItsDeadlineExpires() {
        Stage stage;
        stage.deadlineFrames = 200;
        const auto late = stage.add("late", stage.absent, true);
        stage.pass(0);
        stage.pass(stage.director.nextFrame());
        late->media[0] = stage.settled("a.wav");
        stage.pass(256);
        QCOMPARE(stage.rig.log(), (QStringList{"0 wait late loading", "200 drop late expired"}));
    }

    void aLivePlayIsHeardWholeHoweverLongItsLoadTakes() {
        Rig rig;
        rig.options.waitsForMedia = false;
        rig.addCue("a", ramp(200'000));
        rig.engine().play({"a"});
        Samples left = rig.renderLeft(128);
        rig.engine().waitForMedia();
        for (const float sample : rig.renderLeft(256)) left.push_back(sample);
        const Frames start = rig.decisionsOf(Event::Start).at(0).frame;
        QCOMPARE(rig.log().front(), start == 0 ? "0 start a" : "0 wait a loading");
        QCOMPARE(left.at(start + 100), 100 / 200'000.0F);
    }
};

CUESTACK_SUITE(LateMediaTest)
#include "late_media_test.moc"
