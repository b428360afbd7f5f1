#include "engine/catalog/checks/validation.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/catalog/checks/game_checks.h"
#include "engine/catalog/checks/name_checks.h"
#include "engine/catalog/field_tables.h"
#include "engine/catalog/files/record_reader.h"
#include "engine/catalog/import_key.h"
#include "engine/catalog/queries/bus_graph.h"
#include "engine/catalog/queries/layer_tree.h"
#include "engine/catalog/queries/master_silence.h"
#include "engine/catalog/queries/play_order.h"
#include "engine/catalog/record_finder.h"

#include <fmt/format.h>

#include <map>
#include <unordered_set>

namespace cuestack {
namespace {

using Keys = std::vector<std::string_view>;

struct KeySet {
    Keys known;
    std::vector<const FieldInfo*> onceFree;
};

template <class Record>
KeySet keysOf(Keys lists = {}) {
    KeySet keys{std::move(lists)};
    if constexpr (Named<Record>) keys.known.emplace_back("aliases");
    for (const FieldInfo& field : fieldsOf<Record>()) {
        keys.known.emplace_back(field.key);
        if (field.wasOnceFree) keys.onceFree.push_back(&field);
    }
    return keys;
}

/// A Windows path such as "sfx\bell.wav" is valid JSON by accident.
bool holdsEscape(std::string_view path) {
    return std::ranges::any_of(path, [](char c) { return c >= '\b' && c <= '\r'; });
}

bool mayLoop(const Cue& cue) {
    if (cue.mode == ClipMode::Join) return cue.loop;
    return std::ranges::any_of(cue.clips, [&](const Clip& clip) { return clip.loop.value_or(cue.loop); });
}

/// Remembers its answers, since a generated project repeats one slip in every cue.
class Suggester {
public:
    std::string nearest(const std::string& typed, const Keys& candidates) {
        constexpr std::size_t mostComparisons = 500'000;
        const std::size_t mostSearches = std::min<std::size_t>(200, mostComparisons / (candidates.size() + 1));
        std::map<std::string, std::string>& answers = answers_[&candidates];
        if (const auto known = answers.find(typed); known != answers.end()) return known->second;
        return answers.size() < mostSearches ? answers[typed] = nearestName(typed, candidates) : std::string();
    }

private:
    std::map<const Keys*, std::map<std::string, std::string>> answers_;
};

/// The names of a table's records, for quick lookup and for suggestions.
template <class Record>
class RecordNames {
public:
    explicit RecordNames(const RecordTable<Record>& table) : finder_(table) {
        table.forEach([&](auto, const Record& record) { names_.emplace_back(record.name); });
    }

    bool holds(std::string_view name) const { return finder_.find(name).has_value(); }
    const Keys& all() const { return names_; }

private:
    RecordFinder<Record> finder_;
    Keys names_;
};

class Validator {
public:
    Validator(const Catalog& catalog, const NameIndex& names, const std::string& fileName)
        : catalog_(catalog), names_(names), fileName_(fileName), stacks_(catalog.stacks), buses_(catalog.buses),
          parameters_(catalog.parameters), banks_(banksOpenFirst(catalog)), graph_(catalog) {}

    Problems run() {
        const bool ownsEverything = catalog_.shape == Shape::Project;
        static const KeySet& noKeys = *new KeySet;
        static const KeySet& voiceKeys = *new KeySet(keysOf<VoiceLimits>());
        static const KeySet& mediaKeys = *new KeySet(keysOf<MediaLimits>());
        static const KeySet& rootKeys =
            *new KeySet{{"cuestack", "banks", "stacks", "buses", "parameters", "snapshots", "voices", "media", "scores",
                         "instruments", "triggers", "scenario_folder", "export_folder", "dismissed"}};
        checkKeys({}, "", ownsEverything ? checkUnreadLists() : catalog_.unknown, ownsEverything ? rootKeys : noKeys);
        if (ownsEverything) {
            checkKeys({}, "voices", catalog_.voices.unknown, voiceKeys);
            checkKeys({}, "media", catalog_.media.unknown, mediaKeys);
            catalog_.banks.forEach([&](BankId id, const Bank& bank) { checkBank(id, bank); });
            catalog_.cues.forEach([&](CueId id, const Cue& cue) { checkCue(id, cue); });
            catalog_.buses.forEach([&](BusId id, const Bus& bus) { checkBus(id, bus); });
            catalog_.parameters.forEach(
                [&](ParameterId id, const Parameter& parameter) { checkParameter(id, parameter); });
            catalog_.snapshots.forEach([&](SnapshotId id, const Snapshot& snapshot) { checkSnapshot(id, snapshot); });
            checkGameRecords();
        }
        catalog_.stacks.forEach([&](StackId id, const Stack& stack) { checkStack(id, stack); });
        reportAll(checkNames(catalog_, names_));
        return std::move(problems_);
    }

private:
    Problem& report(Severity severity, const Subject& subject, const std::string& part, int line, std::string message) {
        std::string place = placeOf(catalog_, subject);
        place += (place.empty() || part.empty() ? "" : ", ") + part;
        problems_.push_back({severity, ProblemKind::Content, fileHolding(catalog_, subject, fileName_), line,
                             std::move(place), std::move(message), subject});
        return problems_.back();
    }

