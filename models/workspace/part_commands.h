#pragma once

#include "models/workspace/shown_parts.h"

/// Commands on the shown parts. Each is one undo step, and selects what it makes.
namespace cuestack {

/// A mode, and for a switch or a blend the parameter to follow, as `changeMode` takes them.
struct ModeChoice {
    ClipMode mode = ClipMode::Together;
    std::optional<Parameter> parameter;
};

/// Gives the parts to add. It may throw `EditRefused`.
using MakeParts = std::function<std::vector<Cue>()>;

/// Before this step, or as the tail.
bool addPartsAt(ShownParts& shown, const MakeParts& make, std::size_t step = SIZE_MAX);
void removeChosenParts(ShownParts& shown);
void duplicateChosenParts(ShownParts& shown);
void moveChosenParts(ShownParts& shown, std::size_t beforeStep);
void shiftChosenParts(ShownParts& shown, int direction);
void groupChosenParts(ShownParts& shown, const ModeChoice& choice);
void chooseAllParts(ShownParts& shown);
/// Of the selected parts, or with none of what is open.
void toggleLoopOfParts(ShownParts& shown);
void setShownMode(ShownParts& shown, const ModeChoice& choice);
/// The Mode setting of any cues, parts or folders. Where parts come into it, it does all that `changeMode` does.
void enterMode(Document& document, const std::vector<SettingsRef>& refs, const Entry& entry);

/// Adds the cue that `make` makes, gives it a mode, and selects it.
bool makeCueInMode(Workspace& workspace, const std::function<CueId(Catalog&)>& make, const ModeChoice& choice);
void playOrStopPart(Workspace& workspace, const CuePart& part, bool isPlaying);

} // namespace cuestack
