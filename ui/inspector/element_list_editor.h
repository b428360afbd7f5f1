#pragma once

#include "models/edits/list_edits.h"
#include "models/workspace/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/field_form.h"

#include <QBoxLayout>

namespace cuestack {

/// One list of the selected record: the settings of each element, and below them a button that adds one.
template <class Owner, class Element>
class ElementListEditor final : public QWidget {
public:
    ElementListEditor(Workspace& workspace, const List<Owner, Element>& list, QToolButton* add)
        : workspace_(workspace), list_(list), layout_(new QVBoxLayout(this)) {
        auto* last = new QHBoxLayout;
        last->setContentsMargins(inspectorMargin, 2, inspectorMargin, 10);
        last->addWidget(add, 0, Qt::AlignLeft);
        layout_->setContentsMargins({});
        layout_->setSpacing(0);
        layout_->addLayout(last);
    }

    void showList(const Owner& owner) {
        shown_ = owner.*list_.member;
        while (forms_.size() < shown_.size()) addForm();
        for (std::size_t index = 0; index < forms_.size(); ++index) {
            forms_[index]->setVisible(index < shown_.size());
            if (index >= shown_.size()) continue;
            for (const Field<Element>& field : fieldsOf<Element>())
                forms_[index]->showField(field.key, applies(field.key, shown_[index]));
            forms_[index]->refresh();
        }
    }

private:
    void addForm() {
        const std::size_t index = forms_.size();
        FieldForm* form = forms_.emplace_back(new FieldForm(workspace_.document));
        for (const Field<Element>* field : elementFieldsOf(list_))
            form->addField(
                *field, [this, field, index] { return field->get(shown_[index]); },
                [this, field, index](const Entry& entry, Gesture gesture) {
                    edit(tr("Set %1"), gesture, [&](Catalog& draft, IdOf<Owner> id) {
                        setElementField(draft, id, list_.member, index, *field, entry);
                    });
                });
        QToolButton* remove = makeIconButton("close", tr("Remove this %1").arg(list_.noun), [this, index] {
            edit(tr("Remove %1"), Gesture::None,
                 [&](Catalog& draft, IdOf<Owner> id) { removeElement(draft, id, list_.member, index); });
        });
        form->addBesideFirst(remove);
        layout_->insertWidget(static_cast<int>(index), form);
    }

    /// Does nothing once the selection has moved on.
    void edit(const QString& undoText, Gesture gesture, const std::function<void(Catalog&, IdOf<Owner>)>& change) {
        if (const auto id = workspace_.selection.single<Owner>())
            workspace_.document.edit(
                undoText.arg(list_.noun), [&](Catalog& draft) { change(draft, *id); }, gesture);
    }

    Workspace& workspace_;
    List<Owner, Element> list_;
    QVBoxLayout* layout_;
    std::vector<Element> shown_;
    std::vector<FieldForm*> forms_; ///< Kept once made, and hidden when the list has fewer.
};

} // namespace cuestack
