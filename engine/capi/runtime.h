#pragma once

#include "engine/capi/game_catalog.h"
#include "engine/capi/game_output.h"
#include "engine/capi/session.h"
#include "engine/capi/ticker.h"
#include "engine/media/media_cache.h"
#include "engine/packs/pack_revisions.h"

namespace cuestack::library {

/// The options of `cuestack_open`.
struct OpenSettings {
    /// Throws `Refusal` or `BadOption`.
    OpenSettings(const cuestack_option* options, bool isFromMemory);

    bool isOffline = false;
    bool watches = false;
    PackCheck packCheck = PackCheck::AtOpening;
    bool borrows = false;
    Threading threading = usualThreading;
    OutputRequest output;
    int rateHz = outputRateHz;
    std::optional<std::uint64_t> seed;
    std::string scenario;
    std::size_t logLines = 0;
};

struct TriggerHandler {
    unsigned mask = 0;
    cuestack_trigger_handler call = nullptr;
    void* user = nullptr;
};

/// All that one `cuestack_engine` stands for. For any thread.
class Runtime {
public:
    struct Reload {
        std::uint64_t count = 0;
        cuestack_status status = CUESTACK_OK;
        std::string message; ///< Before the first, the warnings of the opening.
    };

    /// Throws `Refusal`.
    Runtime(GameFiles files, const std::string& catalog, const OpenSettings& settings);

    /// Calls `work(Session&)` under the lock.
    template <class Work>
    auto withSession(const Work& work) {
        const std::lock_guard lock(sessionMutex_);
        return work(*session_);
    }

    /// As `cuestack_render`, but leaves the frames that it does not count as they are.
    std::size_t render(std::span<float> samples) noexcept;
    /// Throws `Refusal`.
    void setOutput(const OutputRequest& request);
    const GameOutput& output() const { return *output_; }

    /// As `cuestack_pump`. True while there is more to load.
    bool pump(std::chrono::duration<double, std::milli> budget);
    /// Holds the session's lock only between loads. False if `endWaits` cut it short.
    bool waitForMedia();
    /// As the engine is being closed.
    void endWaits() { media_.endWaits(); }

    Reload reload();
    Reload lastReload() const;

    // These throw `Refusal`.
    /// Returns its warnings.
    std::string addPack(GameFiles files, const std::string& name, PackCheck check);
    void removePack(const std::string& name);

    TriggerHandler handler() const;
    void setHandler(const TriggerHandler& handler);

private:
    Scenario readScenarioFile(const OpenSettings& settings, const Catalog& catalog) const;
    std::size_t renderOffline(std::span<float> samples);
    void keepHouse();
    bool feedPreloads();
    void reloadIfChanged();

    const bool isOffline_;
    const Threading threading_;
    const int rateHz_;
    /// Guards the catalog, and is held while it is read, so that commands need not wait for that.
    std::mutex reloadMutex_;
    GameCatalog catalog_;
    PackRevisions revisions_;
    MediaCache media_{catalog_.sounds(), threading_};

    mutable std::mutex notesMutex_;
    Reload lastReload_;
    TriggerHandler handler_;

    std::mutex sessionMutex_;
    std::optional<Session> session_;
    std::optional<Frames> framesLeft_; ///< Of an offline scenario, at the game's rate.
    bool hasEnded_ = false;
    std::uint64_t sentAtOpening_ = 0;
    std::uint64_t sentAtRender_ = 0;
    VoiceLimits voicesAtOpening_;

    // These may have threads, which must end first.
    std::optional<GameOutput> output_;
    std::optional<Ticker> housekeeper_;
    std::optional<Ticker> watcher_;
};

} // namespace cuestack::library