    void reportAll(const std::vector<Finding>& findings) {
        for (const Finding& found : findings)
            report(found.severity, found.subject, found.part, found.line, found.message);
    }

    static void suggest(Problem& problem, ProblemKind kind, const std::string& value, const std::string& suggestion) {
        problem.kind = kind;
        problem.value = value;
        problem.suggestion = suggestion;
        problem.message += didYouMean(suggestion);
    }

    void checkKeys(const Subject& subject, const std::string& part, const UnknownKeys& unknown, const KeySet& keys) {
        for (const Json& member : unknown) {
            if (member.key == "$schema" || member.key == importKey) continue;
            const auto field = std::ranges::find(keys.onceFree, member.key, &FieldInfo::key);
            const bool isRefused = field != keys.onceFree.end();
            Problem& problem = isRefused
                                   ? report(Severity::Error, subject, part + (part.empty() ? "" : ", ") + member.key,
                                            member.line, (*field)->refusalOfJson(member).value_or(""))
                                   : report(Severity::Warning, subject, part, member.line,
                                            "unknown key " + inQuotes(member.key) + " is kept, but has no effect");
            suggest(problem, ProblemKind::UnknownKey, member.key,
                    isRefused ? "" : suggester_.nearest(member.key, keys.known));
        }
    }

    /// Gives the errors that kept scores, instruments or triggers among the unknown keys. Returns the other keys.
    UnknownKeys checkUnreadLists() {
        UnknownKeys others;
        for (const Json& member : catalog_.unknown)
            if (Catalog unused; !RecordReader(fileName_, problems_).readGameRecords(member, unused))
                others.push_back(member);
        return others;
    }

    void checkGameRecords() {
        static const KeySet& scoreKeys = *new KeySet(keysOf<Score>({"steps"}));
        static const KeySet& stepKeys = *new KeySet(keysOf<ScoreStep>({"cue", "cues"}));
        static const KeySet& instrumentKeys = *new KeySet(keysOf<Instrument>());
        static const KeySet& triggerKeys = *new KeySet(keysOf<Trigger>({"when"}));
        const RecordNames scores(catalog_.scores);
        catalog_.scores.forEach([&](ScoreId id, const Score& score) {
            checkKeys(id, "", score.unknown, scoreKeys);
            for (const ScoreStep& step : score.steps)
                checkKeys(id, fmt::format("step {}", &step - score.steps.data() + 1), step.unknown, stepKeys);
        });
        catalog_.instruments.forEach([&](InstrumentId id, const Instrument& instrument) {
            checkKeys(id, "", instrument.unknown, instrumentKeys);
            std::string silent;
            for (const Note& note : scaleNotes)
                if (!instrument.cue && !(instrument.*note.cue)) silent += {' ', note.letter};
            if (!silent.empty()) report(Severity::Warning, id, "", instrument.line.number, "has no cue for" + silent);
        });
        catalog_.triggers.forEach([&](TriggerId id, const Trigger& trigger) {
            checkKeys(id, "", trigger.unknown, triggerKeys);
            if (trigger.score && !scores.holds(*trigger.score))
                suggest(report(Severity::Error, id, "score", trigger.line.number,
                               "there is no score " + inQuotes(*trigger.score)),
                        ProblemKind::UnknownScore, *trigger.score, suggester_.nearest(*trigger.score, scores.all()));
        });
        reportAll(checkScores(catalog_, names_));
        reportAll(checkTriggers(catalog_));
    }

    void warnOfEscape(const Subject& subject, const std::string& part, int line, const std::string& path) {
        report(Severity::Warning, subject, part, line,
               "JSON reads the backslash in " + inQuotes(path) + " as a control character; write paths with /");
    }

