#include "models/scenarios/replay/remedy.h"

#include "engine/catalog/queries/name_index.h"
#include "models/base/qt_text.h"
#include "models/edits/entry.h"
#include "models/scenarios/replay/play_history.h"

#include <QObject>

#include <numeric>

namespace cuestack {
namespace {

/// Outcomes do not always improve step by step, so the values this near are all tried. Further ones are bisected.
constexpr std::int64_t stepsTriedInTurn = 32;
constexpr std::size_t mostChanges = 3;

struct Lever {
    Setting setting;
    int direction = 1; ///< For a flag, 1 is on.
};

std::vector<Lever> leversFor(Reason reason, const Decision& decision, const Catalog& catalog) {
    std::vector<Lever> levers;
    LoggedSounds sounds(catalog);
    const std::optional<StackId> stack = catalog.find<Stack>(decision.stack);
    const auto add = [&](const auto& id, const char* key, int direction) {
        if (id) levers.push_back({Setting::of(*id, key), direction});
    };
    const auto addOfSound = [&](const char* key, int direction) {
        if (const auto setting = Setting::behind(decision, key, catalog, sounds))
            levers.push_back({*setting, direction});
    };
    // Its rivals may share an inherited priority, and then only one of its own sets it apart.
    const auto addPriority = [&] {
        addOfSound("priority", -1);
        const SoundNode* node = sounds.nodeOf(decision);
        if (!node) return;
        const Setting own = Setting::of(node->source.cue, "priority", node->source.path);
        if (own != levers.back().setting) levers.push_back({own, -1});
    };
    const std::optional voices(std::monostate{});
    const bool stealsLowest = stack && catalog.stacks[*stack].whenFull == WhenFull::StealLowest;
    switch (reason) {
    case Reason::StackFull:
        add(stack, "limit", 1);
        if (stealsLowest) addPriority();
        break;
    case Reason::CueLimit: addOfSound("limit", 1); break;
    case Reason::OwnerLimit: addOfSound("owner_limit", 1); break;
    case Reason::Cooldown: addOfSound("cooldown_ms", -1); break;
    case Reason::Chance: addOfSound("chance_percent", 1); break;
    case Reason::Merged: add(stack, "merge_ms", -1); break;
    case Reason::NotLoudest: add(stack, "emitter_limit", 1); break;
    case Reason::LogicalFull: add(voices, "logical", 1); break;
    case Reason::Duplicate: add(voices, "identity_window_ms", -1); break;
    case Reason::NoVoice:
        add(voices, "physical", 1);
        addPriority();
        break;
    case Reason::Expired:
        add(stack, "max_wait_ms", 1);
        addOfSound("deadline_ms", 1);
        break;
    case Reason::Turn: add(stack, "async", 1); [[fallthrough]];
    case Reason::CutIn: addPriority(); break;
    case Reason::Delay:
        addOfSound("delay_ms", -1);
        addOfSound("delay_random_ms", -1);
        add(stack, "start_jitter_ms", -1);
        break;
    case Reason::UnknownName:
        if (const std::optional<CueId> cue = NameIndex(catalog).find(decision.cue, banksOpenFirst(catalog)))
            add(std::optional(catalog.cues[*cue].bank), "open", 1);
        break;
    default: break;
    }
    return levers;
}

class Search {
public:
    Search(const Replay& replay, const PlayKey& play, const Decision& setback, MediaCache& media,
           const Progress& progress)
        : replay_(replay), play_(play), setback_(setback), media_(media), progress_(progress) {}

    PlayHistory historyWith(const Remedy& remedy) const {
        Replay changed = replay_;
        remedy.applyTo(changed.catalog);
        return historyOf(play_, changed, media_, progress_);
    }

