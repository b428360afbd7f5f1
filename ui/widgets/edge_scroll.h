#pragma once

#include <QScrollBar>
#include <QTimer>

#include <functional>

namespace cuestack {

/// Keeps a view scrolling while a drag rests near its edge.
class EdgeScroll {
public:
    /// `scrolled` is called after each step, since something else now lies under the pointer.
    EdgeScroll(QScrollBar* bar, std::function<void()> scrolled) {
        QObject::connect(&timer_, &QTimer::timeout, bar, [this, bar, scrolled = std::move(scrolled)] {
            bar->setValue(bar->value() + stepPixels_);
            scrolled();
        });
    }

    /// The pointer is at `position` along a viewport that is `extent` pixels long.
    void follow(int position, int extent) {
        constexpr int marginPixels = 20;
        constexpr int stepMs = 30;
        stepPixels_ = std::min(position - marginPixels, 0) + std::max(position - extent + marginPixels, 0);
        if (stepPixels_ == 0)
            timer_.stop();
        else if (!timer_.isActive())
            timer_.start(stepMs);
    }

    void stop() { timer_.stop(); }

private:
    QTimer timer_;
    int stepPixels_ = 0;
};

} // namespace cuestack
