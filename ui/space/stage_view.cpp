#include "ui/space/stage_view.h"

#include "models/tables/cue_mime.h"
#include "ui/space/stage_painter.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/round_step.h"

#include <QMouseEvent>
#include <QPainter>

#include <numbers>

namespace cuestack {
namespace {

constexpr double gripPixels = 11;

bool isStageKey(const QKeyEvent& key) {
    return QList<int>{Qt::Key_Left,   Qt::Key_Right,  Qt::Key_Up,      Qt::Key_Down,
                      Qt::Key_Delete, Qt::Key_PageUp, Qt::Key_PageDown}
               .contains(key.key()) &&
           !key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
}

double rangeOf(const Cue& cue) {
    return cue.falloff.empty() ? 0 : cue.falloff.back().x;
}

} // namespace

StageView::StageView(Workspace& workspace) : workspace_(workspace), stage_(workspace.stage) {
    setFocusPolicy(Qt::StrongFocus);
    setAcceptDrops(true);
    setMinimumSize(200, 120);
    describeControl(this, tr("Stage floor"),
                    tr("Drag a sound or the listener; drag its nose to turn it. The wheel zooms.\n"
                       "Page Up and Down choose, the arrow keys move, Delete removes."));
    connect(&stage_, &Stage::changed, this, [this] {
        if (chosen_ && !stage_.find(*chosen_)) choose(std::nullopt);
        update();
    });
    connect(&workspace.audition, &Audition::ticked, this, [this] {
        const auto hasParts = [](const Stage::Sound& sound) { return sound.played.size() > 2; };
        if (std::ranges::any_of(stage_.sounds(), hasParts)) update();
    });
}

double StageView::pixelsPerUnit() const {
    return std::min(width(), height()) / (2 * reach_);
}

QPointF StageView::pixelOf(Position position) const {
    return QRectF(rect()).center() + QPointF(position.x - centre_.x, centre_.y - position.y) * pixelsPerUnit();
}

Position StageView::positionAt(QPointF pixel, double z) const {
    const QPointF away = (pixel - QRectF(rect()).center()) / pixelsPerUnit();
    const double step = roundStep(0.5 / pixelsPerUnit());
    return {roundedTo(centre_.x + away.x(), step), roundedTo(centre_.y - away.y(), step), z};
}

QPointF StageView::nosePixel() const {
    const double turn = stage_.headingDegrees() * std::numbers::pi / 180;
    return pixelOf(stage_.listener()) + QPointF(std::sin(turn), -std::cos(turn)) * 26;
}

void StageView::choose(std::optional<int> sound) {
    chosen_ = sound;
    update();
    emit chosenChanged();
    if (sound) workspace_.selection.select(stage_.find(*sound)->cue);
}

Position StageView::chosenPosition() const {
    const Stage::Sound* sound = chosen_ ? stage_.find(*chosen_) : nullptr;
    return sound ? sound->position : stage_.listener();
}

void StageView::moveChosen(Position to) {
    if (chosen_)
        stage_.move(*chosen_, to);
    else
        stage_.placeListener(to, stage_.headingDegrees());
}

void StageView::removeChosen() {
    if (chosen_) stage_.remove(*chosen_);
}

void StageView::addCues(const std::vector<CueId>& cues, std::optional<Position> at) {
    const bool wasEmpty = stage_.sounds().empty();
    bool areAllInView = true;
    std::optional<int> last;
    for (const CueId cue : cues) {
        // By the golden angle, so that no two land on one spot.
        const double turn = 0.8 + 2.4 * static_cast<double>(stage_.sounds().size());
        const double range = rangeOf(workspace_.document.inheritance().resolved(workspace_.catalog().cues[cue]));
        const double away = at ? (last ? reach_ / 6 : 0) : 0.4 * (range > 0 ? range : reach_);
        const Position middle = at.value_or(stage_.listener());
        const double step = roundStep(reach_ / 2000);
        const std::optional<int> added = stage_.add(cue, {roundedTo(middle.x + away * std::sin(turn), step),
                                                          roundedTo(middle.y + away * std::cos(turn), step)});
        if (!added) {
            emit workspace_.document.refused(tr("The stage holds at most %1 sounds.").arg(stage_.sounds().size()));
            break;
        }
        last = added;
        areAllInView = areAllInView && rect().contains(pixelOf(stage_.find(*added)->position).toPoint());
    }
    if (!at && (wasEmpty || !areAllInView)) fit();
    chosen_ = last;
    emit chosenChanged();
}

void StageView::fit() {
    centre_ = stage_.listener();
    double reach = 0;
    for (const Stage::Sound& sound : stage_.sounds()) {
        const double away = std::max(std::abs(sound.position.x - centre_.x), std::abs(sound.position.y - centre_.y));
        reach = std::max({reach, away, 0.7 * rangeOf(sound.settings)});
        for (const auto& [inner, outer] : sound.scatterRadii) reach = std::max(reach, away + 0.8 * outer);
    }
    if (reach > 0) reach_ = std::max(reach * 1.25, 0.01);
    update();
}

void StageView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    StagePainter(*this, workspace_).paint(painter);
}

