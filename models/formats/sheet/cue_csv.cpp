#include "models/formats/sheet/cue_csv.h"

#include "engine/base/part_path.h"
#include "engine/base/text.h"
#include "models/base/qt_text.h"

#include <QScopeGuard>

#include <csv.h>

#include <map>
#include <set>

namespace cuestack {
namespace {

constexpr std::size_t mostSheetCells = 20'000'000;

struct CsvRows {
    std::vector<CueSheet::Row> rows; ///< Without the blank ones.
    CueSheet::Row open{1, {}};
    bool isBroken = false; ///< By a quote, in the row `open`.
};

/// With LF for CRLF. Qt's own replacement takes quadratic time over many lines.
QByteArray csvBytesOf(const QString& text) {
    QByteArray bytes = text.toUtf8();
    char* kept = bytes.data();
    const char* const end = kept + bytes.size();
    for (const char* at = kept; at != end; ++at)
        if (*at != '\r' || at[1] != '\n') *kept++ = *at;
    bytes.truncate(kept - bytes.constData());
    return bytes;
}

/// False when a quote breaks it. Unless `isStrict`, a stray quote within a cell is text.
bool parseCsv(const QByteArray& bytes, char separator, bool isStrict, void (*takeCell)(void*, std::size_t, void*),
              void (*endRow)(int, void*), void* state) {
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL | (isStrict ? CSV_STRICT : 0));
    const auto release = qScopeGuard([&] { csv_free(&parser); });
    csv_set_delim(&parser, static_cast<unsigned char>(separator));
    csv_set_space_func(&parser, [](unsigned char letter) { return letter == ' ' ? 1 : 0; });
    csv_set_blk_size(&parser, static_cast<std::size_t>(bytes.size()) + 1); // It grows by this, a step at a time.
    csv_parse(&parser, bytes.constData(), static_cast<std::size_t>(bytes.size()), takeCell, endRow, state);
    if (csv_error(&parser) != 0) return false;
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    return csv_fini(&parser, takeCell, endRow, state) == 0;
}

/// Counts without keeping any, since that many would take gigabytes.
bool hasTooManyCells(const QByteArray& bytes, char separator) {
    if (static_cast<std::size_t>(bytes.size()) < mostSheetCells) return false;
    std::size_t cells = 0;
    const auto count = [](void* /*start*/, std::size_t /*size*/, void* state) { ++*static_cast<std::size_t*>(state); };
    parseCsv(bytes, separator, false, count, nullptr, &cells);
    return cells > mostSheetCells;
}

CsvRows splitCsv(const QByteArray& bytes, char separator, bool isStrict = false) {
    const auto takeCell = [](void* start, std::size_t size, void* state) {
        static_cast<CsvRows*>(state)->open.cells += toQt({static_cast<const char*>(start), size});
    };
    const auto endRow = [](int /*ending*/, void* state) {
        auto& read = *static_cast<CsvRows*>(state);
        CueSheet::Row row = std::exchange(read.open, {read.open.number + 1, {}});
        if (!isBlank(row.cells)) read.rows.push_back(std::move(row));
    };
    CsvRows read;
    read.isBroken = !parseCsv(bytes, separator, isStrict, takeCell, endRow, &read);
    return read;
}

std::vector<CueSheet::Column> sheetColumnsOf(const QStringList& cells) {
    const SheetHeadings headings = readHeadings(cells, 0);
    std::vector<CueSheet::Column> columns;
    for (qsizetype place = 0; place < cells.size(); ++place) {
        const CueColumn* known = headings.columns[static_cast<std::size_t>(place)];
        CueSheet::Column& column =
            columns.emplace_back(CueSheet::Column{known ? known->key : "", headings.units[place]});
        const QString letters = lettersOf(cells[place]);
        column.isUnheaded = letters.isEmpty();
        for (const std::string_view key : sheetListKeys)
            if (letters == toQt(key).remove('_')) column.key = key;
        if (QStringList{"clip", "file", "files", "filename"}.contains(letters)) column.key = "clips";
        if (letters == "cue" || letters == "cuename") column.key = "name";
        if (letters == playsHeading) column.key = "cue";
        if (letters == "part") column.key = "part";
    }
    return columns;
}

struct HeadingRow {
    char separator = ',';
    std::size_t index = 0;
    int known = 0;
};

HeadingRow findHeadingRow(const QString& text) {
    constexpr qsizetype lettersSearched = 32'768;
    constexpr std::size_t rowsSearched = 30;
    HeadingRow best;
    for (const char separator : {',', ';', '\t', '|'}) {
        const std::vector<CueSheet::Row> rows = splitCsv(csvBytesOf(text.left(lettersSearched)), separator).rows;
        for (std::size_t index = 0; index < std::min(rows.size(), rowsSearched); ++index) {
            if (std::ranges::none_of(rows[index].cells, [](const QString& cell) {
                    return cell.contains("name", Qt::CaseInsensitive) || cell.contains("cue", Qt::CaseInsensitive);
                }))
                continue;
            std::set<std::string> keys;
            for (const CueSheet::Column& column : sheetColumnsOf(rows[index].cells))
                if (!column.key.empty()) keys.insert(column.key);
            if (keys.contains("name") && std::ssize(keys) > best.known)
                best = {separator, index, static_cast<int>(keys.size())};
        }
    }
    return best;
}

/// As a voice script does, with a column headed Part that holds `Narrator` and never a path.
bool listsRolesAsParts(const CueSheet& sheet) {
    if (sheet.cell({}, "cue")) return false;
    bool hasRoles = false;
    for (const CueSheet::Row& row : sheet.rows) {
        const QString text = unguardedCell(sheet.cell(row, "part").value_or("").trimmed()).toLower();
        if (text.isEmpty()) continue;
        if (text.front().isDigit() || PartPath::parse(text.toStdString())) return false;
        hasRoles = true;
    }
    return hasRoles;
}

void checkHeadings(const CueSheet::Row& headings, CueSheet& sheet) {
    std::vector<std::string_view> keys(sheetListKeys.begin(), sheetListKeys.end());
    for (const Field<Cue>& field : fieldsOf<Cue>()) keys.emplace_back(field.key);
    std::map<std::string, std::string> headingOf;
    for (std::size_t place = 0; place < sheet.columns.size(); ++place) {
        const std::string heading = headings.cells[static_cast<qsizetype>(place)].simplified().toStdString();
        if (const std::string& key = sheet.columns[place].key; !key.empty()) {
            if (const auto [first, isFirst] = headingOf.emplace(key, heading); !isFirst)
                throw FormatError("the columns " + inQuotes(first->second) + " and " + inQuotes(heading) +
                                      " both give " + key,
                                  headings.number);
        } else if (!heading.empty()) {
            const std::string nearest = nearestName(foldCase(heading), keys);
            sheet.remarks.push_back(
                {headings.number,
                 "the column " + inQuotes(heading) + " is no setting of a cue, and is left out" + didYouMean(nearest)});
        }
    }
}

} // namespace

