#pragma once

#include "engine/playback/api/decision.h"

#include <QString>

/// Words for lines of the log, from nothing but those lines.
namespace cuestack {

/// The cue's name or, for a part with none, such as "gun's part 2" or "engine's tail".
QString nameOfPlay(const Decision& decision);
/// Such as "part 2.1" or "tail".
QString nameOfPart(const PartPath& path);
/// Such as "sword (plays 12 and 14) and shield (9 plays)".
QString playsText(const std::vector<const Decision*>& plays);
/// Such as "was dropped at 3.204 s".
QString clauseOn(const Decision& decision);
/// What follows "because" for a switch or a blend, such as "surface was wood (the global value), and that part is for
/// it". Empty for a line that went by no parameter.
QString causeByParameter(const Decision& decision);
/// The reason or, for an event that needs none, what it means. Empty when there is nothing to add.
QString whyOf(const Decision& decision);
/// Such as "step chose part 2 at 0.400 s because surface was wood (the global value), and that part is for it."
QString sentenceOn(const Decision& decision, const QString& subject);

} // namespace cuestack
