#pragma once

#include "ui/waveform/wave_view.h"

#include <QLabel>

namespace cuestack {

/// One line about the shown clip: its file, then the chosen marker, the cursor or the loop. It is cut short to fit.
class ClipSummary : public QLabel {
    Q_OBJECT

public:
    ClipSummary(const ShownClip& shown, const WaveView& view, QWidget* parent = nullptr);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    QString aboutFile() const;
    QString aboutPlace() const;
    QString position(Frames frame) const;

    const ShownClip& shown_;
    const WaveView& view_;
};

} // namespace cuestack
