#include "ui/inspector/falloff_chooser.h"

#include "models/base/qt_text.h"
#include "models/curves/selected_curves.h"
#include "models/document/edit_field.h"
#include "models/edits/name_edits.h"
#include "models/edits/subjects.h"
#include "models/workspace/selected_settings.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialog_parts.h"
#include "ui/widgets/flush_layout.h"
#include "ui/widgets/number_field.h"

#include <QComboBox>

namespace cuestack {

FalloffChooser::FalloffChooser(Workspace& workspace) : workspace_(workspace), list_(new QComboBox) {
    setObjectName("falloff");
    describeControl(
        list_, tr("Falloff"),
        tr("How its gain falls with distance: by points of its own, or by a named falloff that it shares."));
    list_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    list_->setPlaceholderText(mixedDash);
    makeFlush<QHBoxLayout>(this)->addWidget(list_, 1);
    setFocusProxy(list_);
    setMinimumHeight(rowHeight);
    connect(list_, &QComboBox::activated, this, &FalloffChooser::choose);
}

void FalloffChooser::showValue(const std::optional<Value>& value) {
    shown_ = value;
    const Field<Cue>& field = fieldOf<Cue>("falloff");
    std::vector<Value> choices = choicesOf(field, workspace_.catalog());
    choices.insert(choices.begin() + 1, unnamedFalloff);
    if (value && std::ranges::find(choices, *value) == choices.end()) choices.push_back(*value);
    if (std::exchange(choices_, choices) != choices) {
        list_->clear();
        for (const Value& choice : choices) list_->addItem(displayText(field, choice));
        list_->addItem(tr("New named falloff…"));
    }
    list_->setItemText(1, isInherited() && value == unnamedFalloff ? tr("Points") : tr("Own points"));
    list_->setCurrentIndex(value ? static_cast<int>(std::ranges::find(choices, *value) - choices.begin()) : -1);
}

void FalloffChooser::choose(int row) {
    const std::optional<Value> chosen = row < std::ssize(choices_) ? std::optional(choices_[row]) : std::nullopt;
    showValue(shown_);
    const Selection& selection = workspace_.selection;
    Document& document = workspace_.document;
    if (chosen && chosen != unnamedFalloff) {
        editSetting(document, selection.settings(), fieldOf<Cue>("falloff"), {*chosen});
        return;
    }
    std::optional<QString> name;
    if (!chosen) {
        const QString owner = nameOf(document.catalog(), selection.subject()).section('/', -1);
        name = askForText(window(), tr("New named falloff"), tr("Name it. It starts as the falloff that is shown."),
                          toQt(freeName(document.catalog(), kindOf<Falloff>, owner.toStdString())));
        if (!name) return;
    }
    if (selection.settings().empty()) return;
    const SelectedCurves curves(ancestryOf(document), selection.currentSettings(), selection.settings());
    const auto change = [&](Catalog& draft) {
        if (name)
            curves.shareFalloff(draft, *name);
        else
            curves.useOwnFalloff(draft);
    };
    if (document.edit(name ? tr("New falloff") : tr("Set Falloff"), change)) emit pointsGiven();
}

} // namespace cuestack
