#include "models/audition/finding_player.h"

#include "engine/catalog/queries/cue_parts.h"
#include "models/audio/layout/sound_layout.h"

namespace cuestack {

FindingPlayer::FindingPlayer(const Document& document, Audition& audition) : document_(document), audition_(audition) {
    end_.setSingleShot(true);
    connect(&end_, &QTimer::timeout, this, [this] {
        if (play_) audition_.stop(*std::exchange(play_, std::nullopt));
    });
    // The time counts from the first sound, since the file may have to load.
    connect(&audition, &Audition::decided, this, [this](const std::vector<Decision>& decisions) {
        for (const Decision& decision : decisions) {
            if (!play_ || decision.play != play_->number) continue;
            if (decision.event == Event::Start) end_.start();
            if (closesPlay(decision.event)) play_.reset();
        }
    });
    connect(&audition, &Audition::restarted, this, [this] { play_.reset(); });
}

bool FindingPlayer::canPlay(const AudioFinding& finding) const {
    if (!finding.cue) return !finding.problem.value.empty();
    if (!finding.spot) return false;
    const RecordTable<Cue>& cues = document_.catalog().cues;
    if (!cues.find(std::get<CueId>(finding.problem.subject)) || !cues.find(finding.source.cue)) return false;
    const Cue* part = partAt(cues[finding.source.cue], finding.source.path);
    return finding.isOfWhole ||
           (part && finding.clip < part->clips.size() && part->clips[finding.clip].file == finding.problem.value);
}

void FindingPlayer::play(const AudioFinding& finding) {
    constexpr double secondsAfter = 2;
    if (!canPlay(finding)) return;
    end_.stop();
    audition_.stopAuditions();
    if (!finding.cue) {
        play_.reset();
        audition_.playFile(finding.problem.value);
        return;
    }
    const Spot& spot = *finding.spot;
    const CueId cue = std::get<CueId>(finding.problem.subject);
    const double speed =
        finding.isOfWhole ? 1 : speedOf(*finding.cue, spot.isInJoin ? Clip() : finding.cue->clips[finding.clip]);
    const double secondsBefore = static_cast<double>(spot.frame - spot.fromFrame) / spot.rateHz / speed;
    end_.setInterval(qRound(1000 * (secondsBefore + secondsAfter)));
    play_ = audition_.preview(
        finding.isOfWhole ? Preview{cue}
                          : Preview{cue, spot.isInJoin ? std::nullopt : std::optional(finding.clip), spot.fromFrame,
                                    finding.problem.kind == ProblemKind::SeamClick, finding.place});
}

} // namespace cuestack
