#include "models/audio/measuring/lone_cue.h"

#include "engine/base/text.h"
#include "engine/catalog/queries/references.h"

#include <unordered_set>

namespace cuestack {

std::vector<Cue> loneCuesOf(const SoundNode& tree, const SoundResolver& resolver) {
    std::vector<Cue> cues;
    std::unordered_set<CueId> taken;
    forEachNode(tree, [&](const SoundNode& node) {
        if (!taken.insert(node.source.cue).second) return;
        forEachPart(cues.emplace_back(resolver.flatCueOf(node.source.cue)), [&](Cue& part, const PartPath&) {
            part.falloffName.reset();
            part.actions.clear();
            // A part is switched off by a chance of 0.
            if (part.chancePercent > 0) part.chancePercent = 100;
        });
    });
    cues.front().chancePercent = 100;
    return cues;
}

Catalog loneCatalogOf(std::vector<Cue> cues, const SoundNode& tree, const Catalog& project) {
    Catalog lone;
    // Stacks, scores and their like choose what plays, and not how it sounds.
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if (!std::is_base_of_v<Cue, Record> && !namesSounds(kindOf<Record>))
            tableOf<Record>(lone) = tableOf<Record>(project);
    });
    lone.media = project.media;
    for (Cue& cue : cues) lone.cues.add(std::move(cue));
    // The passes of a sequence overlap, and so do the shots of a scatter.
    constexpr int shots = 256;
    int plays = 0;
    forEachNode(tree, [&](const SoundNode& node) { plays += node.settings.mode == ClipMode::Scatter ? shots : 2; });
    lone.voices.physical = std::min(plays, static_cast<int>(fieldOf<VoiceLimits>("physical").max));
    lone.voices.logical = std::min(plays, static_cast<int>(fieldOf<VoiceLimits>("logical").max));
    return lone;
}

SizeOfFile sizesOnDisk(const std::filesystem::path& folder) {
    return [folder](const std::string& path) -> std::optional<SoundSize> {
        try {
            AudioFile file(folder / pathFromUtf8(path));
            if (file.info().frames == 0) file.measure();
            return sizeOf(file.info());
        } catch (const AudioFileError&) {
            return std::nullopt; // Playing it tells why.
        }
    };
}

LonePlayer::LonePlayer(const Catalog& lone, const std::filesystem::path& folder)
    : engine_(makeEngine(lone, folder, media_, {.waitsForMedia = true, .queuedCommands = 64 + lone.snapshots.size()})) {
    for (const BankId bank : lone.inOrder<Bank>())
        if (!lone.banks[bank].open) send(OpenBank{lone.banks[bank].name});
}

void LonePlayer::start(const PartPath& part) {
    startFrame_ = frame_;
    play_ = engine_.controller->send(Preview{.part = part}).play;
}

void LonePlayer::stopAfter(double seconds, bool playsTail) {
    if (!play_) return;
    engine_.controller->send(
        Stop{.play = play_, .fadeMs = playsTail ? std::nullopt : std::optional(0.0), .tail = playsTail},
        startFrame_ + std::max<Frames>(std::llround(seconds * outputRateHz), 1));
}

std::span<const StereoFrame> LonePlayer::render() {
    if (!play_) return {};
    engine_.renderer->render(block_);
    for (Decision& decision : engine_.controller->poll()) {
        hasPlayedAFile_ = hasPlayedAFile_ || (decision.event == Event::Start && !decision.file.empty());
        if (decision.event == Event::Missing && !missing_) missing_ = std::move(decision);
    }
    const EngineStatus& status = engine_.controller->status();
    const Frames first = std::exchange(frame_, frame_ + quantumFrames);
    if (status.frame <= startFrame_ || status.plays > 0 || status.rampingOut > 0 || status.lastEndFrame > frame_)
        return block_;
    play_.reset();
    return std::span(block_).first(std::clamp<Frames>(status.lastEndFrame - first, 0, quantumFrames));
}

} // namespace cuestack
