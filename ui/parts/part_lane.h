#pragma once

#include "models/workspace/part_activity.h"
#include "ui/widgets/plot_axis.h"

#include <QRectF>

class QFontMetrics;
class QKeyEvent;
class QPainter;

namespace cuestack {

using PartRow = ShownParts::Row;

/// What the mouse can do at one place in a lane.
struct Grip {
    QString help;
    std::function<void()> press;
    /// With the pixels moved since the press. A fine move counts a tenth of each.
    std::function<void(double pixels, bool isFine, Gesture gesture)> drag;
    std::function<void()> reset;
};

/// The right-hand side of the rows, which the mode lays out. Its x runs from 0, however far it is scrolled.
class PartLane {
public:
    PartLane(ShownParts& shown, const PartActivity& activity) : shown(shown), activity(activity) {}
    virtual ~PartLane() = default;
    Q_DISABLE_COPY_MOVE(PartLane)

    /// Takes in what is shown now, and returns the width that it needs. It is not called during a drag.
    virtual double fit(double width, const QFontMetrics& metrics) = 0;
    /// One that does not leaves the waves to a column of their own.
    virtual bool isTimeline() const { return false; }
    virtual void paintHeading(QPainter& painter, const QRectF& band) const = 0;
    virtual void paintRow(QPainter& painter, const PartRow& row, const QRectF& band) const = 0;
    /// What the row's lane says, in words.
    virtual QString describe(const PartRow& row) const = 0;
    /// The heading has no row.
    virtual Grip gripAt(const PartRow* row, double x) = 0;
    /// Left is -1 and Right is 1.
    virtual void nudge(const PartRow& row, int direction, Qt::KeyboardModifiers modifiers, Gesture gesture) = 0;
    /// What X does.
    virtual void tick(const PartRow& /*row*/) {}
    /// Where the keys are at work, if that can be out of sight.
    virtual std::optional<double> focusX() const { return std::nullopt; }

protected:
    ShownParts& shown;
    const PartActivity& activity;
};

std::unique_ptr<PartLane> makeTimeLane(ShownParts& shown, const PartActivity& activity);
std::unique_ptr<PartLane> makeOddsLane(ShownParts& shown, const PartActivity& activity);
// These show nothing while the holder has no parameter.
std::unique_ptr<PartLane> makeLabelLane(ShownParts& shown, const PartActivity& activity);
std::unique_ptr<PartLane> makeRangeLane(ShownParts& shown, const PartActivity& activity);
std::unique_ptr<PartLane> makeBlendLane(ShownParts& shown, const PartActivity& activity);

} // namespace cuestack
