#include "models/import/scan_context.h"

#include "engine/base/stored_path.h"
#include "engine/base/text.h"
#include "engine/catalog/queries/cue_parts.h"
#include "engine/media/encoders/audio_writer.h"
#include "models/audio/conversion/audio_conversion.h"
#include "models/audio/conversion/sound_reading.h"
#include "models/base/qt_text.h"
#include "models/files/export_manifest.h"
#include "models/files/import_memory.h"
#include "models/formats/midi/xmi_sequences.h"
#include "models/import/synthesis/midi_render.h"

#include <QDir>

namespace cuestack {
namespace {

constexpr int midiLimitMib = 16;
constexpr int rawLimitMib = 64;

FoundSound rawSound(const SourceFile& source) {
    const int rateHz = rawRateHz(QFileInfo(pathToQt(source.file)).suffix()).value_or(0);
    const auto convert = [file = source.file, rateHz](const std::filesystem::path& wav, const Progress&) {
        std::vector<std::int16_t> samples;
        for (const char byte : readSourceFile(file, rawLimitMib))
            samples.push_back(static_cast<std::int16_t>((static_cast<std::uint8_t>(byte) - 128) * 256));
        writePcm16(wav, samples, rateHz);
        return std::vector<std::string>();
    };
    return {source.file,
            source.belowSource,
            {},
            shortDigest(readSourceFile(source.file, rawLimitMib).toStdString()),
            convert};
}

/// Below the folder that gets the copy, whatever the package wrote.
std::filesystem::path placeFor(const std::filesystem::path& file, QString written) {
    written = QDir::cleanPath(written.replace('\\', '/'));
    const bool staysBelow = QDir::isRelativePath(written) && !written.startsWith("..") && !written.contains(':');
    return staysBelow ? pathFromQt(written).parent_path() / file.filename() : file.filename();
}

} // namespace

FoundSound ScanContext::midiSound(const SourceFile& source, std::string midi) const {
    FoundSound sound{source.file, source.belowSource, {}, shortDigest(midi + pathToUtf8(target.soundFont.filename()))};
    sound.convert = [midi = std::move(midi), soundFont = target.soundFont](const std::filesystem::path& wav,
                                                                           const Progress& progress) {
        return renderMidi(midi, soundFont, wav, progress);
    };
    sound.seconds = HUGE_VAL; // A piece of music, and so no take.
    return sound;
}

std::vector<FoundSound> ScanContext::sequencesOf(const SourceFile& source) {
    std::vector<FoundSound> sounds;
    for (XmiSequence& sequence : readXmi(readSourceFile(source.file, midiLimitMib).toStdString())) {
        if (sequence.loopsForEver)
            noteOnce(source.file, {0, "its endless loop is played once; turn Loop on to repeat the cue"});
        if (sequence.usesGameControl)
            noteOnce(source.file,
                     {0, "its branches, callbacks, locks and patch banks are for the game's driver, and are left out"});
        sounds.push_back(midiSound(source, std::move(sequence.midi)));
        if (sounds.size() > 1) sounds.back().part = "sequence " + std::to_string(sounds.size());
    }
    return sounds;
}

FoundSound ScanContext::soundOf(const SourceFile& source) {
    constexpr std::size_t riffHeaderBytes = 20;
    FoundSound sound{source.file, source.belowSource};
    if (source.kind == FileKind::Raw) return rawSound(source);
    if (source.kind == FileKind::Xmi) return sequencesOf(source).front();
    if (source.kind == FileKind::Midi) {
        std::string midi = readSourceFile(source.file, midiLimitMib).toStdString();
        if (midi.starts_with("RIFF")) midi.erase(0, riffHeaderBytes);
        if (!midi.starts_with("MThd")) throw FormatError("it is no MIDI file");
        return midiSound(source, std::move(midi));
    }
    if (const QString path = pathToQt(source.file);
        path.contains(QChar::ReplacementCharacter) && !QFileInfo::exists(path))
        throw FormatError("its name is not UTF-8; rename it");
    const SoundReading reading = readSoundFile(source.file, WrappingLook::Thorough);
    if (reading.converted) {
        sound.digest = shortDigestOfFile(source.file);
        sound.convert = std::bind_front(convertToWav, source.file);
        sound.seconds = reading.converted->seconds;
        sound.tempo = reading.converted->tempo;
        return sound;
    }
    if (!reading.info) throw FormatError(reading.flaw);
    const AudioInfo& info = *reading.info;
    for (const std::string& warning : info.warnings) note(source.file, {0, warning});
    if (!reading.flaw.empty()) note(source.file, {0, reading.flaw});
    sound.seconds = static_cast<double>(info.frames) / info.rateHz;
    sound.channels = info.channels();
    sound.rateHz = info.rateHz;
    sound.tempo = info.tempo;
    return sound;
}

std::optional<FoundSound> ScanContext::claim(const std::filesystem::path& file, const QString& written) {
    const auto [entry, isNew] = claimed_.try_emplace(file.native());
    if (!isNew) return entry->second;
    try {
        FoundSound& sound = entry->second.emplace(soundOf({file, placeFor(file, written), true, sniff(file)}));
        if (sound.digest.empty()) sound.digest = shortDigestOfFile(file);
    } catch (const std::runtime_error& error) {
        refuse(file, error);
    }
    return entry->second;
}

void ScanContext::note(const std::filesystem::path& file, const Remark& remark) {
    notes_.push_back(
        {.severity = Severity::Warning, .file = pathToUtf8(file), .line = remark.line, .message = remark.text});
}

void ScanContext::noteOnce(const std::filesystem::path& file, const Remark& remark) {
    const auto [entry, isFirst] = repeats_.try_emplace(remark.text, Repeats{notes_.size()});
    if (isFirst)
        note(file, remark);
    else
        ++entry->second.others;
}

void ScanContext::refuse(const std::filesystem::path& file, const std::runtime_error& error) {
    const auto* placed = dynamic_cast<const FormatError*>(&error);
    notes_.push_back({.file = pathToUtf8(file), .line = placed ? placed->line : 0, .message = error.what()});
}

Problems ScanContext::takeNotes() {
    for (const auto& [text, repeats] : std::exchange(repeats_, {}))
        if (repeats.others > 0)
            notes_[repeats.note].message +=
                " (likewise in " + counted(repeats.others, "other file", "other files").toStdString() + ')';
    return std::exchange(notes_, {});
}

const Cue* ScanContext::findCue(const std::string& name) {
    const std::optional<CueId> id =
        (names_ ? *names_ : names_.emplace(target.catalog)).find(name, banksOpenFirst(target.catalog));
    return id ? target.catalog.cues.find(*id) : nullptr;
}

bool ScanContext::isUntouchedExport(const std::filesystem::path& file) {
    for (std::filesystem::path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
        const auto [manifest, isNew] = manifests_.try_emplace(folder);
        if (isNew) manifest->second = readExportManifest(folder).files;
        if (const auto written = manifest->second.find(pathToUtf8(file.lexically_relative(folder)));
            written != manifest->second.end())
            return isAsExported(file, written->second);
    }
    return false;
}

bool ScanContext::isPlayed(const std::filesystem::path& file) {
    if (!played_) {
        auto& played = played_.emplace();
        target.catalog.cues.forEach([&](CueId, const Cue& cue) {
            forEachClip(cue, [&](const Clip& clip) {
                played.emplace(storedPath(target.folder() / pathFromUtf8(clip.file)).lexically_normal().native());
            });
        });
    }
    if (!played_->contains(file.native())) return false;
    playedAndNamed_.insert(file.native());
    return true;
}

bool ScanContext::isClaimed(const std::filesystem::path& file) const {
    return claimed_.contains(file.native()) || playedAndNamed_.contains(file.native());
}

void writePcm16(const std::filesystem::path& wav, const std::vector<std::int16_t>& samples, int rateHz) {
    std::vector<float> scaled(samples.size());
    std::ranges::transform(samples, scaled.begin(),
                           [](std::int16_t sample) { return static_cast<float>(sample) / 32'768; });
    AudioWriter writer(wav, 1, rateHz, Encoding::Pcm16Wav);
    writer.write(scaled);
    writer.finish();
}

} // namespace cuestack
