#include "models/edits/uses.h"

#include "engine/catalog/checks/validation.h"
#include "engine/catalog/queries/cue_parts.h"
#include "models/base/qt_text.h"
#include "models/edits/subjects.h"
#include "models/settings/ancestry.h"

#include <QObject>

#include <set>

namespace cuestack {

std::string_view keyOf(const Use& use) {
    return use.element ? use.element->list.key : use.reference.key;
}

void forEachUseOf(const Catalog& catalog, const Subject& record, const UseVisit& visit) {
    const KindInfo* kind = kindOfSubject(record);
    if (!kind) return;
    const SubjectFinder find = finderOf(catalog, *kind);
    forEachUse(catalog, *kind, [&](const Use& use) {
        if (find(use.name) == record) visit(use);
    });
}

std::vector<Subject> usersOf(const Catalog& catalog, const Subject& record, std::string_view key) {
    std::vector<Subject> users;
    forEachUseOf(catalog, record, [&](const Use& use) {
        if ((key.empty() || keyOf(use) == key) && (users.empty() || users.back() != use.user))
            users.push_back(use.user);
    });
    return users;
}

std::vector<CueId> cuesUsing(const Catalog& catalog, const Subject& record) {
    const KindInfo& kind = *kindOfSubject(record);
    const Field<Cue>& field = *std::ranges::find(fieldsOf<Cue>(), &kind, &FieldInfo::target);
    const SubjectFinder find = finderOf(catalog, kind);
    const Inheritance inheritance(catalog);
    std::vector<CueId> cues;
    catalog.cues.forEach([&](CueId id, const Cue& cue) {
        bool uses = false;
        forEachPart(cue, [&](const Cue& part, const PartPath& path) {
            const Cue& holder = holderOf(field, part, inheritance.passedDownBy(part.folder));
            const Value value = path.empty() || field.isSet(holder) ? field.get(holder) : Value();
            const auto* name = std::get_if<std::string>(&value);
            uses = uses || (name && find(*name) == record);
        });
        if (uses) cues.push_back(id);
    });
    return cues;
}

QString describeUse(const Catalog& catalog, const Use& use) {
    const auto ofUser = [&](const QString& part) {
        return QObject::tr("%1 of the %2 %3").arg(part, kindOfSubject(use.user)->noun, nameOf(catalog, use.user));
    };
    if (use.element && use.element->list.shape == ListShape::Sequence) return ofUser(toQt(use.part()));
    if (!use.element && keyOf(use) == "layers") return ofUser(QObject::tr("a layer"));
    return toQt(placeOf(catalog, use.user) + ", " + use.part());
}

QStringList usesOfCues(const Catalog& catalog, const NameIndex& names, const std::vector<CueId>& cues) {
    const std::set<Subject> wanted(cues.begin(), cues.end());
    const std::vector<BankId> banks = banksOpenFirst(catalog);
    QStringList inStacks;
    QStringList elsewhere;
    forEachUse(catalog, kindOf<Cue>, [&](const Use& use) {
        const std::optional<CueId> cue = names.find(use.name, banks);
        if (!cue || !wanted.contains(*cue) || wanted.contains(use.user)) return;
        (std::holds_alternative<StackId>(use.user) ? inStacks : elsewhere) +=
            nameOf(catalog, *cue) + ": " + describeUse(catalog, use);
    });
    return inStacks + elsewhere;
}

void rewriteUsesOfCues(Catalog& draft, const NameIndex& names, const CueUseRewrite& rewrite) {
    const std::vector<BankId> banks = banksOpenFirst(draft);
    rewriteUses(draft, kindOf<Cue>, [&](const Use& use) {
        const std::optional<CueId> cue = names.find(use.name, banks);
        return cue ? rewrite(*cue, use.name) : use.name;
    });
}

} // namespace cuestack
