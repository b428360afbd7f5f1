#include "models/problems/problem_fixes.h"

#include "engine/base/text.h"
#include "engine/catalog/queries/cue_parts.h"
#include "engine/catalog/queries/references.h"
#include "models/base/qt_text.h"
#include "models/edits/subjects.h"

#include <QRegularExpression>

namespace cuestack {
namespace {

void repointFiles(Catalog& draft, const NameIndex& names, const Relinks& relinks) {
    const auto follow = [&](std::string& path) {
        if (const auto relink = relinks.find(path); relink != relinks.end()) path = relink->second;
    };
    for (const CueId id : draft.cues.ids()) {
        bool moves = false;
        forEachClip(draft.cues[id], [&](const Clip& clip) { moves = moves || relinks.contains(clip.file); });
        if (moves) draft.cues.update(id, [&](Cue& cue) { forEachClip(cue, [&](Clip& clip) { follow(clip.file); }); });
    }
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
        replacements_[{kind, problem.value}] =
            fix == Fix::UseSuggestion ? std::optional(problem.suggestion) : std::nullopt;
    }

    /// Mends all of a record but its uses of other records.
    template <class Record>
    void operator()(Record& record) const {
        if constexpr (std::is_same_v<Record, Bank>) dropKeys(record.unknownInFile);
        if constexpr (std::is_same_v<Record, Cue>)
            forEachPart(record, [this](Cue& part, const PartPath&) { this->mendClips(part); });
        // "Use no score" keeps the trigger, which deleting the score might not.
        if constexpr (std::is_same_v<Record, Trigger>)
            if (record.score && !mended(ProblemKind::UnknownScore, *record.score)) record.score.reset();
        forEachHolder(record, [this](auto& holder, const ElementPlace*) { this->dropKeys(holder.unknown); });
    }
    void operator()(Catalog& catalog) const {
        dropKeys(catalog.unknown);
        forEachSection([&](const char* /*key*/, auto section) { dropKeys((catalog.*section).unknown); });
    }

    std::optional<std::string> mended(ProblemKind kind, const std::string& name) const {
        const auto replacement = replacements_.find({kind, name});
        return replacement == replacements_.end() ? name : replacement->second;
    }

private:
    void mendClips(Cue& part) const {
        for (Clip& clip : std::exchange(part.clips, {}))
            if (std::optional<std::string> file = mended(ProblemKind::MissingSound, clip.file))
                part.clips.emplace_back(std::move(clip)).file = std::move(*file);
    }

    void dropKeys(UnknownKeys& keys) const {
        std::erase_if(keys, [&](const Json& json) { return !mended(ProblemKind::UnknownKey, json.key); });
    }

    std::map<std::pair<ProblemKind, std::string>, std::optional<std::string>> replacements_;
};

void mendRecords(Catalog& draft, const std::map<Subject, Mends>& mends) {
    for (const auto& [subject, ofRecord] : mends) {
        if (subject == Subject()) ofRecord(draft);
        visitSubject(subject, [&, &mend = ofRecord]<class Record>(std::type_identity<Record>, auto id) {
            tableOf<Record>(draft).update(id, mend);
        });
    }
    const auto mendUse = [&](const Use& use) {
        const auto mend = mends.find(use.user);
        const ProblemKind kind = use.reference.mayBeFile ? ProblemKind::MissingSound : use.target.whenUnknown;
        return mend == mends.end() ? use.name : mend->second.mended(kind, use.name);
    };
    // Cues come last, since a trigger can go with its cue, and that gives the later ones other ids.
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if (!std::is_same_v<Record, Cue>) rewriteUses(draft, kindOf<Record>, mendUse);
    });
    rewriteUses(draft, kindOf<Cue>, mendUse);
}

/// What becomes of a use whose name goes, as a button says it.
QString textForRemoving(const Use& use) {
    if (use.reference.onDelete == OnDelete::UseParent) return Document::tr("Route to master");
    if (use.reference.onDelete == OnDelete::RemoveElement)
        return use.element->list.isByName ? Document::tr("Remove from %1").arg(kindOfSubject(use.user)->noun)
                                          : Document::tr("Remove %1").arg(use.element->list.noun);
    if (use.reference.mayBeFile) return Document::tr("Remove this use");
    QString text = Document::tr("Use no %1").arg(use.target.noun);
    visitSubject(use.user, [&]<class Record>(std::type_identity<Record>, auto /*id*/) {
        forEachList<Record>([&](const ListInfo& list) {
            if (std::string_view(list.key) == use.reference.key) text = Document::tr("Remove %1").arg(list.noun);
        });
    });
    return text;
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

QString fixText(const Catalog& catalog, const Problem& problem, Fix fix) {
    if (fix == Fix::CorrectCase) return Document::tr("Correct case");
    if (fix == Fix::UseSuggestion) return Document::tr("Use %1").arg(toQt(inQuotes(problem.suggestion)));
    if (problem.kind == ProblemKind::UnknownKey) return Document::tr("Remove key");
    if (clipIndexOf(problem)) return Document::tr("Remove clip");
    QString text = Document::tr("Remove this use");
    if (exists(catalog, problem.subject))
        forEachUseBy(catalog, problem.subject, [&](const Use& use) {
            if (use.name == problem.value && problem.place.ends_with(use.part())) text = textForRemoving(use);
        });
    return text;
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
    const QString text = fixable.size() == 1 ? fixText(document.catalog(), *fixable[0], fix)
                                             : Document::tr("Fix %1 problems").arg(fixable.size());
    return document.edit(text, [&](Catalog& draft) {
        if (!spellings.empty()) repointFiles(draft, document.names(), spellings);
        mendRecords(draft, mends);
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

PartPath partPathOf(const Problem& problem) {
    // Only what follows the cue's quoted name counts, since that name may hold the same words.
    static const QRegularExpression steps(R"(^cue ".*"((?:, (?:part \d+|tail))+)(?:, [^"]*)?$)");
    QString text = steps.match(toQt(problem.place)).captured(1);
    return PartPath::parse(text.remove("part ").mid(2).replace(", ", ".").toStdString()).value_or(PartPath());
}

} // namespace cuestack
