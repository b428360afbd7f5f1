// The Cuestack engine for games, in C++17. Each call is the one of the same name in cuestack.h, which says what it does
// and on which threads. Failures are values; only the standard library's own allocations can throw.
#ifndef CUESTACK_HPP
#define CUESTACK_HPP

#include <cuestack/cuestack.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace cuestack {
inline namespace v1 {

/// True when the call worked.
struct Status {
    Status(cuestack_result result = {CUESTACK_OK, ""}) : code(result.status), message(result.message) {}
    explicit operator bool() const { return code == CUESTACK_OK; }

    cuestack_status code;
    std::string message; ///< The cause, or the warnings of an open or a reload.
};

/// After a failure the value is empty or zero, and harmless to use.
template <class T>
struct Result : Status {
    Result(Status status, T given) : Status(std::move(status)), value(std::move(given)) {}
    T& operator*() & { return value; }
    const T& operator*() const& { return value; }
    T operator*() && { return std::move(value); }
    T* operator->() { return &value; }
    const T* operator->() const { return &value; }

    T value;
};

/// Such as `Options().gainDb(-3).position(10, 0, 4)`. A call refuses an option that it does not take.
class Options {
public:
    // For a play, and whatever else takes the key.
    Options& gainDb(double value) { return number("gain_db", value); }
    Options& pan(double value) { return number("pan", value); }
    Options& pitchSt(double value) { return number("pitch_st", value); }
    Options& loop(bool isOn = true) { return flag("loop", isOn); }
    Options& stack(std::string name) { return text("stack", std::move(name)); }
    Options& async(bool isOn = true) { return flag("async", isOn); }
    Options& priority(int value) { return integer("priority", value); }
    Options& position(double x, double y, double z = 0) { return add("position", cuestack_position(nullptr, x, y, z)); }
    Options& distance(double value) { return number("distance", value); }
    Options& parameter(const std::string& name, double value) { return number("parameters." + name, value); }
    Options& label(const std::string& parameter, std::string value) {
        return text("parameters." + parameter, std::move(value));
    }
    Options& owner(std::string name) { return text("owner", std::move(name)); }
    Options& owner(std::int64_t id) { return integer("owner", id); }
    Options& scope(std::string name) { return text("scope", std::move(name)); }
    Options& identity(std::int64_t id) { return integer("identity", id); }
    Options& deadlineMs(double value) { return number("deadline_ms", value); }
    Options& fadeMs(double value) { return number("fade_ms", value); }
    Options& fromMs(double value) { return number("from_ms", value); }
    Options& paused(bool isOn = true) { return flag("paused", isOn); }
    Options& atMs(double value) { return number("at_ms", value); }
    // For a stop.
    Options& cue(std::string name) { return text("cue", std::move(name)); }
    Options& tail(bool isOn) { return flag("tail", isOn); }
    // For a bus, the listener, an emitter and a score.
    Options& bus(std::string name) { return text("bus", std::move(name)); }
    Options& mute(bool isOn = true) { return flag("mute", isOn); }
    Options& right(double x, double y, double z = 0) { return add("right", cuestack_position(nullptr, x, y, z)); }
    Options& intervalMs(double value) { return number("interval_ms", value); }
    Options& intervalJitterMs(double value) { return number("interval_jitter_ms", value); }
    Options& sync(std::string point) { return text("sync", std::move(point)); }
    // For triggers.
    Options& volumePercent(double value) { return number("volume_percent", value); }
    Options& value(const std::string& name, std::string given) { return text("values." + name, std::move(given)); }
    Options& value(const std::string& name, double given) { return number("values." + name, given); }
    Options& emitter(std::string name) { return text("emitter", std::move(name)); }
    Options& noteMs(double value) { return number("note_ms", value); }
    Options& speaker(std::string name) { return text("speaker", std::move(name)); }
    Options& gender(std::string name) { return text("gender", std::move(name)); }
    Options& tone(std::string name) { return text("tone", std::move(name)); }
    // For a feed, with `bus`, `cue`, `rateHz` and `bufferMs`.
    Options& channels(int count) { return integer("channels", count); }
    Options& capacityMs(double value) { return number("capacity_ms", value); }
    // For opening, and the output.
    Options& backend(std::string name) { return text("backend", std::move(name)); }
    Options& device(std::string name) { return text("device", std::move(name)); }
    Options& bufferMs(int value) { return integer("buffer_ms", value); }
    Options& rateHz(int value) { return integer("rate_hz", value); }
    Options& seed(std::uint64_t value) { return integer("seed", static_cast<std::int64_t>(value)); }
    Options& watch(bool isOn = true) { return flag("watch", isOn); }
    Options& offline(bool isOn = true) { return flag("offline", isOn); }
    Options& threads(bool isOn) { return flag("threads", isOn); }
    Options& scenario(std::string path) { return text("scenario", std::move(path)); }
    Options& logLines(int count) { return integer("log_lines", count); }
    // By key.
    Options& number(std::string key, double value) { return add(std::move(key), cuestack_number(nullptr, value)); }
    Options& integer(std::string key, std::int64_t value) {
        return add(std::move(key), cuestack_integer(nullptr, value));
    }
    Options& flag(std::string key, bool isOn) { return add(std::move(key), cuestack_flag(nullptr, isOn ? 1 : 0)); }
    Options& text(std::string key, std::string value) {
        return add(std::move(key), cuestack_text(nullptr, nullptr), std::move(value));
    }

    /// For the C functions. It points into this object.
    std::vector<cuestack_option> list() const {
        std::vector<cuestack_option> options;
        for (const Entry& entry : entries_) {
            options.push_back(entry.option);
            options.back().key = entry.key.c_str();
            options.back().text = entry.text.c_str();
        }
        options.emplace_back();
        return options;
    }

private:
    struct Entry {
        std::string key;
        std::string text;
        cuestack_option option;
    };

    /// Replaces an option of the same key, so that one object can be set again every frame.
    Options& add(std::string key, cuestack_option option, std::string words = {}) {
        auto entry = entries_.begin();
        while (entry != entries_.end() && entry->key != key) ++entry;
        (entry == entries_.end() ? entries_.emplace_back() : *entry) = {std::move(key), std::move(words), option};
        return *this;
    }

    std::vector<Entry> entries_;
};

/// In the sound's own time, which pitch and the time scale do not change.
struct PlayTime {
    double positionMs = 0;
    std::optional<double> lengthMs; ///< Of one pass, once it is known.
};

/// Names one play. It owns nothing, so it may be copied, dropped, or kept after its engine has closed.
class Play {
public:
    Play(cuestack_play_handle handle = {}) : handle_(handle) {}

    cuestack_play_handle handle() const { return handle_; }
    /// The log's "play". 0 for none.
    std::uint64_t number() const { return handle_.number; }
    bool isDone() const { return cuestack_is_done(handle_) != 0; }
    Result<PlayTime> time() const {
        cuestack_play_time now;
        Status status = cuestack_get_play_time(handle_, &now);
        return {std::move(status), {now.position_ms, now.length_ms < 0 ? std::nullopt : std::optional(now.length_ms)}};
    }
    /// For a feed. The value is how many frames there was room for.
    Result<std::size_t> feed(const float* samples, std::size_t frames) const {
        std::size_t taken = 0;
        Status status = cuestack_feed(handle_, samples, frames, &taken);
        return {std::move(status), taken};
    }
    Status set(const Options& options) const { return cuestack_set_play(handle_, options.list().data()); }
    Status stop(const Options& options = {}) const { return cuestack_stop(handle_, options.list().data()); }

private:
    cuestack_play_handle handle_;
};

// These are the C structs of the same names, but own their text.
struct Answer {
    Play play;
    bool isHandled = false;
    int trigger = 0;
    std::string cue;
    std::string text;
    std::string speaker;
};

struct OpenPlay {
    Play play;
    std::string cue;
    std::string state;
    bool isPaused = false;
};

struct Music {
    std::string score;
    int step = 0;
    int nextStep = 0;
    Play play;
    std::optional<double> beat;
    std::string waitingScore;
    std::string waitsFor;
};

struct Output {
    std::string backend;
    std::string state;
    std::string device;
    std::string problem;
};

struct Decision {
    std::int64_t frame = 0;
    std::string event;
    std::string reason;
    std::string explanation;
    Play play;
    std::string cue;
    std::string text;
    std::string speaker;
    std::string json;
};

struct BusSettings {
    double gainDb = 0;
    bool isMuted = false;
};

struct SnapshotState {
    bool isOn = false;
};

struct Peak {
    float left = 0;
    float right = 0;
};

inline std::vector<std::string> backendNames() {
    std::vector<std::string> names;
    while (const char* name = cuestack_backend_name(names.size())) names.emplace_back(name);
    return names;
}

inline std::vector<std::string> deviceNames(const std::string& backend) {
    std::vector<std::string> names;
    while (const char* name = cuestack_device_name(backend.c_str(), names.size())) names.emplace_back(name);
    return names;
}

inline Status registerBackend(const cuestack_backend& backend) {
    return cuestack_register_backend(&backend);
}

/// Closes its engine when it is destroyed. Any thread may call it, except while it is moved, assigned or destroyed.
class Engine {
public:
    /// Returns true when it has answered the trigger. What it throws becomes the call's failure.
    using TriggerHandler = std::function<bool(const cuestack_trigger&)>;

    /// One on which every call fails with `CUESTACK_BAD_HANDLE`.
    Engine() = default;
    Engine(Engine&& other) noexcept { swap(other); }
    Engine& operator=(Engine other) noexcept {
        swap(other);
        return *this;
    }
    ~Engine() { close(); }

    static Result<Engine> open(const std::string& catalog, const Options& options = {},
                               const cuestack_files* files = nullptr) {
        Engine engine;
        Status status = cuestack_open(catalog.c_str(), files, options.list().data(), &engine.handle_);
        return {std::move(status), std::move(engine)};
    }
    void close() const noexcept { cuestack_close(handle_); }
    cuestack_engine handle() const { return handle_; }
    Status reload() const { return cuestack_reload(handle_); }
    /// The value is how many there have been, and is set after a bad one too.
    Result<std::uint64_t> lastReload() const {
        std::uint64_t count = 0;
        Status status = cuestack_last_reload(handle_, &count);
        return {std::move(status), count};
    }

    Status setOutput(const std::string& backend, const Options& options = {}) const {
        return send(cuestack_set_output, backend, options);
    }
    Result<Output> output() const {
        cuestack_output now;
        Status status = cuestack_get_output(handle_, &now);
        return {std::move(status), {now.backend, now.state, now.device, now.problem}};
    }
    /// The one call that is fit for an audio callback.
    std::size_t render(float* samples, std::size_t frames) const noexcept {
        return cuestack_render(handle_, samples, frames);
    }

    Result<Play> play(const std::string& cue, const Options& options = {}) const {
        cuestack_play_handle started;
        Status status = cuestack_play(handle_, cue.c_str(), options.list().data(), &started);
        return {std::move(status), started};
    }
    Result<Play> openFeed(const Options& options = {}) const {
        cuestack_play_handle started;
        Status status = cuestack_open_feed(handle_, options.list().data(), &started);
        return {std::move(status), started};
    }
    Status stopAll(const Options& options = {}) const { return cuestack_stop_all(handle_, options.list().data()); }
    Status pause(const std::string& bus = "master", const Options& options = {}) const {
        return send(cuestack_pause, bus, options);
    }
    Status resume(const std::string& bus = "master", const Options& options = {}) const {
        return send(cuestack_resume, bus, options);
    }
    Status startStack(const std::string& stack, const Options& options = {}) const {
        return send(cuestack_start_stack, stack, options);
    }
    Status clearStack(const std::string& stack, const Options& options = {}) const {
        return send(cuestack_clear_stack, stack, options);
    }
    Status openBank(const std::string& bank) const { return cuestack_open_bank(handle_, bank.c_str()); }
    Status closeBank(const std::string& bank) const { return cuestack_close_bank(handle_, bank.c_str()); }
    Status setCue(const std::string& cue, const Options& options) const { return send(cuestack_set_cue, cue, options); }
    Status setBus(const std::string& bus, const Options& options) const { return send(cuestack_set_bus, bus, options); }
    Status setTimeScale(double scale, const Options& options = {}) const {
        return cuestack_set_time_scale(handle_, scale, options.list().data());
    }
    Status setSnapshot(const std::string& snapshot, bool isOn, const Options& options = {}) const {
        return cuestack_set_snapshot(handle_, snapshot.c_str(), isOn ? 1 : 0, options.list().data());
    }
    Status setParameter(const std::string& parameter, double value, const Options& options = {}) const {
        return cuestack_set_parameter(handle_, parameter.c_str(), value, options.list().data());
    }
    Status setLabel(const std::string& parameter, const std::string& value, const Options& options = {}) const {
        return cuestack_set_label(handle_, parameter.c_str(), value.c_str(), options.list().data());
    }
    Status setListener(const Options& options) const { return cuestack_set_listener(handle_, options.list().data()); }
    Status setEmitter(const std::string& emitter, const std::string& cue, const Options& options = {}) const {
        return cuestack_set_emitter(handle_, emitter.c_str(), cue.c_str(), options.list().data());
    }
    Status stopEmitter(const std::string& emitter, const Options& options = {}) const {
        return cuestack_set_emitter(handle_, emitter.c_str(), nullptr, options.list().data());
    }
    Status setScore(const std::string& score, const Options& options = {}) const {
        return send(cuestack_set_score, score, options);
    }
    Status stopScore(const Options& options = {}) const {
        return cuestack_set_score(handle_, nullptr, options.list().data());
    }
    Status preload(const std::string& cue) const { return cuestack_preload(handle_, cue.c_str()); }
    Status preloadBank(const std::string& bank) const { return cuestack_preload_bank(handle_, bank.c_str()); }
    Status waitForMedia() const { return cuestack_wait_for_media(handle_); }
    /// The value is whether loading is left.
    Result<bool> pump(double budgetMs) const {
        int hasMore = 0;
        Status status = cuestack_pump(handle_, budgetMs, &hasMore);
        return {std::move(status), hasMore != 0};
    }

    Result<Answer> message(const std::string& text, const Options& options = {}) const {
        return fire(cuestack_message, options, text);
    }
    Result<Answer> event(const std::string& name, const Options& options = {}) const {
        return fire(cuestack_event, options, name);
    }
    Result<Answer> achievement(const std::string& name, const Options& options = {}) const {
        return fire(cuestack_achievement, options, name);
    }
    Result<Answer> playNotes(const std::string& instrument, const std::string& notes,
                             const Options& options = {}) const {
        return fire(cuestack_play_notes, options, instrument, notes);
    }
    Result<Answer> say(const std::string& text, const Options& options = {}) const {
        return fire(cuestack_say, options, text);
    }
    /// For one thread at a time. Every handler is kept until the engine goes, since another thread may be in it.
    Status setTriggerHandler(unsigned mask, TriggerHandler handler) {
        if (!handler) return cuestack_set_trigger_handler(handle_, 0, nullptr, nullptr);
        handlers_.push_back(std::make_unique<TriggerHandler>(std::move(handler)));
        const auto call = [](void* user, const cuestack_trigger* trigger) {
            return (*static_cast<TriggerHandler*>(user))(*trigger) ? 1 : 0;
        };
        return cuestack_set_trigger_handler(handle_, mask, call, handlers_.back().get());
    }
    unsigned capabilities() const { return cuestack_capabilities(handle_); }

    double timeMs() const { return cuestack_time_ms(handle_); }
    Result<std::vector<OpenPlay>> playsIn(const std::string& stack) const {
        const cuestack_open_play* list = nullptr;
        std::size_t count = 0;
        Result<std::vector<OpenPlay>> plays{cuestack_plays_in(handle_, stack.c_str(), &list, &count), {}};
        for (const cuestack_open_play* one = list; one != list + count; ++one)
            plays->push_back({one->play, one->cue, one->state, one->is_paused != 0});
        return plays;
    }
    Result<BusSettings> bus(const std::string& name) const {
        double gainDb = 0;
        int isMuted = 0;
        Status status = cuestack_get_bus(handle_, name.c_str(), &gainDb, &isMuted);
        return {std::move(status), {gainDb, isMuted != 0}};
    }
    Result<Peak> peak(const std::string& bus) const {
        Peak level;
        Status status = cuestack_get_peak(handle_, bus.c_str(), &level.left, &level.right);
        return {std::move(status), level};
    }
    Result<double> parameter(const std::string& name) const {
        double value = 0;
        Status status = cuestack_get_parameter(handle_, name.c_str(), &value);
        return {std::move(status), value};
    }
    Result<std::string> label(const std::string& name) const {
        const char* value = "";
        Status status = cuestack_get_label(handle_, name.c_str(), &value);
        return {std::move(status), value};
    }
    Result<SnapshotState> snapshot(const std::string& name) const {
        int isOn = 0;
        Status status = cuestack_get_snapshot(handle_, name.c_str(), &isOn);
        return {std::move(status), {isOn != 0}};
    }
    Result<Music> music() const {
        cuestack_music now;
        Status status = cuestack_get_music(handle_, &now);
        return {std::move(status),
                {now.score, now.step, now.next_step, now.play,
                 now.has_beat != 0 ? std::optional<double>(now.beat) : std::nullopt, now.waiting_score, now.waits_for}};
    }
    Result<double> statistic(const std::string& key) const {
        double value = 0;
        Status status = cuestack_get_statistic(handle_, key.c_str(), &value);
        return {std::move(status), value};
    }

    std::optional<Decision> nextDecision() const {
        cuestack_decision next;
        if (cuestack_next_decision(handle_, &next) == 0) return std::nullopt;
        return Decision{next.frame, next.event, next.reason,  next.explanation, next.play,
                        next.cue,   next.text,  next.speaker, next.json};
    }

private:
    void swap(Engine& other) noexcept {
        std::swap(handle_, other.handle_);
        handlers_.swap(other.handlers_);
    }

    template <class Function>
    Status send(Function function, const std::string& name, const Options& options) const {
        return function(handle_, name.c_str(), options.list().data());
    }

    template <class Function, class... Texts>
    Result<Answer> fire(Function function, const Options& options, const Texts&... texts) const {
        cuestack_answer answer;
        Status status = function(handle_, texts.c_str()..., options.list().data(), &answer);
        return {std::move(status),
                {answer.play, answer.is_handled != 0, answer.trigger, answer.cue, answer.text, answer.speaker}};
    }

    cuestack_engine handle_{};
    std::vector<std::unique_ptr<TriggerHandler>> handlers_;
};

} // namespace v1
} // namespace cuestack

#endif
