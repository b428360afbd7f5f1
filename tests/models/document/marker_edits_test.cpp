#include "models/document/marker_edits.h"
#include "tests/support/suite.h"

#include <random>

using namespace cuestack;

class MarkerEditsTest : public QObject {
    Q_OBJECT

    static AudioInfo fileWith(std::optional<FrameRange> loop) { return {48000, 1, 10'000, loop}; }
    static FrameRange loopOf(const Cue& cue, const AudioInfo& file) {
        return MarkerPlaces(cue, cue.clips[0], file).loop;
    }

private slots:
    void movingOneEndOfAFilesOwnLoopKeepsTheOther() {
        const AudioInfo file = fileWith(FrameRange{1000, 9000});
        Cue cue{.clips = {Clip()}};
        moveMarker(cue, 0, file, Marker::LoopStart, 2000);
        QCOMPARE(loopOf(cue, file), (FrameRange{2000, 9000}));
        moveMarker(cue, 0, file, Marker::LoopEnd, 8000);
        resetMarker(cue, 0, file, Marker::LoopStart);
        QCOMPARE(loopOf(cue, file), (FrameRange{1000, 8000}));
        resetMarker(cue, 0, file, Marker::LoopEnd);
        QVERIFY(cue.clips[0] == Clip());
    }

    void aDraggedMarkerStopsAtItsPartnerAndAPlacedOneMovesIt() {
        Cue cue{.clips = {{.endFrame = 5000}}};
        moveMarker(cue, 0, fileWith({}), Marker::Start, 7000);
        QVERIFY(cue.clips[0] == (Clip{.startFrame = 4999, .endFrame = 5000}));
        placeMarker(cue, 0, fileWith({}), Marker::Start, 7000);
        QVERIFY(cue.clips[0] == Clip{.startFrame = 7000});
    }

    void aFadeIsTimedAtTheCuesPitch() {
        Cue cue{.clips = {{.startFrame = 400}}, .pitchSt = 12};
        moveMarker(cue, 0, fileWith({}), Marker::FadeIn, 400 + 4800);
        QCOMPARE(cue.fadeInMs, 50);
        QCOMPARE(MarkerPlaces(cue, cue.clips[0], fileWith({})).levelAt(400 + 1200), 0.25);
    }

    void anyEditsLeaveTheMarkersInOrder() {
        std::mt19937 random(1);
        for (const AudioInfo& file : {fileWith({}), fileWith(FrameRange{1000, 9000})}) {
            Cue cue{.clips = {Clip()}};
            for (int step = 0; step < 20'000; ++step) {
                const Marker marker = allMarkers[random() % allMarkers.size()];
                const Frames frame =
                    static_cast<Frames>(random() % 14) * 1000 - 2000 + static_cast<Frames>(random() % 2);
                if (const auto kind = random() % 5; kind == 0)
                    resetMarker(cue, 0, file, marker);
                else
                    (kind < 3 ? moveMarker : placeMarker)(cue, 0, file, marker, frame);

                const Clip& clip = cue.clips[0];
                const Frames end = clip.endFrame.value_or(file.frames);
                const FrameRange loop{clip.loopStartFrame.value_or(clip.startFrame), clip.loopEndFrame.value_or(end)};
                QVERIFY(0 <= clip.startFrame && clip.startFrame <= loop.start && loop.start < loop.end);
                QVERIFY(loop.end <= end && end <= file.frames && cue.fadeInMs >= 0 && cue.fadeOutMs >= 0);
            }
        }
    }
};

CUESTACK_SUITE(MarkerEditsTest)
#include "marker_edits_test.moc"
