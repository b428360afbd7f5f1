#include "models/problems/problem_fixes.h"

#include "engine/base/text.h"
#include "engine/catalog/queries/references.h"
#include "models/base/qt_text.h"

#include <QRegularExpression>

namespace cuestack {
namespace {

void repointFiles(Catalog& draft, const NameIndex& names, const Relinks& relinks) {
    const auto follow = [&](std::string& path) {
        if (const auto relink = relinks.find(path); relink != relinks.end()) path = relink->second;
    };
    for (const CueId id : draft.cues.ids())
        if (std::ranges::any_of(draft.cues[id].clips, [&](const Clip& clip) { return relinks.contains(clip.file); }))
            draft.cues.update(id, [&](Cue& cue) {
                for (Clip& clip : cue.clips) follow(clip.file);
            });
    const std::vector<BankId> banks = banksOpenFirst(draft);
    rewriteSoundUses(draft, [&](const Use& use) {
        std::string name = use.name;
        if (!names.find(name, banks)) follow(name);
        return name;
    });
}

/// What takes the place of each of a record's bad names: another name, or nothing.
class Mends {
public:
    void add(const Problem& problem, Fix fix) {
        // A track's target is bad in the same way whether it is missing or unplayable.
        const ProblemKind kind = problem.kind == ProblemKind::BadSound || problem.kind == ProblemKind::NeedsConversion
                                     ? ProblemKind::MissingSound
                                     : problem.kind;
        replacements_[{kind, problem.value}] = fix == Fix::UseSuggestion ? problem.suggestion : "";
    }

    void operator()(Cue& cue) const {
        mendParts(cue.clips, &Clip::file);
        if (cue.stack && mend(ProblemKind::UnknownStack, *cue.stack) && cue.stack->empty()) cue.stack.reset();
        mendBusName(cue.bus);
        mendParts(cue.curves, &Curve::parameter, ProblemKind::UnknownParameter);
        for (std::string& layer : cue.layers) mend(ProblemKind::UnknownLayer, layer);
        std::erase(cue.layers, "");
        dropKeys(cue.unknown);
    }
    void operator()(Stack& stack) const {
        mendParts(stack.tracks, &Track::target);
        dropKeys(stack.unknown);
    }
    void operator()(Bus& bus) const {
        mendBusName(bus.parent);
        mendParts(bus.curves, &Curve::parameter, ProblemKind::UnknownParameter);
        mendBusList(bus.sends);
        mendBusList(bus.duckedBy);
        dropKeys(bus.unknown);
    }
    void operator()(Snapshot& snapshot) const {
        mendBusList(snapshot.buses);
        dropKeys(snapshot.unknown);
    }
    void operator()(Score& score) const {
        for (ScoreStep& step : score.steps) dropKeys(step.unknown);
        dropKeys(score.unknown);
    }
    void operator()(Instrument& instrument) const { dropKeys(instrument.unknown); }
    void operator()(Trigger& trigger) const {
        if (trigger.score && mend(ProblemKind::UnknownScore, *trigger.score) && trigger.score->empty())
            trigger.score.reset();
        dropKeys(trigger.unknown);
    }
    /// For what a score, an instrument or a trigger plays.
    std::optional<std::string> mendedSound(std::string name) const {
        mend(ProblemKind::MissingSound, name);
        return name.empty() ? std::nullopt : std::optional(name);
    }
    void operator()(Parameter& parameter) const { dropKeys(parameter.unknown); }
    void operator()(Bank& bank) const {
        dropKeys(bank.unknown);
        dropKeys(bank.unknownInFile);
    }
    void operator()(Catalog& catalog) const {
        dropKeys(catalog.unknown);
        dropKeys(catalog.voices.unknown);
        dropKeys(catalog.media.unknown);
    }

private:
    bool mend(ProblemKind kind, std::string& name) const {
        const auto replacement = replacements_.find({kind, name});
        if (replacement == replacements_.end()) return false;
        name = replacement->second;
        return true;
    }

    void mendBusName(std::string& name) const {
        if (mend(ProblemKind::UnknownBus, name) && name.empty()) name = masterBusName;
    }

    void dropKeys(UnknownKeys& keys) const {
        std::erase_if(keys, [&](const Json& json) {
            return replacements_.contains({ProblemKind::UnknownKey, json.key});
        });
    }

    template <class Part>
    void mendParts(std::vector<Part>& parts, std::string Part::*name,
                   ProblemKind kind = ProblemKind::MissingSound) const {
        std::vector<Part> kept;
        for (Part& part : parts) {
            if (mend(kind, part.*name) && (part.*name).empty()) continue;
            dropKeys(part.unknown);
            kept.push_back(std::move(part));
        }
        parts = std::move(kept);
    }

    /// A list names a bus once, so an entry goes if its new name is there already.
    template <class Part>
    void mendBusList(std::vector<Part>& parts) const {
        for (Part& part : parts) {
            std::string name = part.bus;
            const auto hasName = [&](const Part& other) { return sameName(other.bus, name); };
            if (mend(ProblemKind::UnknownBus, name)) part.bus = std::ranges::any_of(parts, hasName) ? "" : name;
            dropKeys(part.unknown);
        }
        std::erase_if(parts, [](const Part& part) { return part.bus.empty(); });
    }

