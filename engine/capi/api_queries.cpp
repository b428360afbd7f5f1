#include "engine/capi/engine_table.h"
#include "engine/capi/handed_out.h"
#include "engine/catalog/queries/parameter_values.h"
#include "engine/catalog/unknown_name.h"
#include "engine/playback/api/bus_delay.h"

using namespace cuestack;
using namespace cuestack::library;

namespace {

/// Calls `ask(Session&)`, once the session knows all that has been rendered.
template <class Ask>
cuestack_result query(cuestack_engine engine, const Ask& ask) {
    return withSession(engine, [&](Session& session) {
        session.update();
        ask(session);
    });
}

/// A slip in a name must not read as "idle" or "off".
template <class T>
T found(const std::optional<T>& value, const char* kind, const char* name, const auto& known) {
    if (!value) throw Refusal(CUESTACK_BAD_ARGUMENT, noSuch(kind, name, known));
    return *value;
}

cuestack_play_handle playOf(cuestack_engine engine, std::uint64_t number) {
    return number == 0 ? cuestack_play_handle{} : cuestack_play_handle{engine, number};
}

double valueOfParameter(Session& session, const char* name) {
    return found(session.engine().parameter(required(name, "parameter")), "parameter", name,
                 session.catalog().parameters);
}

std::string scoreName(const Catalog& catalog, std::optional<ScoreId> id) {
    const Score* score = id ? catalog.scores.find(*id) : nullptr;
    return score ? score->name : std::string();
}

} // namespace

unsigned cuestack_capabilities(cuestack_engine engine) {
    unsigned kinds = 0;
    withRuntime(engine, [&](Runtime& runtime) {
        const Capabilities has = runtime.withSession([](Session& session) { return session.engine().capabilities(); });
        kinds = runtime.handler().mask;
        if (has.messages) kinds |= CUESTACK_TRIGGER_MESSAGE;
        if (has.events) kinds |= CUESTACK_TRIGGER_ACHIEVEMENT | CUESTACK_TRIGGER_EFFECT | CUESTACK_TRIGGER_AMBIENCE;
        if (has.notes) kinds |= CUESTACK_TRIGGER_NOTES;
        if (has.speech) kinds |= CUESTACK_TRIGGER_SPEECH;
        if (has.scores) kinds |= CUESTACK_HAS_SCORES;
    });
    return kinds;
}

double cuestack_time_ms(cuestack_engine engine) {
    Frames frames = 0;
    withSession(engine, [&](Session& session) { frames = session.engine().renderedFrames(); });
    return 1000.0 * static_cast<double>(frames) / outputRateHz;
}

int cuestack_is_done(cuestack_play_handle play) {
    bool isDone = true;
    query(play.engine,
          [&](Session& session) { isDone = session.engine().isDone(session.engine().handleOf(play.number)); });
    return isDone ? 1 : 0;
}

cuestack_result cuestack_get_play_time(cuestack_play_handle play, cuestack_play_time* time) {
    give(time, {0, -1});
    return query(play.engine, [&](Session& session) {
        const std::optional<PlayTime> now = session.engine().timeOf(session.engine().handleOf(play.number));
        if (!now) throw Refusal(CUESTACK_BAD_HANDLE, "the play is over");
        give(time, {now->positionMs, now->lengthMs.value_or(-1)});
    });
}

cuestack_result cuestack_plays_in(cuestack_engine engine, const char* stack, const cuestack_open_play** plays,
                                  size_t* count) {
    give(plays, nullptr);
    give(count, 0);
    return query(engine, [&](Session& session) {
        constexpr std::array states{"waiting", "sounding", "virtual"};
        auto& open = handedOut().openPlays;
        auto& list = handedOut().playList;
        found(session.catalog().find<Stack>(required(stack, "stack")), "stack", stack, session.catalog().stacks);
        open = session.engine().playsIn(stack);
        list.clear();
        for (const OpenPlay& play : open)
            list.push_back({playOf(engine, play.play.number), play.cue.c_str(),
                            states.at(static_cast<std::size_t>(play.state)), play.isPaused ? 1 : 0});
        give(plays, list.data());
        give(count, list.size());
    });
}

cuestack_result cuestack_get_bus(cuestack_engine engine, const char* bus, double* gainDb, int* isMuted) {
    give(gainDb, 0);
    give(isMuted, 0);
    return query(engine, [&](Session& session) {
        const SetBus settings = found(session.engine().bus(required(bus, "bus")), "bus", bus, session.catalog().buses);
        give(gainDb, *settings.gainDb);
        give(isMuted, *settings.mute ? 1 : 0);
    });
}

