#include "models/exchange/cue_sheet.h"

#include "engine/catalog/project_writer.h"
#include "engine/catalog/text.h"
#include "models/edits/entry.h"
#include "models/formats/cue_csv.h"
#include "models/qt_text.h"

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
    for (const BankId bank : catalog.banksInOrder()) bytes += rowsOf[bank];
    return bytes;
}

} // namespace cuestack
