#include "models/problems/dismissals.h"

#include <QObject>

namespace cuestack {
namespace {

/// The sound or the name at fault, where the kind says the rest. That outlasts edits which change a message's figures.
std::string dismissalOf(const Problem& problem) {
    if (problem.kind != ProblemKind::Content && !problem.value.empty()) return problem.value;
    return problem.value.empty() && !problem.place.empty() ? problem.place + ": " + problem.message : problem.message;
}

} // namespace

const char* keyOfKind(ProblemKind kind) {
    switch (kind) {
    case ProblemKind::Content: return "content";
    case ProblemKind::Repair: return "repair";
    case ProblemKind::UnknownKey: return "unknown_key";
    case ProblemKind::UnknownStack: return "unknown_stack";
    case ProblemKind::UnknownBus: return "unknown_bus";
    case ProblemKind::UnknownParameter: return "unknown_parameter";
    case ProblemKind::UnknownLayer: return "unknown_layer";
    case ProblemKind::UnknownScore: return "unknown_score";
    case ProblemKind::UnknownLabel: return "unknown_label";
    case ProblemKind::UnknownName: return "unknown_name";
    case ProblemKind::Placeholder: return "placeholder";
    case ProblemKind::MissingSound: return "missing_sound";
    case ProblemKind::WrongCase: return "wrong_case";
    case ProblemKind::BadSound: return "bad_sound";
    case ProblemKind::NeedsConversion: return "needs_conversion";
    case ProblemKind::SeamClick: return "seam_click";
    case ProblemKind::CutClick: return "cut_click";
    case ProblemKind::Clipping: return "clipping";
    case ProblemKind::DcOffset: return "dc_offset";
    case ProblemKind::LateAttack: return "late_attack";
    case ProblemKind::LoudTake: return "loud_take";
    case ProblemKind::MonoCancellation: return "mono_cancellation";
    case ProblemKind::SilentSound: return "silent_sound";
    case ProblemKind::DuplicateSound: return "duplicate_sound";
    case ProblemKind::UnusedSound: return "unused_sound";
    }
    return "";
}

QString labelOfKind(ProblemKind kind) {
    if (kind == ProblemKind::Content) return QObject::tr("Other");
    if (kind == ProblemKind::DcOffset) return QObject::tr("DC offset");
    const QString words = QString(keyOfKind(kind)).replace('_', ' ');
    return words.left(1).toUpper() + words.mid(1);
}

bool isDismissed(const Problem& problem, const Dismissals& dismissals) {
    const auto ofKind = dismissals.find(keyOfKind(problem.kind));
    return problem.severity == Severity::Warning && ofKind != dismissals.end() &&
           ofKind->second.contains(dismissalOf(problem));
}

void setDismissed(Catalog& draft, const Problem& problem, bool dismisses) {
    if (problem.severity != Severity::Warning) return;
    std::set<std::string>& ofKind = draft.dismissed[keyOfKind(problem.kind)];
    if (dismisses)
        ofKind.insert(dismissalOf(problem));
    else
        ofKind.erase(dismissalOf(problem));
    if (ofKind.empty()) draft.dismissed.erase(keyOfKind(problem.kind));
}

Problems takeDismissed(Problems& problems, const Dismissals& dismissals) {
    if (dismissals.empty()) return {};
    const auto rest = std::ranges::stable_partition(
        problems, [&](const Problem& problem) { return !isDismissed(problem, dismissals); });
    Problems taken(std::make_move_iterator(rest.begin()), std::make_move_iterator(rest.end()));
    problems.erase(rest.begin(), rest.end());
    return taken;
}

} // namespace cuestack
