#include "models/script/rehearsal.h"

#include "engine/catalog/text.h"

namespace cuestack {

Rehearsal::Rehearsal(const Catalog& catalog, const std::filesystem::path& projectFolder, MediaCache& media,
                     Options options)
    : catalog_(catalog), options_(std::move(options)),
      engine_(makeEngine(
          catalog, projectFolder, media,
          {.seed = options_.seed, .waitsForMedia = true, .queuedCommands = 32768, .keepsEveryDecision = true})) {}

Sent Rehearsal::send(Controller& engine, const ScenarioStep::Action& action, When at) {
    const Sent sent = sendAction(engine, action, at);
    wasAccepted_ = sent.isAccepted;
    return sent;
}

void Rehearsal::noteSent(const ScenarioStep::Action& action, When at) {
    if (const auto* change = std::get_if<SetCue>(&action); change && !wasAccepted_) {
        // With nothing to set it only asks whether the cue is there, and no is a fair answer.
        if (options_.onWarning && (change->gainDb || change->pan || change->loop))
            options_.onWarning("Sound.setCue: no open bank has the cue " + inQuotes(change->cue));
        return;
    }
    options_.onStep({.action = action, .atMs = static_cast<double>(at.value_or(0)) * 1000 / outputRateHz});
}

std::optional<std::vector<Decision>> Rehearsal::waitUntil(Frames frame) {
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
