// The Cuestack engine for games, in C++17. Each call is the one of the same name in cuestack.h, which says what it does
// and on which threads. Failures are values; only the standard library's own allocations can throw.
#ifndef CUESTACK_HPP
#define CUESTACK_HPP

#include <cuestack/cuestack.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <exception>
#include <functional>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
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

/// An argument of text. It takes whatever a `std::string` would, but copies neither a literal nor a string.
class TextArg {
public:
    TextArg(const char* text = "") : text_(text) {}
    TextArg(const std::string& text) : text_(text.c_str()) {}
    TextArg(const char* text, std::size_t bytes) : copy_(text, bytes) {}
    template <class Other, std::enable_if_t<std::is_convertible_v<Other, std::string> &&
                                                !std::is_convertible_v<Other, const char*> &&
                                                !std::is_base_of_v<std::string, std::decay_t<Other>>,
                                            int> = 0>
    TextArg(Other&& text) {
        const auto converted = [](std::string any) { return any; };
        copy_ = converted(std::forward<Other>(text));
    }

    // NOLINTNEXTLINE(readability-identifier-naming): as a string has it.
    const char* c_str() const { return text_ ? text_ : copy_.c_str(); }

private:
    const char* text_ = nullptr;
    std::string copy_;
};

/// Such as `Options().gainDb(-3).position(10, 0, 4)`. A call refuses an option that it does not take. It copies its
/// text, and allocates only past 15 options or 1 KB of it.
class Options {
public:
    Options() { endList(0); }
    Options(const Options& other) : options_(other.options_), texts_(other.texts_) { pointToTexts(); }
    Options& operator=(const Options& other) {
        options_ = other.options_;
        texts_ = other.texts_;
        pointToTexts();
        return *this;
    }

    // For a play, and whatever else takes the key.
    Options& gainDb(double value) { return number("gain_db", value); }
    Options& pan(double value) { return number("pan", value); }
    Options& pitchSt(double value) { return number("pitch_st", value); }
    Options& loop(bool isOn = true) { return flag("loop", isOn); }
    Options& stack(const TextArg& name) { return text("stack", name); }
    Options& async(bool isOn = true) { return flag("async", isOn); }
    Options& priority(int value) { return integer("priority", value); }
    Options& position(double x, double y, double z = 0) { return add("", "position", positionOf(x, y, z)); }
    Options& distance(double value) { return number("distance", value); }
    Options& parameter(const TextArg& name, double value) { return add("parameters.", name, numberOf(value)); }
    Options& label(const TextArg& parameter, const TextArg& value) {
        return add("parameters.", parameter, someText(), value);
    }
    Options& owner(const TextArg& name) { return text("owner", name); }
    Options& owner(std::int64_t id) { return integer("owner", id); }
    Options& scope(const TextArg& name) { return text("scope", name); }
    Options& identity(std::int64_t id) { return integer("identity", id); }
    Options& deadlineMs(double value) { return number("deadline_ms", value); }
    Options& fadeMs(double value) { return number("fade_ms", value); }
    Options& fromMs(double value) { return number("from_ms", value); }
    Options& paused(bool isOn = true) { return flag("paused", isOn); }
    Options& atMs(double value) { return number("at_ms", value); }
    // For a stop.
    Options& cue(const TextArg& name) { return text("cue", name); }
    Options& tail(bool isOn) { return flag("tail", isOn); }
    // For a bus, the listener, an emitter and a score.
    Options& bus(const TextArg& name) { return text("bus", name); }
    Options& mute(bool isOn = true) { return flag("mute", isOn); }
    Options& right(double x, double y, double z = 0) { return add("", "right", positionOf(x, y, z)); }
    Options& intervalMs(double value) { return number("interval_ms", value); }
    Options& intervalJitterMs(double value) { return number("interval_jitter_ms", value); }
    Options& sync(const TextArg& point) { return text("sync", point); }
    // For triggers.
    Options& volumePercent(double value) { return number("volume_percent", value); }
    Options& value(const TextArg& name, const TextArg& given) { return add("values.", name, someText(), given); }
    Options& value(const TextArg& name, double given) { return add("values.", name, numberOf(given)); }
    Options& emitter(const TextArg& name) { return text("emitter", name); }
    Options& noteMs(double value) { return number("note_ms", value); }
    Options& speaker(const TextArg& name) { return text("speaker", name); }
    Options& gender(const TextArg& name) { return text("gender", name); }
    Options& tone(const TextArg& name) { return text("tone", name); }
    // For a feed, with `bus`, `cue`, `rateHz` and `bufferMs`.
    Options& channels(int count) { return integer("channels", count); }
    Options& capacityMs(double value) { return number("capacity_ms", value); }
    // For opening, and the output.
    Options& backend(const TextArg& name) { return text("backend", name); }
    Options& device(const TextArg& name) { return text("device", name); }
    Options& bufferMs(int value) { return integer("buffer_ms", value); }
    Options& rateHz(int value) { return integer("rate_hz", value); }
    Options& seed(std::uint64_t value) { return integer("seed", static_cast<std::int64_t>(value)); }
    Options& watch(bool isOn = true) { return flag("watch", isOn); }
    Options& verify(bool isOn) { return flag("verify", isOn); }
    Options& borrow(bool isOn = true) { return flag("borrow", isOn); }
    Options& offline(bool isOn = true) { return flag("offline", isOn); }
    Options& threads(bool isOn) { return flag("threads", isOn); }
    Options& scenario(const TextArg& path) { return text("scenario", path); }
    Options& logLines(int count) { return integer("log_lines", count); }
    // By key.
    Options& number(const TextArg& key, double value) { return add("", key, numberOf(value)); }
    Options& integer(const TextArg& key, std::int64_t value) {
        return add("", key, {nullptr, CUESTACK_OPTION_INTEGER, nullptr, value, {}});
    }
    Options& flag(const TextArg& key, bool isOn) {
        return add("", key, {nullptr, CUESTACK_OPTION_FLAG, nullptr, isOn ? 1 : 0, {}});
    }
    Options& text(const TextArg& key, const TextArg& value) { return add("", key, someText(), value); }

