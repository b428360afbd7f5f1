#pragma once

#include <QElapsedTimer>
#include <QWidget>

namespace cuestack {

/// A bar that hangs down by as much as a gain is reduced, to 24 dB, over the first letter of its name.
class ReductionMeter : public QWidget {
    Q_OBJECT

public:
    ReductionMeter(const QString& name, const QString& help);

    /// A factor, where 1 is no reduction. Call it steadily: a short dip is held long enough to be seen.
    void showGain(float gain);
    double reductionDb() const { return reductionDb_; }

    QSize sizeHint() const override { return {9, 64}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    double reductionDb_ = 0;
    QElapsedTimer sinceLast_;
};

} // namespace cuestack
