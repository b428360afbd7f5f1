#include "models/tables/part_clipboard.h"

#include "engine/base/unicode.h"
#include "models/edits/field_edits.h"
#include "models/formats/sheet/sheet_headings.h"
#include "models/tables/cue_clipboard.h"

#include <deque>

namespace cuestack {
namespace {

using ListedPart = ShownParts::Row;

QStringList headingsBeforeSettings() {
    return {QObject::tr("Part"), QObject::tr("Note"), QObject::tr("Plays")};
}

ColumnList settingColumns() {
    ColumnList columns;
    for (const char* key : {"gain_db", "pan", "pitch_st", "delay_ms", "chance_percent", "loop"})
        columns.push_back(&cueColumns()[cueColumnIndex(key)]);
    return columns;
}

/// What it adds to its parent's, or else what is heard.
Value listedValue(const ListedPart& part, const Field<Cue>& field) {
    return field.get(addsUp(field.key) ? *part.written : part.sound->settings);
}

bool isWiderThan(const QStringList& cells, qsizetype width) {
    return cells.size() > width && !isBlank(cells.mid(width));
}

/// Works out what pasted cells change.
class PartPaster {
public:
    using Changes = std::map<const Field<Cue>*, std::vector<std::pair<PartPath, Value>>>;

    PartPaster(const ShownParts& shown, const CellGrid& grid) : shown_(shown), grid_(grid) {
        readColumns();
        for (const ListedPart& part : shown.rows()) {
            if (part.step == ShownParts::ownClips) continue;
            if (shown.isChosen(part)) chosen_.push_back(&part);
            if (!chosen_.empty() || shown.chosen().empty()) below_.push_back(&part);
            titled_[matchKey(part.title.toStdString())].push_back(&part);
        }
        // Parts may share a title, and a copy holds the selected ones.
        for (auto& [title, parts] : titled_)
            std::ranges::stable_partition(parts, [&](const ListedPart* part) { return shown.isChosen(*part); });
    }

    const QStringList& skippedHeadings() const { return skipped_; }

    Changes changes() {
        const CellGrid rows = grid_.mid(headings_.row + 1);
        const bool fills = titlePlace_ < 0 && chosen_.size() > 1 && std::ranges::count(rows, false, isBlank) == 1;
        for (qsizetype row = headings_.row + 1; row < grid_.size(); ++row) {
            const QStringList& cells = grid_[row];
            try {
                if (isBlank(cells)) {
                    if (!below_.empty()) below_.pop_front();
                } else if (fills) {
                    for (const ListedPart* part : chosen_) write(*part, cells);
                } else if (headings_.row < 0 || cells != grid_[headings_.row]) {
                    write(takePartFor(cells), cells);
                }
            } catch (const EditRefused& refusal) {
                throw EditRefused(QObject::tr("Nothing was pasted. Row %1: %2").arg(row + 1).arg(refusal.what()));
            }
        }
        return std::move(changes_);
    }

private:
    void readColumns() {
        const QStringList others = headingsBeforeSettings();
        const auto placeOf = [](const QString& heading, const QStringList& cells) -> qsizetype {
            const auto cell = std::ranges::find(cells, lettersOf(heading), lettersOf);
            return cell == cells.end() ? -1 : cell - cells.begin();
        };
        headings_ = findHeadings(grid_);
        // One setting is too little for it to know headings by.
        for (qsizetype row = 0; headings_.row < 0 && row < grid_.size(); ++row)
            if (grid_[row].size() > 1 && placeOf(others.front(), grid_[row]) >= 0)
                headings_ = readHeadings(grid_[row], row);
        const ColumnList settings = settingColumns();
        if (headings_.row < 0) {
            // Rows of a copy, taken without its headings, reach to its last column.
            const auto isCopied = [&](const QStringList& cells) {
                return isWiderThan(cells, others.size() + std::ssize(settings) - 1);
            };
            if (std::ranges::any_of(grid_, isCopied)) headings_.columns.assign(others.size(), nullptr);
            headings_.columns.insert(headings_.columns.end(), settings.begin(), settings.end());
            return;
        }
        const QStringList& cells = grid_[headings_.row];
        titlePlace_ = placeOf(others.front(), cells);
        for (qsizetype place = 0; place < cells.size(); ++place) {
            if (std::ranges::count(settings, headings_.columns[place]) > 0) continue;
            headings_.columns[place] = nullptr;
            if (!cells[place].trimmed().isEmpty() && placeOf(cells[place], others) < 0)
                skipped_ += cells[place].simplified();
        }
    }

