#pragma once

#include "engine/media/media_cache.h"
#include "engine/scenario/scenario.h"
#include "models/script/sound_host.h"

namespace cuestack {

/// Runs a script against an engine of its own that nobody hears, and hands on each command as a scenario's step. The
/// script's answers then never depend on a device or a thread, so it is the same live as it is rendered.
class OfflineScriptHost final : public SoundHost {
public:
    struct Options {
        std::uint64_t seed = 0;
        std::optional<Frames> duration; ///< The script is ended here.
        // These may throw `std::runtime_error`, with a message for the script.
        std::function<void(ScenarioStep)> onStep;
        std::function<void(Frames)> onClock;
        std::function<void(const std::string&)> onWarning;
    };

    OfflineScriptHost(const Catalog& catalog, const std::filesystem::path& projectFolder, MediaCache& media,
                      Options options);

    void withEngine(const EngineUse& use) override { use(*engine_.controller, catalog_); }
    void warn(const std::string& warning) override;
    void noteSent(const Command& command, When at) override;
    std::optional<std::vector<Decision>> waitUntil(Frames frame) override;

private:
    Catalog catalog_;
    Options options_;
    Engine engine_;
    std::vector<StereoFrame> unheard_;
};

} // namespace cuestack
