#include "models/import/offers/imported_labels.h"

#include "models/base/edit_refused.h"
#include "models/base/qt_text.h"
#include "models/edits/record_edits.h"

#include <QObject>

namespace cuestack {

const Parameter& ensureLabels(Catalog& draft, const std::string& parameter, const std::vector<std::string>& labels) {
    std::optional<ParameterId> id = draft.find<Parameter>(parameter);
    if (id && draft.parameters[*id].labels.empty())
        throw EditRefused(
            QObject::tr("The parameter %1 is a number, so it can have no labels.").arg(quotedText(parameter)));
    if (!id) id = addRecord(draft, Parameter{.name = parameter});
    draft.parameters.update(*id, [&](Parameter& record) {
        for (const std::string& label : labels)
            if (!record.findLabel(label)) record.labels.push_back(label);
    });
    return draft.parameters[*id];
}

} // namespace cuestack