    /// For the C functions. It points into this object, until that is changed.
    const cuestack_option* data() const { return options_.data(); }
    /// The same, as a copy of the list with its end.
    std::vector<cuestack_option> list() const { return {data(), data() + options_.size()}; }

private:
    /// Holds its first few elements in itself. New ones are left unset.
    template <class T, std::size_t few>
    class SmallBuffer {
    public:
        // NOLINTNEXTLINE(modernize-use-equals-default): that would fill it with zeros.
        SmallBuffer() {}
        SmallBuffer(const SmallBuffer& other) { *this = other; }
        SmallBuffer& operator=(const SmallBuffer& other) {
            if (this == &other) return *this;
            resize(other.size_);
            std::copy_n(other.data(), size_, data());
            return *this;
        }

        const T* data() const { return many_.empty() ? few_.data() : many_.data(); }
        T* data() { return many_.empty() ? few_.data() : many_.data(); }
        std::size_t size() const { return size_; }
        void reserve(std::size_t size) {
            if (size <= few || size <= many_.size()) return;
            std::vector<T> more(2 * size);
            std::copy_n(data(), size_, more.data());
            many_.swap(more);
        }
        void resize(std::size_t size) {
            reserve(size);
            size_ = size;
        }

    private:
        std::size_t size_ = 0;
        std::vector<T> many_;
        std::array<T, few> few_;
    };

    static cuestack_option numberOf(double value) {
        return {nullptr, CUESTACK_OPTION_NUMBER, nullptr, 0, {value, 0, 0}};
    }
    static cuestack_option positionOf(double x, double y, double z) {
        return {nullptr, CUESTACK_OPTION_POSITION, nullptr, 0, {x, y, z}};
    }
    static cuestack_option someText() { return {nullptr, CUESTACK_OPTION_TEXT, nullptr, 0, {}}; }

    std::size_t count() const { return options_.size() - 1; }
    void endList(std::size_t place) {
        options_.resize(place + 1);
        options_.data()[place] = {};
    }

