#pragma once

#include "engine/base/frames.h"

#include <algorithm>

namespace cuestack {

/// The stretch of a file that is in view, laid along a row of pixels. It never leaves the file.
class TimeAxis {
public:
    static constexpr double mostPixelsPerFrame = 24;

    /// A view of the whole file stays one, and any other keeps its scale.
    void resize(Frames fileFrames, double left, double width) {
        const bool wasWhole = showsAll();
        fileFrames_ = static_cast<double>(std::max<Frames>(fileFrames, 1));
        left_ = left;
        width_ = std::max(width, 1.0);
        set(first_, wasWhole ? widest() : framesPerPixel_);
    }
    void fit() { set(0, widest()); }
    /// Above 1 is closer. What is at `x` stays there.
    void zoom(double factor, double x) {
        const double anchor = frameAt(x);
        set(first_, framesPerPixel_ / factor);
        scrollTo(anchor - (x - left_) * framesPerPixel_);
    }
    void scrollTo(double first) { set(first, framesPerPixel_); }
    void scrollBy(double pixels) { scrollTo(first_ + pixels * framesPerPixel_); }
    void centreOn(double frame) { scrollTo(frame - length() / 2); }

    double first() const { return first_; }
    double length() const { return width_ * framesPerPixel_; }
    double framesPerPixel() const { return framesPerPixel_; }
    double left() const { return left_; }
    double right() const { return left_ + width_; }
    bool showsAll() const { return framesPerPixel_ >= widest(); }
    bool isClosest() const { return framesPerPixel_ <= closest(); }
    bool shows(double frame) const { return xOf(frame) > left() - 0.5 && xOf(frame) < right() + 0.5; }

    double xOf(double frame) const { return left_ + (frame - first_) / framesPerPixel_; }
    double frameAt(double x) const { return first_ + (x - left_) * framesPerPixel_; }

private:
    double widest() const { return fileFrames_ / width_; }
    double closest() const { return std::min(1 / mostPixelsPerFrame, widest()); }
    void set(double first, double framesPerPixel) {
        // Zooming in and out again must come back to the whole file, rounding or not.
        framesPerPixel_ = framesPerPixel > 0.999 * widest() ? widest() : std::max(framesPerPixel, closest());
        first_ = std::clamp(first, 0.0, std::max(0.0, fileFrames_ - length()));
    }

    double fileFrames_ = 1;
    double left_ = 0;
    double width_ = 1;
    double first_ = 0;
    double framesPerPixel_ = 1;
};

} // namespace cuestack
