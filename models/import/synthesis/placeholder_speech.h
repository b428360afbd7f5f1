#pragma once

#include "engine/catalog/queries/inheritance.h"

#include <QStringList>

/// Speaks unrecorded lines with the espeak-ng program. The calls that run it throw `std::runtime_error` with a sentence
/// for the designer.
namespace cuestack {

/// Such as "en" and "de".
QStringList speechLanguages();

/// Whether it holds a line, and nothing recorded.
bool awaitsRecording(const Cue& cue);
// These two take the cue with what it inherits, since a folder may set the speaker.
/// The file's name holds a digest of the words and the voice, so a line that changes gets another.
std::string placeholderPathOf(const Cue& cue, const QString& language);
/// Writes that file, unless it is there.
void writePlaceholder(const Cue& cue, const QString& language, const std::filesystem::path& projectFolder);

/// Makes that file its one clip, unless it has been recorded meanwhile.
void attachPlaceholder(Cue& cue, const Inheritance& inheritance, const QString& language);

} // namespace cuestack