    /// Replaces an option of the same key, so that one object can be set again every frame.
    Options& add(std::string_view prefix, const TextArg& name, const cuestack_option& option,
                 const TextArg& text = {}) {
        const std::string_view rest = name.c_str();
        const std::string_view words = text.c_str();
        if (holds(name.c_str()) || holds(text.c_str())) return *this = Options(*this).add(prefix, name, option, text);
        std::size_t place = 0;
        for (; place < count(); ++place)
            if (const std::string_view key = data()[place].key;
                key.substr(0, prefix.size()) == prefix && key.substr(prefix.size()) == rest)
                break;

        const char* const before = texts_.data();
        const std::size_t bytes = texts_.size();
        const std::size_t start = startOf(place);
        const std::size_t oldEnd = startOf(place + 1);
        const std::size_t end = start + prefix.size() + rest.size() + words.size() + 2;
        const bool isNew = place == count();
        // These come first, since they may throw.
        options_.reserve(place + 2);
        texts_.reserve(bytes - oldEnd + end);
        char* const texts = texts_.data();
        if (oldEnd < bytes) std::memmove(texts + end, texts + oldEnd, bytes - oldEnd);
        texts_.resize(bytes - oldEnd + end);
        if (isNew) endList(place + 1);

        cuestack_option& added = options_.data()[place] = option;
        added.key = texts + start;
        char* next = std::copy(prefix.begin(), prefix.end(), texts + start);
        added.text = next = std::copy_n(rest.data(), rest.size() + 1, next);
        std::copy_n(words.data(), words.size() + 1, next);
        if (texts != before || (!isNew && end != oldEnd)) pointToTexts();
        return *this;
    }

    bool holds(const char* text) const {
        return std::less_equal<>()(texts_.data(), text) && std::less<>()(text, texts_.data() + texts_.size());
    }
    std::size_t startOf(std::size_t place) const {
        return place < count() ? static_cast<std::size_t>(data()[place].key - texts_.data()) : texts_.size();
    }
    void pointToTexts() {
        const char* next = texts_.data();
        for (cuestack_option* option = options_.data(); option != data() + count(); ++option) {
            option->key = next;
            option->text = next += std::strlen(next) + 1;
            next += std::strlen(next) + 1;
        }
    }

