#pragma once

#include "models/workspace/deletion.h"
#include "ui/widgets/controls.h"

namespace cuestack {

/// Deletes a record or some cues. Asks first when that changes anything else, and says what.
template <class Records>
void askAndDelete(QWidget* parent, Document& document, const Records& records) {
    const Deletion deletion = deletionOf(document, records);
    if (deletion.warning.isEmpty() || ask(parent, deletion.question, deletion.warning, {QObject::tr("Delete")}) == 0)
        document.edit(deletion.undoText, deletion.change);
}

} // namespace cuestack