    void checkBusName(const Subject& subject, const std::string& key, int line, const std::string& name) {
        if (name == masterBusName || buses_.holds(name)) return;
        suggest(report(Severity::Error, subject, key, line, "there is no bus " + inQuotes(name)),
                ProblemKind::UnknownBus, name, suggester_.nearest(name, buses_.all()));
    }

    void checkBank(BankId id, const Bank& bank) {
        static const KeySet& keys = *new KeySet(keysOf<Bank>({"name", "cues"}));
        static const KeySet& fileKeys = *new KeySet{{"cues"}, {}};
        checkKeys(id, "", bank.unknown, keys);
        const std::size_t first = problems_.size();
        checkKeys(id, "", bank.unknownInFile, fileKeys);
        for (std::size_t index = first; index < problems_.size(); ++index)
            problems_[index].file = bank.file.value_or(fileName_);
    }

    void checkCue(CueId id, const Cue& cue) {
        static const KeySet& keys = *new KeySet(keysOf<Cue>({"clips", "layers", "falloff", "pan_weights", "curves"}));
        checkKeys(id, "", cue.unknown, keys);
        if (cue.name.starts_with(' ') || cue.name.ends_with(' '))
            report(Severity::Warning, id, "", cue.line.number,
                   "its name starts or ends with a space, which a game must ask for too");
        if (cue.stack && !stacks_.holds(*cue.stack))
            suggest(report(Severity::Error, id, "stack", cue.line.number, "there is no stack " + inQuotes(*cue.stack)),
                    ProblemKind::UnknownStack, *cue.stack, suggester_.nearest(*cue.stack, stacks_.all()));
        checkBusName(id, "bus", cue.line.number, cue.bus);
        if (cue.clips.empty() && cue.layers.empty())
            report(Severity::Warning, id, "", cue.line.number,
                   cue.text ? "its line is not recorded and has no placeholder, so it plays nothing"
                            : "has no clips, so it plays nothing");
        if (cue.bars && !cue.tempoBpm)
            report(Severity::Warning, id, "bars", cue.line.number, "has no effect without a tempo");
        for (std::size_t index = 0; index < cue.clips.size(); ++index) checkClip(id, index, cue.clips[index]);
        checkWeights(id, cue);
        checkCurves(id, cue.curves);
        if (!cue.layers.empty()) checkLayers(id, cue);
    }

    void checkWeights(CueId id, const Cue& cue) {
        if (cue.clips.empty()) return;
        const bool areEqual =
            std::ranges::all_of(cue.clips, [&](const Clip& clip) { return clip.weight == cue.clips[0].weight; });
        if (!areEqual && cue.mode != ClipMode::Random)
            report(Severity::Warning, id, "mode", cue.line.number,
                   R"(its clips' weights count only in the mode "random")");
        if (areEqual && cue.mode == ClipMode::Random && cue.clips[0].weight == 0)
            report(Severity::Warning, id, "", cue.line.number,
                   "every clip has the weight 0, so all are taken as equally likely");
    }

    void checkCurves(const Subject& subject, const std::vector<Curve>& curves) {
        static const KeySet& keys = *new KeySet(keysOf<Curve>({"points"}));
        for (const Curve& curve : curves) {
            const std::string part = fmt::format("curve {}", &curve - curves.data() + 1);
            checkKeys(subject, part, curve.unknown, keys);
            if (!parameters_.holds(curve.parameter))
                suggest(report(Severity::Error, subject, part, curve.line.number,
                               "there is no parameter " + inQuotes(curve.parameter)),
                        ProblemKind::UnknownParameter, curve.parameter,
                        suggester_.nearest(curve.parameter, parameters_.all()));
        }
    }

    void checkLayers(CueId id, const Cue& cue) {
        const auto fail = [&](std::string message) -> Problem& {
            return report(Severity::Error, id, "layers", cue.line.number, std::move(message));
        };
        for (const std::string& name : cue.layers) {
            if (names_.find(name, banks_)) continue;
            if (cueNames_.empty())
                catalog_.cues.forEach([&](CueId, const Cue& any) { cueNames_.emplace_back(any.name); });
            suggest(fail("there is no cue " + inQuotes(name)), ProblemKind::UnknownLayer, name,
                    suggester_.nearest(name, cueNames_));
        }
        const LayerTree tree = layerTreeOf(id, catalog_.cues, names_, banks_);
        for (std::size_t first = 0; first < tree.layers.size(); first += tree.layers[first].descendants + 1) {
            const auto branch = std::span(tree.layers).subspan(first, tree.layers[first].descendants + 1);
            if (std::ranges::find(branch, id, &LayerTree::Layer::cue) != branch.end())
                fail("is a layer of itself, through " + inQuotes(branch.front().name));
        }
        if (tree.isCut)
            fail(fmt::format("more than the limit of {} layers, with their own layers counted", limits::layersPerPlay));
    }

