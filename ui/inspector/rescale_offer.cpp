#include "ui/inspector/rescale_offer.h"

#include "models/curves/curve_edits.h"
#include "models/edits/uses.h"
#include "ui/widgets/controls.h"

namespace cuestack {

RescaleOffer::RescaleOffer(Workspace& workspace) : workspace_(workspace) {
    setText(tr("Rescale its curves"));
    describeControl(this, text(), tr("Stretches every curve that follows it from the old range to the new one"));
    hide();
    connect(&workspace.document, &Document::changed, this, &RescaleOffer::follow);
    connect(&workspace.selection, &Selection::changed, this, &RescaleOffer::withdraw);
    connect(this, &QPushButton::clicked, this, [this] {
        const auto* id = std::get_if<ParameterId>(&workspace_.selection.subject());
        if (const std::optional<Parameter> old = drawnFor_; id && old)
            workspace_.document.edit(tr("Rescale curves"), [&](Catalog& draft) { rescaleCurves(draft, *id, *old); });
        withdraw();
    });
}

void RescaleOffer::withdraw() {
    drawnFor_.reset();
    hide();
}

void RescaleOffer::follow(const Catalog& before) {
    const Catalog& catalog = workspace_.catalog();
    const auto* id = std::get_if<ParameterId>(&workspace_.selection.subject());
    const Parameter* old = id ? before.parameters.find(*id) : nullptr;
    if (!old) return;
    const Parameter& now = catalog.parameters[*id];
    const auto isSameRange = [&](const Parameter& other) { return other.min == now.min && other.max == now.max; };
    if (isSameRange(*old)) return;
    if (!drawnFor_) drawnFor_ = *old;
    if (isSameRange(*drawnFor_) || usersOf(catalog, *id).empty()) return withdraw();
    show();
}

} // namespace cuestack