cuestack_result cuestack_get_peak(cuestack_engine engine, const char* bus, float* left, float* right) {
    give(left, 0);
    give(right, 0);
    return query(engine, [&](Session& session) {
        const StereoFrame peak = session.takePeak(
            found(session.catalog().find<Bus>(required(bus, "bus")), "bus", bus, session.catalog().buses));
        give(left, peak.left);
        give(right, peak.right);
    });
}

cuestack_result cuestack_get_parameter(cuestack_engine engine, const char* parameter, double* value) {
    give(value, 0);
    return query(engine, [&](Session& session) { give(value, valueOfParameter(session, parameter)); });
}

cuestack_result cuestack_get_label(cuestack_engine engine, const char* parameter, const char** label) {
    give(label, "");
    return query(engine, [&](Session& session) {
        const double value = valueOfParameter(session, parameter);
        const Parameter& record = *session.names().findParameter(parameter);
        if (!record.labels.empty()) give(label, (handedOut().label = labelAt(record, value)).c_str());
    });
}

cuestack_result cuestack_get_snapshot(cuestack_engine engine, const char* snapshot, int* isOn) {
    give(isOn, 0);
    return query(engine, [&](Session& session) {
        found(session.catalog().find<Snapshot>(required(snapshot, "snapshot")), "snapshot", snapshot,
              session.catalog().snapshots);
        give(isOn, session.engine().isSnapshotOn(snapshot) ? 1 : 0);
    });
}

cuestack_result cuestack_get_music(cuestack_engine engine, cuestack_music* music) {
    give(music, {.score = "", .waiting_score = "", .waits_for = ""});
    return query(engine, [&](Session& session) {
        const EngineStatus::Music& now = session.engine().status().music;
        auto& names = handedOut().scoreNames;
        names = {scoreName(session.catalog(), now.score), scoreName(session.catalog(), now.wanted)};
        give(music, {.score = names[0].c_str(),
                     .step = now.score ? static_cast<int>(now.step + 1) : 0,
                     .next_step = now.nextStep ? static_cast<int>(*now.nextStep + 1) : 0,
                     .play = playOf(engine, now.score ? now.play : 0),
                     .has_beat = now.beat ? 1 : 0,
                     .beat = now.beat.value_or(0),
                     .waiting_score = names[1].c_str(),
                     .waits_for = nameOf(now.waitsFor)});
    });
}

cuestack_result cuestack_get_statistic(cuestack_engine engine, const char* key, double* value) {
    give(value, 0);
    return withRuntime(engine, [&](Runtime& runtime) {
        LiveStatistics statistics = runtime.output().statistics();
        const std::vector<Statistic> figures = runtime.withSession([&](Session& session) {
            session.update();
            statistics.limiterDelayFrames = delayFramesOf(session.catalog());
            statistics.droppedLogLines = session.droppedDecisions();
            return statistics.figures(session.engine().status());
        });
        const auto figure = std::ranges::find(figures, std::string_view(required(key, "key")), &Statistic::key);
        if (figure != figures.end()) return give(value, figure->value);
        std::vector<std::string_view> keys;
        keys.reserve(figures.size());
        for (const Statistic& one : figures) keys.emplace_back(one.key);
        throw Refusal(CUESTACK_BAD_ARGUMENT, noSuch("statistic", key, keys));
    });
}

int cuestack_next_decision(cuestack_engine engine, cuestack_decision* decision) {
    give(decision, {.event = "", .reason = "", .explanation = "", .cue = "", .text = "", .speaker = "", .json = ""});
    int count = 0;
    withRuntime(engine, [&](Runtime& runtime) {
        std::optional<Decision> next = runtime.withSession(std::mem_fn(&Session::takeDecision));
        if (!next) return;
        Decision& kept = handedOut().decision;
        std::string& line = handedOut().decisionLine;
        kept = std::move(*next);
        line = toJsonLine(kept);
        const std::string& explanation = handedOut().explanation = explanationOf(kept);
        give(decision,
             {kept.frame, nameOf(kept.event), nameOf(kept.reason), explanation.c_str(), playOf(engine, kept.play),
              kept.cue.c_str(), kept.text.c_str(), kept.speaker.c_str(), line.c_str()});
        count = 1;
    });
    return count;
}
