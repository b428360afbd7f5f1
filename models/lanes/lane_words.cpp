#include "models/lanes/lane_words.h"

#include "models/qt_text.h"

#include <QFileInfo>
#include <QObject>

#include <cmath>

namespace cuestack {
namespace {

QString secondsOf(Frames frames) {
    return QString::number(static_cast<double>(frames) / outputRateHz, 'f', 3) + " s";
}

} // namespace

QString clauseOn(const Decision& decision) {
    const QString time = secondsOf(decision.frame);
    switch (decision.event) {
    case Event::Start: return QObject::tr("started %1 at %2").arg(QFileInfo(toQt(decision.file)).fileName(), time);
    case Event::Wait:
        return (decision.reason == Reason::LayersOnly ? QObject::tr("started its layers at %1")
                                                      : QObject::tr("waited from %1"))
            .arg(time);
    case Event::Drop: return QObject::tr("was dropped at %1").arg(time);
    case Event::Stop: return QObject::tr("was stopped at %1").arg(time);
    case Event::End: return QObject::tr("ended at %1").arg(time);
    case Event::Missing: return QObject::tr("was missing at %1").arg(time);
    case Event::Steal: return QObject::tr("was stolen at %1").arg(time);
    case Event::Virtual: return QObject::tr("turned virtual at %1").arg(time);
    case Event::Real: return QObject::tr("came back at %1").arg(time);
    case Event::Pause: return QObject::tr("was paused at %1").arg(time);
    case Event::Resume: return QObject::tr("was resumed at %1").arg(time);
    default: return {};
    }
}

QString whyOf(Event event, Reason reason) {
    if (event == Event::Real) return QObject::tr("It sounds again, where it would have been.");
    return explanationOf(reason);
}

QString sentenceOn(const LaneHistory::Mark& mark) {
    const Decision& opening = mark.opening;
    QString sentence = toQt(opening.cue) + ' ' + clauseOn(opening);
    if (mark.closing) sentence += QObject::tr(" and %1").arg(clauseOn(*mark.closing));
    QStringList parts{sentence + '.', explanationOf(opening.reason)};
    if (mark.closing && mark.closing->reason != opening.reason) parts += explanationOf(mark.closing->reason);
    parts.removeAll(QString(""));
    return parts.join(' ');
}

QString sentenceOn(const LaneHistory::Thump& thump) {
    const QString cure =
        thump.stack.empty()
            ? QObject::tr("A cooldown, or a stack with Merge and Start jitter, cures that.")
            : QObject::tr("A limit alone does not cure that; Merge and Start jitter on %1 do.").arg(toQt(thump.stack));
    return QObject::tr("%1 plays of %2 started together, which adds up to %3 dB. %4")
        .arg(QString::number(thump.plays), QFileInfo(toQt(thump.file)).fileName(),
             QString::number(20 * std::log10(thump.plays), 'f', 1), cure);
}

} // namespace cuestack
