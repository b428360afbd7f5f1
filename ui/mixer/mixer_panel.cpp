#include "ui/mixer/mixer_panel.h"

#include "models/base/qt_text.h"
#include "models/edits/bus_edits.h"
#include "models/edits/subjects.h"
#include "models/workspace/bus_commands.h"
#include "models/workspace/selection_commands.h"
#include "ui/mixer/bus_strip.h"
#include "ui/mixer/snapshot_list.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/deleting.h"

#include <QAction>
#include <QBoxLayout>
#include <QCoreApplication>
#include <QKeyEvent>
#include <QScrollArea>

namespace cuestack {

MixerPanel::MixerPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), workspace_(workspace), scroll_(new QScrollArea), row_(new QHBoxLayout(new QWidget)),
      hint_(makeLabel({}, "dim")), snapshots_(new SnapshotList(workspace)),
      edgeScroll_(scroll_->horizontalScrollBar(), [this] { showCarry(); }) {
    makeCommands();
    row_->setContentsMargins({});
    row_->setSpacing(2);
    scroll_->setWidget(row_->parentWidget());
    scroll_->setWidgetResizable(true);
    scroll_->setFocusPolicy(Qt::NoFocus);
    scroll_->setAccessibleName(tr("Bus strips"));
    hint_->setObjectName("mixerHint");
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    QToolButton* clear =
        makeTextButton(tr("Clear solo"), tr("Hear every bus again"), [this] { clearSolo_->trigger(); });
    clear->setEnabled(false);
    connect(clearSolo_, &QAction::enabledChanged, clear, &QWidget::setEnabled);
    auto* tools = new QHBoxLayout;
    tools->addWidget(makeTextButton(tr("New bus"), tr("Add a bus that feeds the master"), [this] { newBus(); }));
    tools->addWidget(clear);
    tools->addSpacing(6);
    tools->addWidget(hint_, 1);
    auto* snapshots = new QHBoxLayout;
    snapshots->addWidget(makeLabel(tr("SNAPSHOTS"), "heading"));
    snapshots->addWidget(makeIconButton("add", tr("New snapshot"), [this] {
        if (newRecord(workspace_, kindOf<Snapshot>)) snapshots_->editName();
    }));
    snapshots->addWidget(snapshots_, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 6, 8, 6);
    layout->setSpacing(6);
    layout->addLayout(tools);
    layout->addWidget(scroll_, 1);
    layout->addLayout(snapshots);
    arrangeStrips();

    connect(&workspace.document, &Document::aboutToReset, this, &MixerPanel::retireStrips);
    connect(&workspace.document, &Document::reset, this, &MixerPanel::arrangeStrips);
    connect(&workspace.document, &Document::changed, this, &MixerPanel::follow);
    connect(&workspace.selection, &Selection::changed, this, &MixerPanel::followSelection);
    connect(&workspace.selection, &Selection::revealed, this, &MixerPanel::followSelection);
    connect(&workspace.audition, &Audition::ticked, this, [this] {
        for (const auto& [bus, strip] : strips_) strip->showLevel();
    });
    connect(&workspace.audition, &Audition::soloChanged, this, [this] {
        for (const auto& [bus, strip] : strips_)
            if (workspace_.catalog().buses.find(bus)) strip->showBus();
        showCommands();
    });
}

void MixerPanel::makeCommands() {
    const auto make = [this](const QString& text, const QKeySequence& key, const std::function<void()>& command) {
        auto* action = new QAction(text, this);
        action->setShortcut(key);
        action->setAutoRepeat(false);
        action->setCheckable(!key.isEmpty());
        connect(action, &QAction::triggered, this, [this, command] {
            command();
            showCommands();
        });
        addAction(action);
        return action;
    };
    mute_ = make(tr("Mute bus"), Qt::Key_M, [this] {
        const BusId id = commandedBus().value_or(masterBusId);
        if (!toggleMute(workspace_.document, id)) return;
        const Bus& bus = workspace_.catalog().buses[id];
        emit message(
            (bus.mute ? tr("Muted the bus %1, in the game too.") : tr("Unmuted the bus %1.")).arg(toQt(bus.name)));
    });
    solo_ = make(tr("Solo bus"), Qt::Key_S, [this] {
        const BusId id = commandedBus().value_or(masterBusId);
        const bool solos = !workspace_.audition.isSoloed(id);
        workspace_.audition.setSoloed(id, solos);
        emit message((solos ? tr("Soloed the bus %1.") : tr("The bus %1 is no longer soloed."))
                         .arg(toQt(workspace_.catalog().buses[id].name)));
    });
    clearSolo_ = make(tr("Clear solo"), {}, [this] {
        for (const BusId id : workspace_.catalog().buses.ids()) workspace_.audition.setSoloed(id, false);
    });
}

