#pragma once

#include "models/tables/trigger_table.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QSortFilterProxyModel;

namespace cuestack {

class RuleView;

/// The Triggers tab: the table of rules, over a box to try them in.
class TriggersPanel final : public QWidget {
    Q_OBJECT

public:
    explicit TriggersPanel(Workspace& workspace);

    /// After the current trigger, with the selected cue.
    void add(bool isEvent);
    void editMatch();

private:
    QLayout* makeButtons();
    std::vector<int> selectedRows() const;
    int rowOf(const QModelIndex& shown) const;
    void choose(int row);
    void insert(const QString& undoText, const std::vector<Trigger>& added);
    void duplicate();
    void remove();
    void shift(int places);
    void showNote();

    Workspace& workspace_;
    TriggerTable* triggers_;
    QSortFilterProxyModel* shown_;
    RuleView* view_;
    QLineEdit* filter_;
    QLabel* note_;
    QString typedFault_;
};

} // namespace cuestack
