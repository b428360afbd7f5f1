#include "engine/capi/runtime.h"

#include "engine/base/text.h"
#include "engine/scenario/offline_render.h"

namespace cuestack::library {
namespace {

constexpr std::chrono::milliseconds housekeepingPause(10);
constexpr std::chrono::milliseconds watchingPause(100);
constexpr std::size_t usualLogLines = 4096;
constexpr std::size_t mostLogLines = 10'000'000;
/// Even at the lowest rate, well within how far ahead a scenario is fed.
constexpr std::size_t offlineStretchFrames = 1024;

void refuseDeviceOffline(const OutputRequest& request) {
    if (request.backend != hostBackend)
        throw Refusal(CUESTACK_BAD_ARGUMENT, "an offline engine has only the back end \"host\"");
}

} // namespace

OpenSettings::OpenSettings(const cuestack_option* options, bool isFromMemory) {
    OptionList list(options);
    KeyReader& keys = list.reader();
    isOffline = keys.read<bool>({.key = "offline", .type = FieldType::Flag}).value_or(false);
    watches = keys.read<bool>({.key = "watch", .type = FieldType::Flag}).value_or(false);
    if (const std::optional<bool> threads = keys.read<bool>({.key = "threads", .type = FieldType::Flag})) {
        if (*threads && !hasThreads) keys.fail("threads", "this build of the library has none");
        threading = *threads ? Threading::Own : Threading::Pumped;
    }
    packCheck = readPackCheck(keys);
    borrows = isFromMemory && readBorrows(keys);
    const std::string backend = keys.text("backend");
    output = readOutputRequest(!backend.empty() ? backend : isOffline ? hostBackend : silentBackend, keys);
    rateHz = keys.read<int>({.key = "rate_hz", .type = FieldType::Integer, .min = 8000, .max = maxFileRateHz})
                 .value_or(outputRateHz);
    // An option holds a signed number, so the upper half of the seeds comes as negative ones.
    seed = keys.wholeNumber<std::int64_t>("seed");
    scenario = keys.text("scenario");
    logLines = keys.read<std::size_t>({.key = "log_lines", .type = FieldType::Integer, .max = mostLogLines})
                   .value_or(isOffline ? mostLogLines : usualLogLines);
    keys.refuseUnknownKeys();
    if (isOffline) refuseDeviceOffline(output);
}

Runtime::Runtime(GameFiles files, const std::string& catalog, const OpenSettings& settings)
    : isOffline_(settings.isOffline), threading_(settings.threading), rateHz_(settings.rateHz),
      catalog_(std::move(files), catalog, settings.packCheck) {
    if (settings.watches && !catalog_.main().files().files().hasStamps())
        throw Refusal(CUESTACK_BAD_ARGUMENT, "watch: it needs the files' stamp callback");
    GameCatalog::Reading reading = catalog_.read();
    lastReload_.message = std::move(reading.warnings);
    voicesAtOpening_ = reading.catalog.voices;

    std::optional<Scenario> scenario;
    if (!settings.scenario.empty()) {
        scenario = readScenarioFile(settings, reading.catalog);
        scenario->seed = settings.seed.value_or(scenario->seed);
    }
    try {
        if (isOffline_ && scenario)
            framesLeft_ =
                measureScenario(*scenario, reading.catalog, catalog_.main().folder(), media_) * rateHz_ / outputRateHz;
        session_.emplace(
            std::move(reading.catalog), catalog_.main().folder(), media_,
            Session::Settings{std::move(scenario), settings.seed.value_or(0), isOffline_, settings.logLines});
    } catch (const ScenarioError& error) {
        throw Refusal(CUESTACK_BAD_FILE, settings.scenario + ": " + error.what());
    }

    output_.emplace(session_->renderer(), rateHz_, isOffline_, threading_ == Threading::Pumped).choose(settings.output);
    sentAtOpening_ = session_->engine().sentCommands();
    if (!isOffline_ && threading_ == Threading::Own)
        housekeeper_.emplace(housekeepingPause, [this] { guarded([this] { keepHouse(); }); });
    if (settings.watches)
        watcher_.emplace(
            watchingPause, [this] { guarded([this] { reloadIfChanged(); }); }, threading_);
}

Scenario Runtime::readScenarioFile(const OpenSettings& settings, const Catalog& catalog) const {
    std::string text;
    try {
        const GameFiles& files = catalog_.main().files();
        text = files.readText(files.pathOf(settings.scenario));
    } catch (const std::runtime_error& error) {
        throw Refusal(CUESTACK_BAD_FILE, settings.scenario + ": " + error.what());
    }
    Problems problems;
    std::optional<Scenario> scenario = readScenario(text, settings.scenario, catalog, problems);
    if (!scenario) throw Refusal(CUESTACK_BAD_FILE, linesOf(problems, Severity::Error));
    return std::move(*scenario);
}

std::size_t Runtime::render(std::span<float> samples) noexcept {
    if (!isOffline_) return output_->pull(samples) ? samples.size() / 2 : 0;
    std::size_t frames = 0;
    guarded([&] { frames = renderOffline(samples); });
    return frames;
}

std::size_t Runtime::renderOffline(std::span<float> samples) {
    const std::lock_guard lock(sessionMutex_);
    // The commands themselves looked at no file.
    if (const std::uint64_t sent = session_->engine().sentCommands(); std::exchange(sentAtRender_, sent) != sent)
        session_->update();
    std::size_t frames = samples.size() / 2;
    if (framesLeft_) {
        frames = std::min(frames, static_cast<std::size_t>(*framesLeft_));
        *framesLeft_ -= static_cast<Frames>(frames);
    }
    // A status is of the first quantum after a poll, so the last quantum gets a poll of its own.
    const std::size_t lastQuantum = frames - std::min<std::size_t>(frames, quantumFrames * rateHz_ / outputRateHz);
    for (std::size_t done = 0; done < frames;) {
        const std::size_t end = done < lastQuantum ? std::min(done + offlineStretchFrames, lastQuantum) : frames;
        output_->pull(samples.subspan(2 * done, 2 * (end - done)));
        session_->update();
        // As far ahead as threads would have got, so that no pump is needed.
        while (media_.step()) {
        }
        done = end;
    }
    // The log may run on past the last sound. The game's own commands could keep it going for ever.
    if (framesLeft_ != 0 || std::exchange(hasEnded_, true)) return frames;
    std::vector<float> unheard(2 * offlineStretchFrames);
    const ScenarioRun& run = session_->run();
    for (Frames spareFrames = rateHz_; !run.isOver() && spareFrames > 0;) {
        if (run.hasLandedAll()) spareFrames -= offlineStretchFrames;
        output_->pull(unheard);
        session_->update();
    }
    return frames;
}

void Runtime::setOutput(const OutputRequest& request) {
    if (isOffline_) refuseDeviceOffline(request);
    output_->choose(request);
}

void Runtime::keepHouse() {
    withSession([this](Session& session) {
        session.update();
        if (session.engine().sentCommands() != sentAtOpening_) output_->noteCommand();
    });
}

bool Runtime::feedPreloads() {
    return withSession([](Session& session) { return session.engine().feedPreloads(); });
}

bool Runtime::pump(std::chrono::duration<double, std::milli> budget) {
    if (threading_ == Threading::Own) return !feedPreloads() || media_.isBusy();
    const auto start = std::chrono::steady_clock::now();
    const auto hasTime = [&] { return std::chrono::steady_clock::now() - start < budget; };
    output_->pump();
    keepHouse();
    if (watcher_) watcher_->pump();
    bool isFed = feedPreloads();
    do {
        if (media_.step()) continue;
        if (isFed) break;
        isFed = feedPreloads();
    } while (hasTime());
    return !isFed || media_.isBusy();
}

bool Runtime::waitForMedia() {
    for (bool isFed = false; !isFed;) {
        isFed = feedPreloads();
        if (!media_.waitForAll()) return false;
    }
    return true;
}

Runtime::Reload Runtime::reload() {
    const std::lock_guard reloading(reloadMutex_);
    Reload outcome;
    try {
        const std::map<std::string, std::string> packsOfBanks = catalog_.packsOfBanks();
        GameCatalog::Reading reading = catalog_.read();
        const Catalog current = withSession(std::mem_fn(&Session::catalog));
        outcome.message = std::move(reading.warnings);
        if (reading.catalog.voices != voicesAtOpening_)
            (outcome.message += outcome.message.empty() ? "" : "\n") +=
                "warning: voices: a change takes effect when the engine is next opened";
        Catalog revision = revisions_.reloading(current, reading.catalog, packsOfBanks);
        withSession([&](Session& session) { session.adopt(std::move(revision)); });
    } catch (const Refusal& refusal) {
        outcome = {.status = refusal.status, .message = refusal.what()};
    }
    const std::lock_guard lock(notesMutex_);
    outcome.count = lastReload_.count + 1;
    return lastReload_ = std::move(outcome);
}

std::string Runtime::addPack(GameFiles files, const std::string& name, PackCheck check) {
    const std::lock_guard reloading(reloadMutex_);
    GameCatalog::Reading reading = catalog_.add(std::move(files), name, check);
    Catalog revision = revisions_.adding(withSession(std::mem_fn(&Session::catalog)), reading.catalog);
    withSession([&](Session& session) { session.addPack(name, std::move(revision)); });
    return std::move(reading.warnings);
}

void Runtime::removePack(const std::string& name) {
    const std::lock_guard reloading(reloadMutex_);
    const std::set<std::string> sounds = catalog_.remove(name, [&](const Catalog& rest) {
        PackRevisions::Removal removal = revisions_.removing(name, withSession(std::mem_fn(&Session::catalog)), rest);
        withSession([&](Session& session) { session.removePack(name, std::move(removal.revision), removal.cues); });
    });
    // Only now, or they could be read again from the pack that is going.
    withSession([&](Session& session) {
        for (const std::string& sound : sounds) session.engine().reloadMedia(pathFromUtf8(sound));
    });
}

void Runtime::reloadIfChanged() {
    std::unique_lock lock(reloadMutex_);
    if (!catalog_.hasChangedAndSettled()) return;
    lock.unlock();
    reload();
}

Runtime::Reload Runtime::lastReload() const {
    const std::lock_guard lock(notesMutex_);
    return lastReload_;
}

TriggerHandler Runtime::handler() const {
    const std::lock_guard lock(notesMutex_);
    return handler_;
}

void Runtime::setHandler(const TriggerHandler& handler) {
    const std::lock_guard lock(notesMutex_);
    handler_ = handler;
}

} // namespace cuestack::library
