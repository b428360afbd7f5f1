#include "ui/mixer/bus_strip.h"

#include "engine/catalog/queries/bus_graph.h"
#include "models/base/qt_text.h"
#include "models/document/edit_field.h"
#include "models/document/rename.h"
#include "models/edits/bus_edits.h"
#include "models/tables/cue_mime.h"
#include "models/workspace/bus_commands.h"
#include "ui/mixer/bus_menus.h"
#include "ui/mixer/fader.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/deleting.h"
#include "ui/widgets/level_meter.h"
#include "ui/widgets/reduction_meter.h"

#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>

namespace cuestack {
namespace {

constexpr int stripWidth = 112;
constexpr int stripPadding = 6;

} // namespace

BusStrip::BusStrip(Workspace& workspace, BusId bus)
    : workspace_(workspace), bus_(bus), peak_(makeLabel({}, "dim")), reduction_(makeLabel({}, "warning")),
      fader_(new Fader(fieldOf<Bus>("gain_db"))), meter_(new LevelMeter(Qt::Vertical, tr("Meter"))),
      duckMeter_(new ReductionMeter(tr("Duck"), tr("How far plays on other buses have ducked this one"))),
      limiterMeter_(new ReductionMeter(tr("Limiter"), tr("How far the limiter has turned this bus down"))),
      gain_(makeFieldEditor(fieldOf<Bus>("gain_db"), workspace.document)),
      effects_(makeTextButton(tr("Effects"), {}, [this] { chooseEffects(); })),
      mute_(makeTextButton(tr("Mute"), tr("Silence this bus, in the game too (M)"), {})),
      solo_(makeTextButton(tr("Solo"), tr("Hear only this bus and what feeds it. It is not saved (S)"), {})),
      output_(makeTextButton(tr("Output"), {}, [this] { chooseParent(); })) {
    setFixedWidth(stripWidth);
    setFocusPolicy(Qt::ClickFocus);
    setFocusProxy(fader_);
    setAcceptDrops(true);
    describeControl(peak_, tr("Peak"), tr("The loudest recent peak, after the fader"));
    describeControl(reduction_, tr("Gain reduction"), tr("Ducking and the limiter together, in dB"));
    layOut();

    for (FieldEditor* editor : {static_cast<FieldEditor*>(fader_), gain_})
        connect(editor, &FieldEditor::entered, this, [this](const Entry& entry, Gesture gesture) {
            if (!isRetired_) editField(workspace_.document, {bus_}, fieldOf<Bus>("gain_db"), entry, gesture);
        });
    connect(fader_, &Fader::typingAsked, this, [this] {
        QKeyEvent enter(QEvent::KeyPress, Qt::Key_Return, Qt::NoModifier);
        QApplication::sendEvent(gain_, &enter);
    });
    connect(mute_, &QToolButton::clicked, this, [this] {
        if (!toggleMute(workspace_.document, bus_)) showBus();
    });
    connect(solo_, &QToolButton::clicked, this, [this](bool isOn) { workspace_.audition.setSoloed(bus_, isOn); });
    for (QWidget* control : findChildren<QWidget*>()) control->installEventFilter(this);
    showBus();
    showLevel();
}

void BusStrip::layOut() {
    peak_->setAlignment(Qt::AlignRight);
    auto* levels = new QHBoxLayout;
    levels->setSpacing(0);
    levels->addWidget(fader_);
    levels->addSpacing(stripPadding + 2);
    levels->addWidget(meter_);
    levels->addSpacing(3);
    levels->addWidget(duckMeter_);
    levels->addWidget(limiterMeter_);
    levels->addStretch();
    auto* figures = new QHBoxLayout;
    figures->setSpacing(0);
    figures->addWidget(peak_, 1);
    figures->addWidget(reduction_);
    reduction_->setAlignment(Qt::AlignRight);
    reduction_->setFixedWidth(fontMetrics().horizontalAdvance(" -00.0"));
    meter_->setMinimumHeight(fader_->minimumSizeHint().height());
    auto* switches = new QHBoxLayout;
    for (QToolButton* button : {mute_, solo_}) {
        button->setCheckable(true);
        switches->addWidget(button);
    }
    for (QToolButton* button : {effects_, mute_, solo_, output_}) {
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        button->setProperty("role", "tight");
    }
    output_->setEnabled(bus_ != masterBusId);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(stripPadding, rowHeight + 2, stripPadding, stripPadding);
    layout->setSpacing(4);
    layout->addLayout(figures);
    layout->addLayout(levels, 1);
    layout->addWidget(gain_);
    layout->addWidget(effects_);
    layout->addLayout(switches);
    layout->addWidget(output_);
}

QList<QWidget*> BusStrip::controls() const {
    return {fader_, gain_, effects_, mute_, solo_, output_};
}

void BusStrip::showBus() {
    if (isRetired_) return;
    const Bus& bus = workspace_.catalog().buses[bus_];
    const bool isMaster = bus_ == masterBusId;
    const bool isSoloed = workspace_.audition.isSoloed(bus_);
    name_ = toQt(bus.name);
    describeControl(this, name_,
                    name_ + (isMaster ? tr("\nEvery bus ends here.")
                                      : tr("\nDrag the name onto the bus that this one should feed. "
                                           "Double-click to rename.")));
    fader_->showValue(bus.gainDb);
    gain_->showValue(bus.gainDb);
    mute_->setChecked(bus.mute);
    mute_->setText(bus.mute ? tr("Muted") : tr("Mute"));
    solo_->setChecked(isSoloed);
    solo_->setText(isSoloed ? tr("Soloed") : tr("Solo"));
    const QString output = isMaster ? tr("to speakers") : tr("to %1").arg(toQt(bus.parent));
    showButtonText(output_, output);
    describeControl(output_, tr("Output"), isMaster ? output : output + tr("\nClick to choose the bus that it feeds."));
    const QStringList effects = effectsInFull(bus);
    showButtonText(effects_, effects.isEmpty() ? tr("Add effect") : effectsInShort(bus));
    describeControl(effects_, tr("Effects"),
                    (effects + QStringList(tr("Click to add or remove. The inspector has the settings."))).join('\n'));
    duckMeter_->setVisible(!bus.duckedBy.empty());
    limiterMeter_->setVisible(bus.limiterCeilingDb.has_value());
    update();
}

void BusStrip::showButtonText(QToolButton* button, const QString& text) const {
    button->setText(withoutMnemonic(fontMetrics().elidedText(text, Qt::ElideRight, stripWidth - 3 * stripPadding)));
}

void BusStrip::showLevel() {
    const EngineStatus::BusLevel level = workspace_.audition.levelOf(bus_);
    meter_->showPeak(level.peak);
    peak_->setText(meter_->heldText());
    duckMeter_->showGain(level.duckGain);
    limiterMeter_->showGain(level.limiterGain);
    const double reductionDb = duckMeter_->reductionDb() + limiterMeter_->reductionDb();
    reduction_->setText(reductionDb < 0.05 ? QString() : QString::number(-reductionDb, 'f', 1));
    fader_->showOffset(20 * std::log10(double{level.snapshotGain}));
}

void BusStrip::showAim(Aim aim) {
    if (std::exchange(aim_, aim) != aim) update();
}

void BusStrip::retire() {
    isRetired_ = true;
    hide();
    deleteLater();
}

QRect BusStrip::nameArea() const {
    return {stripPadding, 3, width() - 2 * stripPadding, rowHeight - 2};
}

void BusStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    QPen outline(colors().outline, 1);
    if (aim_ != Aim::None)
        outline = QPen(aim_ == Aim::Welcome ? colors().accent : colors().error, 2, Qt::DashLine);
    else if (workspace_.selection.subject() == Subject(bus_))
        outline = QPen(colors().accent, 2);
    const double inset = outline.widthF() / 2;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(outline);
    painter.setBrush(aim_ == Aim::Welcome ? colors().selection : colors().raised);
    painter.drawRoundedRect(QRectF(rect()).adjusted(inset, inset, -inset, -inset), 5, 5);

