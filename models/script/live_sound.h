#pragma once

#include "engine/devices/live/live_output.h"
#include "engine/media/media_cache.h"
#include "models/script/sound.h"

#include <QTimer>

namespace cuestack {

/// All that a Qt or QML interface needs to make sound: an engine on a device, as the global `Sound` of its JavaScript
/// engine. For that engine's thread.
class LiveSound final : private SoundHost {
public:
    /// From a project or an exported catalog. Throws `std::runtime_error` with the first error in it.
    LiveSound(QJSEngine& js, const std::filesystem::path& catalogFile, const OutputChoice& output = {});

    Sound& sound() { return sound_; }

private:
    void withEngine(const EngineUse& use) override { use(*engine_.controller, catalog_); }
    std::optional<std::vector<Decision>> waitUntil(Frames /*frame*/) override { return std::nullopt; }
    void warn(const std::string& warning) override;
    void tick();

    Catalog catalog_;
    MediaCache media_;
    std::uint64_t seed_;
    Engine engine_;
    LiveOutput output_;
    Sound sound_;
    QTimer timer_;
};

} // namespace cuestack