std::optional<BusId> MixerPanel::commandedBus() const {
    const Subject& subject = workspace_.selection.subject();
    const Catalog& catalog = workspace_.catalog();
    if (!exists(catalog, subject)) return std::nullopt;
    if (const auto* bus = std::get_if<BusId>(&subject)) return *bus;
    const auto* cue = std::get_if<CueId>(&subject);
    return cue ? catalog.find<Bus>(workspace_.document.inheritance().resolved(catalog.cues[*cue]).bus) : std::nullopt;
}

void MixerPanel::showCommands() {
    const Catalog& catalog = workspace_.catalog();
    const std::optional<BusId> bus = commandedBus();
    const QString name = bus ? ' ' + withoutMnemonic(toQt(catalog.buses[*bus].name)) : QString();
    mute_->setText(tr("Mute bus") + name);
    mute_->setChecked(bus && catalog.buses[*bus].mute);
    solo_->setText(tr("Solo bus") + name);
    solo_->setChecked(bus && workspace_.audition.isSoloed(*bus));
    for (QAction* action : {mute_, solo_}) action->setEnabled(bus.has_value());
    clearSolo_->setEnabled(
        std::ranges::any_of(catalog.buses.ids(), [this](BusId id) { return workspace_.audition.isSoloed(id); }));
}

void MixerPanel::follow(const Catalog& before) {
    bool isRerouted = false;
    workspace_.catalog().buses.forEachChange(before.buses, [&](BusId id, const Bus* old, const Bus* now) {
        isRerouted = isRerouted || !old || !now || old->name != now->name || old->parent != now->parent;
        if (old && now) strips_.at(id)->showBus();
    });
    if (isRerouted) arrangeStrips();
    showCommands();
}

void MixerPanel::followSelection() {
    showCommands();
    row_->parentWidget()->update();
    if (const auto* bus = std::get_if<BusId>(&workspace_.selection.subject())) bringIntoView(*bus);
}

void MixerPanel::showEvent(QShowEvent* /*event*/) {
    followSelection();
}

void MixerPanel::bringIntoView(BusId bus) {
    const auto strip = strips_.find(bus);
    if (strip == strips_.end()) return;
    // A strip that was just added has no place until the layouts have run.
    row_->activate();
    QEvent request(QEvent::LayoutRequest);
    QCoreApplication::sendEvent(scroll_, &request);
    const QRect area = strip->second->geometry();
    scroll_->ensureVisible(area.center().x(), scroll_->verticalScrollBar()->value(), area.width() / 2 + 1, 0);
}

void MixerPanel::retireStrips() {
    endCarry();
    for (const auto& [bus, strip] : std::exchange(strips_, {})) strip->retire();
}

BusStrip* MixerPanel::makeStrip(BusId bus) {
    auto* strip = new BusStrip(workspace_, bus);
    connect(strip, &BusStrip::newBusAsked, this, [this, bus] { newBus(bus); });
    connect(strip, &BusStrip::carried, this, [this, bus](QPoint pointer) {
        carried_ = bus;
        pointer_ = pointer;
        edgeScroll_.follow(scroll_->viewport()->mapFromGlobal(pointer).x(), scroll_->viewport()->width());
        showCarry();
    });
    connect(strip, &BusStrip::dropped, this, [this, bus](QPoint pointer) {
        const BusStrip* target = carried_ ? stripAt(pointer) : nullptr;
        endCarry();
        if (target && target->bus() != bus && sendBusTo(workspace_.document, bus, target->bus())) bringIntoView(bus);
    });
    return strip;
}