    QRect area = nameArea().adjusted(2, 0, 0, 0);
    if (bus_ != masterBusId) {
        for (const int x : {0, 4})
            for (const int y : {-4, 0, 4})
                painter.fillRect(area.left() + x, area.center().y() + y, 2, 2, colors().faintText);
        area.adjust(12, 0, 0, 0);
    }
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    painter.setFont(bold);
    painter.setPen(colors().text);
    painter.drawText(area, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextSingleLine,
                     QFontMetrics(bold).elidedText(name_, Qt::ElideRight, area.width()));
}

void BusStrip::startRenaming() {
    if (nameField_) return;
    if (bus_ == masterBusId) {
        emit workspace_.document.refused(tr("The master bus keeps its name."));
        return;
    }
    nameField_ = new QLineEdit(name_, this);
    describeControl(nameField_, tr("Bus name"), tr("The cues and buses that feed this bus follow a new name."));
    nameField_->setGeometry(nameArea());
    nameField_->installEventFilter(this);
    nameField_->show();
    nameField_->setFocus();
    nameField_->selectAll();
}

void BusStrip::finishRenaming(bool keep) {
    QLineEdit* field = std::exchange(nameField_, nullptr);
    if (field->hasFocus()) setFocus();
    field->hide();
    field->deleteLater();
    if (keep && !isRetired_) rename(workspace_.document, bus_, field->text());
}

