#include "engine/playback/shared/sound_laws.h"
#include "models/audio/measuring/edge_probe.h"
#include "models/audio/measuring/measured_region.h"
#include "models/problems/audio/checks.h"

namespace cuestack {
namespace {

/// A seam comes round again and again, so a smaller jump matters there.
constexpr double leastSeamJumpDb = -46;
constexpr double leastCutJumpDb = -34;
constexpr double latestAttackMs = 100;
constexpr double longestEffectSeconds = 10;
constexpr double leadInMs = 5;
/// Short enough to keep an attack, and long enough to outlast two octaves of pitch down.
constexpr double curingFadeInMs = 4;
constexpr double curingFadeOutMs = 10;

/// The edges of what plays: a clip's own, or those of the join that it is a chunk of.
class EdgeJudge {
public:
    EdgeJudge(const Measurements& played, double gainDb, bool isJoin)
        : played_(played), gainDb_(gainDb), isJoin_(isJoin) {}

    void checkStart(const ClipUnderCheck& first) const {
        if (first.holder->around.hidesStart) return;
        std::vector<AudioRemedy> remedies{{.kind = AudioFixKind::Fade, .fadeInMs = curingFadeInMs}};
        if (first.heard.quietStartFrame && !(isJoin_ && played_.loop))
            remedies.push_back({.startFrame = first.heard.quietStartFrame});
        checkClick(first, ProblemKind::CutClick, "clicks at its start", played_.start, std::move(remedies));
    }

    void checkEnd(const ClipUnderCheck& last, const ClipUnderCheck& first) const {
        if (played_.loop ? last.cue()->loopCrossfadeMs >= shortestFadeMs : last.holder->around.hidesEnd) return;
        std::vector<AudioRemedy> remedies;
        if (!played_.loop) {
            remedies.push_back({.kind = AudioFixKind::Fade, .fadeOutMs = curingFadeOutMs});
            if (last.heard.quietEndFrame) remedies.push_back({.endFrame = last.heard.quietEndFrame});
            return checkClick(last, ProblemKind::CutClick, "clicks at its end", played_.end, std::move(remedies));
        }
        if (played_.quietLoop && jumpDbOf(played_.quietLoop->click) < leastSeamJumpDb)
            remedies.push_back({.loop = played_.quietLoop->loop});
        checkClick(last, ProblemKind::SeamClick, "clicks at the loop's seam", played_.end,
                   isJoin_ ? remediesBetween(last, first) : std::move(remedies));
    }

    void checkJunction(const ClipUnderCheck& chunk, const ClipUnderCheck& next) const {
        checkClick(chunk, ProblemKind::CutClick, "clicks where the next clip joins it", played_.junctions[chunk.index],
                   remediesBetween(chunk, next));
    }

    void checkAttack(const ClipUnderCheck& first) const {
        const Cue& cue = *first.cue();
        const Measurements& heard = first.heard;
        // Music, a swell, a loop and one of several parts may all open quietly on purpose.
        if (played_.loop || first.holder->around.keepsTime || cue.tempoBpm || cue.fadeInMs > curingFadeInMs ||
            played_.secondsOf(played_.heard.end - played_.heard.start) > longestEffectSeconds ||
            decibelsOf(heard.peak()) < silentPeakDb)
            return;
        const double lateMs = 1000 * heard.secondsOf(heard.onsetFrame - heard.heard.start) / speedOf(cue, first.clip);
        if (lateMs < latestAttackMs) return;
        first.report(ProblemKind::LateAttack, QString("starts %1 ms late").arg(qRound(lateMs)),
                     {heard.onsetFrame, heard.heard.start, heard.rateHz},
                     {{.startFrame = heard.onsetFrame - std::llround(leadInMs * heard.rateHz / 1000)}});
    }

private:
    double jumpDbOf(float click) const { return decibelsOf(click * playback::gainFromDb(gainDb_)); }

    /// Each side that would click against silence is moved to where it would not.
    static std::vector<AudioRemedy> remediesBetween(const ClipUnderCheck& chunk, const ClipUnderCheck& next) {
        const AudioRemedy remedy{.endFrame = chunk.heard.quietEndFrame, .nextStartFrame = next.heard.quietStartFrame};
        const bool curesBoth =
            (remedy.endFrame || chunk.heard.end.click == 0) && (remedy.nextStartFrame || next.heard.start.click == 0);
        if (curesBoth && (remedy.endFrame || remedy.nextStartFrame)) return {remedy};
        return {};
    }

    void checkClick(const ClipUnderCheck& sound, ProblemKind kind, const char* fault, const Edge& edge,
                    std::vector<AudioRemedy> remedies) const {
        const double jumpDb = jumpDbOf(edge.click);
        if (jumpDb < (kind == ProblemKind::SeamClick ? leastSeamJumpDb : leastCutJumpDb)) return;
        sound.report(kind, QString("%1, with a jump of %2 dBFS").arg(fault).arg(qRound(jumpDb)),
                     {edge.frame, edge.runUpFrame, played_.rateHz, isJoin_}, std::move(remedies));
    }

    const Measurements& played_;
    double gainDb_;
    bool isJoin_;
};

} // namespace

void checkEdges(const ClipUnderCheck& take) {
    const EdgeJudge judge(take.heard, take.gainDb(), false);
    judge.checkStart(take);
    judge.checkAttack(take);
    judge.checkEnd(take, take);
}

void checkJoinEdges(std::span<const ClipUnderCheck> chunks, const Measurements& join) {
    const EdgeJudge judge(join, chunks.front().cue()->gainDb, true);
    judge.checkStart(chunks.front());
    judge.checkAttack(chunks.front());
    for (std::size_t index = 0; index + 1 < chunks.size(); ++index)
        judge.checkJunction(chunks[index], chunks[index + 1]);
    judge.checkEnd(chunks.back(), chunks.front());
}

} // namespace cuestack
