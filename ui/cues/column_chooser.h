#pragma once

#include <QMenu>

class QHeaderView;

namespace cuestack {

/// The menu that shows and hides the cue table's columns. It remembers their order and widths too, by key, so that a
/// version with more columns keeps the designer's choice.
class ColumnChooser final : public QMenu {
public:
    explicit ColumnChooser(QHeaderView& header);

    /// Gives the name whatever width the other columns leave, but no less than the names need.
    void fitName();
    /// `nameWidth` is the widest name's. Cues of several banks show their bank, unless the designer has chosen.
    void suitRows(int nameWidth, bool spansBanks, bool hasFolders);

private:
    void restore();
    void remember();

    QHeaderView& header_;
    bool isArranging_ = false;
    bool hasFolders_ = false;
    bool spansBanks_ = false;
    int neededNameWidth_ = 0;
    int nameWidth_ = 0; ///< As dragged; 0 until then.
};

} // namespace cuestack
