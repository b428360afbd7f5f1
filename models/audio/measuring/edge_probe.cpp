#include "models/audio/measuring/edge_probe.h"

#include "models/audio/measuring/clicks.h"

namespace cuestack {
namespace {

constexpr int cutReachMs = 10;
constexpr int loopReachMs = 20;
constexpr int runUpMs = 750;

class EdgeProbe {
public:
    EdgeProbe(SampleSource& source, FrameRange cut, Measurements& into) : source_(source), cut_(cut), into_(into) {}

    void probeStart() {
        const Excerpt head = around(cut_.start, cutReachMs);
        into_.start = {cut_.start, cut_.start, clickAtCut(head, cut_.start, Inward::Later)};
        // A start that moved past the loop's would change the loop.
        const Frames room = into_.loop ? into_.loop->start - cut_.start : (cut_.end - cut_.start) / 4;
        if (into_.start.click > 0)
            into_.quietStartFrame = quietCutNear(head, cut_.start, Inward::Later, std::min(framesOf(cutReachMs), room));
    }

    void probeEnd() {
        const Excerpt tail = around(cut_.end, cutReachMs);
        into_.end = edgeAt(cut_.end, clickAtCut(tail, cut_.end - 1, Inward::Earlier), cut_.start);
        if (into_.end.click == 0) return;
        const Frames reach = std::min(framesOf(cutReachMs), (cut_.end - cut_.start) / 4);
        if (const auto last = quietCutNear(tail, cut_.end - 1, Inward::Earlier, reach)) into_.quietEndFrame = *last + 1;
    }

    void probeSeam(bool hasMarkers) {
        const FrameRange loop = *into_.loop;
        const Excerpt aroundStart = around(loop.start, loopReachMs);
        const Excerpt aroundEnd = around(loop.end, loopReachMs);
        into_.end = edgeAt(loop.end, clickAtSplice(aroundEnd, loop.end, aroundStart, loop.start), loop.start);
        // The search costs the square of its reach. A short loop is a note, whose pitch a long move would change.
        constexpr Frames furthest = 1000;
        const Frames reach = std::min({framesOf(loopReachMs), furthest, (loop.end - loop.start) / 16});
        if (into_.end.click > 0 && hasMarkers) into_.quietLoop = quietLoopNear(aroundEnd, aroundStart, loop, reach);
    }

    void probeJunction(Frames frame) {
        const Excerpt sound = around(frame, 0);
        const bool isInside = frame > cut_.start && frame < cut_.end;
        into_.junctions.push_back(edgeAt(frame, isInside ? clickAtSplice(sound, frame, sound, frame) : 0, cut_.start));
    }

private:
    Frames framesOf(int ms) const { return Frames{into_.rateHz} * ms / 1000; }

    /// With room to judge a marker that has moved this far.
    Excerpt around(Frames frame, int reachMs) {
        const Frames half = framesOf(reachMs + 6);
        return {source_, {std::max(frame - half, cut_.start), std::min(frame + half, cut_.end)}};
    }

    Edge edgeAt(Frames frame, float click, Frames earliest) {
        Edge edge{frame, earliest, click};
        const Frames early = frame - framesOf(runUpMs);
        if (click == 0 || early <= earliest) return edge;
        const Excerpt sound = around(early, cutReachMs);
        edge.runUpFrame = early;
        for (Frames other = early; other < sound.range().end; ++other)
            if (sound.levelAt(other) < sound.levelAt(edge.runUpFrame)) edge.runUpFrame = other;
        return edge;
    }

    SampleSource& source_;
    FrameRange cut_;
    Measurements& into_;
};

} // namespace

void probeEdges(SampleSource& source, const MeasuredRegion& region, FrameRange cut, std::span<const JoinedChunk> chunks,
                Measurements& into) {
    EdgeProbe probe(source, cut, into);
    if (region.fadeInMs < shortestFadeMs) probe.probeStart();
    for (std::size_t index = 1; index < chunks.size(); ++index) probe.probeJunction(chunks[index].firstFrame);
    if (into.loop)
        probe.probeSeam(!region.isJoin);
    else if (region.fadeOutMs < shortestFadeMs)
        probe.probeEnd();
}

} // namespace cuestack
