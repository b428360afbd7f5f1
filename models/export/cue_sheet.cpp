#include "models/export/cue_sheet.h"

#include "engine/base/text.h"
#include "engine/catalog/files/project_reader.h"
#include "engine/catalog/files/project_writer.h"
#include "engine/catalog/queries/cue_parts.h"
#include "models/base/qt_text.h"
#include "models/edits/entry.h"
#include "models/files/export_manifest.h"
#include "models/files/file_transaction.h"
#include "models/files/project_files.h"
#include "models/formats/sheet/cue_csv.h"

#include <QDir>

namespace cuestack {

QString sheetText(const Cue& cue, const Field<Cue>& field) {
    if (!field.isSet(cue)) return {};
    const Value value = field.get(cue);
    if (value == Value()) return noneCell;
    if (const bool* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
    return field.unit == Unit::Pan ? toQt(numberText(std::get<double>(value))) : exactText(field, value);
}

QString sheetListText(const Cue& cue, std::string_view key) {
    if (key == "clips") {
        std::vector<std::string> files;
        files.reserve(cue.clips.size());
        for (const Clip& clip : cue.clips) files.push_back(clip.file);
        return listCell(files);
    }
    static const Field<Cue>& falloffName = fieldOf<Cue>("falloff");
    if (key == falloffName.key && cue.falloff.empty() && (cue.falloffName || cue.setDefaults.has(falloffName.bit)))
        return sheetText(cue, falloffName);
    QString text;
    forEachList<Cue>([&]<class Element>(const List<Cue, Element>& list) {
        if (list.key != key || !list.isSet(cue)) return;
        if ((cue.*list.member).empty()) {
            text = key == falloffName.key ? "[]" : noneCell;
        } else if constexpr (std::is_same_v<Element, std::string>) {
            text = listCell(cue.*list.member);
        } else {
            Cue holder;
            holder.*list.member = cue.*list.member;
            text = toQt(writeJsonLine(*jsonOf(holder).find(key)));
        }
    });
    return text;
}

QByteArray writeCueSheet(const Catalog& catalog, bool decimalCommas) {
    const QChar separator = decimalCommas ? ';' : ',';
    std::vector<const Field<Cue>*> fields;
    QStringList headings{"bank", "name", "part"};
    for (const Field<Cue>& field : fieldsOf<Cue>()) {
        if (std::ranges::count(sheetListKeys, field.key) > 0) continue;
        fields.push_back(&field);
        headings += field.target == &kindOf<Cue> ? playsHeading : field.key;
    }
    for (const std::string_view key : sheetListKeys) headings += toQt(key);
    std::map<BankId, QByteArray> rowsOf;
    const auto addRow = [&](const Cue& cue, const Cue& part, const PartPath& path) {
        QStringList cells{guardedCell(toQt(catalog.banks[cue.bank].name)), guardedCell(toQt(cue.name)),
                          guardedCell(toQt(path.text()))};
        for (const Field<Cue>* field : fields) {
            QString text = sheetText(part, *field);
            if (text != noneCell && (field->type == FieldType::Number || field->type == FieldType::Integer))
                cells += decimalCommas ? text.replace('.', ',') : text;
            else
                cells += text != noneCell && field->type == FieldType::Flag ? text : guardedCell(text);
        }
        for (const std::string_view key : sheetListKeys) cells += guardedCell(sheetListText(part, key));
        rowsOf[cue.bank] += csvLine(cells, separator).toUtf8();
    };
    catalog.cues.forEach([&](CueId, const Cue& cue) {
        forEachPart(cue, [&](const Cue& part, const PartPath& path) {
            addRow(cue, part, path);
            // It switches off the tail of the cue that it plays.
            if (part.cue && part.tail.empty() && !path.isFull() && setsKey(part, "tail"))
                addRow(cue, {.cue = noneCell.toStdString()}, path.child(PartPath::tail));
        });
    });
    QByteArray bytes = (QChar(QChar::ByteOrderMark) + csvLine(headings, separator)).toUtf8();
    for (const BankId bank : catalog.inOrder<Bank>()) bytes += rowsOf[bank];
    return bytes;
}

std::optional<KeptFile> keepEditedSheet(const std::filesystem::path& target, const QByteArray& bytes) {
    if (exists(target) && !is_regular_file(target)) return std::nullopt; // A pipe or a device.
    const std::filesystem::path sheet = throughLinks(target);
    const QFileInfo old(pathToQt(sheet));
    QFile record(old.dir().filePath('.' + old.fileName() + exportManifestName));
    const bool hasRecord = QFileInfo(record).isFile() && record.open(QIODevice::ReadOnly);
    const QByteArray exported = hasRecord ? QByteArray::fromHex(record.read(64)) : QByteArray();
    const QByteArray digest = digestOf(bytes.toStdString());

    std::optional<KeptFile> kept;
    if (old.size() > 0 && !isAsExported(sheet, exported) && !isAsExported(sheet, digest)) {
        kept = {sheet, placeForEdit(sheet)};
        if (QFile edited(old.filePath()); !exists(kept->keptAs) && !edited.copy(pathToQt(kept->keptAs)))
            throw FileError("keep a copy of", sheet, edited.errorString());
    }
    // Without a record, the next export only keeps a copy that it need not.
    record.remove();
    if (record.open(QIODevice::WriteOnly | QIODevice::NewOnly)) record.write(digest.toHex() + '\n');
    return kept;
}

} // namespace cuestack
