#include "models/scenarios/replay/lane_words.h"

#include "models/base/qt_text.h"

#include <QFileInfo>
#include <QObject>
#include <QRegularExpression>

#include <cmath>

namespace cuestack {
namespace {

QString secondsOf(Frames frames) {
    return QString::number(static_cast<double>(frames) / outputRateHz, 'f', 3) + " s";
}

/// Numbers stay whole, since they are often all that differs.
QString abbreviated(QStringList words, int letters) {
    if (words.size() == 1 && words.front().size() > letters + 1) return words.front().left(letters) + u'\u2026';
    for (QString& word : words)
        if (words.size() > 1 && !word.back().isDigit()) word.truncate(letters);
    return words.join('_');
}

/// A first word that most names have tells none of them apart.
void dropSharedWords(std::map<std::string, QStringList>& words) {
    for (;;) {
        std::map<QString, std::size_t> uses;
        for (const auto& [name, parts] : words)
            if (parts.size() > 1) ++uses[parts.front()];
        const auto shared = std::ranges::find_if(
            uses, [&](const auto& use) { return use.second > 1 && 2 * use.second > words.size(); });
        if (shared == uses.end()) return;
        for (auto& [name, parts] : words)
            if (parts.size() > 1 && parts.front() == shared->first) parts.removeFirst();
    }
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
    case Event::Reload: return QObject::tr("was reloaded at %1").arg(time);
    default: return {};
    }
}

QString whyOf(const Decision& decision) {
    if (decision.event == Event::Real) return QObject::tr("It sounds again, where it would have been.");
    return toQt(explanationOf(decision));
}

QString sentenceOn(const LaneHistory::Mark& mark) {
    const Decision& opening = mark.opening;
    QString sentence = toQt(opening.cue) + ' ' + clauseOn(opening);
    if (mark.closing) sentence += QObject::tr(" and %1").arg(clauseOn(*mark.closing));
    QStringList parts{sentence + '.', toQt(explanationOf(opening))};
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

std::map<std::string, QStringList> shortNamesIn(const LaneHistory::Lane& lane) {
    static const QRegularExpression gap("[_ ./-]");
    std::map<std::string, QStringList> words;
    for (const LaneHistory::Mark& mark : lane.marks)
        if (const auto [entry, isNew] = words.try_emplace(mark.opening.cue); isNew)
            entry->second = toQt(entry->first).split(gap, Qt::SkipEmptyParts);
    dropSharedWords(words);

    std::map<std::string, QStringList> forms;
    for (const auto& [name, parts] : words) forms[name] += toQt(name);
    for (const int letters : {64, 8, 5, 3, 2, 1}) {
        std::map<QString, std::vector<const std::string*>> owners;
        for (const auto& [name, parts] : words) owners[abbreviated(parts, letters)].push_back(&name);
        for (const auto& [form, names] : owners)
            if (QStringList& known = forms[*names.front()]; names.size() == 1 && known.back() != form) known += form;
    }
    return forms;
}

} // namespace cuestack
