#pragma once

#include <QMenu>

class QHeaderView;

namespace cuestack {

/// The menu that shows and hides the cue table's columns. It remembers their order and widths too, by key, so that a
/// version with more columns keeps the designer's choice.
class ColumnChooser final : public QMenu {
public:
    explicit ColumnChooser(QHeaderView& header);

    /// Gives the name whatever width the other columns leave.
    void fitName();

private:
    void restore();
    void remember();

    QHeaderView& header_;
    bool isArranging_ = false;
    int nameWidth_ = 0; ///< As dragged; 0 until then.
};

} // namespace cuestack