void MixerPanel::arrangeStrips() {
    const Catalog& catalog = workspace_.catalog();
    while (const QLayoutItem* item = row_->takeAt(0)) delete item;
    std::erase_if(strips_, [&](const auto& entry) {
        const bool isGone = !catalog.buses.find(entry.first);
        if (isGone) entry.second->retire();
        return isGone;
    });
    QWidget* lastControl = nullptr;
    for (const BusInTree& node : busTree(catalog)) {
        BusStrip*& strip = strips_[node.bus];
        if (!strip) strip = makeStrip(node.bus);
        // A bus stands close to those that feed it.
        if (node.depth == 1) row_->addSpacing(4);
        row_->addWidget(strip);
        strip->show();
        for (QWidget* control : strip->controls()) {
            if (lastControl) setTabOrder(lastControl, control);
            lastControl = control;
        }
    }
    row_->addStretch();
    setEnabled(workspace_.document.isOpen());
    endCarry();
    showCommands();
}

void MixerPanel::newBus(BusId parent) {
    BusId bus{};
    if (workspace_.document.edit(tr("Add bus"), [&](Catalog& draft) { bus = addBus(draft, "bus", parent); }))
        rename(bus);
}

void MixerPanel::rename(BusId bus) {
    if (!strips_.contains(bus)) return;
    workspace_.selection.select(bus);
    strips_.at(bus)->startRenaming();
}

BusStrip* MixerPanel::stripAt(QPoint pointer) const {
    if (!scroll_->viewport()->rect().contains(scroll_->viewport()->mapFromGlobal(pointer))) return nullptr;
    for (const auto& [bus, strip] : strips_)
        if (strip->rect().contains(strip->mapFromGlobal(pointer))) return strip;
    return nullptr;
}

void MixerPanel::showCarry() {
    const Catalog& catalog = workspace_.catalog();
    const BusStrip* target = carried_ ? stripAt(pointer_) : nullptr;
    if (target && target->bus() == *carried_) target = nullptr;
    const QString refusal = target ? refusalToSend(catalog, *carried_, target->bus()) : QString();
    const BusStrip::Aim aim = refusal.isEmpty() ? BusStrip::Aim::Welcome : BusStrip::Aim::Refused;
    for (const auto& [bus, strip] : strips_) strip->showAim(strip == target ? aim : BusStrip::Aim::None);

    setRole(hint_, refusal.isEmpty() ? "dim" : "error");
    if (!refusal.isEmpty())
        hint_->setText(refusal);
    else if (target)
        hint_->setText(tr("%1 will feed %2.").arg(toQt(catalog.buses[*carried_].name), target->accessibleName()));
    else if (catalog.buses.size() == 1)
        hint_->setText(tr("Add a bus to set the level of a group of cues, such as music or effects."));
    else
        hint_->setText(tr("Drag a bus by its name onto the bus that it should feed."));
}

void MixerPanel::endCarry() {
    carried_.reset();
    edgeScroll_.stop();
    showCarry();
}

std::function<void()> MixerPanel::commandFor(const QKeyEvent& key) {
    const auto* selected = std::get_if<BusId>(&workspace_.selection.subject());
    if (!selected || (key.modifiers() & ~Qt::KeypadModifier) != 0) return {};
    if (key.key() == Qt::Key_F2) return [this, bus = *selected] { rename(bus); };
    if (key.key() == Qt::Key_Delete) return [this, bus = *selected] { askAndDelete(this, workspace_.document, bus); };
    return {};
}

bool MixerPanel::event(QEvent* event) {
    const bool isKey = event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride;
    const std::function<void()> command = isKey ? commandFor(*static_cast<QKeyEvent*>(event)) : nullptr;
    if (!command) return QWidget::event(event);
    event->accept();
    if (event->type() == QEvent::KeyPress) command();
    return true;
}

} // namespace cuestack
