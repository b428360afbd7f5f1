#include "ui/inspector/inspector.h"

#include "models/curves/selected_curves.h"
#include "models/document/rename.h"
#include "models/edits/subjects.h"
#include "models/workspace/descriptions.h"
#include "models/workspace/selected_settings.h"
#include "ui/inspector/name_list_editor.h"
#include "ui/inspector/record_forms.h"
#include "ui/inspector/text_link.h"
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
    : workspace_(workspace), back_(new TextLink(false)), name_(new QLineEdit), description_(makeLabel({}, "dim")),
      footnote_(makeLabel({}, "dim")), forms_(makeRecordForms(workspace, [this] { emit curvesRequested(); })),
      aliases_(new AliasEditor(workspace)), aliasGroup_(new FoldingGroup(tr("Aliases"), aliases_, false)),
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
    auto* above = new QHBoxLayout;
    above->setContentsMargins(inspectorMargin, 0, inspectorMargin, 0);
    above->addWidget(back_);
    layout->addLayout(above);
    layout->addLayout(heading);
    layout->addWidget(description_);
    for (FieldForm* form : forms_)
        if (layout->indexOf(form) < 0) layout->addWidget(form);
    layout->addWidget(aliasGroup_);
    layout->addWidget(curves_);
    layout->addWidget(footnote_);
    layout->addStretch();
    setWidget(body);

    back_->setMinimumHeight(rowHeight);
    connect(back_, &TextLink::clicked, this, [&selection = workspace.selection] {
        if (!selection.partPath().empty()) selection.selectPart(selection.partPath().parent());
    });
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
    if (subject.index() != named_.index()) verticalScrollBar()->setValue(0);
    shown->show();
    shown->refresh();

    curves_->setVisible(takesCurves(subject));
    const SettingsRef current = selection.currentSettings();
    const std::vector<CurveRef> curves = SelectedCurves(ancestryOf(workspace_.document), current, {current}).shown();
    curves_->setText(curves.empty() ? tr("Curves") : tr("Curves (%1)").arg(curves.size()));
    back_->setVisible(!current.path.empty());
    if (!current.path.empty())
        back_->showText(tr("‹ Back to %1").arg(sourceName(workspace_.catalog(), {subject, current.path.parent()})),
                        tr("Shows the settings of what holds this part"));
    const bool isOneRecord = !selection.isSeveralCues() && current.path.empty();
    const auto* aliases = isOneRecord ? aliasesOf(workspace_.catalog(), subject) : nullptr;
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
    name_->setReadOnly(selection.isSeveralCues() || !selection.currentSettings().path.empty() || isPermanent(subject) ||
                       !aliasesOf(workspace_.catalog(), subject));
    name_->setFocusPolicy(name_->isReadOnly() ? Qt::NoFocus : Qt::StrongFocus);
    if (std::exchange(named_, subject) == subject && name_->isModified() && !name_->isReadOnly()) return;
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
