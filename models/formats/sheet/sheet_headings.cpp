#include "models/formats/sheet/sheet_headings.h"

#include "models/base/edit_refused.h"

#include <QRegularExpression>

#include <set>

namespace cuestack {
namespace {

/// By its label or its key, however it is cased and spaced.
const CueColumn* columnHeaded(const QString& heading) {
    static const QHash<QString, const CueColumn*> byLetters = [] {
        QHash<QString, const CueColumn*> columns;
        // Backwards, so that the first of two with one label wins.
        for (auto column = cueColumns().rbegin(); column != cueColumns().rend(); ++column)
            if (isCopyable(*column))
                for (const char* name : {column->key, column->label}) columns.insert(lettersOf(name), &*column);
        return columns;
    }();
    return byLetters.value(lettersOf(heading));
}

/// As a number's suffix. One that does not suit the setting is passed on too, so that it is refused and not misread.
QString unitNamed(const QString& remark) {
    const QString word = remark.trimmed().toLower();
    if (QStringList{"s", "sec", "secs", "seconds"}.contains(word)) return " s";
    if (QStringList{"%", "percent"}.contains(word)) return " %";
    if (QStringList{"cents", "ct", "linear", "ratio", "x", "hz", "frames", "samples"}.contains(word)) return ' ' + word;
    return {};
}

std::ptrdiff_t knownAmong(const SheetHeadings& headings) {
    return std::ssize(headings.columns) - std::ranges::count(headings.columns, nullptr);
}

void refuseRepeats(const SheetHeadings& headings) {
    std::set<const CueColumn*> seen;
    for (const CueColumn* column : headings.columns)
        if (column && !seen.insert(column).second)
            throw EditRefused(QObject::tr("Nothing was pasted. Two columns are headed %1.").arg(column->label));
}

/// Taken as one cell a row, such text would rename every cue under the cursor.
void refuseOtherSeparators(const QStringList& cells) {
    static const QRegularExpression separator(R"([,;|]|\s{2,})");
    if (cells.size() == 1 && knownAmong(readHeadings(cells.front().split(separator), 0)) >= 2)
        throw EditRefused(QObject::tr("Nothing was pasted. The columns are not separated by tabs: open the text in a "
                                      "spreadsheet, and copy the cells from there."));
}

} // namespace

QString lettersOf(QString text) {
    static const QRegularExpression others(R"([^\p{L}\p{N}])");
    return text.remove(others).toLower();
}

SheetHeadings readHeadings(const QStringList& cells, qsizetype row) {
    static const QRegularExpression remark(R"([(\[](.*)[)\]]\s*$)");
    SheetHeadings headings{.row = row};
    for (const QString& cell : cells) {
        const QRegularExpressionMatch match = remark.match(cell);
        const CueColumn* column = columnHeaded(match.hasMatch() ? cell.left(match.capturedStart()) : cell);
        headings.columns.push_back(column);
        headings.units += column && column->isNumber() ? unitNamed(match.captured(1)) : QString();
        if (!column && !cell.trimmed().isEmpty()) headings.skipped += cell.simplified();
    }
    return headings;
}

bool isCopyable(const CueColumn& column) {
    return column.field || column.kind == CueColumn::Kind::Name || column.kind == CueColumn::Kind::Bank;
}

bool isBlank(const QStringList& row) {
    return std::ranges::all_of(row, [](const QString& cell) { return QStringView(cell).trimmed().isEmpty(); });
}

SheetHeadings findHeadings(const CellGrid& grid) {
    constexpr qsizetype rowsSearched = 10;
    bool isFirst = true;
    for (qsizetype row = 0; row < std::min(grid.size(), rowsSearched); ++row) {
        if (isBlank(grid[row])) continue;
        refuseOtherSeparators(grid[row]);
        SheetHeadings headings = readHeadings(grid[row], row);
        const bool hasName = std::ranges::any_of(
            headings.columns, [](const CueColumn* column) { return column && column->kind == CueColumn::Kind::Name; });
        // A cue may well be called "loop" or "pitch", so one known word makes headings only at the very top, and only
        // when it is Name or is spelt as a copy spells it.
        const bool standsAlone = knownAmong(headings) == 1 && grid[row].size() == 1 &&
                                 grid[row].front().startsWith(QLatin1String(headings.columns.front()->label));
        if (knownAmong(headings) >= 2 || (isFirst && row + 1 < grid.size() && (hasName || standsAlone))) {
            refuseRepeats(headings);
            return headings;
        }
        isFirst = false;
    }
    return {};
}

} // namespace cuestack
