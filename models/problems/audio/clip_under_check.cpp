#include "models/problems/audio/clip_under_check.h"

#include "engine/base/text.h"
#include "engine/catalog/checks/validation.h"
#include "models/problems/dismissals.h"

namespace cuestack {

AudioFinding& FindingList::add(AudioFinding finding) {
    if (isDismissed(finding.problem, catalog.dismissed) || ++counts[finding.problem.kind] <= mostOfAKind)
        return findings.emplace_back(std::move(finding));
    return leftOut = std::move(finding);
}

AudioFindings FindingList::take() {
    std::size_t unlisted = 0;
    for (const auto& [kind, count] : counts) unlisted += count - std::min(count, mostOfAKind);
    if (unlisted > 0)
        findings.push_back(
            {.problem = {.severity = Severity::Warning,
                         .file = projectFileName,
                         .message = "audio findings past the first " + std::to_string(mostOfAKind) +
                                    " of a kind are not listed: " + std::to_string(unlisted) + " more"}});
    return std::move(findings);
}

Spot ClipUnderCheck::spotAt(Frames frame) const {
    return {frame, std::max(heard.heard.start, frame - heard.rateHz / 2), heard.rateHz};
}

AudioFinding& ClipUnderCheck::report(ProblemKind kind, const QString& fault, Spot spot,
                                     std::vector<AudioRemedy> remedies) const {
    Problem problem{.severity = Severity::Warning,
                    .kind = kind,
                    .file = fileHolding(list.catalog, subject, list.projectFileName),
                    .line = clip.line.number,
                    .place = placeOf(list.catalog, subject) + ", " + (cue ? "clip " + std::to_string(index + 1) : part),
                    .message = fault.toStdString() + ": " + inQuotes(clip.file),
                    .subject = subject,
                    .value = clip.file};
    if (!cue) remedies.clear();
    return list.add({std::move(problem), cue, index, spot, std::move(remedies)});
}

} // namespace cuestack
