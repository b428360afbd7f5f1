#include "models/import/synthesis/soundfont_notes.h"

#include "engine/base/text.h"
#include "engine/media/encoders/audio_writer.h"
#include "models/base/file_names.h"
#include "models/edits/record_edits.h"
#include "models/files/file_transaction.h"
#include "models/import/synthesis/fluid_synth.h"

#include <QFileInfo>
#include <QTemporaryDir>

namespace cuestack {
namespace {

using NoteSamples = std::vector<float>;

float peakOfNote(std::span<const float> samples) {
    float peak = 0;
    for (const float sample : samples) peak = std::max(peak, std::abs(sample));
    return peak;
}

class Synthesiser {
public:
    explicit Synthesiser(const std::filesystem::path& soundFont) : file_(soundFont), font_(synth_.load(soundFont)) {}

    std::vector<SoundFontProgram> programs() const {
        constexpr int generalMidiPrograms = 128;
        std::vector<SoundFontProgram> found;
        for (int number = 1; number <= generalMidiPrograms; ++number)
            if (fluid_preset_t* preset =
                    fluid_sfont_get_preset(fluid_synth_get_sfont_by_id(synth_.get(), font_), 0, number - 1))
                found.push_back({number, QString::fromLatin1(fluid_preset_get_name(preset)).trimmed()});
        if (found.empty()) refuseFont(file_, QObject::tr("has no General MIDI programs"));
        return found;
    }

    void choose(int program) {
        if (fluid_synth_program_select(synth_.get(), 0, font_, 0, program - 1) == FLUID_FAILED)
            refuseFont(file_, QObject::tr("has no program %1").arg(program));
    }

    /// Held, then released until it has died away.
    NoteSamples note(int key, Frames heldFrames) {
        constexpr int velocity = 100;
        constexpr Frames longestReleaseFrames = 3 * outputRateHz;
        constexpr float silence = 0.001F; // Of its peak.
        NoteSamples samples;
        fluid_synth_noteon(synth_.get(), 0, key, velocity);
        append(samples, heldFrames);
        fluid_synth_noteoff(synth_.get(), 0, key);
        append(samples, longestReleaseFrames);
        fluid_synth_all_sounds_off(synth_.get(), 0);
        NoteSamples unheard;
        append(unheard, quantumFrames);

        const float floor = silence * peakOfNote(samples);
        if (floor == 0) refuseFont(file_, QObject::tr("has no sound for this program in this octave"));
        while (std::abs(samples.back()) < floor) samples.pop_back();
        // One that still rings is faded, so that its end does not click.
        const std::size_t fadeFrames = std::min<std::size_t>(samples.size(), outputRateHz / 100);
        for (std::size_t left = 0; left < fadeFrames; ++left)
            samples[samples.size() - 1 - left] *= static_cast<float>(left) / static_cast<float>(fadeFrames);
        return samples;
    }

private:
    void append(NoteSamples& samples, Frames count) {
        std::vector<float> pairs(2 * count);
        fluid_synth_write_float(synth_.get(), static_cast<int>(count), pairs.data(), 0, 2, pairs.data(), 1, 2);
        for (Frames frame = 0; frame < count; ++frame) samples.push_back(pairs[2 * frame] + pairs[2 * frame + 1]);
    }

    std::filesystem::path file_;
    FluidSynth synth_;
    int font_;
};

std::string noteName(const std::string& instrument, const Note& note) {
    return instrument + '_' + foldCase({&note.letter, 1});
}

} // namespace

std::vector<SoundFontProgram> programsIn(const std::filesystem::path& soundFont) {
    return Synthesiser(soundFont).programs();
}

std::vector<std::string> writeNotes(const NoteRecipe& recipe, const QString& instrument,
                                    const std::filesystem::path& projectFolder) {
    constexpr float loudestPeak = 0.5F;
    Synthesiser synthesiser(recipe.soundFont);
    synthesiser.choose(recipe.program);
    std::vector<NoteSamples> notes;
    float peak = 0;
    for (const Note& note : scaleNotes) {
        notes.push_back(
            synthesiser.note(12 * (recipe.octave + 1) + static_cast<int>(note.pitch), framesFromMs(recipe.heldMs)));
        peak = std::max(peak, peakOfNote(notes.back()));
    }

    const auto pathOf = [](const std::string& stem, const Note& note) {
        return "audio/instruments/" + noteName(stem, note) + ".wav";
    };
    const std::string stem = freeName(safeFileStem(instrument).toStdString(), [&](const std::string& name) {
        return std::ranges::any_of(scaleNotes, [&](const Note& note) {
            return QFileInfo::exists(pathToQt(projectFolder / pathFromUtf8(pathOf(name, note))));
        });
    });
    const QTemporaryDir scratch;
    if (!scratch.isValid()) throw std::runtime_error(scratch.errorString().toStdString());
    FileTransaction transaction(projectFolder);
    std::vector<std::string> files;
    for (const Note& note : scaleNotes) {
        // One gain for all, which keeps the program's own balance.
        NoteSamples& samples = notes[files.size()];
        for (float& sample : samples) sample *= loudestPeak / peak;
        const std::filesystem::path rendered = pathFromQt(scratch.filePath(QChar(note.letter)));
        AudioWriter wav(rendered, 1, outputRateHz);
        wav.write(samples);
        wav.finish();
        transaction.copy(rendered, projectFolder / pathFromUtf8(files.emplace_back(pathOf(stem, note))));
    }
    transaction.commit();
    return files;
}

InstrumentId addInstrumentOf(Catalog& draft, const NameIndex& names, BankId bank, const std::string& wantedName,
                             const std::vector<std::string>& files, double noteMs) {
    const InstrumentId id = addRecord(draft, Instrument{.name = wantedName, .noteMs = noteMs});
    draft.instruments.update(id, [&](Instrument& instrument) {
        for (const Note& note : scaleNotes) {
            // Free in every bank, or an earlier one would hide it.
            const std::string name = freeName(checkedName(toQt(noteName(instrument.name, note))),
                                              [&](const std::string& taken) { return !names.named(taken).empty(); });
            draft.cues.add({.name = name, .bank = bank, .clips = {{.file = files.at(&note - scaleNotes.data())}}});
            instrument.*note.cue = name;
        }
    });
    return id;
}

} // namespace cuestack
