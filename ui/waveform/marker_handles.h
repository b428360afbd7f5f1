#pragma once

#include "models/workspace/shown_clip.h"
#include "ui/waveform/time_axis.h"

#include <QFontMetrics>

class QPainter;

namespace cuestack {

/// Where the markers in view are drawn and can be taken hold of: flags in a strip, and a dot for each fade.
class MarkerHandles {
public:
    MarkerHandles(const ShownClip& shown, const TimeAxis& axis, const QRectF& strip, const QRectF& lanes,
                  const QFontMetrics& metrics);

    /// Empty for one that is hidden or out of view.
    QRectF handleOf(Marker marker) const;
    /// By its handle, or else by its line.
    std::optional<Marker> at(QPointF point) const;

    /// Goes under the wave.
    void paintLoop(QPainter& painter) const;
    void paint(QPainter& painter) const;

private:
    /// Each step saves more room than the one before.
    enum class Crowding { None, ShortLoopLabels, CutFlagsOutside };

    struct Handle {
        Marker marker{};
        QRectF box;
        QString label;
    };

    double xOf(Marker marker) const { return axis_.xOf(places_[marker]); }
    void placeFlags(const QFontMetrics& metrics, Crowding crowding);
    bool cutFlagsTouchTheirLines() const;
    void separateFlags();
    void paintFlag(QPainter& painter, const Handle& flag) const;
    void paintFade(QPainter& painter, Marker marker) const;

    const ShownClip& shown_;
    const TimeAxis& axis_;
    MarkerPlaces places_;
    QRectF strip_;
    QRectF lanes_;
    std::vector<Handle> flags_; ///< From left to right.
    std::vector<Handle> dots_;
};

} // namespace cuestack
