#include "ui/waveform/waveform_panel.h"

#include "models/base/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/waveform/clip_summary.h"
#include "ui/waveform/overview.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flush_layout.h"

#include <QAbstractItemView>
#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QSettings>
#include <QStylePainter>

namespace cuestack {
namespace {

/// Shortens a long name in its middle, since takes differ at their ends.
class ClipChooser : public QComboBox {
protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QStylePainter painter(this);
        QStyleOptionComboBox option;
        initStyleOption(&option);
        const QRect field = style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this);
        option.currentText = fontMetrics().elidedText(option.currentText, Qt::ElideMiddle, field.width() - 2);
        painter.drawComplexControl(QStyle::CC_ComboBox, option);
        painter.drawControl(QStyle::CE_ComboBoxLabel, option);
    }
};

} // namespace

WaveformPanel::WaveformPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), workspace_(workspace), shown_(std::make_unique<ShownClip>(workspace)),
      player_(std::make_unique<ClipPlayer>(workspace, *shown_)), view_(new WaveView(*shown_, *player_)),
      clips_(new ClipChooser), bar_(new QWidget) {
    clips_->setAccessibleName(tr("Shown clip"));
    clips_->setFocusPolicy(Qt::TabFocus);
    clips_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    clips_->setMinimumContentsLength(18);

    auto* row = new QHBoxLayout(bar_);
    row->setContentsMargins(WaveView::margin, 3, WaveView::margin, 2);
    row->setSpacing(4);
    row->addWidget(clips_);
    row->addSpacing(4);
    row->addWidget(new ClipSummary(*shown_, *view_), 1);
    auto* column = makeFlush<QVBoxLayout>(this);
    column->addWidget(bar_);
    column->addWidget(view_, 1);
    column->addWidget(new Overview(*shown_, *player_, *view_));

    addMarkerCommands();
    addSeparator();
    addViewCommands();
    addSeparator();
    addClipCommands();
    view_->addActions(commands_);
    view_->setContextMenuPolicy(Qt::ActionsContextMenu);
    setFocusProxy(view_);

    connect(clips_, &QComboBox::activated, this, [this](int index) { workspace_.selection.selectClip(index); });
    connect(player_.get(), &ClipPlayer::otherClipStarted, this, [this](std::size_t index) {
        if (!view_->isInUse() && index < shown_->cue()->clips.size()) workspace_.selection.selectClip(index);
    });
    connect(shown_.get(), &ShownClip::changed, this, &WaveformPanel::refreshClips);
    connect(view_, &WaveView::viewChanged, this, &WaveformPanel::refreshCommands);
    refreshClips();
    refreshCommands();
}

WaveformPanel::~WaveformPanel() = default;

void WaveformPanel::addBeforeClips(QWidget* widget) {
    static_cast<QBoxLayout*>(bar_->layout())->insertWidget(0, widget);
}

QAction* WaveformPanel::addCommand(const QString& text, const QString& help, const QList<QKeySequence>& keys,
                                   const std::function<void()>& run, std::function<bool()> isAvailable) {
    auto* command = new QAction(text, this);
    command->setShortcuts(keys);
    command->setToolTip(keys.isEmpty() ? help
                                       : tr("%1 (%2)").arg(help, keys.front().toString(QKeySequence::NativeText)));
    if (run) connect(command, &QAction::triggered, this, run);
    if (!isAvailable) isAvailable = [this] { return shown_->hasWave(); };
    conditions_.emplace_back(command, std::move(isAvailable));
    commands_.append(command);
    return command;
}

QAction* WaveformPanel::addSwitch(const QString& text, const QString& help, const char* setting, bool startsOn,
                                  const std::function<void(bool)>& apply) {
    QAction* command = addCommand(text, help, {}, {}, [] { return true; });
    command->setCheckable(true);
    command->setChecked(QSettings().value(setting, startsOn).toBool());
    apply(command->isChecked());
    connect(command, &QAction::toggled, this, [setting, apply](bool isOn) {
        QSettings().setValue(setting, isOn);
        apply(isOn);
    });
    return command;
}

void WaveformPanel::addSeparator() {
    commands_.append(new QAction(this));
    commands_.back()->setSeparator(true);
}

void WaveformPanel::addButton(QAction* command, const QString& text, const QString& icon) {
    command->setIconText(text);
    if (!icon.isEmpty()) command->setIcon(themedIcon(icon));
    command->setIconVisibleInMenu(false);
    auto* button = new QToolButton;
    button->setDefaultAction(command);
    button->setAccessibleName(text);
    button->setFocusPolicy(Qt::TabFocus);
    button->setFixedHeight(std::max(rowHeight, fontMetrics().height() + 6));
    bar_->layout()->addWidget(button);
}

