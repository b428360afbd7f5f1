#include "models/lint/suspect.h"

#include "engine/catalog/text.h"
#include "engine/catalog/validation.h"

namespace cuestack {

Spot Suspect::spotAt(Frames frame) const {
    return {frame, std::max(heard.heard.start, frame - heard.rateHz / 2), heard.rateHz};
}

AudioFinding& Suspect::report(ProblemKind kind, const QString& fault, Spot spot,
                              std::vector<AudioRemedy> remedies) const {
    Problem problem{.severity = Severity::Warning,
                    .kind = kind,
                    .file = fileHolding(docket.catalog, subject, docket.projectFileName),
                    .line = clip.line.number,
                    .place =
                        placeOf(docket.catalog, subject) + ", " + (cue ? "clip " + std::to_string(index + 1) : part),
                    .message = fault.toStdString() + ": " + inQuotes(clip.file),
                    .subject = subject,
                    .value = clip.file};
    if (!cue) remedies.clear();
    return docket.findings.emplace_back(AudioFinding{std::move(problem), cue, index, spot, std::move(remedies)});
}

} // namespace cuestack