    /// The setback itself while it recurs, else any loss that has taken its place, else a wait that never ends.
    const Decision* obstacleIn(const PlayHistory& history) const {
        const auto same = std::ranges::find_if(history, [&](const Decision& decision) {
            return decision.reason == setback_.reason && isLoss(decision) == isLoss(setback_) && isSetback(decision);
        });
        const auto found = same != history.end() ? same : std::ranges::find_if(history, isLoss);
        if (found != history.end()) return &*found;
        const bool isHeard = std::ranges::any_of(history, [](const Decision& decision) {
            return decision.event == Event::Start || decision.reason == Reason::LayersOnly;
        });
        const auto lastWait = std::find_if(history.rbegin(), history.rend(), isSetback);
        return isHeard || history.empty() ? nullptr : lastWait == history.rend() ? &history.back() : &*lastWait;
    }

    std::vector<Lever> leversIn(const PlayHistory& history) const {
        const Decision& obstacle = *obstacleIn(history);
        std::vector<Lever> levers = leversFor(obstacle.reason, obstacle, replay_.catalog);
        if (obstacle.reason == Reason::Expired && &obstacle != history.data())
            std::ranges::copy(leversFor((&obstacle - 1)->reason, obstacle, replay_.catalog),
                              std::back_inserter(levers));
        return levers;
    }

    /// `sofar` with this lever moved, and then whichever others the play needs.
    std::optional<Remedy> pull(const Lever& lever, const Remedy& sofar, Reason obstacle) const {
        std::map<std::int64_t, PlayHistory> tried;
        const auto smallest = [&](const std::function<bool(const PlayHistory&)>& isEnough) {
            return fewestSteps(stepsOf(lever), [&](std::int64_t steps) {
                if (!tried.contains(steps)) tried[steps] = historyWith(moved(sofar, lever, steps));
                return !tried[steps].empty() && isEnough(tried[steps]);
            });
        };
        if (const auto steps = smallest([&](const PlayHistory& history) { return !obstacleIn(history); }))
            return moved(sofar, lever, *steps);
        const auto steps = smallest(
            [&](const PlayHistory& history) { return obstacleIn(history) && obstacleIn(history)->reason != obstacle; });
        // A wait that outlasts the scenario is no progress.
        const bool onlyPutsOff = obstacle == Reason::Expired;
        if (!steps || onlyPutsOff || sofar.changes.size() + 1 == mostChanges) return std::nullopt;
        const Remedy partial = moved(sofar, lever, *steps);
        for (const Lever& next : leversIn(tried[*steps])) {
            if (std::ranges::count(partial.changes, next.setting, &Remedy::Change::setting) > 0) continue;
            if (auto whole = pull(next, partial, obstacleIn(tried[*steps])->reason)) return whole;
        }
        return std::nullopt;
    }

private:
    /// How many whole units lie between the setting and the end of its range.
    std::int64_t stepsOf(const Lever& lever) const {
        const Value now = lever.setting.get(replay_.catalog);
        if (const bool* flag = std::get_if<bool>(&now)) return *flag != (lever.direction > 0) ? 1 : 0;
        const double* number = std::get_if<double>(&now);
        if (!number) return 0;
        return std::llround(lever.direction > 0 ? lever.setting.field->max - std::floor(*number)
                                                : std::ceil(*number) - lever.setting.field->min);
    }

    Remedy moved(Remedy remedy, const Lever& lever, std::int64_t steps) const {
        const Value now = lever.setting.get(replay_.catalog);
        Value next = lever.direction > 0;
        if (const double* number = std::get_if<double>(&now))
            next = (lever.direction > 0 ? std::floor(*number) : std::ceil(*number)) +
                   static_cast<double>(lever.direction * steps);
        remedy.changes.push_back({lever.setting, now, next});
        return remedy;
    }

