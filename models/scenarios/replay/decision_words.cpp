#include "models/scenarios/replay/decision_words.h"

#include "engine/base/text.h"
#include "engine/commands/commands.h"
#include "models/base/qt_text.h"

#include <QFileInfo>
#include <QLocale>
#include <QObject>

#include <cmath>

namespace cuestack {
namespace {

QString whoseValue(PartChoice::Source source) {
    switch (source) {
    case PartChoice::Source::None: break;
    case PartChoice::Source::Global: return QObject::tr(" (the global value)");
    case PartChoice::Source::Play: return QObject::tr(" (the play's own value)");
    case PartChoice::Source::Distance: return QObject::tr(" (by the play's distance)");
    case PartChoice::Source::Modulator: return QObject::tr(" (by its LFO or envelope)");
    }
    return {};
}

QString joinedWithAnd(const QStringList& parts) {
    return QLocale(QLocale::English, QLocale::UnitedKingdom).createSeparatedList(parts);
}

QString choiceText(const PartChoice& choice) {
    if (!choice.part) return QObject::tr("chose no part");
    if (!choice.otherPart) return QObject::tr("chose part %1").arg(*choice.part + 1);
    const auto [lower, higher] = std::minmax(*choice.part, *choice.otherPart);
    return QObject::tr("blended parts %1 and %2").arg(lower + 1).arg(higher + 1);
}

} // namespace

QString nameOfPlay(const Decision& decision) {
    // One whose name could not be followed is logged under that name.
    if (decision.writtenAt.empty() || !decision.cueId || decision.reason == Reason::LayerCycle)
        return toQt(decision.cue);
    return QObject::tr("%1's %2").arg(toQt(decision.cue), nameOfPart(decision.writtenAt));
}

QString nameOfPart(const PartPath& path) {
    return path == PartPath().child(PartPath::tail) ? QObject::tr("tail")
                                                    : QObject::tr("part %1").arg(toQt(path.text()));
}

QString playsText(const std::vector<const Decision*>& plays) {
    constexpr std::size_t mostNumbers = 8;
    constexpr qsizetype mostCues = 5;
    std::vector<std::pair<std::string, std::vector<std::uint64_t>>> byCue;
    for (const Decision* play : plays) {
        auto group = std::ranges::find(byCue, play->cue, [](const auto& any) { return any.first; });
        if (group == byCue.end()) group = byCue.insert(group, {play->cue, {}});
        group->second.push_back(play->play);
    }
    QStringList parts;
    auto unnamed = std::ssize(plays);
    for (const auto& [cue, numbers] : byCue) {
        if (parts.size() == mostCues) break;
        QStringList listed;
        for (const std::uint64_t number : numbers) listed += QString::number(number);
        // The engine's own plays have numbers of thirteen digits.
        const bool isCounted = numbers.size() > mostNumbers || numbers.back() >= firstOwnPlayNumber;
        const QString which = isCounted ? counted(listed.size(), "play", "plays")
                                        : (listed.size() == 1 ? "play " : "plays ") + joinedWithAnd(listed);
        parts += isCounted && listed.size() == 1 ? toQt(cue) : QString("%1 (%2)").arg(toQt(cue), which);
        unnamed -= listed.size();
    }
    if (unnamed > 0) parts += counted(unnamed, "other play", "other plays");
    return joinedWithAnd(parts);
}

QString clauseOn(const Decision& decision) {
    const QString time = QString::number(static_cast<double>(decision.frame) / outputRateHz, 'f', 3) + " s";
    switch (decision.event) {
    case Event::Start:
        return decision.file.empty()
                   ? QObject::tr("started at %1").arg(time)
                   : QObject::tr("started %1 at %2").arg(QFileInfo(toQt(decision.file)).fileName(), time);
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
    case Event::Reload: return QObject::tr("was reloaded at %1").arg(time);
    case Event::Seek: return QObject::tr("went on from another place at %1").arg(time);
    case Event::Choose: return QObject::tr("%1 at %2").arg(choiceText(decision.choice), time);
    case Event::Stopping: return QObject::tr("began to stop at %1").arg(time);
    case Event::Action:
        return QObject::tr("sent its action %1, %2, at %3")
            .arg(QString::number(decision.origin.action.value_or(0) + 1), toQt(inQuotes(decision.origin.asked)), time);
    default: return {};
    }
}

QString causeByParameter(const Decision& decision) {
    if (decision.parameter.empty()) return {};
    const std::string value =
        decision.label.empty() ? numberText(std::round(decision.choice.value * 1000) / 1000) : decision.label;
    QString was =
        QObject::tr("%1 was %2%3").arg(toQt(decision.parameter), toQt(value), whoseValue(decision.choice.source));
    switch (decision.reason) {
    case Reason::Label: return QObject::tr("%1, and that part is for it").arg(was);
    case Reason::Range: return QObject::tr("%1, which is in that part's range").arg(was);
    case Reason::DefaultPart: return QObject::tr("%1, which no part is for, and that part is the default").arg(was);
    case Reason::NoCase: return QObject::tr("%1, which no part is for, and the switch has no default").arg(was);
    case Reason::Blend:
        return (decision.choice.otherPart ? QObject::tr("%1, which lies between them")
                                          : QObject::tr("%1, where that part is heard alone"))
            .arg(was);
    default: return was;
    }
}

QString whyOf(const Decision& decision) {
    if (decision.event == Event::Real) return QObject::tr("It sounds again, where it would have been.");
    const QString cause = causeByParameter(decision);
    if (decision.event != Event::Choose) return cause.isEmpty() ? toQt(explanationOf(decision)) : cause + '.';
    return cause.isEmpty() ? QObject::tr("It %1. %2").arg(choiceText(decision.choice), explanationOf(decision.reason))
                           : QObject::tr("It %1: %2.").arg(choiceText(decision.choice), cause);
}

QString sentenceOn(const Decision& decision, const QString& subject) {
    const QString what = subject + ' ' + clauseOn(decision);
    if (const QString cause = causeByParameter(decision); !cause.isEmpty())
        return QObject::tr("%1 because %2.").arg(what, cause);
    return (what + ". " + (decision.event == Event::Choose ? explanationOf(decision.reason) : whyOf(decision)))
        .trimmed();
}

} // namespace cuestack