    void checkParameter(ParameterId id, const Parameter& parameter) {
        static const KeySet& keys = *new KeySet(keysOf<Parameter>());
        checkKeys(id, "", parameter.unknown, keys);
        const double initial = parameter.defaultValue;
        if (parameter.min >= parameter.max)
            report(Severity::Error, id, "", parameter.line.number,
                   fmt::format("max {} must be above min {}", parameter.max, parameter.min));
        // A default that is left out reads as 0, and stands for the nearest end.
        else if (initial != 0 && (initial < parameter.min || initial > parameter.max))
            report(Severity::Error, id, "default", parameter.line.number,
                   fmt::format("must be from {} to {}, not {}", parameter.min, parameter.max, initial));
    }

    void checkClip(CueId id, std::size_t index, const Clip& clip) {
        static const KeySet& keys = *new KeySet(keysOf<Clip>());
        const auto part = [index] { return fmt::format("clip {}", index + 1); };
        if (!clip.unknown.empty()) checkKeys(id, part(), clip.unknown, keys);
        const std::int64_t end = clip.endFrame.value_or(INT64_MAX);
        const std::int64_t loopStart = clip.loopStartFrame.value_or(clip.startFrame);
        const std::int64_t loopEnd = clip.loopEndFrame.value_or(end);
        const int line = clip.line.number;
        if (clip.placeholder)
            suggest(report(Severity::Warning, id, part(), line, "is a placeholder for a line that is not recorded yet"),
                    ProblemKind::Placeholder, clip.file, "");
        if (holdsEscape(clip.file)) warnOfEscape(id, part(), line, clip.file);
        if (clip.startFrame >= end)
            report(Severity::Error, id, part(), line,
                   fmt::format("end_frame {} must be after start_frame {}", end, clip.startFrame));
        else if (clip.loopStartFrame && clip.loopEndFrame && loopStart >= loopEnd)
            report(Severity::Error, id, part(), line,
                   fmt::format("loop_end_frame {} must be after loop_start_frame {}", loopEnd, loopStart));
        else if (loopStart < clip.startFrame || loopEnd > end || loopStart >= loopEnd)
            report(Severity::Warning, id, part(), line,
                   "the loop reaches outside the start and end, and is cut to fit");
    }

    /// Calls `check(part, line, other)` for each send or duck that is the first to name a bus which exists.
    template <class Link, class Check>
    void checkBusLinks(BusId id, const std::vector<Link>& links, const char* kind, const Check& check) {
        static const KeySet& keys = *new KeySet(keysOf<Link>());
        std::unordered_set<BusId> named;
        for (const Link& link : links) {
            const std::string part = fmt::format("{} {}", kind, &link - links.data() + 1);
            checkKeys(id, part, link.unknown, keys);
            checkBusName(id, part, link.line.number, link.bus);
            const std::optional<BusId> other = catalog_.findBus(link.bus);
            if (other && !named.insert(*other).second)
                report(Severity::Error, id, part, link.line.number,
                       fmt::format("an earlier {} names {} too; keep one", kind, inQuotes(link.bus)));
            else if (other)
                check(part, link.line.number, *other);
        }
    }

    void checkSnapshot(SnapshotId id, const Snapshot& snapshot) {
        static const KeySet& keys = *new KeySet(keysOf<Snapshot>({"buses"}));
        static const KeySet& levelKeys = *new KeySet(keysOf<SnapshotLevel>());
        checkKeys(id, "", snapshot.unknown, keys);
        for (const SnapshotLevel& level : snapshot.buses) {
            checkKeys(id, "bus " + inQuotes(level.bus), level.unknown, levelKeys);
            checkBusName(id, "buses", level.line.number, level.bus);
        }
    }

