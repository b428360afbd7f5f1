#include "ui/widgets/field_form.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flush_layout.h"

#include <QFormLayout>
#include <QSettings>

namespace cuestack {

FoldingGroup::FoldingGroup(const QString& title, QWidget* body, bool startsOpen)
    : title_(title), heading_(makeTextButton(title, tr("Shows or hides these settings"), {})) {
    setRole(heading_, "fold");
    heading_->setCheckable(true);
    heading_->setIconSize({12, 12});
    heading_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    heading_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    auto* layout = makeFlush<QVBoxLayout>(this);
    layout->addWidget(heading_);
    layout->addWidget(body);

    const QString key = "inspectorGroups/" + title;
    const auto unfold = [this, body](bool isOpen) {
        heading_->setChecked(isOpen);
        heading_->setIcon(themedIcon(isOpen ? "down" : "right", &ThemeColors::dimText));
        body->setVisible(isOpen);
    };
    unfold(QSettings().value(key, startsOpen).toBool());
    connect(heading_, &QToolButton::clicked, this, [key, unfold](bool isOpen) {
        QSettings().setValue(key, isOpen);
        unfold(isOpen);
    });
}

void FoldingGroup::showCount(std::size_t count) {
    showNote(count == 0 ? QString() : QString::number(count));
}

void FoldingGroup::showNote(const QString& note) {
    heading_->setText(note.isEmpty() ? title_ : QString("%1 (%2)").arg(title_, note));
}

FieldForm::FieldForm(Document& document, int captionDigits)
    : document_(document), captionDigits_(captionDigits), layout_(new QVBoxLayout(this)) {
    layout_->setContentsMargins({});
    layout_->setSpacing(0);
}

QFormLayout* FieldForm::formFor(const QString& group) {
    QFormLayout*& form = forms_[group];
    if (form) return form;
    auto* body = new QWidget;
    form = new QFormLayout(body);
    form->setContentsMargins(inspectorMargin, 2, inspectorMargin, 10);
    form->setVerticalSpacing(4);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    if (group.isEmpty())
        layout_->insertWidget(0, body);
    else
        layout_->addWidget(groups_[group] = new FoldingGroup(group, body, groupsStartOpen_));
    return form;
}

void FieldForm::addField(const FieldInfo& field, Read read, const Write& write) {
    if (!field.isInInspector) return;
    FieldEditor* editor = makeFieldEditor(field, document_);
    connect(editor, &FieldEditor::entered, this, write);
    addEditor(field, editor, std::move(read));
}

void FieldForm::addEditor(const FieldInfo& field, FieldEditor* editor, Read read) {
    const int captionWidth = fontMetrics().horizontalAdvance('0') * captionDigits_;
    QLabel* caption = makeLabel(fontMetrics().elidedText(field.label, Qt::ElideRight, captionWidth * 5 / 4), "dim");
    caption->setToolTip(plainToolTip(field.help));
    caption->setMinimumSize(captionWidth, rowHeight);
    QFormLayout* form = formFor(field.group);
    form->addRow(caption, editor);
    rows_.push_back({editor, form, std::move(read)});
}

void FieldForm::addBelowLast(QWidget* widget) {
    rows_.back().form->addRow(widget);
}

void FieldForm::showField(const char* key, bool isShown) {
    for (const Row& row : rows_)
        if (row.editor->objectName() == key) showRow(row.editor, isShown);
}

void FieldForm::showRow(QWidget* widget, bool isShown) {
    // A widget that was never shown is hidden too, but its row is not.
    const bool isLeftOut = widget->isHidden() && widget->testAttribute(Qt::WA_WState_ExplicitShowHide);
    if (isLeftOut == isShown)
        static_cast<QFormLayout*>(widget->parentWidget()->layout())->setRowVisible(widget, isShown);
}

FoldingGroup* FieldForm::groupOf(const QString& title) const {
    const auto group = groups_.find(title);
    return group == groups_.end() ? nullptr : group->second;
}

void FieldForm::insertGroup(int place, QWidget* group) {
    layout_->insertWidget(place, group);
}

void FieldForm::addBesideFirst(QWidget* widget) {
    const Row& first = rows_.front();
    if (QLayout* row = first.editor->layout())
        row->addWidget(widget);
    else
        first.form->addRow(QString(), widget); // A number field fills its row.
}

void FieldForm::refresh() {
    for (const auto& show : refreshers_) show();
    for (const Row& row : rows_) row.editor->showValue(row.read());
    for (const auto& [title, group] : groups_) {
        const QFormLayout* form = forms_.at(title);
        const auto isShownHere = [&](const Row& row) { return row.form == form && form->isRowVisible(row.editor); };
        group->setVisible(std::ranges::any_of(rows_, isShownHere));
    }
}

} // namespace cuestack
