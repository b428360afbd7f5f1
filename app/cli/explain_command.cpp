#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/inputs.h"
#include "models/base/qt_text.h"
#include "models/scenarios/replay/remedy.h"
#include "models/scenarios/replay/sentence.h"

#include <iostream>

namespace cuestack::cli {
namespace {

constexpr std::size_t mostKinds = 20;

/// Setbacks of one cue or part and stack, with one event and reason.
struct Kind {
    Decision first;
    qint64 count = 0;
};

struct Survey {
    std::vector<Kind> kinds; ///< Losses first, and the commonest of those.
    // For one play.
    std::vector<Decision> asides;
    std::size_t laterAsides = 0;
    std::optional<Decision> lastOfPlay;
};

/// Of every play, or of one and its parts.
Survey survey(const Replay& replay, std::optional<quint64> play, MediaCache& media) {
    Survey found;
    std::map<std::tuple<std::string, PartPath, std::string, Event, Reason>, std::size_t> places;
    std::unordered_set<std::uint64_t> family{play.value_or(0)};
    const auto onDecision = [&](const Decision& decision) {
        const bool isAsked = play == decision.play;
        if (play && !isAsked) {
            if (!decision.partOf || (play != decision.layerOf && !family.contains(decision.standing.parent))) return;
            family.insert(decision.play);
        }
        if (isAsked && decision.event != Event::Action) found.lastOfPlay = decision;
        if (play && isAside(decision) && found.asides.size() < mostKinds)
            found.asides.push_back(decision);
        else if (play && isAside(decision))
            ++found.laterAsides;
        // A delay is what was asked for, and nearly every play in a stack with jitter has one.
        if (!isSetback(decision) || (!isAsked && (decision.reason == Reason::Delay || isRoutine(decision)))) return;
        const auto [place, isNew] = places.try_emplace(
            {decision.cue, decision.writtenAt, decision.stack, decision.event, decision.reason}, found.kinds.size());
        if (isNew) found.kinds.push_back({decision});
        ++found.kinds[place->second].count;
    };
    replay.run(media, {.onDecision = onDecision, .keepsGoing = untilInterrupted().keepsGoing(), .silent = true});
    if (!play)
        std::ranges::stable_sort(found.kinds, std::greater(),
                                 [](const Kind& kind) { return std::pair(isLoss(kind.first), kind.count); });
    return found;
}

PlayLog logThrough(Frames frame, const Replay& replay, MediaCache& media) {
    PlayLog log;
    bool isPast = false;
    const auto onDecision = [&](const Decision& decision) {
        isPast = decision.frame > frame;
        if (!isPast) log.add(decision);
    };
    replay.run(media,
               {.onDecision = onDecision, .keepsGoing = [&] { return !isPast && !isInterrupted(); }, .silent = true});
    return log;
}

void printExplanation(const Kind& kind, const Replay& replay, MediaCache& media) {
    const PlayLog log = logThrough(kind.first.frame, replay, media);
    const Decision* logged = log.find(kind.first);
    Advice advice;
    if (logged)
        advice = advise(replay, log.keyOf(*log.causeOf(logged)), *log.causeOf(logged), 0, media, untilInterrupted());
    if (isInterrupted()) throw std::runtime_error("interrupted");
    QStringList lines{explain(kind.first, log, replay.catalog)};
    if (kind.count > 1)
        lines += "The same befell " + counted(kind.count - 1, "later play", "later plays") +
                 (kind.first.writtenAt.empty() ? " of this cue." : " of this part.");
    for (const Remedy& remedy : advice.remedies)
        lines += changesText(remedy, replay.catalog) + ": " + costText(remedy) + '.';
    if (advice.remedies.empty()) lines += lackText(advice);
    std::cout << lines.join("\n  ").toStdString() << '\n' << std::flush;
}

void printAsides(const Survey& found, const Replay& replay, MediaCache& media) {
    if (found.asides.empty()) return;
    const PlayLog log = logThrough(found.asides.back().frame, replay, media);
    for (const Decision& aside : found.asides) std::cout << explain(aside, log, replay.catalog).toStdString() << '\n';
    if (found.laterAsides > 0)
        std::cout
            << counted(static_cast<qint64>(found.laterAsides), "later choice is", "later choices are").toStdString()
            << " left out; the log has them all.\n";
}

} // namespace

ExitStatus runExplain(Arguments& arguments) {
    arguments.takeScenarios("SCENARIO");
    QList<QCommandLineOption> options{{"play", "Explain this play and its parts, by its number in the log.", "N"}};
    if (!arguments.parse(options << replayOptions(),
                         "With no --play, it explains the first of each kind of drop, steal, wait and missing sound.\n"
                         "It changes no file."))
        return ExitStatus::Done;
    const std::optional<quint64> play = arguments.wholeNumber("play", 1, UINT64_MAX);

    catchInterrupts();
    const Replay replay = loadReplay(arguments);
    MediaCache media(replay.files());
    const Survey found = survey(replay, play, media);
    if (isInterrupted()) throw std::runtime_error("interrupted");
    if (play && !found.lastOfPlay) throw std::runtime_error("the scenario has no play " + std::to_string(*play));
    printAsides(found, replay, media);
    for (const Kind& kind : std::span(found.kinds).first(std::min(found.kinds.size(), mostKinds)))
        printExplanation(kind, replay, media);
    if (found.kinds.size() > mostKinds)
        std::cout << found.kinds.size() - mostKinds << " rarer kinds are left out; --play explains any one play.\n";
    if (!found.kinds.empty()) return ExitStatus::Done;
    if (play) std::cout << explain(*found.lastOfPlay, {}, replay.catalog).toStdString() << ' ';
    std::cout << "Nothing was dropped, stolen, missing or held back.\n";
    return ExitStatus::Done;
}

} // namespace cuestack::cli
