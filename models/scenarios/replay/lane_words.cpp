#include "models/scenarios/replay/lane_words.h"

#include "models/base/qt_text.h"
#include "models/scenarios/replay/decision_words.h"

#include <QFileInfo>
#include <QObject>
#include <QRegularExpression>

#include <cmath>

namespace cuestack {
namespace {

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

QString sentenceOn(const LaneHistory::Mark& mark, std::span<const Decision> asides) {
    const Decision& opening = mark.opening;
    QString sentence = nameOfPlay(opening) + ' ' + clauseOn(opening);
    if (mark.closing) sentence += QObject::tr(" and %1").arg(clauseOn(*mark.closing));
    QStringList parts{sentence + '.', toQt(explanationOf(opening))};
    if (mark.closing && mark.closing->reason != opening.reason) parts += explanationOf(mark.closing->reason);
    constexpr std::size_t mostAsides = 3;
    for (const Decision& aside : asides.last(std::min(asides.size(), mostAsides)))
        parts += sentenceOn(aside, aside.play == opening.play ? QObject::tr("It") : nameOfPlay(aside));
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
