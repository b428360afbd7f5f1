#pragma once

#include "ui/cues/cue_table.h"

class QLabel;
class QLineEdit;

namespace cuestack {

/// The cue table under its filter.
class CuesPanel final : public QWidget {
    Q_OBJECT

public:
    explicit CuesPanel(Workspace& workspace);

    CueTable& table() const { return *table_; }
    void focusFilter();

    /// The selected cues' shown columns, under headings.
    void copyRows();
    /// Only the cursor's column, for pasting onto other cues.
    void copyColumn();
    void paste();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showCount();
    void bringSelectionIntoView();
    QString advice() const;
    std::vector<const CueColumn*> shownColumns(int firstPlace) const;
    void copy(const std::vector<const CueColumn*>& columns, bool withHeadings);

    Workspace& workspace_;
    CueTable* table_;
    QLineEdit* filter_;
    QLabel* count_;
};

} // namespace cuestack
