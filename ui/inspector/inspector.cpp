#include "ui/inspector/inspector.h"

#include "engine/base/text.h"
#include "engine/playback/api/bus_delay.h"
#include "models/base/qt_text.h"
#include "models/document/effect_switcher.h"
#include "models/document/rename.h"
#include "models/edits/cue_edits.h"
#include "models/edits/curve_edits.h"
#include "models/edits/named_edits.h"
#include "models/edits/stack_edits.h"
#include "ui/inspector/clip_editor.h"
#include "ui/inspector/link_editor.h"
#include "ui/inspector/name_list_editor.h"
#include "ui/inspector/pan_weights_editor.h"
#include "ui/inspector/rescale_offer.h"
#include "ui/inspector/snapshot_editor.h"
#include "ui/stacks/stack_commands.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flush_layout.h"
#include "ui/widgets/number_field.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScrollBar>

namespace cuestack {

template <class Record>
FieldForm* Inspector::makeSubjectForm() {
    using Id = typename Record::Id;
    auto* form = new FieldForm(workspace_.document);
    if (!std::is_same_v<Record, Cue>) form->startGroupsOpen();
    form->addFieldsOf<Record>([this] {
        if constexpr (std::is_same_v<Record, Cue>) {
            return workspace_.selection.cues();
        } else {
            const Id* id = std::get_if<Id>(&workspace_.selection.subject());
            return id ? std::vector{*id} : std::vector<Id>();
        }
    });
    return form;
}

FieldForm* Inspector::makeProjectForm() {
    auto* form = new FieldForm(workspace_.document);
    form->startGroupsOpen();
    const auto addAll = [&]<class Limits>(Limits Catalog::*limits) {
        for (const Field<Limits>& field : fieldsOf<Limits>())
            form->addField(
                field, [this, &field, limits] { return field.get(workspace_.catalog().*limits); },
                [this, &field, limits](const Entry& entry, Gesture gesture) {
                    workspace_.document.edit(
                        tr("Set %1").arg(field.label), [&](Catalog& draft) { setField(draft.*limits, field, entry); },
                        gesture);
                });
    };
    addAll(&Catalog::voices);
    addAll(&Catalog::media);
    return form;
}

Inspector::Inspector(Workspace& workspace)
    : workspace_(workspace), name_(new QLineEdit), description_(makeLabel({}, "dim")), footnote_(makeLabel({}, "dim")),
      clips_(new ClipEditor(workspace)), layers_(new NameListEditor(workspace, NameListEditor::Kind::Layers)),
      panWeights_(new PanWeightsEditor(workspace)),
      aliases_(new NameListEditor(workspace, NameListEditor::Kind::Aliases)),
      clipGroup_(new FoldingGroup(tr("Clips"), clips_, true)),
      layerGroup_(new FoldingGroup(tr("Layers"), layers_, false)),
      panGroup_(new FoldingGroup(tr("Pan weights"), panWeights_, false)),
      aliasGroup_(new FoldingGroup(tr("Aliases"), aliases_, false)),
      curves_(makeTextButton(tr("Edit curves"), tr("Shows its falloff and the curves that follow parameters"),
                             [this] { emit curvesRequested(); })),
      sends_(new LinkEditor<Send>(workspace)), ducks_(new LinkEditor<Duck>(workspace)),
      levels_(new SnapshotEditor(workspace)), sendGroup_(new FoldingGroup(tr("Sends"), sends_, true)),
      duckGroup_(new FoldingGroup(tr("Ducking"), ducks_, true)) {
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
    forms_ = {makeProjectForm(),           makeSubjectForm<Bank>(),  makeSubjectForm<Cue>(),
              makeSubjectForm<Stack>(),    makeSubjectForm<Bus>(),   makeSubjectForm<Parameter>(),
              makeSubjectForm<Snapshot>(), makeSubjectForm<Score>(), makeSubjectForm<Instrument>(),
              makeSubjectForm<Trigger>()};
    // These are typed in the table, which marks a bad pattern.
    for (const char* key : {"message", "event"}) forms_[Subject(TriggerId()).index()]->showField(key, false);
    // What a cue plays comes before its rarer settings.
    forms_[Subject(CueId()).index()]->insertGroup(2, clipGroup_);
    for (QWidget* group : {sendGroup_, duckGroup_}) forms_[Subject(BusId()).index()]->insertGroup(-1, group);
    forms_[Subject(SnapshotId()).index()]->insertGroup(-1, levels_);
    forms_[Subject(ParameterId()).index()]->insertGroup(-1, new RescaleOffer(workspace));

    auto* body = new QWidget;
    auto* layout = makeFlush<QVBoxLayout>(body);
    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(inspectorMargin / 2 - 2, 6, inspectorMargin, 0);
    heading->addWidget(name_);
    layout->addLayout(heading);
    layout->addWidget(description_);
    for (FieldForm* form : forms_) layout->addWidget(form);
    for (QWidget* group : {layerGroup_, panGroup_, aliasGroup_}) layout->addWidget(group);
    layout->addWidget(curves_);
    layout->addWidget(footnote_);
    layout->addStretch();
    setWidget(body);

    for (const EffectSwitch& effect : effectSwitches())
        connect(forms_[Subject(BusId()).index()]->findChild<FieldEditor*>(effect.key), &FieldEditor::switched, this,
                [this, &effect](bool isOn) {
                    if (const auto* bus = std::get_if<BusId>(&workspace_.selection.subject()))
                        workspace_.effects.setOn(*bus, effect, isOn);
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
        if (exists(workspace_.catalog(), workspace_.selection.subject())) description_->setText(description());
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
    showMix(subject);
    if (const auto* trigger = std::get_if<TriggerId>(&subject))
        shown->showField("ignore_case", !workspace_.catalog().triggers[*trigger].event);

    const bool isOneCue = std::holds_alternative<CueId>(subject) && selection.cues().size() == 1;
    for (QWidget* group : {clipGroup_, layerGroup_, panGroup_}) group->setVisible(isOneCue);
    curves_->setVisible(std::holds_alternative<CueId>(subject) || std::holds_alternative<BusId>(subject));
    const std::size_t curveCount = curveRefsOf(workspace_.catalog(), subject).size();
    curves_->setText(curveCount == 0 ? tr("Curves") : tr("Curves (%1)").arg(curveCount));
    if (isOneCue) {
        const Cue& cue = workspace_.catalog().cues[std::get<CueId>(subject)];
        clips_->showClips(cue);
        clipGroup_->showCount(cue.clips.size());
        layers_->showNames(cue.layers);
        layerGroup_->showCount(cue.layers.size());
        panWeights_->showWeights(cue.panWeights);
    }
    const bool isManyCues = std::holds_alternative<CueId>(subject) && !isOneCue;
    const std::vector<std::string>* aliases = isManyCues ? nullptr : aliasesOf(workspace_.catalog(), subject);
    aliasGroup_->setVisible(aliases != nullptr);
    if (aliases) {
        aliases_->showNames(*aliases);
        aliasGroup_->showCount(aliases->size());
    }
    showHeading();
}

void Inspector::showMix(const Subject& subject) {
    if (std::holds_alternative<SnapshotId>(subject)) levels_->refresh();
    const auto* id = std::get_if<BusId>(&subject);
    if (!id) return;
    const Bus& bus = workspace_.catalog().buses[*id];
    for (const Field<Bus>& field : fieldsOf<Bus>())
        forms_[subject.index()]->showField(field.key,
                                           field.target == &kindOf<Bus> ? *id != masterBusId : hasEffect(bus, field));
    // All sound ends at the master, so any send would feed itself, and any duck would duck its own cause.
    sendGroup_->setVisible(*id != masterBusId || !bus.sends.empty());
    duckGroup_->setVisible(*id != masterBusId || !bus.duckedBy.empty());
    sendGroup_->showCount(bus.sends.size());
    duckGroup_->showCount(bus.duckedBy.size());
    sends_->refresh();
    ducks_->refresh();
}

void Inspector::showHeading() {
    const Selection& selection = workspace_.selection;
    const Subject& subject = selection.subject();
    const bool isMany = std::holds_alternative<CueId>(subject) && selection.cues().size() > 1;
    description_->setText(description());
    footnote_->setText(footnote());
    footnote_->setVisible(!footnote_->text().isEmpty());
    name_->setReadOnly(isMany || subject == Subject() || subject == Subject(masterBusId) ||
                       std::holds_alternative<TriggerId>(subject));
    name_->setFocusPolicy(name_->isReadOnly() ? Qt::NoFocus : Qt::StrongFocus);
    if (std::exchange(named_, subject) == subject && name_->isModified()) return;
    if (isMany)
        name_->setText(counted(std::ssize(selection.cues()), tr("cue"), tr("cues")));
    else
        name_->setText(subject == Subject() ? workspace_.document.title() : nameOf(workspace_.catalog(), subject));
    name_->setCursorPosition(0);
    name_->setToolTip(plainToolTip(name_->isReadOnly()
                                       ? name_->text()
                                       : name_->text() + tr("\nType to rename (F2). Whatever refers to it follows.")));
}

QString Inspector::description() const {
    const Catalog& catalog = workspace_.catalog();
    const Subject& subject = workspace_.selection.subject();
    const auto withCost = [&](const QString& text, auto id) {
        return (text + '\n' + describeCost(workspace_.problems.costOf(id))).trimmed();
    };
    if (const auto* id = std::get_if<CueId>(&subject)) {
        if (workspace_.selection.cues().size() > 1)
            return tr("A value sets them all, and +=3 offsets each. A dash means that they differ.");
        const auto bankOf = [&](CueId cue) { return toQt(catalog.banks[catalog.cues[cue].bank].name); };
        const std::optional<CueId> other =
            hiddenBy(catalog, workspace_.document.names(), banksOpenAtStart(catalog), *id);
        return withCost(other ? tr("Cue in %1, hidden by the cue of this name in %2").arg(bankOf(*id), bankOf(*other))
                              : tr("Cue in %1").arg(bankOf(*id)),
                        *id);
    }
    if (const auto* id = std::get_if<BankId>(&subject)) {
        const Bank& bank = catalog.banks[*id];
        return withCost(
            bank.file ? tr("Bank, saved in %1").arg(toQt(*bank.file)) : tr("Bank, saved in the project file"), *id);
    }
    if (const auto* id = std::get_if<StackId>(&subject)) {
        const QString text =
            tr("Stack with %1").arg(counted(std::ssize(catalog.stacks[*id].tracks), tr("track"), tr("tracks")));
        const std::vector<CueId> cues = cuesInStack(catalog, *id);
        return cues.empty()
                   ? text
                   : text + tr("\nIt queues the plays of %1").arg(counted(std::ssize(cues), tr("cue"), tr("cues")));
    }
    if (std::holds_alternative<ParameterId>(subject)) return tr("Parameter. The game sets it, and curves follow it.");
    if (std::holds_alternative<ScoreId>(subject))
        return tr("Score. The game asks for it, and its steps choose the music.");
    if (std::holds_alternative<InstrumentId>(subject))
        return tr("Instrument. The game asks for notes on it, from A to G.");
    if (const auto* id = std::get_if<TriggerId>(&subject)) {
        const Trigger& trigger = catalog.triggers[*id];
        return trigger.event ? tr("On the event %1").arg(toQt(inQuotes(*trigger.event)))
                             : tr("On a message that matches %1").arg(toQt(inQuotes(trigger.message.value_or(""))));
    }
    if (std::holds_alternative<SnapshotId>(subject))
        return tr("Snapshot. While the game has it on, these change the buses. Tick it in the Mixer to hear it.");
    if (const auto* id = std::get_if<BusId>(&subject))
        return *id == masterBusId ? tr("The bus that all others feed") : tr("Bus");
    return tr("Select a cue, bank, stack, bus or parameter to edit it. These are the project's limits.");
}

QString Inspector::footnote() const {
    const Catalog& catalog = workspace_.catalog();
    const Subject& subject = workspace_.selection.subject();
    QStringList notes;
    if (const auto* id = std::get_if<StackId>(&subject)) {
        const Stack& stack = catalog.stacks[*id];
        if (stack.limit.value_or(0) >= 3 && stack.async && stack.mergeMs == 0 && stack.startJitterMs == 0)
            notes += tr("Even within its limit, copies of one file that start together add up to %1 dB. Merge and "
                        "Start jitter, under Crowds, cure that.")
                         .arg(20 * std::log10(*stack.limit), 0, 'f', 1);
        if (const std::vector<CueId> cues = cuesInStack(catalog, *id); !cues.empty())
            notes += tr("Its cues: %1.").arg(someCueNames(catalog, cues));
    }
    if (const auto* id = std::get_if<BusId>(&subject))
        if (const Frames delay = delayFramesOf(catalog, *id); delay > 0)
            notes += tr("Limiters delay it by %1 ms.").arg(msOfDelay(delay));
    return notes.join("\n\n");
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
