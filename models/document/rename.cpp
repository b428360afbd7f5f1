#include "models/document/rename.h"

#include "models/document/selection.h"
#include "models/edits/bus_edits.h"
#include "models/edits/cue_edits.h"
#include "models/edits/named_edits.h"
#include "models/edits/stack_edits.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace cuestack {
namespace {

/// A new record is called `bus` or `bus_2` until it is named. No game knows that name, unless it was saved.
template <Named Record>
bool isStandInName(const Document& document, const std::string& name) {
    const QRegularExpression standIn(QString("^%1(_[0-9]+)?$").arg(kindOf<Record>.noun));
    return standIn.match(toQt(name)).hasMatch() && !findRecord(tableOf<Record>(document.savedCatalog()), name);
}

/// A file that has been saved under a name of its own keeps it, for the sake of its history.
void nameFileForBank(const Document& document, Catalog& draft, BankId id) {
    static const QRegularExpression standIn("^banks/bank(_[0-9]+)?[.]json$");
    const Bank bank = draft.banks[id];
    if (!bank.file || bank.unreadable ||
        (QFileInfo::exists(pathToQt(document.resolve(*bank.file))) && !toQt(*bank.file).contains(standIn)))
        return;
    draft.banks.update(id, [](Bank& record) { record.file.reset(); });
    draft.banks.update(id, [&](Bank& record) { record.file = freeBankFile(draft, document.folder(), bank.name); });
}

template <Named Record>
void renameOfKind(const Document& document, Catalog& draft, typename Record::Id id, const QString& name) {
    const std::string old = tableOf<Record>(draft)[id].name;
    if constexpr (std::is_same_v<Record, Stack>)
        renameStack(draft, id, name);
    else if constexpr (std::is_same_v<Record, Bus>)
        renameBus(draft, id, name);
    else
        renameRecord<Record>(draft, id, name);
    if constexpr (std::is_same_v<Record, Bank>) nameFileForBank(document, draft, id);
    if (isStandInName<Record>(document, old))
        tableOf<Record>(draft).update(id, [&](Record& record) { std::erase(record.aliases, old); });
}

} // namespace

QString nameOf(const Catalog& catalog, const Subject& subject) {
    if (!exists(catalog, subject)) return {};
    if (const auto* id = std::get_if<TriggerId>(&subject)) return Document::tr("Trigger %1").arg(numberOf(*id));
    QString name;
    visitNamed(subject, [&]<class Record>(std::type_identity<Record>, auto id) {
        name = toQt(tableOf<Record>(catalog)[id].name);
    });
    return name;
}

bool rename(Document& document, const Subject& subject, const QString& name) {
    if (!exists(document.catalog(), subject)) return false;
    return document.edit(Document::tr("Rename %1").arg(nameOf(document.catalog(), subject)), [&](Catalog& draft) {
        visitNamed(subject, [&]<class Record>(std::type_identity<Record>, auto id) {
            if constexpr (std::is_same_v<Record, Cue>)
                renameCues(draft, document.names(), {{id, checkedName(name)}});
            else
                renameOfKind<Record>(document, draft, id, name);
        });
    });
}

} // namespace cuestack
