#include "engine/catalog/checks/action_checks.h"

#include "engine/catalog/queries/cue_parts.h"
#include "engine/catalog/queries/line_index.h"
#include "engine/catalog/queries/sound_tree.h"
#include "engine/catalog/queries/trigger_index.h"
#include "engine/commands/cue_actions.h"

#include <fmt/format.h>

#include <set>

namespace cuestack {
namespace {

class ActionChecker {
public:
    ActionChecker(const Catalog& catalog, const NameIndex& names)
        : catalog_(catalog), names_(names), banks_(banksOpenFirst(catalog)) {}

    std::vector<Finding> run() {
        catalog_.folders.forEach([&](FolderId id, const Folder& folder) { checkKeys(id, folder); });
        catalog_.cues.forEach([&](CueId id, const Cue& cue) {
            if (!cue.actions.empty() || isComposite(cue)) checkKeys(id, cue);
        });
        if (!played_.empty()) inheritance_.update(catalog_);
        for (const CueId cue : played_) findCyclesFrom(cue);
        return std::move(findings_);
    }

private:
    /// An action that plays a cue.
    struct Link {
        CueId played{};
        CuePart sender;
        std::size_t action = 0;
    };

    template <class Record>
    void checkKeys(const Subject& subject, const Record& record) {
        forEachHolder(record, [&]<class Holder>(const Holder& holder, const ElementPlace* place) {
            if constexpr (std::is_same_v<Holder, CueAction>) checkAction(subject, holder, place);
        });
    }

    void checkAction(const Subject& subject, const CueAction& action, const ElementPlace* place) {
        Problems problems;
        const std::optional<Command> command = readAction(action, labels_, problems);
        for (Problem& problem : problems)
            findings_.push_back({Severity::Error, subject, within(describe(place), problem.place), problem.line,
                                 std::move(problem.message)});
        for (const CueId cue : cuesPlayedBy(command)) played_.insert(cue);
    }

    std::vector<CueId> cuesPlayedBy(const CueAction& action) {
        Problems ignored;
        return cuesPlayedBy(readAction(action, labels_, ignored));
    }

    /// An emitter or a score replaces what it played before, so a ring of those never grows.
    std::vector<CueId> cuesPlayedBy(const std::optional<Command>& command) {
        std::vector<CueId> cues;
        if (!command) return cues;
        const auto add = [&](const std::optional<std::string>& name) {
            if (const std::optional<CueId> cue = name ? names_.find(*name, banks_) : std::nullopt) cues.push_back(*cue);
        };
        const auto addOfTrigger = [&](std::optional<TriggerId> trigger) {
            if (trigger) add(catalog_.triggers[*trigger].cue);
        };
        if (const auto* play = std::get_if<Play>(&*command)) add(play->cue);
        if (const auto* start = std::get_if<StartStack>(&*command))
            if (const std::optional<StackId> stack = catalog_.find<Stack>(start->stack))
                for (const Track& track : catalog_.stacks[*stack].tracks) add(track.target);
        if (const auto* event = std::get_if<GameEvent>(&*command); event && event->emitter.empty())
            addOfTrigger(built(triggers_).forEvent(event->name, event->values));
        if (const auto* message = std::get_if<Message>(&*command))
            addOfTrigger(built(triggers_).forMessage(message->text));
        if (const auto* say = std::get_if<Say>(&*command))
            if (const std::optional<CueId> line = built(lines_).find(say->text, say->voice, banks_))
                cues.push_back(*line);
        if (const auto* phrase = std::get_if<PlayNotes>(&*command))
            if (const std::optional<InstrumentId> id = catalog_.find<Instrument>(phrase->instrument))
                for (const Instrument& instrument = catalog_.instruments[*id]; const Note& note : scaleNotes)
                    if (std::ranges::count(phrase->notes, &note, findNote) > 0)
                        add(instrument.*note.cue ? instrument.*note.cue : instrument.cue);
        // A ring is reported once, however many notes or tracks lead into it.
        std::ranges::sort(cues);
        cues.erase(std::ranges::unique(cues).begin(), cues.end());
        return cues;
    }

    /// Few projects have an action that needs one.
    template <class Index>
    Index& built(std::optional<Index>& index) {
        if (!index) index.emplace().update(catalog_);
        return *index;
    }

    std::vector<Link> linksOf(CueId cue) {
        std::vector<Link> links;
        forEachNode(soundTreeOf(cue, {catalog_.cues, names_, inheritance_, banks_}), [&](const SoundNode& node) {
            for (std::size_t index = 0; index < node.settings.actions.size(); ++index)
                for (const CueId played : cuesPlayedBy(node.settings.actions[index]))
                    links.push_back({played, node.source, index});
        });
        std::ranges::reverse(links);
        return links;
    }

    /// Depth first, with a list of its own, since a chain may be as long as the project.
    void findCyclesFrom(CueId first) {
        std::vector<std::pair<CueId, std::vector<Link>>> way;
        const auto enter = [&](CueId cue) {
            if (isOnWay_.emplace(cue, true).second) way.emplace_back(cue, linksOf(cue));
        };
        for (enter(first); !way.empty();) {
            auto& [cue, links] = way.back();
            if (links.empty()) {
                isOnWay_[cue] = false;
                way.pop_back();
                continue;
            }
            const Link link = links.back();
            links.pop_back();
            if (const auto seen = isOnWay_.find(link.played); seen != isOnWay_.end() && seen->second)
                reportCycle(link);
            else
                enter(link.played);
        }
    }

    void reportCycle(const Link& link) {
        std::string part;
        for (const std::size_t step : link.sender.path.steps())
            part = within(part, step == PartPath::tail ? "tail" : fmt::format("part {}", step + 1));
        const Cue& sender = *partAt(catalog_.cues[link.sender.cue], link.sender.path);
        const bool isOwn = link.action < sender.actions.size();
        findings_.push_back({Severity::Error, link.sender.cue, within(part, fmt::format("action {}", link.action + 1)),
                             isOwn ? sender.actions[link.action].line.number : sender.line.number,
                             fmt::format("plays {}, which leads back to this action; to repeat a sound, loop a "
                                         "sequence or use a scatter",
                                         inQuotes(catalog_.cues[link.played].name))});
    }

    const Catalog& catalog_;
    const NameIndex& names_;
    const std::vector<BankId> banks_;
    const ProjectNames labels_{catalog_, ProjectNames::Checks::OnlyLabels};
    Inheritance inheritance_;
    std::optional<TriggerIndex> triggers_;
    std::optional<LineIndex> lines_;
    std::set<CueId> played_;
    std::unordered_map<CueId, bool> isOnWay_;
    std::vector<Finding> findings_;
};

} // namespace

std::vector<Finding> checkActions(const Catalog& catalog, const NameIndex& names) {
    return ActionChecker(catalog, names).run();
}

} // namespace cuestack