bool BusStrip::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    const bool isFocusEvent = type == QEvent::FocusIn || type == QEvent::FocusOut;
    const Qt::FocusReason reason = isFocusEvent ? static_cast<QFocusEvent*>(event)->reason() : Qt::NoFocusReason;
    const bool isTabbedTo =
        type == QEvent::FocusIn && (reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason);
    if (!isRetired_ && (isTabbedTo || type == QEvent::MouseButtonPress)) workspace_.selection.select(bus_);
    if (watched != nameField_) return false;

    if (type == QEvent::FocusOut && reason != Qt::PopupFocusReason) finishRenaming(true);
    if (type != QEvent::KeyPress && type != QEvent::ShortcutOverride) return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key != Qt::Key_Escape && key != Qt::Key_Return && key != Qt::Key_Enter) return false;
    event->accept();
    if (type == QEvent::KeyPress) finishRenaming(key != Qt::Key_Escape);
    return true;
}

void BusStrip::mousePressEvent(QMouseEvent* event) {
    workspace_.selection.select(bus_);
    isCarried_ = false;
    pressedAt_.reset();
    if (event->button() == Qt::LeftButton && bus_ != masterBusId) pressedAt_ = event->pos();
}

void BusStrip::mouseMoveEvent(QMouseEvent* event) {
    if (!pressedAt_) return;
    isCarried_ = isCarried_ || (event->pos() - *pressedAt_).manhattanLength() >= QApplication::startDragDistance();
    if (!isCarried_) return;
    setCursor(Qt::ClosedHandCursor);
    emit carried(event->globalPosition().toPoint());
}

void BusStrip::mouseReleaseEvent(QMouseEvent* event) {
    pressedAt_.reset();
    unsetCursor();
    if (std::exchange(isCarried_, false)) emit dropped(event->globalPosition().toPoint());
}

void BusStrip::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && nameArea().contains(event->pos())) startRenaming();
}

void BusStrip::chooseParent() {
    const Catalog& catalog = workspace_.catalog();
    QMenu* menu = makeBusMenu(this, workspace_.document);
    const BusGraph graph(catalog);
    for (const BusInTree& node : busTree(catalog)) {
        QAction* action =
            menu->addAction(QString(2 * node.depth, ' ') + withoutMnemonic(toQt(catalog.buses[node.bus].name)));
        action->setCheckable(true);
        action->setChecked(node.bus == catalog.parentOf(bus_));
        action->setEnabled(!graph.feeds(node.bus, bus_));
        connect(action, &QAction::triggered, this,
                [this, parent = node.bus] { sendBusTo(workspace_.document, bus_, parent); });
    }
    menu->popup(output_->mapToGlobal(output_->rect().bottomLeft()));
}

void BusStrip::chooseEffects() {
    QMenu* menu = makeBusMenu(this, workspace_.document);
    addEffectChoices(*menu, workspace_, bus_);
    menu->popup(effects_->mapToGlobal(effects_->rect().bottomLeft()));
}

void BusStrip::contextMenuEvent(QContextMenuEvent* event) {
    workspace_.selection.select(bus_);
    QMenu* menu = makeBusMenu(this, workspace_.document);
    const auto add = [&](const QString& text, bool isEnabled, const std::function<void()>& command) {
        QAction* action = menu->addAction(text);
        action->setEnabled(isEnabled);
        connect(action, &QAction::triggered, this, command);
    };
    add(tr("Reset to 0.0 dB\tBackspace"), true,
        [this] { editField(workspace_.document, {bus_}, fieldOf<Bus>("gain_db"), {0.0}); });
    menu->addSeparator();
    add(tr("New bus feeding this one"), true, [this] { emit newBusAsked(); });
    add(tr("Send the selected cues here"), !workspace_.selection.cues().empty(),
        [this] { sendCuesTo(workspace_.document, workspace_.selection.cues(), bus_); });
    menu->addSeparator();
    add(tr("Rename\tF2"), bus_ != masterBusId, [this] { startRenaming(); });
    add(tr("Delete bus\tDel"), bus_ != masterBusId, [this] { askAndDelete(window(), workspace_.document, bus_); });
    menu->popup(event->globalPos());
}

void BusStrip::dragEnterEvent(QDragEnterEvent* event) {
    if (!event->mimeData()->hasFormat(CueMimeData::type)) return;
    event->setDropAction(Qt::CopyAction);
    event->accept();
    showAim(Aim::Welcome);
}

void BusStrip::dragLeaveEvent(QDragLeaveEvent* /*event*/) {
    showAim(Aim::None);
}

void BusStrip::dropEvent(QDropEvent* event) {
    showAim(Aim::None);
    event->setDropAction(Qt::CopyAction);
    event->accept();
    sendCuesTo(workspace_.document, CueMimeData::cuesIn(event->mimeData(), workspace_.catalog()), bus_);
}

} // namespace cuestack
