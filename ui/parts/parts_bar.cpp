#include "ui/parts/parts_bar.h"

#include "models/base/qt_text.h"
#include "models/parts/mode_edits.h"
#include "models/workspace/part_commands.h"
#include "ui/parts/mode_dialog.h"
#include "ui/parts/part_actions.h"
#include "ui/parts/part_rows.h"
#include "ui/parts/path_bar.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/field_editor.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>

namespace cuestack {
namespace {

QToolButton* withMenu(QToolButton* button, QMenu* menu) {
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    if (!button->icon().isNull()) return button;
    button->setIcon(themedIcon("down", &ThemeColors::dimText));
    button->setIconSize({12, 12});
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setLayoutDirection(Qt::RightToLeft);
    button->setFixedHeight(std::max(rowHeight, button->fontMetrics().height() + 6));
    return button;
}

} // namespace

PartsBar::PartsBar(ShownParts& shown, PartTrail& trail, const PartActions& actions, PartRows& rows)
    : shown_(shown), mode_(withMenu(makeTextButton(tr("Parts mode"), {}, {}), actions.modeMenu())),
      parameter_(withMenu(makeTextButton(tr("Parts parameter"), tr("The parameter that it follows"), {}),
                          actions.parameterMenu())),
      clearMarks_(
          makeTextButton(tr("Hear all"), tr("Clears this cue's mutes and solos"), [&shown] { shown.clearMarks(); })),
      remove_(makeIconButton("remove", tr("Remove the selected parts"), [&shown] { removeChosenParts(shown); })) {
    auto* more = new QMenu(this);
    more->addActions(actions.onRows());
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 3, 6, 2);
    row->setSpacing(5);
    // A long path must not widen the window.
    row->setSizeConstraint(QLayout::SetNoConstraint);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    row->addWidget(new PathBar(shown, trail, false));
    row->addWidget(mode_);
    row->addWidget(parameter_);
    addSetting(ClipMode::Sequence, "gap_ms", tr("Gap"));
    addSetting(ClipMode::Sequence, "crossfade_ms", tr("Crossfade"));
    addSetting(ClipMode::Switch, "follow", tr("Follow"));
    addSetting(ClipMode::Scatter, "interval_ms", tr("Every"));
    addSetting(ClipMode::Scatter, "interval_jitter_ms", tr("plus up to"));
    for (const ClipMode mode : {ClipMode::Random, ClipMode::Scatter}) addSetting(mode, "allow_repeat", tr("Repeats"));
    row->addStretch();
    addFilter(rows);
    row->addWidget(clearMarks_);
    row->addWidget(withMenu(makeIconButton("add", tr("Add parts or a tail"), {}), actions.addMenu()));
    row->addWidget(remove_);
    row->addWidget(withMenu(makeIconButton("more", tr("More for the selected parts"), {}), more));
    connect(&shown, &ShownParts::changed, this, &PartsBar::refresh);
    refresh();
}

void PartsBar::addSetting(ClipMode mode, const char* key, const QString& caption) {
    const Field<Cue>& field = fieldOf<Cue>(key);
    const Setting& setting = settings_.emplace_back(
        Setting{mode, &field, makeLabel(caption, "dim"), makeFieldEditor(field, shown_.workspace().document)});
    setting.caption->setContentsMargins(5, 0, 0, 0);
    setting.editor->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    connect(setting.editor, &FieldEditor::entered, this,
            [this, key](const Entry& entry, Gesture gesture) { shown_.setHolder(key, entry, gesture); });
    layout()->addWidget(setting.caption);
    layout()->addWidget(setting.editor);
}

void PartsBar::addFilter(PartRows& rows) {
    filter_ = new QLineEdit;
    filter_->setPlaceholderText(tr("Filter"));
    filter_->setClearButtonEnabled(true);
    filter_->setMaximumWidth(140);
    filter_->setMinimumWidth(56);
    filter_->setFixedHeight(mode_->maximumHeight());
    describeControl(filter_, tr("Filter parts"),
                    tr("Shows the parts whose name, labels or files hold every word (Ctrl+F in the list)"));
    layout()->addWidget(filter_);
    connect(filter_, &QLineEdit::textChanged, &shown_, &ShownParts::setFilter);
    connect(filter_, &QLineEdit::returnPressed, this, [this, &rows] {
        if (!shown_.rows().empty() && shown_.chosen().empty()) rows.pick(0, {});
        rows.setFocus();
    });
    connect(&rows, &PartRows::filterWanted, this, [this] {
        filter_->setFocus();
        filter_->selectAll();
    });
}

void PartsBar::refresh() {
    if (filter_->text() != shown_.filter()) filter_->setText(shown_.filter());
    if (!shown_.showsRows()) return;
    const Cue& heard = shown_.sound().settings;
    const bool hasParts = holdsParts(shown_.written());
    mode_->setVisible(hasParts);
    mode_->setText(choiceOf(shown_.mode()).label);
    mode_->setToolTip(plainToolTip(helpOf(shown_.mode())));
    parameter_->setVisible(followsParameter(shown_.mode()));
    parameter_->setText(shown_.parameter()
                            ? withoutMnemonic(fontMetrics().elidedText(toQt(*heard.parameter), Qt::ElideMiddle, 140))
                            : tr("Choose a parameter"));
    for (const Setting& setting : settings_) {
        setting.caption->setVisible(hasParts && setting.mode == shown_.mode());
        setting.editor->setHidden(setting.caption->isHidden());
        setting.editor->showValue(setting.field->get(heard));
        setting.editor->setEnabled(setting.field != &fieldOf<Cue>("crossfade_ms") || heard.gapMs == 0);
    }
    clearMarks_->setVisible(shown_.hasMarks());
    remove_->setEnabled(!shown_.chosen().empty());
}

} // namespace cuestack
