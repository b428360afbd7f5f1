#pragma once

#include "engine/media/media_cache.h"
#include "engine/playback/api/engine.h"
#include "models/audio/layout/resolved_sound.h"
#include "models/audio/layout/sound_layout.h"

/// Plays one cue apart from its project, so that its engine costs the same in a project of any size.
namespace cuestack {

/// The cue, then those that it plays, each with its folder's settings. Nothing in them is left to chance, and they have
/// no actions, which are about the rest of the project.
std::vector<Cue> loneCuesOf(const SoundNode& tree, const SoundResolver& resolver);
/// Those cues with all else that decides how they sound. The first gets the first id.
Catalog loneCatalogOf(std::vector<Cue> cues, const SoundNode& tree, const Catalog& project);

/// Reads a file's header each time that it is asked.
SizeOfFile sizesOnDisk(const std::filesystem::path& folder);

/// Plays the first cue of a catalog at a fixed seed and with every bank open, a block at a time and as fast as it can.
class LonePlayer {
public:
    LonePlayer(const Catalog& lone, const std::filesystem::path& folder);

    void send(const Command& command) { engine_.controller->send(command); }
    /// The play before must be over.
    void start(const PartPath& part = {});
    /// This long after that start.
    void stopAfter(double seconds, bool playsTail);

    /// The next frames. None once the play has fallen silent.
    std::span<const StereoFrame> render();

    bool hasPlayedAFile() const { return hasPlayedAFile_; }
    /// The first line of the log that told of a missing sound.
    const std::optional<Decision>& missing() const { return missing_; }

private:
    MediaCache media_;
    Engine engine_;
    std::array<StereoFrame, quantumFrames> block_;
    Frames frame_ = 0;
    Frames startFrame_ = 0;
    std::optional<PlayHandle> play_; ///< Until it is over.
    bool hasPlayedAFile_ = false;
    std::optional<Decision> missing_;
};

} // namespace cuestack
