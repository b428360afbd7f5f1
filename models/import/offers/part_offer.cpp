#include "models/import/offers/part_offer.h"

#include "engine/base/limits.h"
#include "models/base/qt_text.h"
#include "models/base/text_keys.h"
#include "models/edits/name_edits.h"
#include "models/import/sounds/name_words.h"

#include <QObject>
#include <QRegularExpression>
#include <QSet>

#include <numeric>

namespace cuestack {
namespace {

/// Walking comes before running, and the first is the parameter's value until the game sets one.
auto rankOfLabel(const QString& label, bool isStage) {
    const LabelKind* kind = kindOfLabel(label);
    const QStringList order = isStage ? QStringList{introStage, loopStage, endStage}
                              : kind  ? kind->labels
                                      : QStringList();
    return std::pair(order.isEmpty() ? INT_MAX : order.indexOf(label), naturalKey(label.toStdString()));
}

QString parameterFor(const QStringList& labels, const QString& cueName, const QStringList& taken,
                     const Catalog& catalog) {
    const LabelKind* kind = kindOfLabels(labels);
    const std::string guess = (kind ? kind->parameter : cueName + "_type").toStdString();
    const Parameter* best = nullptr;
    std::pair<std::ptrdiff_t, bool> bestFit;
    catalog.parameters.forEach([&](ParameterId, const Parameter& parameter) {
        if (parameter.labels.empty() || taken.contains(toQt(parameter.name))) return;
        const std::ptrdiff_t shared = std::ranges::count_if(
            labels, [&](const QString& label) { return parameter.findLabel(label.toStdString()).has_value(); });
        const std::pair fit(shared, matchOf(parameter, guess).isFound());
        const bool isAlike = 2 * shared >= std::min<std::ptrdiff_t>(labels.size(), std::ssize(parameter.labels));
        if ((isAlike || fit.second) && (!best || fit > bestFit)) std::tie(best, bestFit) = std::pair(&parameter, fit);
    });
    return toQt(best ? best->name : freeName(guess, [&](const std::string& name) {
        return catalog.find<Parameter>(name) || taken.contains(toQt(name));
    }));
}

} // namespace

PartOffer makeOffer(QString name, CueLayout layout, std::vector<OfferMember> members, const Catalog& catalog) {
    const bool isSequence = layout.mode == ClipMode::Sequence;
    PartOffer offer{.whole = {.name = std::move(name), .layout = std::move(layout)}};
    offer.labels.resize(members.front().labels.size());
    for (const OfferMember& member : members) offer.apart.push_back(*member.cue);
    for (qsizetype level = 0; level < std::ssize(offer.labels); ++level) {
        std::map<std::pair<qsizetype, std::string>, QSet<QString>> ranked;
        for (const OfferMember& member : members)
            ranked[rankOfLabel(member.labels[level], isSequence)] += member.labels[level];
        for (const auto& [rank, labels] : ranked) offer.labels[level] += labels.values();
        if (QStringList& parameters = offer.whole.layout.parameters; !isSequence && parameters.size() == level)
            parameters += parameterFor(offer.labels[level], offer.whole.name, parameters, catalog);
    }
    for (qsizetype level = std::ssize(offer.labels); level-- > 0;)
        std::ranges::stable_sort(
            members, {}, [&](const OfferMember& member) { return offer.labels[level].indexOf(member.labels[level]); });
    for (const OfferMember& member : members)
        for (const FoundSound& sound : member.cue->sounds)
            offer.whole.sounds.emplace_back(sound).labels = member.labels;
    return offer;
}

QString nameWithoutWords(const QString& model, QStringList words, const std::vector<qsizetype>& places,
                         const std::vector<OfferMember>& members) {
    static const QRegularExpression separator("[ _-]");
    for (const qsizetype place : places) words[place].clear();
    words.removeAll(QString());
    if (!words.isEmpty()) return words.join(separator.match(model).captured());
    std::filesystem::path folder = members.front().cue->sounds.front().file.parent_path();
    for (const OfferMember& member : members)
        while (std::ranges::mismatch(folder, member.cue->sounds.front().file).in1 != folder.end() &&
               folder.has_relative_path())
            folder = folder.parent_path();
    const QString name = asCueName(folder.filename());
    return name.isEmpty() ? QStringLiteral("sound") : name;
}

PartOffer offerSwitchOf(const std::vector<ProposedCue>& cues, const Catalog& catalog) {
    constexpr qsizetype mostLevels = 3;
    if (cues.size() < 2 || cues.size() > limits::partsPerCue)
        throw EditRefused(QObject::tr("Select from 2 to %1 cues to make a switch of.").arg(limits::partsPerCue));
    const auto splitName = [](const QString& name) {
        return wordsOfName(name).isEmpty() ? QStringList{name} : wordsOfName(name);
    };
    std::vector<QStringList> names;
    names.reserve(cues.size());
    for (const ProposedCue& cue : cues) names.push_back(foldedWords(splitName(cue.name)));
    const qsizetype fewest = std::ranges::min(names, {}, &QStringList::size).size();
    const auto agreeAt = [&](qsizetype place) {
        const auto wordOf = [place](const QStringList& words) {
            return words[place < 0 ? words.size() + place : place];
        };
        return std::ranges::all_of(names,
                                   [&](const QStringList& words) { return wordOf(words) == wordOf(names.front()); });
    };
    qsizetype before = 0;
    qsizetype after = 0;
    while (before + 1 < fewest && agreeAt(before)) ++before;
    while (before + after + 1 < fewest && agreeAt(-after - 1)) ++after;

    // Each word is a level where the names make a grid, and otherwise they are one label.
    const qsizetype width = fewest - before - after;
    QSet<QString> firstWords;
    for (const QStringList& words : names) firstWords += words[before];
    const bool isGrid = width <= mostLevels && 2 * firstWords.size() <= std::ssize(names) &&
                        std::ranges::all_of(names, [&](const QStringList& words) { return words.size() == fewest; });
    std::vector<OfferMember> members;
    QSet<QStringList> cases;
    for (std::size_t index = 0; index < cues.size(); ++index) {
        const QStringList own = names[index].mid(before, names[index].size() - before - after);
        cases += members.emplace_back(OfferMember{&cues[index], isGrid ? own : QStringList{own.join('_')}}).labels;
    }
    if (cases.size() < 2)
        throw EditRefused(QObject::tr("Their names differ only by a counter. Name them for their labels first."));
    QStringList pattern = names.front().first(before);
    for (qsizetype level = 0; level < members.front().labels.size(); ++level) pattern += NamePattern::gapOf(level);
    pattern += names.front().last(after);
    std::vector<qsizetype> places(names.front().size() - before - after);
    std::iota(places.begin(), places.end(), before);
    return makeOffer(nameWithoutWords(cues.front().name, splitName(cues.front().name), places, members),
                     {ClipMode::Switch, pattern.join(' '), {}}, members, catalog);
}

std::vector<ProposedCue> withOffersTaken(std::vector<ProposedCue> cues, const std::vector<PartOffer>& offers) {
    std::map<QString, const PartOffer*> offerOf;
    for (const PartOffer& offer : offers)
        for (const ProposedCue& cue : offer.apart) offerOf[cue.name] = &offer;
    std::set<const PartOffer*> placed;
    for (ProposedCue& cue : std::exchange(cues, {})) {
        const auto offer = offerOf.find(cue.name);
        if (offer == offerOf.end())
            cues.push_back(std::move(cue));
        else if (placed.insert(offer->second).second)
            cues.push_back(offer->second->whole);
    }
    return cues;
}

QString describe(const CueLayout& layout) {
    return layout.mode == ClipMode::Sequence
               ? QObject::tr("loops until it is stopped")
               : QObject::tr("switches by %1").arg(layout.parameters.join(QObject::tr(", then ")));
}

} // namespace cuestack