    std::optional<std::int64_t> fewestSteps(std::int64_t most,
                                            const std::function<bool(std::int64_t)>& isEnough) const {
        std::int64_t tooFew = 0;
        while (tooFew < most && !progress_.isCancelled()) {
            std::int64_t enough = std::min(tooFew < stepsTriedInTurn ? tooFew + 1 : 2 * tooFew, most);
            if (!isEnough(enough)) {
                tooFew = enough;
                continue;
            }
            while (enough - tooFew > 1) {
                const std::int64_t middle = std::midpoint(tooFew, enough);
                (isEnough(middle) ? enough : tooFew) = middle;
            }
            return enough;
        }
        return std::nullopt;
    }

    const Replay& replay_;
    const PlayKey& play_;
    const Decision& setback_;
    MediaCache& media_;
    const Progress& progress_;
};

} // namespace

void Remedy::applyTo(Catalog& catalog) const {
    for (const Change& change : changes) change.setting.set(catalog, change.to);
}

Advice advise(Replay replay, const PlayKey& play, const Decision& setback, Frames costFromFrame, MediaCache& media,
              const Progress& progress) {
    if (!replay.scenario.durationMs) {
        // A change may let in a loop that nothing stops, or a play that lengthens the scenario.
        constexpr double spareMs = 10'000;
        const Frames length =
            measureScenario(replay.scenario, replay.catalog, replay.folder, media, progress.keepsGoing());
        replay.scenario.durationMs =
            std::min(1000.0 * static_cast<double>(length) / outputRateHz + spareMs, limits::scenarioMs);
    }
    const Search search(replay, play, setback, media, progress);
    const PlayHistory history = search.historyWith({});
    const Decision* obstacle = search.obstacleIn(history);
    if (!obstacle || obstacle->reason != setback.reason) return {.recurs = false};

    Advice advice;
    const MeasureOptions cost{.wants = {false, false}, .fromFrame = costFromFrame};
    for (const Lever& lever : search.leversIn(history)) {
        std::optional<Remedy> remedy = search.pull(lever, {}, obstacle->reason);
        if (!remedy) continue;
        Replay changed = replay;
        remedy->applyTo(changed.catalog);
        remedy->before =
            advice.remedies.empty() ? measureMix(replay, media, cost, progress) : advice.remedies.front().before;
        remedy->after = measureMix(changed, media, cost, progress);
        advice.remedies.push_back(std::move(*remedy));
    }
    return advice;
}

QString changesText(const Remedy& remedy, const Catalog& catalog) {
    QStringList parts;
    for (const auto& [setting, from, to] : remedy.changes) {
        const QString title = setting.titleIn(catalog);
        if (setting.field->key == std::string_view("priority"))
            parts +=
                QObject::tr("make %1 more important, from Priority %2 to %3")
                    .arg(setting.ownerIn(catalog), displayText(*setting.field, from), displayText(*setting.field, to));
        else if (std::holds_alternative<bool>(to))
            parts += QObject::tr("switch on %1").arg(title);
        else
            parts += (to > from ? QObject::tr("raise %1 from %2 to %3") : QObject::tr("lower %1 from %2 to %3"))
                         .arg(title, displayText(*setting.field, from), displayText(*setting.field, to));
    }
    const QString text = parts.join(QObject::tr(" and "));
    return text.left(1).toUpper() + text.mid(1);
}

QString costText(const Remedy& remedy) {
    const auto shift = [](const QString& before, const QString& after) {
        return before == after ? QObject::tr("stays at %1").arg(before)
                               : QObject::tr("goes from %1 to %2").arg(before, after);
    };
    return QObject::tr("the peak %1, and the voice count %2")
        .arg(shift(levelText(remedy.before.peakDb, "dB"), levelText(remedy.after.peakDb, "dB")),
             shift(QString::number(remedy.before.voices), QString::number(remedy.after.voices)));
}

QString lackText(const Advice& advice) {
    return advice.recurs ? QObject::tr("No setting was found that would change this.")
                         : QObject::tr("This does not happen in a replay on the project as it is now.");
}

} // namespace cuestack
