#include "models/tables/cell_text.h"

#include <QRegularExpression>

namespace cuestack {
namespace {

bool needsGuard(QStringView text) {
    return !text.isEmpty() && (QStringView(u"=+-@'\t\r").contains(text.front()) || text.front().isDigit());
}

} // namespace

QString gridToText(const CellGrid& grid) {
    static const QRegularExpression special("[\t\r\n\"]");
    QStringList lines;
    for (QStringList cells : grid) {
        for (QString& cell : cells)
            if (cell.contains(special)) cell = '"' + QString(cell).replace('"', "\"\"") + '"';
        lines += cells.join('\t');
    }
    return lines.join('\n') + '\n';
}

CellGrid gridFromText(const QString& text) {
    static const QRegularExpression cell(R"re(\G(?:"((?:[^"]++|"")*+)"|([^\t\r\n]*+))(\t|\r\n|\r|\n|\z))re");
    CellGrid grid;
    QStringList row;
    for (const QRegularExpressionMatch& match :
         cell.globalMatch(text.startsWith(QChar::ByteOrderMark) ? text.mid(1) : text)) {
        if (match.capturedLength() == 0 && row.isEmpty()) break; // The end, after a last line break.
        row += match.hasCaptured(1) ? match.captured(1).replace("\"\"", "\"") : match.captured(2);
        if (match.captured(3) != "\t") grid += std::exchange(row, {});
    }
    return grid;
}

QString guardedCell(const QString& text) {
    return needsGuard(text) ? '\'' + text : text;
}

QString unguardedCell(const QString& cell) {
    return cell.startsWith('\'') && needsGuard(QStringView(cell).mid(1)) ? cell.mid(1) : cell;
}

} // namespace cuestack
