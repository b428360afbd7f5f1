#include "ui/inspector/link_editor.h"

#include "models/edits/link_edits.h"
#include "ui/mixer/bus_menus.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/field_form.h"

#include <QBoxLayout>
#include <QMenu>

namespace cuestack {

template <class Link>
LinkEditor<Link>::LinkEditor(Workspace& workspace) : workspace_(workspace), layout_(new QVBoxLayout(this)) {
    QToolButton* add =
        std::is_same_v<Link, Send>
            ? makeTextButton(tr("Send to…"), tr("Pass a copy of this bus to another, such as a reverb"), {})
            : makeTextButton(tr("Duck under…"), tr("Turn this bus down while another plays"), {});
    connect(add, &QToolButton::clicked, this, [this, add] {
        QMenu* menu = makeBusMenu(this, workspace_.document);
        addLinkChoices<Link>(*menu, workspace_, bus());
        menu->popup(add->mapToGlobal(add->rect().bottomLeft()));
    });
    auto* last = new QHBoxLayout;
    last->setContentsMargins(inspectorMargin, 2, inspectorMargin, 10);
    last->addWidget(add, 0, Qt::AlignLeft);
    layout_->setContentsMargins({});
    layout_->setSpacing(0);
    layout_->addLayout(last);
}

template <class Link>
void LinkEditor<Link>::edit(const QString& undoText, const std::function<void(Catalog&)>& change, Gesture gesture) {
    if (std::holds_alternative<BusId>(workspace_.selection.subject()))
        workspace_.document.edit(undoText.arg(linkWord<Link>()), change, gesture);
}

template <class Link>
void LinkEditor<Link>::addRow() {
    const std::size_t index = forms_.size();
    FieldForm* form = forms_.emplace_back(new FieldForm(workspace_.document));
    for (const Field<Link>& field : fieldsOf<Link>())
        form->addField(
            field, [this, &field, index] { return field.get(linksOf<Link>(workspace_.catalog().buses[bus()])[index]); },
            [this, &field, index](const Entry& entry, Gesture gesture) {
                edit(
                    tr("Set %1"), [&](Catalog& draft) { setLinkField(draft, bus(), index, field, entry); }, gesture);
            });
    form->template findChild<FieldEditor*>("bus")->layout()->addWidget(
        makeIconButton("close", tr("Remove this %1").arg(linkWord<Link>()), [this, index] {
            edit(tr("Remove %1"), [&](Catalog& draft) { removeLink<Link>(draft, bus(), index); });
        }));
    layout_->insertWidget(static_cast<int>(index), form);
}

template <class Link>
void LinkEditor<Link>::refresh() {
    const std::size_t count = linksOf<Link>(workspace_.catalog().buses[bus()]).size();
    while (forms_.size() < count) addRow();
    for (std::size_t index = 0; index < forms_.size(); ++index) {
        forms_[index]->setVisible(index < count);
        if (index < count) forms_[index]->refresh();
    }
}

template class LinkEditor<Send>;
template class LinkEditor<Duck>;

} // namespace cuestack
