#include "ui/inspector/pan_weights_editor.h"

#include "engine/playback/shared/sound_laws.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flush_layout.h"

#include <QBoxLayout>

namespace cuestack {

PanWeightsEditor::PanWeightsEditor(Workspace& workspace)
    : workspace_(workspace), switch_(new FieldForm(workspace.document)), weights_(new FieldForm(workspace.document)),
      fold_(makeLabel({}, "dim")) {
    static const FieldInfo isUsed{
        .key = "pan_weights",
        .label = "Use weights",
        .help = "Six weights set the two sides, in place of the pan law. Pan then turns the far side down.",
        .type = FieldType::Flag};
    switch_->addField(
        isUsed, [this] { return !shown_.empty(); },
        [this](const Entry& entry, Gesture gesture) {
            std::vector<double> neutral;
            if (entry.value == Value(true))
                for (const FieldInfo& field : panWeightFields())
                    neutral.push_back(std::get<double>(field.defaultValue));
            change([&](std::vector<double>& weights) { weights = neutral; }, gesture);
        });
    for (std::size_t place = 0; place < panWeightFields().size(); ++place)
        weights_->addField(
            panWeightFields()[place], [this, place] { return shown_.at(place); },
            [this, place](const Entry& entry, Gesture gesture) {
                const auto set = [&](std::vector<double>& weights) {
                    if (place < weights.size())
                        weights[place] = std::get<double>(applied(panWeightFields()[place], entry, weights[place]));
                };
                change(set, gesture);
            });
    fold_->setContentsMargins(inspectorMargin, 0, inspectorMargin, 10);
    auto* layout = makeFlush<QVBoxLayout>(this);
    for (QWidget* part : std::initializer_list<QWidget*>{switch_, weights_, fold_}) layout->addWidget(part);
}

void PanWeightsEditor::change(const std::function<void(std::vector<double>&)>& change, Gesture gesture) {
    editList(workspace_.document, workspace_.selection.settings(), &Cue::panWeights, tr("Set pan weights"), change,
             gesture);
}

void PanWeightsEditor::showList(const Cue& cue) {
    const std::vector<double>& weights = shown_ = cue.panWeights;
    switch_->refresh();
    weights_->setVisible(!weights.empty());
    fold_->setVisible(!weights.empty());
    if (weights.empty()) return;
    weights_->refresh();
    const StereoFrame sides = playback::foldedGains(std::span(weights).first<6>());
    fold_->setText(tr("Left %1, right %2").arg(sides.left, 0, 'f', 3).arg(sides.right, 0, 'f', 3));
}

} // namespace cuestack
