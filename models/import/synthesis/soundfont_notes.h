#pragma once

#include "engine/catalog/queries/name_index.h"

#include <QString>

/// Makes an instrument's notes with FluidSynth. They become ordinary files, so a game needs no synthesiser.
/// The calls that read a SoundFont throw `std::runtime_error` with a sentence for the designer.
namespace cuestack {

/// Where Debian's timgm6mb-soundfont puts it.
inline constexpr const char* defaultSoundFont = "/usr/share/sounds/sf2/TimGM6mb.sf2";

struct SoundFontProgram {
    int number = 0; ///< From 1, as General MIDI lists them.
    QString name;
};

/// Those of its General MIDI bank, by number.
std::vector<SoundFontProgram> programsIn(const std::filesystem::path& soundFont);

struct NoteRecipe {
    std::filesystem::path soundFont;
    int program = 1;
    int octave = 4; ///< Its C is middle C.
    double heldMs = 400;
};

/// Writes a mono WAV for each of `scaleNotes` into the project, under names that are free. Returns their paths there.
std::vector<std::string> writeNotes(const NoteRecipe& recipe, const QString& instrument,
                                    const std::filesystem::path& projectFolder);

/// A cue for each of those files, and the instrument that plays them.
InstrumentId addInstrumentOf(Catalog& draft, const NameIndex& names, BankId bank, const std::string& wantedName,
                             const std::vector<std::string>& files, double noteMs);

} // namespace cuestack
