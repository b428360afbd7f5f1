#include "models/import/sheet_row.h"

#include "engine/catalog/files/folder_path.h"
#include "engine/json/json_comments.h"
#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"
#include "models/export/cue_sheet.h"
#include "models/import/sounds/sound_intake.h"

#include <QRegularExpression>

namespace cuestack {
namespace {

int kindsOfSoundIn(const Cue& part) {
    return (part.clips.empty() ? 0 : 1) + (part.parts.empty() ? 0 : 1) + (part.cue ? 1 : 0);
}

} // namespace

SheetRowWriter::SheetRowWriter(ImportDraft& draft, const std::filesystem::path& source, const IncomingSheet& sheet)
    : draft_(draft), source_(source), sheet_(sheet), inheritance_(draft.catalog),
      isExact_(sheet.table.cell({}, "part").has_value()) {
    for (const CueSheet::Column& column : sheet.table.columns) {
        const bool isList = std::ranges::count(sheetListKeys, column.key) > 0;
        fields_.push_back(isList ? nullptr : findField(fieldsOf<Cue>(), column.key));
        if (isList || fields_.back())
            order_.insert(column.key == "folder" ? order_.begin() : order_.end(), fields_.size() - 1);
    }
}

void SheetRowWriter::write(const CueSheet::Row& row, Cue& part, ImportMemory& memory) {
    const std::vector<CueSheet::Column>& columns = sheet_.table.columns;
    if (!isBlank(row.cells.mid(std::ssize(columns))) || hasSplitNumber(row.cells))
        throw EditRefused(
            QObject::tr("It has more cells than there are headings; a comma in a cell needs quotes round the cell."));
    const int kindsBefore = kindsOfSoundIn(part);
    for (const std::size_t place : order_) {
        // A row that stops short says nothing about the rest.
        if (std::cmp_greater_equal(place, row.cells.size())) continue;
        const QString& cell = row.cells[static_cast<qsizetype>(place)];
        const std::string& key = columns[place].key;
        if (fields_[place])
            writeField(part, *fields_[place], cell, columns[place].unit);
        else if (const QString text = unguardedCell(cell.trimmed()); key != "clips")
            writeList(part, key, text);
        else if (!text.isEmpty())
            writeClips(part, memory, namesInCell(text), row.number);
    }
    if (kindsOfSoundIn(part) > std::max(kindsBefore, 1))
        throw EditRefused(QObject::tr("A cue or a part has only one of clips, parts and a cue that it plays."));
}

bool SheetRowWriter::inheritsOtherValue(const Cue& part, const Field<Cue>& field) const {
    const Cue* folder = inheritance_.passedDownBy(part.folder);
    return folder && !addsUp(field.key) && field.get(*folder) != field.defaultValue;
}

void SheetRowWriter::writeField(Cue& part, const Field<Cue>& field, const QString& cell, const QString& unit) {
    if (unit.isEmpty() && unguardedCell(cell) == sheetText(part, field).replace("\r\n", "\n")) return;
    const QString text = unguardedCell(cell.trimmed());
    if (text.isEmpty()) {
        if (isExact_ || (field.unsetLabel && field.get(part) != Value())) field.unset(part);
        return;
    }
    const bool wasMarked = part.setDefaults.has(field.bit);
    Entry entry;
    if (text != noneCell || !field.unsetLabel) {
        entry = parseEntry(field, withUnit(text, unit));
        if (field.target != &kindOf<Folder>)
            entry = resolved(draft_.catalog, field, entry);
        else if (const auto path = field.refusal(entry.value) ? std::nullopt
                                                              : draft_.folderNamed(cleanFolderPath(text.toStdString())))
            entry.value = *path;
    }
    setField(part, field, entry);
    // A default is kept only where it may override something.
    if (isExact_ || wasMarked || inheritsOtherValue(part, field)) field.set(part, field.get(part));
}

void SheetRowWriter::writeList(Cue& part, const std::string& key, const QString& text) const {
    const QString old = sheetListText(part, key);
    if (text == old || (!isExact_ && text.isEmpty() && (old == noneCell || old == "[]"))) return;
    Json list = Json::array();
    if (key == "falloff" && text == noneCell) {
        list = Json();
    } else if (text.isEmpty() || text == noneCell || key == "aliases" || key == "layers" || key == "when") {
        for (const std::string& name : namesInCell(text == noneCell ? QString() : text))
            list.items.push_back(Json::ofString(name));
    } else if (key == "falloff" && (!text.startsWith('[') || draft_.catalog.find<Falloff>(text.toStdString()))) {
        list = toJson(resolved(draft_.catalog, fieldOf<Cue>(key), {text.toStdString()}).value);
    } else {
        Problems problems;
        const std::optional<Json> typed = parseJson(text.toStdString(), {}, problems).root;
        if (!typed) throw EditRefused(toQt(key + " must be JSON: " + problems.back().message + '.'));
        list = withoutComments(*typed);
    }
    // A list is set to none only where that may override something.
    const bool isNone = list == Json::array() || list == Json();
    const bool mayOverride = !text.isEmpty() && (isExact_ || part.folder);
    Json source = Json::object();
    if (!isNone || mayOverride) source.add(key, std::move(list));
    replaceSettings(part, {key}, source);
    for (const Curve& curve : part.curves)
        if (key == "curves") resolved(draft_.catalog, fieldOf<Curve>("parameter"), {curve.parameter});
}

/// A clip that stays keeps its trims.
void SheetRowWriter::writeClips(Cue& part, ImportMemory& memory, const std::vector<std::string>& paths, int row) {
    if (paths.size() > limits::clipsPerCue)
        throw EditRefused(QObject::tr("The limit is %1 clips in a cue.").arg(limits::clipsPerCue));
    if (std::ranges::equal(paths, part.clips, {}, {}, &Clip::file) &&
        std::ranges::none_of(paths, [&](const std::string& path) { return sheet_.sounds.contains(path); }))
        return;
    Cue spare{.clips = part.clips};
    std::vector<Clip> clips;
    ImportMemory remembered = memory;
    for (std::string path : paths) {
        const auto sound = sheet_.sounds.find(path);
        const std::optional<PlacedSound> placed =
            sound == sheet_.sounds.end() ? std::nullopt : draft_.placeOnce(sound->second, remembered);
        if (placed) path = placed->file;
        if (placed && !placed->digest.empty()) rememberTake(*placed, remembered, spare);
        if (const auto old = std::ranges::find(spare.clips, path, &Clip::file); old != spare.clips.end()) {
            clips.push_back(*old);
            spare.clips.erase(old);
        } else if (placed || sheet_.played.contains(path)) {
            clips.push_back({.file = path});
        } else {
            // Taking the rest of the list would drop a clip for the sake of a slip in its name.
            return draft_.note(source_, row,
                               "the clips of " + (part.name.empty() ? "the part" : inQuotes(part.name)) +
                                   " stay as they are: " + inQuotes(path) + " is missing or cannot be played");
        }
    }
    const std::vector<Clip> before = std::exchange(part.clips, std::move(clips));
    if (part.name.empty()) keepCommentsOfGoneClips(before, part);
    memory = std::move(remembered);
}

bool SheetRowWriter::hasSplitNumber(const QStringList& cells) const {
    static const QRegularExpression split("^[-+]?[0-9]+\n[0-9]+$");
    for (std::size_t place = 1; place < std::min<std::size_t>(fields_.size(), cells.size()); ++place)
        if (const auto at = static_cast<qsizetype>(place); sheet_.table.columns[place].isUnheaded &&
                                                           fields_[place - 1] &&
                                                           QString(cells[at - 1] + '\n' + cells[at]).contains(split))
            return true;
    return false;
}

} // namespace cuestack
