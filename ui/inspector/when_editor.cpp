#include "ui/inspector/when_editor.h"

#include "engine/catalog/queries/parameter_values.h"
#include "models/base/qt_text.h"
#include "models/document/edit_field.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flush_layout.h"

#include <QMenu>
#include <QPushButton>

namespace cuestack {

const FieldInfo& WhenEditor::field() {
    static const FieldInfo when{.key = "when",
                                .label = "When",
                                .help = "The labels that it plays for. With none, it plays for any that no part has.",
                                .group = "As a part"};
    return when;
}

WhenEditor::WhenEditor(Workspace& workspace) : workspace_(workspace), button_(new QPushButton) {
    setObjectName(field().key);
    describeControl(button_, field().label, field().help);
    button_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    makeFlush<QHBoxLayout>(this)->addWidget(button_);
    setFocusProxy(button_);
    connect(button_, &QPushButton::clicked, this, [this] {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        connect(&workspace_.selection, &Selection::changed, menu, &QMenu::close);
        fillMenu(*menu);
        menu->popup(mapToGlobal(rect().bottomLeft()));
    });
}

void WhenEditor::showValue(const std::optional<Value>& /*value*/) {
    QStringList labels;
    if (const Cue* part = workspace_.selection.part())
        for (const std::string& label : part->when) labels += toQt(label);
    const QString text = labels.isEmpty() ? tr("any other") : labels.join(", ");
    button_->setText(
        withoutMnemonic(fontMetrics().elidedText(text, Qt::ElideRight, fontMetrics().averageCharWidth() * 20)));
    button_->setAccessibleDescription(text);
}

void WhenEditor::fillMenu(QMenu& menu) {
    const SettingsRef part = workspace_.selection.currentSettings();
    if (part.path.empty()) return;
    const Catalog& catalog = workspace_.catalog();
    const Cue parent = ancestryOf(workspace_.document).resolved({part.record, part.path.parent()});
    const std::optional<ParameterId> id = catalog.find<Parameter>(parent.parameter.value_or(""));
    const auto parameter = std::make_shared<const Parameter>(id ? catalog.parameters[*id] : Parameter());
    const std::vector<std::string>& ticked = settingsAt(catalog, part)->when;
    // One that the parameter lacks is listed too, so that it can be taken off.
    std::vector<std::string> labels = parameter->labels;
    std::ranges::copy_if(ticked, std::back_inserter(labels),
                         [&](const std::string& label) { return !parameter->findLabel(label); });
    for (const std::string& label : labels) {
        const auto isIt = [parameter, label](const std::string& other) {
            return isSameLabel(*parameter, label, other);
        };
        QAction* item = menu.addAction(withoutMnemonic(toQt(label)), this, [this, part, label, isIt] {
            editList(workspace_.document, {part}, &Cue::when, tr("Set When"), [&](std::vector<std::string>& when) {
                if (std::erase_if(when, isIt) == 0) when.push_back(label);
            });
        });
        item->setCheckable(true);
        item->setChecked(std::ranges::any_of(ticked, isIt));
    }
}

} // namespace cuestack