    std::map<std::pair<ProblemKind, std::string>, std::string> replacements_;
};

void mendRecord(Catalog& draft, const Subject& subject, const Mends& mends) {
    if (const auto* cue = std::get_if<CueId>(&subject))
        draft.cues.update(*cue, mends);
    else if (const auto* stack = std::get_if<StackId>(&subject))
        draft.stacks.update(*stack, mends);
    else if (const auto* bus = std::get_if<BusId>(&subject))
        draft.buses.update(*bus, mends);
    else if (const auto* bank = std::get_if<BankId>(&subject))
        draft.banks.update(*bank, mends);
    else if (const auto* parameter = std::get_if<ParameterId>(&subject))
        draft.parameters.update(*parameter, mends);
    else if (const auto* snapshot = std::get_if<SnapshotId>(&subject))
        draft.snapshots.update(*snapshot, mends);
    else if (const auto* score = std::get_if<ScoreId>(&subject))
        draft.scores.update(*score, mends);
    else if (const auto* instrument = std::get_if<InstrumentId>(&subject))
        draft.instruments.update(*instrument, mends);
    else if (const auto* trigger = std::get_if<TriggerId>(&subject))
        draft.triggers.update(*trigger, mends);
    else
        mends(draft);
}

QString textForRemovingBusName(const Problem& problem) {
    static const QRegularExpression link(", (send|duck) [0-9]+$");
    if (std::holds_alternative<SnapshotId>(problem.subject)) return Document::tr("Remove from snapshot");
    const QString kind = link.match(toQt(problem.place)).captured(1);
    if (kind.isEmpty()) return Document::tr("Route to master");
    return kind == "send" ? Document::tr("Remove send") : Document::tr("Remove duck");
}

} // namespace

bool canFix(const Problem& problem, Fix fix) {
    switch (problem.kind) {
    case ProblemKind::WrongCase: return fix == Fix::CorrectCase;
    case ProblemKind::UnknownKey:
    case ProblemKind::BadSound: return fix == Fix::Remove;
    case ProblemKind::NeedsConversion: return fix == Fix::Remove && problem.severity == Severity::Error;
    case ProblemKind::UnknownStack:
    case ProblemKind::UnknownBus:
    case ProblemKind::UnknownParameter:
    case ProblemKind::UnknownLayer:
    case ProblemKind::UnknownScore:
    case ProblemKind::UnknownName:
    case ProblemKind::MissingSound:
        return fix == Fix::Remove || (fix == Fix::UseSuggestion && !problem.suggestion.empty());
    default: return false;
    }
}

QString fixText(const Problem& problem, Fix fix) {
    if (fix == Fix::CorrectCase) return Document::tr("Correct case");
    if (fix == Fix::UseSuggestion) return Document::tr("Use %1").arg(toQt(inQuotes(problem.suggestion)));
    if (problem.kind == ProblemKind::UnknownKey) return Document::tr("Remove key");
    if (problem.kind == ProblemKind::UnknownStack) return Document::tr("Use no stack");
    if (problem.kind == ProblemKind::UnknownBus) return textForRemovingBusName(problem);
    if (problem.kind == ProblemKind::UnknownParameter) return Document::tr("Remove curve");
    if (problem.kind == ProblemKind::UnknownLayer) return Document::tr("Remove layer");
    if (problem.kind == ProblemKind::UnknownScore) return Document::tr("Use no score");
    if (std::holds_alternative<CueId>(problem.subject)) return Document::tr("Remove clip");
    return std::holds_alternative<StackId>(problem.subject) ? Document::tr("Remove track")
                                                            : Document::tr("Remove this use");
}

bool fixProblems(Document& document, const std::vector<const Problem*>& problems, Fix fix) {
    Relinks spellings;
    std::map<Subject, Mends> mends;
    std::vector<const Problem*> fixable = problems;
    std::erase_if(fixable, [&](const Problem* problem) { return !canFix(*problem, fix); });
    if (fixable.empty()) return false;
    for (const Problem* problem : fixable) {
        if (fix == Fix::CorrectCase)
            spellings[problem->value] = problem->suggestion;
        else
            mends[problem->subject].add(*problem, fix);
    }
    const QString text =
        fixable.size() == 1 ? fixText(*fixable[0], fix) : Document::tr("Fix %1 problems").arg(fixable.size());
    return document.edit(text, [&](Catalog& draft) {
        if (!spellings.empty()) repointFiles(draft, document.names(), spellings);
        for (const auto& [subject, mend] : mends) mendRecord(draft, subject, mend);
        rewriteSoundUses(draft, [&](const Use& use) {
            const auto mend = std::holds_alternative<StackId>(use.user) ? mends.end() : mends.find(use.user);
            return mend == mends.end() ? use.name : mend->second.mendedSound(use.name);
        });
    });
}

bool relinkSounds(Document& document, const Relinks& relinks) {
    const QString files = counted(std::ssize(relinks), Document::tr("file"), Document::tr("files"));
    return document.edit(Document::tr("Relink %1").arg(files),
                         [&](Catalog& draft) { repointFiles(draft, document.names(), relinks); });
}

std::optional<std::size_t> clipIndexOf(const Problem& problem) {
    static const QRegularExpression clip(", clip ([1-9][0-9]*)$");
    const QRegularExpressionMatch match = clip.match(toQt(problem.place));
    return match.hasMatch() ? std::optional<std::size_t>(match.captured(1).toUInt() - 1) : std::nullopt;
}

} // namespace cuestack
