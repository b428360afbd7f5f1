#pragma once

#include "models/workspace/workspace.h"

#include <QWidget>

class QVBoxLayout;

namespace cuestack {

class FieldForm;

/// The selected bus's list of `Send` or of `Duck`.
template <class Link>
class LinkEditor final : public QWidget {
public:
    explicit LinkEditor(Workspace& workspace);

    /// While a bus is selected.
    void refresh();

private:
    BusId bus() const { return std::get<BusId>(workspace_.selection.subject()); }
    void addRow();
    /// Does nothing once the selection has moved on.
    void edit(const QString& undoText, const std::function<void(Catalog&)>& change, Gesture gesture = Gesture::None);

    Workspace& workspace_;
    QVBoxLayout* layout_;
    std::vector<FieldForm*> forms_; ///< Kept once made, and hidden when the bus has fewer.
};

} // namespace cuestack
