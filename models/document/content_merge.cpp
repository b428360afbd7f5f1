#include "models/document/content_merge.h"

#include "engine/catalog/field_tables.h"
#include "engine/catalog/next_revision.h"
#include "engine/catalog/text.h"
#include "models/document/carry_edits.h"
#include "models/document/json_merge.h"
#include "models/qt_text.h"

#include <QObject>

namespace cuestack {
namespace {

std::optional<QByteArray> sceneIn(const Scenes& scenes, const QString& name) {
    const auto found = scenes.find(name);
    return found == scenes.end() ? std::nullopt : std::optional(*found);
}

std::optional<Json> sceneJson(const QByteArray& text) {
    Problems ignored;
    return parseJson(text.toStdString(), {}, ignored).root;
}

/// A scene that one side removed stays only if the other changed it.
std::optional<QByteArray> mergeScene(const std::optional<QByteArray>& base, const std::optional<QByteArray>& winner,
                                     const std::optional<QByteArray>& other) {
    if (winner == base || winner == other) return other;
    if (other == base) return winner;
    if (!winner || !other) return winner ? winner : other;
    const std::optional<Json> old = base ? sceneJson(*base) : std::nullopt;
    const std::optional<Json> won = sceneJson(*winner);
    const std::optional<Json> lost = sceneJson(*other);
    return old && won && lost ? QByteArray::fromStdString(writeJson(mergeJson(*old, *won, *lost))) : winner;
}

QStringList sceneNamesInEither(const Scenes& one, const Scenes& other) {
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
    for (const QString& name : sceneNamesInEither(winner.scenes, other.scenes))
        if (const std::optional<QByteArray> text =
                mergeScene(sceneIn(base.scenes, name), sceneIn(winner.scenes, name), sceneIn(other.scenes, name)))
            merged.scenes[name] = *text;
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
    for (const QString& name : sceneNamesInEither(one.scenes, other.scenes)) {
        const QByteArray text = one.scenes.value(name);
        const QByteArray otherText = other.scenes.value(name);
        if (text != otherText && (!sceneJson(text) || sceneJson(text) != sceneJson(otherText)))
            found += QObject::tr("the scene %1").arg(toQt(inQuotes(name.toStdString())));
    }
    return found;
}

} // namespace cuestack
