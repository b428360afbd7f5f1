#include "ui/actions/action_editor.h"

#include "models/actions/action_steps.h"
#include "ui/actions/action_form.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/field_form.h"
#include "ui/widgets/flush_layout.h"

#include <QBoxLayout>
#include <QMenu>

namespace cuestack {

ActionEditor::ActionEditor(Workspace& workspace) : workspace_(workspace), layout_(makeFlush<QVBoxLayout>(this)) {
    QToolButton* button =
        makeTextButton(tr("Add action"), tr("Has it play, stop or set something else as it starts"), {});
    connect(button, &QToolButton::clicked, this, [this, button] {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        for (const CommandType& command : commandTypes())
            if (command.isForCues) menu->addAction(command.label, this, [this, &command] { add(command); });
        menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
    });
    auto* last = new QHBoxLayout;
    last->setContentsMargins(inspectorMargin, 2, inspectorMargin, 10);
    last->addWidget(button, 0, Qt::AlignLeft);
    layout_->addLayout(last);
}

void ActionEditor::showList(const Cue& settings) {
    count_ = settings.actions.size();
    while (forms_.size() < count_) {
        auto* form = new ActionForm(workspace_, forms_.size());
        connect(form, &ActionForm::moved, this, &ActionEditor::focusAction);
        layout_->insertWidget(static_cast<int>(forms_.size()), form);
        forms_.push_back(form);
    }
    for (std::size_t index = 0; index < forms_.size(); ++index) {
        forms_[index]->setVisible(index < count_);
        if (index < count_) forms_[index]->showAction(settings.actions[index], count_);
    }
}

void ActionEditor::add(const CommandType& command) {
    const auto append = [&](std::vector<CueAction>& actions) {
        const Catalog& catalog = workspace_.catalog();
        changeAction(actions.emplace_back(), catalog, workspace_.document.names(), [&](Json& step) {
            step = withCommand(step, command, catalog);
            // A cue that plays itself is an error.
            const std::optional<CueId> own = workspace_.selection.single<Cue>();
            if (const Json* cue = step.find("cue"); cue && own && cue->text == catalog.cues[*own].name)
                setMember(step, "cue", Json::ofString(std::string(catalog.namesOf(kindOf<Cue>).back())));
        });
    };
    if (editList(workspace_.document, workspace_.selection.settings(), &Cue::actions, tr("Add action"), append))
        focusAction(count_ - 1);
}

void ActionEditor::focusAction(std::size_t index) {
    if (index < count_) forms_[index]->focusSubject();
}

} // namespace cuestack