void WaveformPanel::addMarkerCommands() {
    const auto addPlacing = [this](Marker marker, const QString& text, Qt::Key key) {
        const QString help = tr("Moves %1 to where you clicked, or to the playhead of a play that you started since")
                                 .arg(labelOf(marker));
        addCommand(text, help, {key}, [this, marker] { placeAtPosition(marker); })->setAutoRepeat(false);
    };
    addPlacing(Marker::Start, tr("Set &Start here"), Qt::Key_I);
    addPlacing(Marker::End, tr("Set &End here"), Qt::Key_O);
    addPlacing(Marker::LoopStart, tr("Set &Loop start here"), Qt::Key_BracketLeft);
    addPlacing(Marker::LoopEnd, tr("Set Loop en&d here"), Qt::Key_BracketRight);

    QAction* seam = addCommand(
        tr("Play the loop's sea&m"), tr("Plays across the point where the loop joins, over and over"),
        {Qt::SHIFT | Qt::Key_L}, [this] { player_->isPlayingSeam() ? player_->stopSeam() : player_->playSeam(); });
    seam->setCheckable(true);
    seam->setAutoRepeat(false);
    connect(player_.get(), &ClipPlayer::seamChanged, seam,
            [this, seam] { seam->setChecked(player_->isPlayingSeam()); });
    addButton(seam, tr("Play seam"));
    addButton(addSwitch(tr("Snap to &zero crossings or bars"),
                        tr("Snaps cuts and loop markers to rising zero crossings, or to bars while they are shown"),
                        "waveform/snap", false, [this](bool isOn) { shown_->setSnapping(isOn); }),
              tr("Snap"));
}

void WaveformPanel::addViewCommands() {
    addButton(addSwitch(tr("Ruler in f&rames"), tr("Counts in frames instead of time"), "waveform/frames", false,
                        [this](bool isOn) { view_->setRulerUnit(isOn ? RulerUnit::Frames : RulerUnit::Time); }),
              tr("Frames"));
    QAction* bars = addSwitch(tr("Ruler in &bars"), tr("Counts in bars and beats, for a cue with a Tempo under Music"),
                              "waveform/bars", true, [this](bool isOn) { shown_->setShowsBars(isOn); });
    conditions_.back().second = [this] { return shown_->cue() && shown_->cue()->tempoBpm; };
    addButton(bars, tr("Bars"));
    QWidget* barsButton = bar_->layout()->itemAt(bar_->layout()->count() - 1)->widget();
    connect(bars, &QAction::enabledChanged, barsButton, &QWidget::setVisible);
    addSwitch(tr("Fit the wave's &height"), tr("Draws the loudest sample at full height"), "waveform/fitHeight", true,
              [this](bool isOn) { view_->setFitsHeight(isOn); });

    const auto canZoomOut = [this] { return shown_->hasWave() && !view_->axis().showsAll(); };
    const auto canZoomIn = [this] { return shown_->hasWave() && !view_->axis().isClosest(); };
    addButton(
        addCommand(
            tr("Zoom &out"), tr("Zoom out"), {Qt::CTRL | Qt::Key_Minus}, [this] { view_->zoom(0.5); }, canZoomOut),
        tr("Zoom out"), "remove");
    addButton(addCommand(
                  tr("Zoom &in"), tr("Zoom in"), {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal},
                  [this] { view_->zoom(2); }, canZoomIn),
              tr("Zoom in"), "add");
    addButton(addCommand(
                  tr("Zoom to &fit"), tr("Shows the whole file"), {Qt::CTRL | Qt::Key_0},
                  [this] { view_->zoomToFit(); }, canZoomOut),
              tr("Fit"));
}

void WaveformPanel::addClipCommands() {
    const auto hasSeveral = [this] { return shown_->cue() && shown_->cue()->clips.size() > 1; };
    const auto stepping = [this](bool goesForward) {
        return [this, goesForward] {
            const std::size_t count = shown_->cue()->clips.size();
            workspace_.selection.selectClip((workspace_.selection.clipIndex() + (goesForward ? 1 : count - 1)) % count);
        };
    };
    addCommand(tr("&Previous clip"), tr("Shows the cue's previous clip"), {Qt::Key_Comma}, stepping(false), hasSeveral);
    addCommand(tr("&Next clip"), tr("Shows the cue's next clip"), {Qt::Key_Period}, stepping(true), hasSeveral);
}

void WaveformPanel::placeAtPosition(Marker marker) {
    const std::optional<Frames> position = player_->position();
    if (position) return shown_->place(marker, *position);
    emit workspace_.document.refused(
        tr("To set %1, play the clip or click in its waveform first.").arg(labelOf(marker)));
}

void WaveformPanel::refreshCommands() {
    for (const auto& [command, isAvailable] : conditions_) command->setEnabled(isAvailable());
}

void WaveformPanel::refreshClips() {
    QStringList files;
    if (const Cue* cue = shown_->cue())
        for (const Clip& clip : cue->clips) files << toQt(clip.file);
    if (std::exchange(listedFiles_, files) != files) {
        clips_->clear();
        for (const QString& file : files) {
            const QString name = file.section('/', -1);
            clips_->addItem(files.size() == 1 ? name
                                              : tr("%1/%2  %3").arg(clips_->count() + 1).arg(files.size()).arg(name));
            clips_->setItemData(clips_->count() - 1, plainToolTip(file), Qt::ToolTipRole);
        }
        clips_->view()->setMinimumWidth(clips_->view()->sizeHintForColumn(0));
    }
    clips_->setCurrentIndex(static_cast<int>(workspace_.selection.clipIndex()));
    clips_->setToolTip(
        plainToolTip(tr("%1\nWhich of the cue's clips to show").arg(files.value(clips_->currentIndex()))));
    clips_->setVisible(!files.isEmpty());
    bar_->setVisible(shown_->cue() != nullptr);
}

} // namespace cuestack
