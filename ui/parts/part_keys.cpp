#include "ui/parts/part_keys.h"

#include "models/workspace/part_commands.h"
#include "ui/parts/row_controls.h"

#include <QKeyEvent>

#include <cmath>

namespace cuestack {

PartKeys::PartKeys(PartRows& list, ShownParts& shown, PartTrail& trail, const PartActivity& activity)
    : QObject(&list), list_(list), shown_(shown), trail_(trail), activity_(activity) {
    list.installEventFilter(this);
}

PartKeys::Command PartKeys::onCurrentRow(const std::function<void(const PartRow&)>& act) const {
    return [this, act] {
        if (const std::optional<std::size_t> row = shown_.currentRow()) act(shown_.rows()[*row]);
    };
}

PartKeys::Command PartKeys::movingBy(std::ptrdiff_t rows, Qt::KeyboardModifiers modifiers) const {
    return [=, this] {
        const auto count = std::ssize(shown_.rows());
        if (count == 0) return;
        const std::optional<std::size_t> current = shown_.currentRow();
        const std::ptrdiff_t here = current ? static_cast<std::ptrdiff_t>(*current) : -1;
        // The row of its own clips cannot be selected.
        const std::ptrdiff_t first = count > 1 && shown_.rows().front().step == ShownParts::ownClips ? 1 : 0;
        list_.pick(std::clamp(here + rows, first, count - 1), modifiers & Qt::ShiftModifier);
    };
}

PartKeys::Command PartKeys::letterCommand(int key) {
    switch (key) {
    case Qt::Key_L: return [this] { toggleLoopOfParts(shown_); };
    case Qt::Key_M: return onCurrentRow([this](const PartRow& row) { shown_.toggle(row, PartListening::Mark::Mute); });
    case Qt::Key_S: return onCurrentRow([this](const PartRow& row) { shown_.toggle(row, PartListening::Mark::Solo); });
    case Qt::Key_X: return onCurrentRow([this](const PartRow& row) { list_.tick(row); });
    default: return {};
    }
}

PartKeys::Command PartKeys::commandFor(int key, Qt::KeyboardModifiers modifiers) {
    const int direction = key == Qt::Key_Left || key == Qt::Key_Up || key == Qt::Key_Minus ? -1 : 1;
    const bool hasCtrl = modifiers.testFlag(Qt::ControlModifier);
    const bool hasAlt = modifiers.testFlag(Qt::AltModifier);
    const int page = list_.verticalScrollBar()->pageStep();
    const auto zooming = [this](double factor) -> Command {
        return [=, this] { list_.zoom(factor, list_.rowGeometry().laneLeft); };
    };
    switch (key) {
    case Qt::Key_Up:
    case Qt::Key_Down:
        if (hasAlt) return [=, this] { shiftChosenParts(shown_, direction); };
        return movingBy(direction, modifiers);
    case Qt::Key_PageUp: return movingBy(-page, modifiers);
    case Qt::Key_PageDown: return movingBy(page, modifiers);
    case Qt::Key_Home: return movingBy(-std::ssize(shown_.rows()), modifiers);
    case Qt::Key_End: return movingBy(std::ssize(shown_.rows()), modifiers);
    case Qt::Key_Left:
    case Qt::Key_Right:
        if (hasAlt) return {};
        return onCurrentRow([=, this](const PartRow& row) { list_.nudge(row, direction, modifiers, gesture_); });
    case Qt::Key_Plus:
    case Qt::Key_Equal:
    case Qt::Key_Minus:
        if (hasCtrl) return zooming(std::exp2(direction));
        return onCurrentRow([=, this](const PartRow& row) {
            RowControls::enterGain(shown_, row, {static_cast<double>(direction), true}, gesture_);
        });
    case Qt::Key_0: return hasCtrl ? zooming(0) : Command();
    case Qt::Key_Return:
    case Qt::Key_Enter:
        if (hasCtrl) return {};
        if (!modifiers) return onCurrentRow([this](const PartRow& row) { trail_.enter(row); });
        return onCurrentRow([this](const PartRow& row) {
            playOrStopPart(shown_.workspace(), shown_.placeOf(row), activity_.isPlaying(row));
        });
    case Qt::Key_Backspace: return [this] { shown_.chosen().empty() ? trail_.goBack() : shown_.chooseWhole(); };
    case Qt::Key_Delete: return [this] { removeChosenParts(shown_); };
    case Qt::Key_A: return hasCtrl ? [this] { chooseAllParts(shown_); } : Command();
    case Qt::Key_C: return hasCtrl ? [this] { list_.copy(); } : Command();
    case Qt::Key_V: return hasCtrl ? [this] { list_.paste(); } : Command();
    case Qt::Key_F: return hasCtrl ? [this] { emit list_.filterWanted(); } : Command();
    case Qt::Key_D: return hasCtrl ? [this] { duplicateChosenParts(shown_); } : Command();
    default: return modifiers ? Command() : letterCommand(key);
    }
}

bool PartKeys::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) return false;
    const auto& key = *static_cast<QKeyEvent*>(event);
    const Command command = commandFor(key.key(), key.modifiers() & ~Qt::KeypadModifier);
    if (!command) return false;
    event->accept();
    if (event->type() == QEvent::ShortcutOverride) return true;
    // A key that is held down makes one undo step.
    if (!key.isAutoRepeat()) gesture_ = newGesture();
    command();
    return true;
}

} // namespace cuestack
