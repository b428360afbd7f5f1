#include "models/export/bank_report.h"

#include "models/base/qt_text.h"

#include <QObject>

namespace cuestack {

QList<QStringList> bankTable(const std::vector<BankReport>& banks) {
    QList<QStringList> rows{{QObject::tr("Bank"), QObject::tr("Encoding"), QObject::tr("Cues"), QObject::tr("Sounds"),
                             QObject::tr("Streamed"), QObject::tr("On disk"), QObject::tr("In memory")}};
    for (const BankReport& bank : banks)
        rows.append({toQt(bank.name), choiceOf(bank.encoding).label, QString::number(bank.cues),
                     QString::number(bank.sounds), QString::number(bank.memory.streams),
                     bytesText(static_cast<std::size_t>(bank.diskBytes)), bytesText(bank.memory.bytes)});
    return rows;
}

} // namespace cuestack
