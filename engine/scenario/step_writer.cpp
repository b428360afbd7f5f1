#include "engine/scenario/step_writer.h"

#include "engine/catalog/field.h"

namespace cuestack {
namespace {

/// Leaves out what is absent or empty.
class StepWriter {
public:
    StepWriter(double atMs, const Catalog& catalog) : catalog_(catalog) { put("at_ms", atMs); }

    Json take() { return std::move(step_); }

    void operator()(const PlayStep& step) {
        command("play", "cue", step.play.cue);
        sound(step.play, step.label);
        if (step.isCalledOff) put("called_off", true);
    }
    void operator()(const PreviewStep& step) {
        const Cue* cue = catalog_.cues.find(step.preview.cue);
        command("preview", "cue", cue ? cue->name : "(deleted)");
        if (cue) put("bank", catalog_.banks[cue->bank].name);
        if (step.preview.clip) put("clip", *step.preview.clip + 1);
        put("from_frame", step.preview.fromFrame);
        put("loop", step.preview.loop);
        put("as", step.label);
    }
    void operator()(const StopStep& step) {
        command("stop", "play", step.label);
        put("owner", step.stop.owner);
        put("scope", step.stop.scope);
        identity(step.stop.identity);
        put("fade_ms", step.stop.fadeMs);
    }
    void operator()(const SetPlayStep& step) {
        command("set_play", "play", step.label);
        put("gain_db", step.change.gainDb);
        put("pan", step.change.pan);
        put("pitch_st", step.change.pitchSt);
        put("loop", step.change.loop);
        place(step.change);
    }
    void operator()(const StartStackStep& step) { command("start_stack", "stack", step.stack); }
    void operator()(const ClearStackStep& step) {
        command("clear_stack", "stack", step.stack);
        put("fade_ms", step.fadeMs);
    }
    void operator()(const BankStep& step) { command(step.open ? "open_bank" : "close_bank", "bank", step.bank); }
    void operator()(const PauseStep& step) { command(step.paused ? "pause" : "resume", "bus", step.bus); }
    void operator()(const SetCue& step) {
        command("set_cue", "cue", step.cue);
        put("gain_db", step.gainDb);
        put("pan", step.pan);
        put("loop", step.loop);
    }
    void operator()(const SetBus& step) {
        command("set_bus", "bus", step.bus);
        put("gain_db", step.gainDb);
        put("mute", step.mute);
    }
    void operator()(const ParameterValue& step) {
        command("set_parameter", "parameter", step.parameter);
        put("value", step.value);
    }
    void operator()(const SetListener& step) {
        command("set_listener", "position", step.position);
        put("right", step.right);
    }
    void operator()(const SetEmitter& step) {
        command("set_emitter", "emitter", step.emitter);
        if (!step.on) put("on", false);
        Play play = step.play;
        play.loop.reset();
        play.identity.reset();
        put("cue", play.cue);
        sound(play, {});
        put("interval_ms", step.intervalMs);
        put("interval_jitter_ms", step.intervalJitterMs);
        put("fade_ms", step.fadeMs);
    }
    void operator()(const SetSnapshot& step) {
        command("set_snapshot", "snapshot", step.snapshot);
        if (!step.on) put("on", false);
        put("fade_ms", step.fadeMs);
    }
    void operator()(const SetScore& step) {
        command("set_score", "score", step.score);
        if (!step.score) step_.add("score", {});
        put("sync", step.sync);
        put("fade_ms", step.fadeMs);
    }
    void operator()(const RequestStep<Message>& step) {
        words("message", "text", step.command.text);
        sound(step.command.play, step.label);
    }
    void operator()(const RequestStep<GameEvent>& step) {
        command("event", "name", step.command.name);
        Json values = Json::object();
        for (const auto& [key, value] : step.command.values) values.add(key, Json::ofString(value));
        if (!values.items.empty()) step_.add("values", std::move(values));
        put("emitter", step.command.emitter);
        sound(step.command.play, step.label);
    }
    void operator()(const RequestStep<PlayNotes>& step) {
        words("play_notes", "notes", step.command.notes);
        put("instrument", step.command.instrument);
        put("note_ms", step.command.noteMs);
        sound(step.command.play, step.label);
    }
    void operator()(const RequestStep<Say>& step) {
        words("say", "text", step.command.text);
        put("speaker", step.command.voice.speaker);
        put("gender", step.command.voice.gender);
        put("tone", step.command.voice.tone);
        sound(step.command.play, step.label);
    }

private:
    template <class T>
    void put(const char* key, const T& member) {
        if (const Value value = detail::wrap(member); value != Value() && value != Value(std::string()))
            step_.add(key, toJson(value));
    }

    void put(const char* key, const std::optional<Position>& position) {
        if (!position) return;
        Json& list = step_.add(key, Json::array());
        list.items = {Json::ofNumber(position->x), Json::ofNumber(position->y)};
        if (position->z != 0) list.items.push_back(Json::ofNumber(position->z));
    }

    template <class T>
    void command(const char* name, const char* key, const T& subject) {
        put("do", std::string(name));
        put(key, subject);
    }

    /// Unlike a name, they may be empty.
    void words(const char* name, const char* key, const std::string& text) {
        put("do", std::string(name));
        step_.add(key, Json::ofString(text));
    }

    void identity(std::optional<std::int64_t> number) {
        if (number) step_.add("identity", Json::ofNumber(static_cast<double>(*number))).text = std::to_string(*number);
    }

    void place(const auto& play) {
        put("position", play.position);
        put("distance", play.distance);
        Json values = Json::object();
        for (const ParameterValue& own : play.parameters) values.add(own.parameter, Json::ofNumber(own.value));
        if (!values.items.empty()) step_.add("parameters", std::move(values));
    }

    void sound(const Play& play, const std::string& label) {
        put("stack", play.stack);
        put("async", play.async);
        put("priority", play.priority);
        put("loop", play.loop);
        if (play.gainDb != 0) put("gain_db", std::clamp(play.gainDb, silenceDb, maxGainDb));
        if (play.pan != 0) put("pan", play.pan);
        if (play.pitchSt != 0) put("pitch_st", play.pitchSt);
        place(play);
        put("owner", play.owner);
        put("scope", play.scope);
        identity(play.identity);
        put("deadline_ms", play.deadlineMs);
        put("as", label);
    }

    const Catalog& catalog_;
    Json step_ = Json::object();
};

} // namespace

Json stepJson(const ScenarioStep::Action& action, double atMs, const Catalog& catalog) {
    StepWriter writer(atMs, catalog);
    std::visit(writer, action);
    return writer.take();
}

} // namespace cuestack
