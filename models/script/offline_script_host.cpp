#include "models/script/offline_script_host.h"

namespace cuestack {

OfflineScriptHost::OfflineScriptHost(const Catalog& catalog, const std::filesystem::path& projectFolder,
                                     MediaCache& media, Options options)
    : catalog_(catalog), options_(std::move(options)),
      engine_(makeEngine(
          catalog, projectFolder, media,
          {.seed = options_.seed, .waitsForMedia = true, .queuedCommands = 32768, .keepsEveryDecision = true})) {}

void OfflineScriptHost::warn(const std::string& warning) {
    if (options_.onWarning) options_.onWarning(warning);
}

void OfflineScriptHost::noteSent(const Command& command, When at) {
    options_.onStep({.command = command, .atMs = static_cast<double>(at.value_or(0)) * 1000 / outputRateHz});
}

std::optional<std::vector<Decision>> OfflineScriptHost::waitUntil(Frames frame) {
    if (options_.duration && frame >= *options_.duration) return std::nullopt;
    if (options_.onClock) options_.onClock(frame);
    // The quantum that holds the frame stays unrendered, so that a command can still land in it.
    unheard_.resize(frame / quantumFrames * quantumFrames - engine_.controller->renderedFrames());
    engine_.renderer->render(unheard_);
    std::vector<Decision> decisions = engine_.controller->poll();
    peaks().note(engine_.controller->status());
    return decisions;
}

} // namespace cuestack