    SmallBuffer<cuestack_option, 16> options_; ///< With the list's end.
    SmallBuffer<char, 1024> texts_;            ///< The key and the text of each, in order.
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
    /// For `Engine::movePlays`.
    cuestack_move moveTo(double x, double y, double z = 0) const { return {handle_, {x, y, z}}; }
    Status set(const Options& options) const { return cuestack_set_play(handle_, options.data()); }
    Status stop(const Options& options = {}) const { return cuestack_stop(handle_, options.data()); }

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

struct BankState {
    bool isOpen = false;
    std::size_t cues = 0;
    std::size_t loading = 0;
    std::size_t loaded = 0;
    std::size_t failed = 0;
    double progress = 0;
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

inline std::vector<std::string> deviceNames(const TextArg& backend) {
    std::vector<std::string> names;
    while (const char* name = cuestack_device_name(backend.c_str(), names.size())) names.emplace_back(name);
    return names;
}

inline Status registerBackend(const cuestack_backend& backend) {
    return cuestack_register_backend(&backend);
}

namespace detail {

/// The runtime has a C++ library of its own, which cannot catch the game's exceptions.
inline bool askHandler(const std::function<bool(const cuestack_trigger&)>& handler, const cuestack_trigger& trigger) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        return handler(trigger);
    } catch (const std::exception& error) {
        cuestack_fail_trigger(error.what());
    } catch (...) {
        cuestack_fail_trigger("a callback threw an exception");
    }
    return false;
#else
    return handler(trigger);
#endif
}

} // namespace detail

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

    static Result<Engine> open(const TextArg& catalog, const Options& options = {},
                               const cuestack_files* files = nullptr) {
        Engine engine;
        Status status = cuestack_open(catalog.c_str(), files, options.data(), &engine.handle_);
        return {std::move(status), std::move(engine)};
    }
    static Result<Engine> openMemory(const void* bytes, std::size_t size, const Options& options = {}) {
        Engine engine;
        Status status = cuestack_open_memory(bytes, size, options.data(), &engine.handle_);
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

    Status addPack(const TextArg& pack, const Options& options = {}, const cuestack_files* files = nullptr) const {
        return cuestack_add_pack(handle_, pack.c_str(), files, options.data());
    }
    Status addPackMemory(const TextArg& pack, const void* bytes, std::size_t size, const Options& options = {}) const {
        return cuestack_add_pack_memory(handle_, pack.c_str(), bytes, size, options.data());
    }
    Status removePack(const TextArg& pack) const { return cuestack_remove_pack(handle_, pack.c_str()); }

    Status setOutput(const TextArg& backend, const Options& options = {}) const {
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

    Result<Play> play(const TextArg& cue, const Options& options = {}) const {
        cuestack_play_handle started;
        Status status = cuestack_play(handle_, cue.c_str(), options.data(), &started);
        return {std::move(status), started};
    }
    Result<Play> openFeed(const Options& options = {}) const {
        cuestack_play_handle started;
        Status status = cuestack_open_feed(handle_, options.data(), &started);
        return {std::move(status), started};
    }
    /// From an array or a vector of what `Play::moveTo` gives.
    template <class Moves>
    Status movePlays(const Moves& moves, const Options& options = {}) const {
        return cuestack_move_plays(handle_, std::data(moves), std::size(moves), options.data());
    }
    Status stopAll(const Options& options = {}) const { return cuestack_stop_all(handle_, options.data()); }
    Status pause(const TextArg& bus = "master", const Options& options = {}) const {
        return send(cuestack_pause, bus, options);
    }
    Status resume(const TextArg& bus = "master", const Options& options = {}) const {
        return send(cuestack_resume, bus, options);
    }
    Status startStack(const TextArg& stack, const Options& options = {}) const {
        return send(cuestack_start_stack, stack, options);
    }
    Status clearStack(const TextArg& stack, const Options& options = {}) const {
        return send(cuestack_clear_stack, stack, options);
    }
    Status openBank(const TextArg& bank) const { return cuestack_open_bank(handle_, bank.c_str()); }
    Status closeBank(const TextArg& bank) const { return cuestack_close_bank(handle_, bank.c_str()); }
    Status setCue(const TextArg& cue, const Options& options) const { return send(cuestack_set_cue, cue, options); }
    Status setBus(const TextArg& bus, const Options& options) const { return send(cuestack_set_bus, bus, options); }
    Status setTimeScale(double scale, const Options& options = {}) const {
        return cuestack_set_time_scale(handle_, scale, options.data());
    }
    Status setSnapshot(const TextArg& snapshot, bool isOn, const Options& options = {}) const {
        return cuestack_set_snapshot(handle_, snapshot.c_str(), isOn ? 1 : 0, options.data());
    }
    Status setParameter(const TextArg& parameter, double value, const Options& options = {}) const {
        return cuestack_set_parameter(handle_, parameter.c_str(), value, options.data());
    }
    Status setLabel(const TextArg& parameter, const TextArg& value, const Options& options = {}) const {
        return cuestack_set_label(handle_, parameter.c_str(), value.c_str(), options.data());
    }
    Status setListener(const Options& options) const { return cuestack_set_listener(handle_, options.data()); }
    Status setEmitter(const TextArg& emitter, const TextArg& cue, const Options& options = {}) const {
        return cuestack_set_emitter(handle_, emitter.c_str(), cue.c_str(), options.data());
    }
    Status stopEmitter(const TextArg& emitter, const Options& options = {}) const {
        return cuestack_set_emitter(handle_, emitter.c_str(), nullptr, options.data());
    }
    Status setScore(const TextArg& score, const Options& options = {}) const {
        return send(cuestack_set_score, score, options);
    }
    Status stopScore(const Options& options = {}) const { return cuestack_set_score(handle_, nullptr, options.data()); }
    Status preload(const TextArg& cue) const { return cuestack_preload(handle_, cue.c_str()); }
    Status preloadBank(const TextArg& bank) const { return cuestack_preload_bank(handle_, bank.c_str()); }
    Status waitForMedia() const { return cuestack_wait_for_media(handle_); }
    Result<BankState> bank(const std::string& name) const {
        cuestack_bank now;
        Status status = cuestack_get_bank(handle_, name.c_str(), &now);
        return {std::move(status), {now.is_open != 0, now.cues, now.loading, now.loaded, now.failed, now.progress}};
    }
    /// The value is whether loading is left.
    Result<bool> pump(double budgetMs) const {
        int hasMore = 0;
        Status status = cuestack_pump(handle_, budgetMs, &hasMore);
        return {std::move(status), hasMore != 0};
    }

    Result<Answer> message(const TextArg& text, const Options& options = {}) const {
        return fire(cuestack_message, options, text);
    }
    Result<Answer> event(const TextArg& name, const Options& options = {}) const {
        return fire(cuestack_event, options, name);
    }
    Result<Answer> achievement(const TextArg& name, const Options& options = {}) const {
        return fire(cuestack_achievement, options, name);
    }
    Result<Answer> playNotes(const TextArg& instrument, const TextArg& notes, const Options& options = {}) const {
        return fire(cuestack_play_notes, options, instrument, notes);
    }
    Result<Answer> say(const TextArg& text, const Options& options = {}) const {
        return fire(cuestack_say, options, text);
    }
    /// For one thread at a time. Every handler is kept until the engine goes, since another thread may be in it.
    Status setTriggerHandler(unsigned mask, TriggerHandler handler) {
        if (!handler) return cuestack_set_trigger_handler(handle_, 0, nullptr, nullptr);
        handlers_.push_back(std::make_unique<TriggerHandler>(std::move(handler)));
        const auto call = [](void* user, const cuestack_trigger* trigger) {
            return detail::askHandler(*static_cast<TriggerHandler*>(user), *trigger) ? 1 : 0;
        };
        return cuestack_set_trigger_handler(handle_, mask, call, handlers_.back().get());
    }
    unsigned capabilities() const { return cuestack_capabilities(handle_); }

    double timeMs() const { return cuestack_time_ms(handle_); }
    Result<std::vector<OpenPlay>> playsIn(const TextArg& stack) const {
        const cuestack_open_play* list = nullptr;
        std::size_t count = 0;
        Result<std::vector<OpenPlay>> plays{cuestack_plays_in(handle_, stack.c_str(), &list, &count), {}};
        for (const cuestack_open_play* one = list; one != list + count; ++one)
            plays->push_back({one->play, one->cue, one->state, one->is_paused != 0});
        return plays;
    }
    Result<BusSettings> bus(const TextArg& name) const {
        double gainDb = 0;
        int isMuted = 0;
        Status status = cuestack_get_bus(handle_, name.c_str(), &gainDb, &isMuted);
        return {std::move(status), {gainDb, isMuted != 0}};
    }
    Result<Peak> peak(const TextArg& bus) const {
        Peak level;
        Status status = cuestack_get_peak(handle_, bus.c_str(), &level.left, &level.right);
        return {std::move(status), level};
    }
    Result<double> parameter(const TextArg& name) const {
        double value = 0;
        Status status = cuestack_get_parameter(handle_, name.c_str(), &value);
        return {std::move(status), value};
    }
    Result<std::string> label(const TextArg& name) const {
        const char* value = "";
        Status status = cuestack_get_label(handle_, name.c_str(), &value);
        return {std::move(status), value};
    }
    Result<SnapshotState> snapshot(const TextArg& name) const {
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
    Result<double> statistic(const TextArg& key) const {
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
    Status send(Function function, const TextArg& name, const Options& options) const {
        return function(handle_, name.c_str(), options.data());
    }

    template <class Function, class... Texts>
    Result<Answer> fire(Function function, const Options& options, const Texts&... texts) const {
        cuestack_answer answer;
        Status status = function(handle_, texts.c_str()..., options.data(), &answer);
        return {std::move(status),
                {answer.play, answer.is_handled != 0, answer.trigger, answer.cue, answer.text, answer.speaker}};
    }

    cuestack_engine handle_{};
    std::vector<std::unique_ptr<TriggerHandler>> handlers_;
};

} // namespace v1
} // namespace cuestack

#endif
