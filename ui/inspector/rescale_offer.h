#pragma once

#include "models/workspace/workspace.h"

#include <QPushButton>

namespace cuestack {

/// Appears once the selected parameter's range has changed, and stretches its curves to the new one. It is a button
/// and no question, since a range changes many times in one drag.
class RescaleOffer final : public QPushButton {
public:
    explicit RescaleOffer(Workspace& workspace);

private:
    void follow(const Catalog& before);
    void withdraw();

    Workspace& workspace_;
    std::optional<Parameter> drawnFor_; ///< The selected parameter, with the range that its curves were drawn for.
};

} // namespace cuestack
