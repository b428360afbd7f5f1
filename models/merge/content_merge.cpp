#include "models/merge/content_merge.h"

#include "engine/base/text.h"
#include "engine/catalog/queries/next_revision.h"
#include "engine/catalog/records.h"
#include "models/base/qt_text.h"
#include "models/merge/carry_edits.h"
#include "models/merge/json_merge.h"

#include <QObject>

namespace cuestack {
namespace {

std::optional<QByteArray> scenarioIn(const Scenarios& scenarios, const QString& name) {
    const auto found = scenarios.find(name);
    return found == scenarios.end() ? std::nullopt : std::optional(*found);
}

std::optional<Json> scenarioJson(const QByteArray& text) {
    Problems ignored;
    return parseJson(text.toStdString(), {}, ignored).root;
}

/// A scenario that one side removed stays only if the other changed it.
std::optional<QByteArray> mergeScenario(const std::optional<QByteArray>& base, const std::optional<QByteArray>& winner,
                                        const std::optional<QByteArray>& other) {
    if (winner == base || winner == other) return other;
    if (other == base) return winner;
    if (!winner || !other) return winner ? winner : other;
    const std::optional<Json> old = base ? scenarioJson(*base) : std::nullopt;
    const std::optional<Json> won = scenarioJson(*winner);
    const std::optional<Json> lost = scenarioJson(*other);
    return old && won && lost ? QByteArray::fromStdString(writeJson(mergeJson(*old, *won, *lost))) : winner;
}

QStringList scenarioNamesInEither(const Scenarios& one, const Scenarios& other) {
    QStringList names = one.keys() + other.keys();
    names.removeDuplicates();
    return names;
}

template <class Record>
QString whatDiffers(const Record& one, const Record& other, const QString& place) {
    QStringList labels;
    for (const Field<Record>& field : fieldsOf<Record>())
        if (field.get(one) != field.get(other)) labels += field.label;
    return labels.isEmpty() ? place : QObject::tr("%1 of %2").arg(labels.join(", "), place);
}

/// Less what is no edit: its place among records that both sides added to, and whether its file can be read.
template <class Record>
Record comparable(Record record) {
    if constexpr (requires { record.rank; }) record.rank = 0;
    if constexpr (requires { record.unreadable; }) record.unreadable = false;
    return record;
}

template <class Record>
void listDifferences(const Catalog& one, const Catalog& other, const QString& noun, QStringList& found) {
    tableOf<Record>(one).forEachChange(tableOf<Record>(other), [&](auto, const Record* theirs, const Record* ours) {
        const QString place = noun.arg(toQt(inQuotes((ours ? ours : theirs)->name)));
        if (!ours || !theirs)
            found += place;
        else if (comparable(*ours) != comparable(*theirs))
            found += whatDiffers(*ours, *theirs, place);
    });
}

} // namespace

Content mergeContents(const Content& base, const Content& winner, const Content& other) {
    Content merged{other.catalog};
    if (winner.catalog != base.catalog) carryEdits(base.catalog, winner.catalog, merged.catalog);
    for (const QString& name : scenarioNamesInEither(winner.scenarios, other.scenarios))
        if (const std::optional<QByteArray> text =
                mergeScenario(scenarioIn(base.scenarios, name), scenarioIn(winner.scenarios, name),
                              scenarioIn(other.scenarios, name)))
            merged.scenarios[name] = *text;
    return merged;
}

Content withMendedBanks(Content content, const Catalog& stored) {
    Catalog& catalog = content.catalog;
    stored.banks.forEach([&](BankId id, const Bank& mended) {
        const Bank* bank = catalog.banks.find(id);
        if (!bank || !bank->unreadable || mended.unreadable || bank->file != mended.file) return;
        catalog.banks.update(id, [&](Bank& record) {
            record.unreadable = false;
            record.unknownInFile = mended.unknownInFile;
            record.commentsInFile = mended.commentsInFile;
        });
        stored.cues.forEach([&](CueId, const Cue& cue) {
            if (cue.bank == id) catalog.cues.add(cue);
        });
    });
    return content;
}

QStringList differencesBetween(const Content& one, const Content& other) {
    const Catalog& ours = one.catalog;
    const Catalog theirs = nextRevision(ours, other.catalog);
    QStringList found;
    listDifferences<Cue>(ours, theirs, QObject::tr("the cue %1"), found);
    listDifferences<Bank>(ours, theirs, QObject::tr("the bank %1"), found);
    listDifferences<Stack>(ours, theirs, QObject::tr("the stack %1"), found);
    listDifferences<Bus>(ours, theirs, QObject::tr("the bus %1"), found);
    listDifferences<Parameter>(ours, theirs, QObject::tr("the parameter %1"), found);
    listDifferences<Snapshot>(ours, theirs, QObject::tr("the snapshot %1"), found);
    listDifferences<Score>(ours, theirs, QObject::tr("the score %1"), found);
    listDifferences<Instrument>(ours, theirs, QObject::tr("the instrument %1"), found);
    if (ours.triggers != theirs.triggers) found += QObject::tr("the triggers");
    if (ours.voices != theirs.voices) found += whatDiffers(ours.voices, theirs.voices, QObject::tr("the voices"));
    if (ours.media != theirs.media) found += whatDiffers(ours.media, theirs.media, QObject::tr("the memory settings"));
    if (ours.unknown != theirs.unknown) found += QObject::tr("the project's unknown keys");
    for (const QString& name : scenarioNamesInEither(one.scenarios, other.scenarios)) {
        const QByteArray text = one.scenarios.value(name);
        const QByteArray otherText = other.scenarios.value(name);
        if (text != otherText && (!scenarioJson(text) || scenarioJson(text) != scenarioJson(otherText)))
            found += QObject::tr("the scenario %1").arg(toQt(inQuotes(name.toStdString())));
    }
    return found;
}

} // namespace cuestack
