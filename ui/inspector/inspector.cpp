#include "ui/inspector/inspector.h"

#include "models/document/rename.h"
#include "models/edits/curve_edits.h"
#include "models/edits/subjects.h"
#include "models/workspace/descriptions.h"
#include "ui/inspector/name_list_editor.h"
#include "ui/inspector/record_forms.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/field_form.h"
#include "ui/widgets/flush_layout.h"
#include "ui/widgets/number_field.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScrollBar>

namespace cuestack {

Inspector::Inspector(Workspace& workspace)
    : workspace_(workspace), name_(new QLineEdit), description_(makeLabel({}, "dim")), footnote_(makeLabel({}, "dim")),
      forms_(makeRecordForms(workspace)), aliases_(new AliasEditor(workspace)),
      aliasGroup_(new FoldingGroup(tr("Aliases"), aliases_, false)),
      curves_(makeTextButton(tr("Edit curves"), tr("Shows its falloff and the curves that follow parameters"),
                             [this] { emit curvesRequested(); })) {
    setRole(curves_, "fold");
    curves_->setIcon(themedIcon("more", &ThemeColors::dimText));
    curves_->setIconSize({12, 12});
    curves_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    curves_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setAccessibleName(tr("Inspector"));
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(240);
    setRole(name_, "title");
    name_->setAccessibleName(tr("Name"));
    name_->installEventFilter(this);
    description_->setObjectName("description");
    footnote_->setObjectName("footnote");
    for (QLabel* label : {description_, footnote_}) {
        label->setWordWrap(true);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        label->setContentsMargins(inspectorMargin, 0, inspectorMargin, 8);
    }

    auto* body = new QWidget;
    auto* layout = makeFlush<QVBoxLayout>(body);
    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(inspectorMargin / 2 - 2, 6, inspectorMargin, 0);
    heading->addWidget(name_);
    layout->addLayout(heading);
    layout->addWidget(description_);
    for (FieldForm* form : forms_) layout->addWidget(form);
    layout->addWidget(aliasGroup_);
    layout->addWidget(curves_);
    layout->addWidget(footnote_);
    layout->addStretch();
    setWidget(body);

    connect(name_, &QLineEdit::editingFinished, this, &Inspector::commitName);
    connect(name_, &QLineEdit::returnPressed, this, qOverload<>(&QWidget::setFocus));
    connect(&workspace.selection, &Selection::changed, this, [this] {
        // What was being typed was meant for the old selection.
        for (NumberField* field : findChildren<NumberField*>()) field->dropTyping();
        refresh();
    });
    connect(&workspace.document, &Document::changed, this, &Inspector::refresh);
    connect(&workspace.document, &Document::reset, this, &Inspector::refresh);
    connect(&workspace.problems, &ProblemMonitor::changed, this, [this] {
        if (exists(workspace_.catalog(), workspace_.selection.subject()))
            description_->setText(descriptionOfSelection(workspace_));
    });
    refresh();
}

void Inspector::refresh() {
    const Selection& selection = workspace_.selection;
    const Subject& subject = selection.subject();
    FieldForm* shown = forms_[subject.index()];
    // Hiding first keeps the panel from growing for a moment, which would move its scroll bar.
    for (FieldForm* form : forms_)
        if (form != shown) form->hide();
    if (shown->isHidden()) verticalScrollBar()->setValue(0);
    shown->show();
    shown->refresh();

    curves_->setVisible(takesCurves(subject));
    const std::size_t curveCount = curveRefsOf(workspace_.catalog(), subject).size();
    curves_->setText(curveCount == 0 ? tr("Curves") : tr("Curves (%1)").arg(curveCount));
    const auto* aliases = selection.isSeveralCues() ? nullptr : aliasesOf(workspace_.catalog(), subject);
    aliasGroup_->setVisible(aliases != nullptr);
    if (aliases) {
        aliases_->showNames(*aliases);
        aliasGroup_->showCount(aliases->size());
    }
    showHeading();
}

void Inspector::showHeading() {
    const Selection& selection = workspace_.selection;
    const Subject& subject = selection.subject();
    description_->setText(descriptionOfSelection(workspace_));
    footnote_->setText(footnoteOfSelection(workspace_));
    footnote_->setVisible(!footnote_->text().isEmpty());
    name_->setReadOnly(selection.isSeveralCues() || isPermanent(subject) || !aliasesOf(workspace_.catalog(), subject));
    name_->setFocusPolicy(name_->isReadOnly() ? Qt::NoFocus : Qt::StrongFocus);
    if (std::exchange(named_, subject) == subject && name_->isModified()) return;
    name_->setText(headingOfSelection(workspace_));
    name_->setCursorPosition(0);
    name_->setToolTip(plainToolTip(name_->isReadOnly()
                                       ? name_->text()
                                       : name_->text() + tr("\nType to rename (F2). Whatever refers to it follows.")));
}

void Inspector::editName() {
    if (name_->isReadOnly()) return;
    ensureWidgetVisible(name_);
    name_->setFocus();
    name_->selectAll();
}

void Inspector::commitName() {
    if (!name_->isModified()) return;
    name_->setModified(false);
    rename(workspace_.document, named_, name_->text());
    showHeading();
}

bool Inspector::eventFilter(QObject* watched, QEvent* event) {
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (watched != name_ || !isKey || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape)
        return QScrollArea::eventFilter(watched, event);
    event->accept();
    if (event->type() == QEvent::KeyPress) {
        name_->setModified(false);
        showHeading();
        setFocus();
    }
    return true;
}

} // namespace cuestack
