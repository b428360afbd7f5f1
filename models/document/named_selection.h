#pragma once

#include "models/document/selection.h"

namespace cuestack {

/// A selection that outlives Save As, which makes ids void.
class NamedSelection {
public:
    NamedSelection(const Document& document, const Selection& selection);

    /// Selects whatever still goes by the same names.
    void restore(const Document& document, Selection& selection) const;

private:
    Catalog catalog_;
    Subject subject_;
    std::vector<CueId> cues_;
    std::optional<CueId> currentCue_;
    PartPath openedPart_;
    PartPath partPath_;
    std::size_t clipIndex_;
    std::optional<BankId> bank_;
    std::optional<FolderId> folder_;
};

} // namespace cuestack
