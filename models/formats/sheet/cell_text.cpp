#include "models/formats/sheet/cell_text.h"

#include <QRegularExpression>

namespace cuestack {
namespace {

/// What some spreadsheet would turn into a formula, a number, a date, a truth value or an error.
bool needsGuard(QStringView text) {
    static const QRegularExpression dateOrTruth(
        R"(^(?:true|false|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?[ ./-]*[0-9][0-9 ,./-]*)$)",
        QRegularExpression::CaseInsensitiveOption);
    if (text.isEmpty()) return false;
    const QChar first = text.front();
    if (!first.isLetter()) return first != '_';
    return QStringView(u"adfjmnost").contains(first.toLower()) && dateOrTruth.match(text.toString()).hasMatch();
}

bool endsCell(QChar letter) {
    return letter == '\t' || letter == '\n' || letter == '\r';
}

/// Reads the cell that starts at `at`, and leaves `at` on what ends it. A quote that does not wrap the whole cell is
/// text, since not every spreadsheet quotes such a cell.
QString readCell(QStringView text, qsizetype& at) {
    const qsizetype start = at;
    if (text.sliced(start).startsWith('"')) {
        qsizetype quote = text.indexOf('"', start + 1);
        while (quote >= 0 && text.sliced(quote + 1).startsWith('"')) quote = text.indexOf('"', quote + 2);
        if (quote >= 0 && (quote + 1 == text.size() || endsCell(text[quote + 1]))) {
            at = quote + 1;
            return text.sliced(start + 1, quote - start - 1).toString().replace("\"\"", "\"");
        }
    }
    at = std::find_if(text.begin() + start, text.end(), endsCell) - text.begin();
    return text.sliced(start, at - start).toString();
}

} // namespace

QString gridToText(const CellGrid& grid) {
    QString text;
    for (const QStringList& row : grid) {
        for (const QString& cell : row) {
            if (&cell != &row.front()) text += '\t';
            const bool needsQuotes = std::ranges::any_of(cell, [](QChar c) { return endsCell(c) || c == '"'; });
            text += needsQuotes ? '"' + QString(cell).replace('"', "\"\"") + '"' : cell;
        }
        text += '\n';
    }
    return text;
}

CellGrid gridFromText(const QString& text) {
    CellGrid grid;
    for (qsizetype at = text.startsWith(QChar::ByteOrderMark) ? 1 : 0; at < text.size(); ++at) {
        QStringList& row = grid.emplace_back();
        row += readCell(text, at);
        while (at < text.size() && text[at] == '\t') row += readCell(text, ++at);
        if (QStringView(text).sliced(at).startsWith(u"\r\n")) ++at;
    }
    return grid;
}

QString guardedCell(const QString& text) {
    return needsGuard(text) ? '\'' + text : text;
}

QString unguardedCell(const QString& cell) {
    return cell.startsWith('\'') && needsGuard(QStringView(cell).mid(1)) ? cell.mid(1) : cell;
}

QString withUnit(const QString& text, const QString& unit) {
    return !text.isEmpty() && text.back().isDigit() && !text.front().isLetter() ? text + unit : text;
}

} // namespace cuestack
