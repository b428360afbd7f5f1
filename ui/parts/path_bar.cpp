#include "ui/parts/path_bar.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/flush_layout.h"

namespace cuestack {
namespace {

/// Of a longer path, the cue and the last steps.
constexpr std::size_t mostPathSteps = 4;

std::size_t stopOfButton(std::size_t button, std::size_t stops) {
    return button == 0 || stops <= mostPathSteps ? button : stops - mostPathSteps + button;
}

} // namespace

PathBar::PathBar(ShownParts& shown, PartTrail& trail, bool isForWaveform)
    : shown_(shown), trail_(trail), isForWaveform_(isForWaveform),
      tail_(makeTextButton(tr("Tail"), tr("Shows the part that plays when this is stopped"),
                           [&shown] { shown.choose({PartPath::tail}); })) {
    auto* row = makeFlush<QHBoxLayout>(this);
    for (std::size_t button = 0; button < mostPathSteps; ++button) {
        QToolButton* step = steps_.emplace_back(makeTextButton({}, {}, [this, button] {
            const std::size_t stops = trail_.stops().size();
            const std::size_t stop = stopOfButton(button, stops);
            stop + 1 < stops ? trail_.goBackTo(stop) : shown_.chooseWhole();
        }));
        step->setAutoRaise(true);
        row->addWidget(step);
    }
    row->addWidget(tail_);
    connect(&shown, &ShownParts::changed, this, &PathBar::refresh);
    refresh();
}

void PathBar::refresh() {
    const std::vector<PartTrail::Stop> stops = trail_.stops();
    const bool showsPath = !isForWaveform_ || stops.size() > 1;
    const int widest =
        (isForWaveform_ ? 200 : 280) / static_cast<int>(std::clamp<std::size_t>(stops.size(), 2, mostPathSteps));
    for (std::size_t button = 0; button < mostPathSteps; ++button) {
        QToolButton* step = steps_[button];
        step->setVisible(showsPath && button < stops.size());
        if (step->isHidden()) continue;
        const std::size_t stop = stopOfButton(button, stops.size());
        const bool isLast = stop + 1 == stops.size();
        const QString& title = stops[stop].title;
        const QString onward = isLast ? "" : button == 0 && stops.size() > mostPathSteps ? "  › …  ›" : "  ›";
        step->setText(withoutMnemonic(fontMetrics().elidedText(title, Qt::ElideMiddle, widest)) + onward);
        describeControl(step, isLast ? tr("Select %1").arg(title) : tr("Back to %1").arg(title),
                        isLast ? tr("Selects %1 as a whole, for the inspector").arg(title)
                               : tr("Goes back to %1 (Alt+Left)").arg(title));
        setRole(step, isLast ? "here" : "path");
    }
    tail_->setVisible(isForWaveform_ && !shown_.written().tail.empty());
}

} // namespace cuestack