    void checkBus(BusId id, const Bus& bus) {
        static const KeySet& keys = *new KeySet(keysOf<Bus>({"curves", "sends", "ducked_by"}));
        checkKeys(id, "", bus.unknown, keys);
        checkCurves(id, bus.curves);
        checkBusLinks(id, bus.sends, "send", [&](const std::string& part, int line, BusId target) {
            if (graph_.reaches(target, id))
                report(Severity::Error, id, part, line,
                       "feeds itself through " + inQuotes(catalog_.buses[target].name));
        });
        checkBusLinks(id, bus.duckedBy, "duck", [&](const std::string& part, int line, BusId cause) {
            if (graph_.feeds(cause, id))
                report(Severity::Warning, id, part, line,
                       fmt::format("never acts, since plays on {} pass through this bus and would duck themselves",
                                   inQuotes(catalog_.buses[cause].name)));
        });
        if (id == masterBusId) {
            if (const std::optional<MasterSilence> silence = silenceOfMaster(catalog_))
                report(Severity::Warning, id, silence->key, bus.line.number, silence->message);
            return;
        }
        checkBusName(id, "parent", bus.line.number, bus.parent);
        const std::optional<BusId> named = catalog_.findBus(bus.parent);
        if (named && named != catalog_.parentOf(id))
            report(Severity::Error, id, "parent", bus.line.number, "feeds itself through " + inQuotes(bus.parent));
    }

    void checkStack(StackId id, const Stack& stack) {
        static const KeySet& keys = *new KeySet(keysOf<Stack>({"tracks"}));
        static const KeySet& trackKeys = *new KeySet(keysOf<Track>());
        checkKeys(id, "", stack.unknown, keys);
        for (std::size_t index = 0; index < stack.tracks.size(); ++index) {
            const Track& track = stack.tracks[index];
            const std::string part = fmt::format("track {}", index + 1);
            checkKeys(id, part, track.unknown, trackKeys);
            if (holdsEscape(track.target)) warnOfEscape(id, part, track.line.number, track.target);
        }

        const std::vector<std::size_t> order = playOrder(catalog_, names_, stack);
        for (std::size_t turn = 0; turn + 1 < order.size(); ++turn) {
            const Track& track = stack.tracks[order[turn]];
            const std::optional<CueId> cue = names_.find(track.target, banks_);
            if (track.async.value_or(stack.async) || !cue || !mayLoop(catalog_.cues[*cue])) continue;
            report(Severity::Warning, id, fmt::format("track {}", order[turn] + 1), track.line.number,
                   fmt::format("{} loops and is not async, so {} waits behind it until it is stopped",
                               inQuotes(track.target), inQuotes(stack.tracks[order[turn + 1]].target)));
            break;
        }
    }

    const Catalog& catalog_;
    const NameIndex& names_;
    const std::string& fileName_;
    RecordNames<Stack> stacks_;
    RecordNames<Bus> buses_;
    RecordNames<Parameter> parameters_;
    Keys cueNames_;
    Suggester suggester_;
    std::vector<BankId> banks_;
    BusGraph graph_;
    Problems problems_;
};

} // namespace

Problems validate(const Catalog& catalog, const NameIndex& names, const std::string& projectFileName) {
    return Validator(catalog, names, projectFileName).run();
}

std::string fileHolding(const Catalog& catalog, const Subject& subject, const std::string& projectFileName) {
    const CueId* cue = std::get_if<CueId>(&subject);
    if (!cue) return projectFileName;
    const std::string inlineHolder = catalog.shape == Shape::StackFile ? "catalog.json" : projectFileName;
    return catalog.banks[catalog.cues[*cue].bank].file.value_or(inlineHolder);
}

std::string placeOf(const Catalog& catalog, const Subject& subject) {
    if (const auto* id = std::get_if<CueId>(&subject)) return "cue " + inQuotes(catalog.cues[*id].name);
    if (const auto* id = std::get_if<BankId>(&subject)) return "bank " + inQuotes(catalog.banks[*id].name);
    if (const auto* id = std::get_if<StackId>(&subject)) return "stack " + inQuotes(catalog.stacks[*id].name);
    if (const auto* id = std::get_if<BusId>(&subject)) return "bus " + inQuotes(catalog.buses[*id].name);
    if (const auto* id = std::get_if<ParameterId>(&subject))
        return "parameter " + inQuotes(catalog.parameters[*id].name);
    if (const auto* id = std::get_if<SnapshotId>(&subject)) return "snapshot " + inQuotes(catalog.snapshots[*id].name);
    if (const auto* id = std::get_if<ScoreId>(&subject)) return "score " + inQuotes(catalog.scores[*id].name);
    if (const auto* id = std::get_if<InstrumentId>(&subject))
        return "instrument " + inQuotes(catalog.instruments[*id].name);
    if (const auto* id = std::get_if<TriggerId>(&subject)) return fmt::format("trigger {}", numberOf(*id));
    return {};
}

} // namespace cuestack
