#include "ui/cues/column_chooser.h"

#include "models/formats/sheet/cue_columns.h"
#include "models/settings/applicability.h"
#include "ui/theme/theme.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QSettings>

namespace cuestack {
namespace {

constexpr const char* columnsKey = "cueColumns";

/// Bank and Folder show where a project has a use for them, until the designer chooses. Null for any other column.
const char* choiceKeyOf(const CueColumn& column) {
    if (column.kind == CueColumn::Kind::Bank) return "cueColumnsShowBank";
    return column.key == std::string_view("folder") ? "cueColumnsShowFolder" : nullptr;
}

bool startsShown(const CueColumn& column) {
    return QStringList{"status",       "name",    "waveform", "clips", "length", "memory", "lufs",
                       "true_peak_db", "gain_db", "pan",      "loop",  "stack",  "bus"}
        .contains(column.key);
}

/// A narrow window cuts off the last. So these come after the settings, and the folder, which the browser shows too,
/// comes last of all.
int startingPlace(int section) {
    const qsizetype late = QStringList{"lufs", "true_peak_db", "memory", "folder"}.indexOf(cueColumns()[section].key);
    return late < 0 ? section : static_cast<int>(std::ssize(cueColumns()) + late);
}

int startingWidth(const CueColumn& column, const QFontMetrics& metrics) {
    static const QMap<QString, QString> widest{{"waveform", "0000000000"},
                                               {"bank", "00000000000"},
                                               {"folder", "000000000000"},
                                               {"length", "00.00 s"},
                                               {"memory", "000.0 MiB"},
                                               {"lufs", "\u2248 -00.0 "},
                                               {"gain_db", "-00.0 dB"},
                                               {"pan", "R100"},
                                               {"pitch_st", "-00.00 st"},
                                               {"when_full", "Steal quietest"},
                                               {"owner_when_full", "Steal quietest"},
                                               {"stack", "unit_actions"},
                                               {"bus", "00000000"},
                                               {"text", "000000000000000000000000000000"},
                                               {"file", "000000000000000000000000000000"}};
    if (column.kind == CueColumn::Kind::Status) return rowHeight;
    constexpr int padding = 14;
    constexpr int sortArrow = 14;
    return padding + std::max(metrics.horizontalAdvance(widest.value(column.key)),
                              metrics.horizontalAdvance(column.label) + sortArrow);
}

} // namespace

ColumnChooser::ColumnChooser(QHeaderView& header) : QMenu(tr("C&olumns"), &header), header_(header) {
    for (int section = 0; section < header.count(); ++section) {
        const CueColumn& column = cueColumns()[section];
        if (column.kind == CueColumn::Kind::Status || column.kind == CueColumn::Kind::Name) continue;
        if (column.field && column.field->group == asPartGroup) continue;
        QAction* action = addAction(column.label, this, [this, section](bool isShown) {
            if (const char* key = choiceKeyOf(cueColumns()[section])) QSettings().setValue(key, isShown);
            {
                const QScopedValueRollback arranging(isArranging_, true);
                header_.setSectionHidden(section, !isShown);
            }
            remember();
            fitName();
        });
        action->setCheckable(true);
        action->setData(section);
    }
    addSeparator();
    addAction(tr("Reset columns"), this, [this] {
        QSettings().remove(columnsKey);
        for (const CueColumn& column : cueColumns())
            if (const char* key = choiceKeyOf(column)) QSettings().remove(key);
        restore();
    });
    header.setSectionsMovable(true);
    header.setContextMenuPolicy(Qt::CustomContextMenu);
    connect(&header, &QWidget::customContextMenuRequested, this, [this](QPoint at) { popup(header_.mapToGlobal(at)); });
    connect(&header, &QHeaderView::sectionMoved, this, &ColumnChooser::remember);
    connect(&header, &QHeaderView::sectionResized, this, [this](int section, int /*old*/, int width) {
        if (!isArranging_ && section == cueColumnIndex("name")) nameWidth_ = width;
        remember();
    });
    restore();
}

void ColumnChooser::restore() {
    const QScopedValueRollback arranging(isArranging_, true);
    const QVariantMap saved = QSettings().value(columnsKey).toMap();
    std::multimap<int, int> sectionsByPlace;
    for (int section = 0; section < header_.count(); ++section) {
        const CueColumn& column = cueColumns()[section];
        const QVariantMap kept = saved.value(column.key).toMap();
        const int width = kept.value("width").toInt();
        if (column.kind == CueColumn::Kind::Name) nameWidth_ = width;
        header_.resizeSection(section, width > 0 ? width : startingWidth(column, header_.fontMetrics()));
        const bool isOfUse = column.kind == CueColumn::Kind::Bank ? spansBanks_ : hasFolders_;
        const char* choiceKey = choiceKeyOf(column);
        const QVariant isShown =
            choiceKey ? QSettings().value(choiceKey, isOfUse) : kept.value("shown", startsShown(column));
        header_.setSectionHidden(section, !isShown.toBool());
        sectionsByPlace.emplace(kept.value("place", startingPlace(section)).toInt(), section);
    }
    int place = 0;
    for (const auto& [kept, section] : sectionsByPlace) header_.moveSection(header_.visualIndex(section), place++);
    for (QAction* action : actions())
        if (action->isCheckable()) action->setChecked(!header_.isSectionHidden(action->data().toInt()));
    fitName();
}

void ColumnChooser::remember() {
    if (isArranging_) return;
    QVariantMap saved;
    for (int section = 0; section < header_.count(); ++section) {
        const CueColumn& column = cueColumns()[section];
        saved[column.key] =
            QVariantMap{{"shown", !header_.isSectionHidden(section)},
                        {"place", header_.visualIndex(section)},
                        {"width", column.kind == CueColumn::Kind::Name ? nameWidth_ : header_.sectionSize(section)}};
    }
    QSettings().setValue(columnsKey, saved);
}

void ColumnChooser::suitRows(int nameWidth, bool spansBanks, bool hasFolders) {
    neededNameWidth_ = nameWidth;
    const bool isAsBefore = spansBanks == spansBanks_ && hasFolders == hasFolders_;
    spansBanks_ = spansBanks;
    hasFolders_ = hasFolders;
    isAsBefore ? fitName() : restore();
}

void ColumnChooser::fitName() {
    if (nameWidth_ > 0) return;
    constexpr int narrowest = 130;
    constexpr int widest = 420;
    const QScopedValueRollback arranging(isArranging_, true);
    const int name = cueColumnIndex("name");
    const int others = header_.length() - header_.sectionSize(name);
    header_.resizeSection(name, std::clamp(std::max(header_.width() - others, neededNameWidth_), narrowest, widest));
}

} // namespace cuestack