std::optional<QString> CueSheet::cell(const Row& row, std::string_view key) const {
    const auto column = std::ranges::find(columns, key, &Column::key);
    return column == columns.end() ? std::nullopt : std::optional(row.cells.value(column - columns.begin()));
}

int sheetHeadingsIn(const QString& text) {
    return findHeadingRow(text).known;
}

CueSheet readCueSheet(const QString& text) {
    const HeadingRow found = findHeadingRow(text);
    if (found.known == 0)
        throw FormatError("no column is headed Name; columns are separated by commas, semicolons, tabs or bars");
    const QByteArray bytes = csvBytesOf(text);
    if (hasTooManyCells(bytes, found.separator)) throw FormatError("it has more than the limit of 20 million cells");
    CsvRows read = splitCsv(bytes, found.separator);
    if (read.isBroken) throw FormatError("a quote is opened in this row and never closed", read.open.number);
    // A cell of several lines may be rows that a stray quote has swallowed.
    if (std::ranges::any_of(read.rows, [](const CueSheet::Row& row) { return !row.cells.filter("\n").isEmpty(); }))
        if (const CsvRows strict = splitCsv(bytes, found.separator, true); strict.isBroken)
            throw FormatError("a cell with a quote in it must be in quotes as a whole, with that one doubled",
                              strict.open.number);
    const CueSheet::Row headings = read.rows.at(found.index);
    CueSheet sheet{.columns = sheetColumnsOf(headings.cells)};
    for (std::size_t index = found.index + 1; index < read.rows.size(); ++index)
        if (read.rows[index].cells != headings.cells) sheet.rows.push_back(std::move(read.rows[index]));
    if (listsRolesAsParts(sheet)) std::ranges::find(sheet.columns, "part", &CueSheet::Column::key)->key.clear();
    checkHeadings(headings, sheet);
    return sheet;
}

QString csvLine(const QStringList& cells, QChar separator) {
    QStringList written;
    for (const QString& cell : cells) {
        // A spreadsheet may split at any of these, and a part could then begin like a formula.
        const bool needsQuotes = cell != cell.trimmed() || std::ranges::any_of(cell, [](QChar c) {
                                     return QStringView(u",;\t\"\r\n").contains(c);
                                 });
        written += needsQuotes ? '"' + QString(cell).replace('"', "\"\"") + '"' : cell;
    }
    return written.join(separator) + "\r\n";
}

QString listCell(const std::vector<std::string>& names) {
    QStringList parts;
    Json list = Json::array();
    for (const std::string& name : names) {
        parts += toQt(name);
        list.items.push_back(Json::ofString(name));
    }
    const QString plain = parts.join(" | ");
    return namesInCell(plain) == names ? plain : toQt(writeJsonLine(list));
}

std::vector<std::string> namesInCell(const QString& cell) {
    std::vector<std::string> names;
    Problems ignored;
    const std::optional<Json> list =
        cell.startsWith("[\"") ? parseJson(cell.toStdString(), {}, ignored).root : std::nullopt;
    if (list) {
        for (const Json& item : list->items) names.push_back(item.text);
        return names;
    }
    for (const QString& part : QString(cell).replace('\n', '|').split('|'))
        if (!part.trimmed().isEmpty()) names.push_back(part.trimmed().toStdString());
    return names;
}

} // namespace cuestack
