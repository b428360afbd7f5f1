#pragma once

#include "models/tables/cue_table_model.h"
#include "ui/widgets/row_view.h"

namespace cuestack {

/// Paints the cue table's marks, small waveforms and switches.
class CueDelegate final : public RowDelegate {
public:
    CueDelegate(Workspace& workspace, const CueTableModel& model, QObject* parent)
        : RowDelegate(parent), workspace_(workspace), model_(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    Workspace& workspace_;
    const CueTableModel& model_;
};

} // namespace cuestack