    const ListedPart& takePartFor(const QStringList& cells) {
        const QString title = unguardedCell(cells.value(titlePlace_).trimmed());
        std::deque<const ListedPart*>& parts = titlePlace_ < 0 ? below_ : titled_[matchKey(title.toStdString())];
        if (parts.empty())
            throw EditRefused(titlePlace_ < 0 ? QObject::tr("The list has no part left for it.")
                                              : QObject::tr("The list has no part \"%1\" left for it. To paste by "
                                                            "position, leave out the Part column.")
                                                    .arg(title));
        const ListedPart& part = *parts.front();
        parts.pop_front();
        return part;
    }

    void write(const ListedPart& part, const QStringList& cells) {
        const qsizetype width = std::ssize(headings_.columns);
        if (isWiderThan(cells, width)) throw EditRefused(QObject::tr("It has more cells than there are columns."));
        for (qsizetype place = 0; place < std::min(cells.size(), width); ++place) {
            if (!headings_.columns[place]) continue;
            const Field<Cue>& field = *headings_.columns[place]->field;
            const QString text = withUnit(unguardedCell(cells[place].trimmed()), headings_.units.value(place));
            const Value old = listedValue(part, field);
            if (Value value = applied(field, parseEntry(field, text), old); value != old)
                changes_[&field].emplace_back(shown_.placeOf(part).path, std::move(value));
        }
    }

    const ShownParts& shown_;
    const CellGrid& grid_;
    SheetHeadings headings_;
    qsizetype titlePlace_ = -1;
    QStringList skipped_;
    std::vector<const ListedPart*> chosen_;
    // Those that no row has taken yet.
    std::deque<const ListedPart*> below_;
    std::map<std::string, std::deque<const ListedPart*>> titled_;
    Changes changes_;
};

} // namespace

CellGrid copyParts(const ShownParts& shown, const PartRemarks& remarksOf) {
    const ColumnList columns = settingColumns();
    const QString decimalMark = cellDecimalMark();
    CellGrid grid{headingsBeforeSettings()};
    for (const CueColumn* column : columns) grid.back() += column->label;
    for (const ListedPart& part : shown.rows()) {
        if (part.step == ShownParts::ownClips || (!shown.chosen().empty() && !shown.isChosen(part))) continue;
        QStringList& cells = grid.emplace_back(QStringList{guardedCell(part.title)});
        for (const QString& remark : remarksOf(part)) cells += guardedCell(remark);
        for (const CueColumn* column : columns)
            cells += settingCell(shown.workspace().catalog(), *column, listedValue(part, *column->field), decimalMark);
    }
    return grid;
}

void pasteParts(ShownParts& shown, const CellGrid& grid) {
    Document& document = shown.workspace().document;
    QStringList skipped;
    const bool isPasted = shown.editList(QObject::tr("Paste"), [&](Catalog& draft, const CuePart& holder) {
        PartPaster paster(shown, grid);
        const PartPaster::Changes changes = paster.changes();
        skipped = paster.skippedHeadings();
        if (changes.empty() && skipped.isEmpty())
            throw EditRefused(QObject::tr("The paste changed nothing. Rows go to the parts that they name; to give "
                                          "other parts their values, leave out the Part column."));
        if (!changes.empty()) updatePart(draft, holder, adoptLayers);
        for (const auto& [field, values] : changes) setInEffect(draft, document.names(), holder.cue, *field, values);
        return shown.chosen();
    });
    if (isPasted && !skipped.isEmpty())
        emit document.refused(
            QObject::tr("Pasted, but for these columns, which the list does not have: %1").arg(skipped.join(", ")));
}

} // namespace cuestack
