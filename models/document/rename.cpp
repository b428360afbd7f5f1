#include "models/document/rename.h"

#include "models/base/qt_text.h"
#include "models/edits/cue_edits.h"
#include "models/edits/name_edits.h"
#include "models/edits/subjects.h"
#include "models/files/project_files.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace cuestack {
namespace {

/// A new record is called `bus` or `bus_2` until it is named. No game knows that name, unless it was saved.
bool isStandInName(const Document& document, const KindInfo& kind, const QString& name) {
    return name.contains(QRegularExpression(QString("(^|/)%1(_[0-9]+)?$").arg(kind.noun))) &&
           findSubject(document.savedCatalog(), kind, name.toStdString()) == Subject();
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

} // namespace

bool rename(Document& document, const Subject& subject, const QString& name) {
    if (!exists(document.catalog(), subject)) return false;
    const QString old = nameOf(document.catalog(), subject);
    return document.edit(Document::tr("Rename %1").arg(old), [&](Catalog& draft) {
        if (const auto* cue = std::get_if<CueId>(&subject))
            return renameCues(draft, document.names(), {{*cue, checkedName(name)}});
        renameRecord(draft, subject, name);
        if (const auto* bank = std::get_if<BankId>(&subject)) nameFileForBank(document, draft, *bank);
        const std::vector<std::string>* aliases = aliasesOf(draft, subject);
        if (aliases && isStandInName(document, *kindOfSubject(subject), old))
            removeAlias(draft, document.names(), subject,
                        std::ranges::find(*aliases, old.toStdString()) - aliases->begin());
    });
}

} // namespace cuestack
