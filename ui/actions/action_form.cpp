#include "ui/actions/action_form.h"

#include "engine/commands/cue_actions.h"
#include "models/actions/action_steps.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/field_form.h"
#include "ui/widgets/flush_layout.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>

namespace cuestack {

ActionForm::ActionForm(Workspace& workspace, std::size_t index)
    : workspace_(workspace), index_(index), fault_(makeLabel({}, "error")) {
    setAccessibleName(tr("Action %1").arg(index + 1));
    fault_->setWordWrap(true);
    fault_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    fault_->setContentsMargins(inspectorMargin, 0, inspectorMargin, 8);
    makeFlush<QVBoxLayout>(this)->addWidget(fault_);
}

void ActionForm::showAction(const CueAction& action, std::size_t count) {
    count_ = count;
    step_ = stepOf(action);
    ActionFields fields = shownFieldsOf(step_, workspace_.catalog());
    if (!std::ranges::equal(fields, *fields_, [](const auto& one, const auto& other) { return one->isLike(*other); }))
        rebuild(std::move(fields));
    form_->refresh();
    fault_->setText(faultOf(action, workspace_.catalog()));
    fault_->setVisible(!fault_->text().isEmpty());
}

void ActionForm::rebuild(ActionFields fields) {
    QString focused;
    for (const QWidget* part = QApplication::focusWidget(); isAncestorOf(part); part = part->parentWidget())
        if (qobject_cast<const FieldEditor*>(part) || qobject_cast<const QToolButton*>(part))
            focused = part->objectName();

    fields_ = std::make_shared<const ActionFields>(std::move(fields));
    FieldForm* old = std::exchange(form_, new FieldForm(workspace_.document));
    for (const auto& field : *fields_)
        form_->addField(
            *field, [this, kept = fields_, shown = field.get()] { return shown->valueIn(step_); },
            [this, kept = fields_, shown = field.get()](const Entry& entry, Gesture gesture) {
                editStep(
                    tr("Set %1").arg(shown->label),
                    [&](Json& step) { shown->enter(step, entry, workspace_.catalog()); }, gesture);
            });
    QToolButton* more = makeIconButton("more", tr("More settings, move or remove"), {});
    more->setObjectName("more");
    connect(more, &QToolButton::clicked, this, [this, more] {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fillMenu(*menu);
        menu->popup(more->mapToGlobal(more->rect().bottomLeft()));
    });
    form_->addBesideFirst(more);
    static_cast<QBoxLayout*>(layout())->insertWidget(0, form_);
    form_->show();
    if (auto* again = focused.isEmpty() ? nullptr : form_->findChild<QWidget*>(focused)) again->setFocus();
    if (!old) return;
    // One of its editors may be what has asked for this.
    old->hide();
    old->deleteLater();
}

void ActionForm::focusSubject() {
    if (fields_->size() < 2) return;
    auto* editor = form_->findChild<FieldEditor*>((*fields_)[1]->key);
    editor->setFocus();
    if (auto* line = editor->findChild<QLineEdit*>()) line->selectAll();
}

void ActionForm::fillMenu(QMenu& menu) {
    const auto optional = std::make_shared<const ActionFields>(optionalFieldsOf(step_, workspace_.catalog()));
    menu.setToolTipsVisible(true);
    QMenu* parameters = nullptr;
    for (const auto& field : *optional) {
        if (field->isOwnValue() && !parameters) parameters = menu.addMenu(tr("Parameters"));
        QAction* item = (field->isOwnValue() ? parameters : &menu)->addAction(withoutMnemonic(field->label));
        item->setToolTip(plainToolTip(field->help));
        item->setCheckable(true);
        item->setChecked(field->isSetIn(step_));
        connect(item, &QAction::triggered, this, [this, optional, toggled = field.get()] {
            editStep(tr("Set %1").arg(toggled->label),
                     [&](Json& step) { toggled->toggle(step, workspace_.catalog()); });
        });
    }
    menu.addSeparator();
    Json known = step_;
    dropUnknownKeys(known);
    if (known != step_)
        menu.addAction(tr("Remove unknown keys"), this, [this] { editStep(tr("Remove keys"), dropUnknownKeys); });
    const auto addMove = [&](const QString& text, std::size_t place) {
        menu.addAction(text, this,
                       [this, place] {
                           const auto swap = [&](std::vector<CueAction>& all) { std::swap(all[index_], all[place]); };
                           if (editActions(tr("Move action"), swap)) emit moved(place);
                       })
            ->setEnabled(place < count_);
    };
    addMove(tr("Move up"), index_ - 1);
    addMove(tr("Move down"), index_ + 1);
    menu.addAction(tr("Duplicate"), this, [this] {
        const auto copy = [&](std::vector<CueAction>& all) {
            all.insert(all.begin() + static_cast<std::ptrdiff_t>(index_), CueAction(all[index_]));
        };
        if (editActions(tr("Duplicate action"), copy)) emit moved(index_ + 1);
    });
    menu.addAction(tr("Remove"), this, [this] {
        editActions(tr("Remove action"),
                    [&](std::vector<CueAction>& all) { all.erase(all.begin() + static_cast<std::ptrdiff_t>(index_)); });
    });
}

void ActionForm::editStep(const QString& undoText, const std::function<void(Json&)>& change, Gesture gesture) {
    const auto changeOwn = [&](std::vector<CueAction>& all) {
        changeAction(all[index_], workspace_.catalog(), workspace_.document.names(), change);
    };
    editActions(undoText, changeOwn, gesture);
}

/// The list may have changed while a menu was open.
bool ActionForm::editActions(const QString& undoText, const std::function<void(std::vector<CueAction>&)>& change,
                             Gesture gesture) {
    const auto changeIfShown = [&](std::vector<CueAction>& all) {
        if (all.size() == count_ && index_ < count_) change(all);
    };
    return editList(workspace_.document, workspace_.selection.settings(), &Cue::actions, undoText, changeIfShown,
                    gesture);
}

} // namespace cuestack