void StageView::mousePressEvent(QMouseEvent* event) {
    const QPointF at = event->position();
    const auto isOn = [&](QPointF pixel) { return QLineF(at, pixel).length() <= gripPixels; };
    const auto& sounds = stage_.sounds();
    const auto sound = std::find_if(sounds.rbegin(), sounds.rend(),
                                    [&](const Stage::Sound& any) { return isOn(pixelOf(any.position)); });
    grip_ = Grip::Thing;
    if (sound != sounds.rend()) {
        choose(sound->number);
    } else if (isOn(pixelOf(stage_.listener())) || isOn(nosePixel())) {
        if (!isOn(pixelOf(stage_.listener()))) grip_ = Grip::Nose;
        choose(std::nullopt);
    } else {
        grip_ = Grip::Floor;
    }
    gripOffset_ = grip_ == Grip::Floor ? at : at - pixelOf(chosenPosition());
}

void StageView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF at = event->position();
    if (grip_ == Grip::Thing) moveChosen(positionAt(at - gripOffset_, chosenPosition().z));
    if (grip_ == Grip::Nose)
        stage_.placeListener(stage_.listener(), std::round(90 - QLineF(pixelOf(stage_.listener()), at).angle()));
    if (grip_ != Grip::Floor) return;
    const QPointF moved = (at - std::exchange(gripOffset_, at)) / pixelsPerUnit();
    centre_ = {centre_.x - moved.x(), centre_.y + moved.y()};
    update();
}

void StageView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    grip_ = Grip::None;
}

void StageView::wheelEvent(QWheelEvent* event) {
    const QPointF away = (event->position() - QRectF(rect()).center()) / pixelsPerUnit();
    const double before =
        std::exchange(reach_, std::clamp(reach_ * std::pow(0.8, event->angleDelta().y() / 120.0), 0.01, maxMagnitude));
    const double share = 1 - reach_ / before;
    centre_ = {centre_.x + away.x() * share, centre_.y - away.y() * share};
    update();
}

bool StageView::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride || !isStageKey(*static_cast<QKeyEvent*>(event)))
        return QWidget::event(event);
    event->accept();
    return true;
}

void StageView::keyPressEvent(QKeyEvent* event) {
    if (!isStageKey(*event)) return event->ignore();
    const int key = event->key();
    if (key == Qt::Key_Delete) return removeChosen();
    if (key == Qt::Key_PageUp || key == Qt::Key_PageDown) {
        // The listener comes after the last sound.
        const auto& sounds = stage_.sounds();
        const std::size_t places = sounds.size() + 1;
        const std::size_t place = std::ranges::find(sounds, chosen_, &Stage::Sound::number) - sounds.begin();
        const std::size_t next = (place + (key == Qt::Key_PageDown ? 1 : places - 1)) % places;
        return choose(next < sounds.size() ? std::optional(sounds[next].number) : std::nullopt);
    }
    const double step = roundStep((event->modifiers().testFlag(Qt::ShiftModifier) ? 0.5 : 5) / pixelsPerUnit());
    Position to = chosenPosition();
    double& coordinate = key == Qt::Key_Left || key == Qt::Key_Right ? to.x : to.y;
    coordinate = roundedTo(coordinate + (key == Qt::Key_Right || key == Qt::Key_Up ? step : -step), step);
    moveChosen(to);
}

void StageView::dragEnterEvent(QDragEnterEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!CueMimeData::cuesIn(event->mimeData(), workspace_.catalog()).empty());
}

void StageView::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    addCues(CueMimeData::cuesIn(event->mimeData(), workspace_.catalog()), positionAt(event->position()));
    setFocus();
}

} // namespace cuestack
