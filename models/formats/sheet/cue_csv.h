#pragma once

#include "models/base/byte_view.h"
#include "models/formats/sheet/sheet_headings.h"

#include <array>

namespace cuestack {

/// The keys of a cue that hold lists. The first four hold names, and the rest JSON, though a falloff may be a name.
inline constexpr std::array<std::string_view, 8> sheetListKeys{"clips",   "aliases",     "layers", "when",
                                                               "falloff", "pan_weights", "curves", "actions"};
/// Heads the cue that a part plays, since "cue" heads the names in many a sheet.
inline constexpr const char* playsHeading = "plays";

/// A spreadsheet of cues. It always has a column of names.
struct CueSheet {
    struct Column {
        std::string key; ///< `name`, `bank`, `part` or a key of a cue. Empty for a column that is not ours.
        QString unit;    ///< What its bare numbers count, as in "Fade in (s)".
        bool isUnheaded = false;
    };
    struct Row {
        int number = 0; ///< As a spreadsheet counts them.
        QStringList cells;
    };

    std::vector<Column> columns;
    std::vector<Row> rows; ///< Those below the headings that hold anything.
    std::vector<Remark> remarks;

    /// Nothing when there is no such column.
    std::optional<QString> cell(const Row& row, std::string_view key) const;
};

/// How many of our headings the start of this text has, with a Name among them; otherwise 0.
int sheetHeadingsIn(const QString& text);
/// Takes the separator that gives the most headings, under any title. Throws `FormatError`.
CueSheet readCueSheet(const QString& text);
/// A line of a CSV file, with its line break.
QString csvLine(const QStringList& cells, QChar separator);

/// Names as one cell: `a | b`, or a JSON list where that would not read back.
QString listCell(const std::vector<std::string>& names);
std::vector<std::string> namesInCell(const QString& cell);

} // namespace cuestack
