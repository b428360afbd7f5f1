#include "models/export/cue_sheet.h"

#include "engine/base/text.h"
#include "engine/catalog/files/project_reader.h"
#include "engine/catalog/files/project_writer.h"
#include "models/base/qt_text.h"
#include "models/edits/entry.h"
#include "models/files/export_manifest.h"
#include "models/files/file_transaction.h"
#include "models/files/project_files.h"
#include "models/formats/sheet/cue_csv.h"

#include <QDir>

namespace cuestack {

QString sheetText(const Cue& cue, const Field<Cue>& field) {
    const Value value = field.get(cue);
    if (const bool* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
    return field.unit == Unit::Pan ? toQt(numberText(std::get<double>(value))) : exactText(field, value);
}

QString sheetListText(const Cue& cue, std::string_view key) {
    if (key == "aliases") return listCell(cue.aliases);
    if (key == "layers") return listCell(cue.layers);
    if (key == "clips") {
        std::vector<std::string> files;
        files.reserve(cue.clips.size());
        for (const Clip& clip : cue.clips) files.push_back(clip.file);
        return listCell(files);
    }
    if (cue.falloff.empty() && cue.panWeights.empty() && cue.curves.empty()) return {};
    const Json object = jsonOf(Cue{.falloff = cue.falloff, .panWeights = cue.panWeights, .curves = cue.curves});
    const Json* list = object.find(key);
    return list ? toQt(writeJsonLine(*list)) : QString();
}

QByteArray writeCueSheet(const Catalog& catalog, bool decimalCommas) {
    const QChar separator = decimalCommas ? ';' : ',';
    QStringList headings{"bank", "name"};
    for (const Field<Cue>& field : fieldsOf<Cue>()) headings += field.key;
    for (const std::string_view key : sheetListKeys) headings += toQt(key);
    std::map<BankId, QByteArray> rowsOf;
    catalog.cues.forEach([&](CueId, const Cue& cue) {
        QStringList cells{guardedCell(toQt(catalog.banks[cue.bank].name)), guardedCell(toQt(cue.name))};
        for (const Field<Cue>& field : fieldsOf<Cue>()) {
            QString text = sheetText(cue, field);
            if (field.type == FieldType::Number || field.type == FieldType::Integer)
                cells += decimalCommas ? text.replace('.', ',') : text;
            else
                cells += field.type == FieldType::Flag ? text : guardedCell(text);
        }
        for (const std::string_view key : sheetListKeys) cells += guardedCell(sheetListText(cue, key));
        rowsOf[cue.bank] += csvLine(cells, separator).toUtf8();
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
