#pragma once

#include "models/document/document.h"

namespace cuestack {

/// A deletion that is ready to be made, as one undo step. It deletes no file.
struct Deletion {
    QString question;
    QString warning; ///< What else it changes. When that is nothing, nobody need be asked.
    QString undoText;
    /// Leaves alone a record that has gone or has another name by now, as after a reload while the question stood.
    std::function<void(Catalog&)> change;
};

Deletion deletionOf(const Document& document, const std::vector<CueId>& cues);
Deletion deletionOf(const Document& document, const Subject& subject);

} // namespace cuestack
