#include "ui/shell/loudness_readout.h"

#include "ui/widgets/controls.h"

namespace cuestack {

QToolButton* makeLoudnessReadout(Audition& audition) {
    QToolButton* readout = makeTextButton(QObject::tr("Master loudness"),
                                          QObject::tr("The master's loudness over the last 3 s (S) and integrated (I), "
                                                      "and its highest true peak. Click to start again"),
                                          [&audition] {
                                              audition.loudness().reset();
                                              audition.awake();
                                          });
    const auto textOf = [](double shortTerm, double integrated, double truePeak) {
        if (truePeak < -99) return QObject::tr("Loudness: play to measure");
        const auto number = [](double level) { return level < -99 ? QString("–") : QString::number(level, 'f', 1); };
        return QObject::tr("S %1  I %2 LUFS  %3 dBTP").arg(number(shortTerm), number(integrated), number(truePeak));
    };
    const auto show = [readout, textOf, &audition] {
        const LoudnessMeter& meter = audition.loudness().meter();
        readout->setText(textOf(meter.shortTermLufs(), meter.integrated().lufs, meter.truePeakDb()));
    };
    readout->setText(textOf(-88.8, -88.8, -88.8));
    readout->ensurePolished();
    readout->setMinimumWidth(readout->sizeHint().width());
    QObject::connect(&audition, &Audition::ticked, readout, [show, ticks = 0]() mutable {
        constexpr int ticksBetweenReadings = 5; // Any faster and it cannot be read.
        if (++ticks % ticksBetweenReadings == 0) show();
    });
    show();
    return readout;
}

} // namespace cuestack
