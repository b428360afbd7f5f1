#include "ui/conflicts/conflict_table.h"

#include "models/base/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace cuestack {
namespace {

std::optional<Side> sideOfColumn(int column) {
    if (column == ConflictModel::Mine) return Side::Mine;
    return column == ConflictModel::Theirs ? std::optional(Side::Theirs) : std::nullopt;
}

class RadioCell final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        QStyleOption radio;
        radio.rect = {option.rect.left() + 2, option.rect.top(), radioWidth, option.rect.height()};
        radio.state = QStyle::State_Enabled |
                      (index.data(Qt::CheckStateRole) == Qt::Checked ? QStyle::State_On : QStyle::State_Off);
        option.widget->style()->drawPrimitive(QStyle::PE_IndicatorRadioButton, &radio, painter, option.widget);
        if (!option.state.testFlag(QStyle::State_HasFocus)) return;
        painter->setPen(colors().accent);
        painter->drawRect(option.rect.adjusted(0, 0, -1, -1));
    }

protected:
    /// An empty icon keeps the radio button's room free, in place of the check box.
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        option->features.setFlag(QStyleOptionViewItem::HasCheckIndicator, false);
        option->features.setFlag(QStyleOptionViewItem::HasDecoration);
        option->state.setFlag(QStyle::State_HasFocus, false);
        option->decorationSize = {radioWidth, radioWidth};
    }

    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& /*option*/,
                     const QModelIndex& index) override {
        const bool isSpace =
            event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space;
        return (isSpace || event->type() == QEvent::MouseButtonRelease) &&
               model->setData(index, Qt::Checked, Qt::CheckStateRole);
    }

private:
    static constexpr int radioWidth = 18;
};

} // namespace

void ConflictModel::chooseEverywhere(Side side) {
    std::ranges::fill(sides_, side);
    emit dataChanged(index(0, Mine), index(rowCount() - 1, Theirs));
}

int ConflictModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(conflicts_.size());
}

int ConflictModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant ConflictModel::data(const QModelIndex& index, int role) const {
    const Conflict& conflict = conflicts_.at(index.row());
    const std::optional<Side> side = sideOfColumn(index.column());
    const bool isChosen = side && sides_.at(index.row()) == side;
    const auto text = [&] {
        constexpr int longest = 2000;
        if (index.column() == Setting) return conflict.label.left(1).toUpper() + conflict.label.mid(1);
        const QString value = conflict.textOf(!side                ? conflict.base
                                              : side == Side::Mine ? conflict.mine
                                                                   : conflict.theirs);
        return value.size() > longest ? value.left(longest) + u'\u2026' : value;
    };
    switch (role) {
    case Qt::DisplayRole: return text();
    case Qt::ToolTipRole:
        return plainToolTip(index.column() == Setting ? text() + '\n' + toQt(conflict.setting) : text());
    case Qt::CheckStateRole: return side ? QVariant(isChosen ? Qt::Checked : Qt::Unchecked) : QVariant();
    case Qt::BackgroundRole: return isChosen ? colors().selection : QVariant();
    case Qt::ForegroundRole: return index.column() == Base ? colors().dimText : QVariant();
    default: return {};
    }
}

QVariant ConflictModel::headerData(int section, Qt::Orientation orientation, int role) const {
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? headings_.at(section) : QVariant();
}

Qt::ItemFlags ConflictModel::flags(const QModelIndex& index) const {
    return Qt::ItemIsEnabled | (sideOfColumn(index.column()) ? Qt::ItemIsUserCheckable : Qt::NoItemFlags);
}

bool ConflictModel::setData(const QModelIndex& index, const QVariant& /*value*/, int role) {
    const std::optional<Side> side = sideOfColumn(index.column());
    if (!side || role != Qt::CheckStateRole) return false;
    sides_.at(index.row()) = side;
    emit dataChanged(index.siblingAtColumn(Mine), index.siblingAtColumn(Theirs));
    return true;
}

QTableView* makeConflictTable(ConflictModel& model) {
    auto* table = new QTableView;
    describeControl(table, QObject::tr("Conflicts"), QObject::tr("Click the value to keep in each row."));
    table->setModel(&model);
    for (const int column : {ConflictModel::Mine, ConflictModel::Theirs})
        table->setItemDelegateForColumn(column, new RadioCell(table));
    table->setSelectionMode(QAbstractItemView::NoSelection);
    table->setTabKeyNavigation(false);
    table->setAlternatingRowColors(true);
    table->setShowGrid(false);
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table->verticalHeader()->hide();
    // Room for three lines. A longer value is whole in its tooltip.
    table->verticalHeader()->setDefaultSectionSize(3 * table->fontMetrics().lineSpacing() + 6);
    table->setCurrentIndex(model.index(0, ConflictModel::Mine));
    return table;
}

} // namespace cuestack
