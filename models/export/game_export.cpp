#include "models/export/game_export.h"

#include "engine/base/stored_path.h"
#include "engine/base/text.h"
#include "engine/catalog/files/project_writer.h"
#include "engine/catalog/import_key.h"
#include "engine/playback/shared/sound_laws.h"
#include "models/base/qt_text.h"

#include <QFile>

namespace cuestack {
namespace {

bool holdsStereo(const std::filesystem::path& file) {
    try {
        return AudioFile(file).info().channels() == 2;
    } catch (const AudioFileError&) {
        return false; // Rendering it names the cause.
    }
}

/// Such a value is written only to override an inherited one, and leaving it out loses nothing.
bool isDefault(const Cue& cue, const Json& member) {
    if (member.type == Json::Type::Array) return member.items.empty();
    const Field<Cue>* field = findField(fieldsOf<Cue>(), member.key);
    return field ? field->get(cue) == field->defaultValue : member.key == "tail" && cue.tail.empty();
}

} // namespace

bool GameExport::playsAsItIs(const std::filesystem::path& file) const {
    try {
        const AudioInfo info = AudioFile(file).info();
        if (info.fileChannels > 2) return false;
        if (encoding_ == Encoding::OggVorbis) return info.format == "Ogg Vorbis";
    } catch (const AudioFileError&) {
        return false; // Rendering it names the cause.
    }
    QFile wav(pathToQt(file));
    const QByteArray head = wav.open(QIODevice::ReadOnly) ? wav.read(36) : QByteArray();
    const bool isPlainPcm =
        head.startsWith("RIFF") && head.mid(8, 8) == "WAVEfmt " && head.mid(20, 2) == QByteArray("\1\0", 2);
    return isPlainPcm && head.size() == 36 && head[34] <= 16;
}

QString GameExport::addSound(const Clip& clip, const QString& wantedPath, bool needsMono) {
    const std::filesystem::path source = storedPath(projectFile_.parent_path() / pathFromUtf8(clip.file));
    const std::filesystem::path wanted =
        pathFromQt(wantedPath).replace_extension(encoding_ == Encoding::OggVorbis ? ".ogg" : ".wav");
    const bool foldsDown = needsMono && holdsStereo(source);
    QString& place = placed_[QStringList{pathToQt(wanted.parent_path()), toQt(clip.file),
                                         QString::number(clip.startFrame), QString::number(clip.endFrame.value_or(-1)),
                                         QString::number(clip.gainDb), foldsDown ? "mono" : ""}
                                 .join('\n')];
    if (!place.isEmpty()) return place;
    place = places.add(pathToQt(wanted));
    plan.media[place.toStdString()] = source;
    if (foldsDown || clip.startFrame != 0 || clip.endFrame || clip.gainDb != 0 || !playsAsItIs(source))
        plan.renders[place.toStdString()] = {clip, encoding_, foldsDown};
    return place;
}

void GameExport::leaveOut(const std::string& what, const std::string& who) {
    std::vector<std::string>& all = leftOut_[what];
    if (all.empty() || all.back() != who) all.push_back(who);
}

bool GameExport::leavesOutWhole(const Cue& cue) {
    if (!cue.parts.empty())
        leaveOut("a cue with parts, so it is left out (Render to WAV makes one file of it)", cue.name);
    return !cue.parts.empty();
}

void GameExport::leaveOutSettings(const Cue& cue, const QStringList& carried) {
    for (const Json& member : jsonOf(cue).items)
        if (member.key != "clips" && member.key != importKey && !carried.contains(toQt(member.key)) &&
            !isDefault(cue, member))
            leaveOut("a cue's " + member.key, cue.name);
    for (const Clip& clip : cue.clips) {
        if (clip.pitchSt != 0) leaveOut("a clip's pitch_st", cue.name);
        if (clip.weight != 1) leaveOut("a clip's weight", cue.name);
        if (clip.loop || clip.loopStartFrame || clip.loopEndFrame) leaveOut("a clip's loop", cue.name);
    }
}

void GameExport::leaveOutRecords(const Catalog& catalog) {
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        // Each format sees to cues, with their banks and falloffs, and to triggers itself.
        if constexpr (Named<Record> && !std::is_same_v<Record, Cue> && !std::is_same_v<Record, Bank> &&
                      !std::is_same_v<Record, Falloff>)
            tableOf<Record>(catalog).forEach([&](const Subject& id, const Record& record) {
                if (id != Subject(masterBusId) || !jsonOf(record).items.empty())
                    leaveOut(kindOf<Record>.key, record.name);
            });
    });
}

ExportPlan GameExport::finish(Problems& problems) {
    for (const auto& [what, who] : leftOut_)
        problems.push_back({.severity = Severity::Warning,
                            .file = pathToUtf8(projectFile_.filename()),
                            .message = "this format cannot hold " + what + ": " + listedNames(who)});
    return std::move(plan);
}

void renderClip(const std::filesystem::path& source, const ExportPlan::Render& render,
                const std::filesystem::path& target, const std::function<void()>& onBlock) {
    constexpr Frames blockFrames = 4096;
    AudioFile file(source);
    const int channels = file.info().channels();
    const float gain = playback::gainFromDb(render.clip.gainDb);
    AudioWriter writer(target, render.isMono ? 1 : channels, file.info().rateHz, render.encoding);
    file.seek(render.clip.startFrame);
    std::vector<float> left(blockFrames);
    std::vector<float> right(blockFrames);
    for (Frames toGo = render.clip.endFrame.value_or(maxDecodedSamples) - render.clip.startFrame; toGo > 0;
         toGo -= blockFrames) {
        onBlock();
        const auto wanted = static_cast<std::size_t>(std::min(toGo, blockFrames));
        const std::size_t frames = file.read(std::span(left).first(wanted), std::span(right).first(wanted));
        if (frames == 0) break;
        std::vector<float> samples;
        for (std::size_t frame = 0; frame < frames; ++frame) {
            const bool foldsDown = channels == 2 && render.isMono;
            samples.push_back(gain * (foldsDown ? (left[frame] + right[frame]) / 2 : left[frame]));
            if (channels == 2 && !foldsDown) samples.push_back(gain * right[frame]);
        }
        writer.write(samples);
    }
    writer.finish();
}

} // namespace cuestack
