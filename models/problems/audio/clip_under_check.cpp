#include "models/problems/audio/clip_under_check.h"

#include "engine/base/text.h"
#include "engine/catalog/checks/validation.h"
#include "models/audio/layout/resolved_sound.h"
#include "models/problems/dismissals.h"

namespace cuestack {
namespace {

/// Others play the named cue too, so a change of gain is made in the part that names it.
void moveGainToPart(std::vector<AudioRemedy>& remedies, const Clip& clip, const Cue& part) {
    const auto remedy = std::ranges::find(remedies, AudioFixKind::SetGain, &AudioRemedy::kind);
    if (remedy == remedies.end()) return;
    *remedy = {.kind = AudioFixKind::SetPartGain, .gainDb = roundedGainDb(part.gainDb + *remedy->gainDb - clip.gainDb)};
    // A layer has no gain of its own.
    if (!part.cue) remedies.erase(remedy);
}

} // namespace

Problem FindingList::warningOn(const Subject& subject, ProblemKind kind, std::string_view place, int line) const {
    return {.severity = Severity::Warning,
            .kind = kind,
            .file = fileHolding(*catalog_, subject, projectFileName_),
            .line = line,
            .place = within(placeOf(*catalog_, subject), place),
            .subject = subject};
}

FindingList::Fault FindingList::faultOf(const AudioFinding& finding) {
    return {finding.source.cue, finding.source.path, finding.clip, finding.problem.kind, finding.spot->frame};
}

AudioFinding& FindingList::add(AudioFinding finding) {
    if (!finding.cue) return list(std::move(finding));
    finding.judged = catalog_;
    const bool isOwn = finding.problem.subject == Subject(finding.source.cue);
    if (!isOwn && ownFaults_.contains(faultOf(finding))) return leftOut_ = std::move(finding);
    ++added_;
    if (!isOwn) {
        // Or it would keep the whole tree that it points into.
        finding.cue = std::make_shared<const Cue>(*finding.cue);
        return closed_.contains(finding.source.cue) ? list(std::move(finding))
                                                    : inNamedCues_.emplace_back(std::move(finding));
    }
    if (named_.contains(finding.source.cue)) ownFaults_.insert(faultOf(finding));
    return list(std::move(finding));
}

AudioFinding& FindingList::list(AudioFinding finding) {
    if (isDismissed(finding.problem, catalog_->dismissed) || ++counts_[finding.problem.kind] <= mostOfAKind_)
        return findings_.emplace_back(std::move(finding));
    return leftOut_ = std::move(finding);
}

AudioFindings FindingList::take() {
    for (AudioFinding& finding : inNamedCues_)
        if (!ownFaults_.contains(faultOf(finding))) list(std::move(finding));
    std::size_t unlisted = 0;
    for (const auto& [kind, count] : counts_) unlisted += count - std::min(count, mostOfAKind_);
    if (unlisted > 0)
        findings_.push_back(
            {.problem = {.severity = Severity::Warning,
                         .file = projectFileName_,
                         .message = "audio findings past the first " + std::to_string(mostOfAKind_) +
                                    " of a kind are not listed: " + std::to_string(unlisted) + " more"}});
    return std::move(findings_);
}

double ClipUnderCheck::gainDb() const {
    return clip.gainDb + (holder ? cue()->gainDb : 0);
}

Spot ClipUnderCheck::spotAt(Frames frame) const {
    return {frame, std::max(heard.heard.start, frame - heard.rateHz / 2), heard.rateHz};
}

AudioFinding& ClipUnderCheck::report(ProblemKind kind, const QString& fault, Spot spot,
                                     std::vector<AudioRemedy> remedies) const {
    AudioFinding finding{.clip = index, .spot = spot};
    if (!holder) {
        finding.problem = list.warningOn(subject, kind, use, clip.line.number);
    } else {
        const Cue& written = list.catalog().cues[holder->place.cue];
        PartPath path = holder->place.path;
        while (!partAt(written, path)) path = path.parent();
        const Cue& part = *partAt(written, path);
        if (holder->isInNamedCue()) moveGainToPart(remedies, clip, part);
        finding.problem = holder->isInNamedCue()
                              ? list.warningOn(subject, kind, placeOfPart(path), part.line.number)
                              : list.warningOn(subject, kind, placeOfClip(path, index), clip.line.number);
        finding.cue = holder->settings;
        finding.source = holder->source;
        finding.place = holder->place.path;
        finding.remedies = std::move(remedies);
    }
    finding.problem.message = fault.toStdString() + ": " + inQuotes(clip.file);
    finding.problem.value = clip.file;
    return list.add(std::move(finding));
}

double roundedGainDb(double gainDb) {
    // Adding zero turns a negative zero into the default, which is not saved.
    return std::clamp(std::round(gainDb * 10) / 10, silenceDb, maxGainDb) + 0.0;
}

} // namespace cuestack
