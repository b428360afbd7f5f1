#include "engine/catalog/queries/inheritance.h"
#include "engine/catalog/queries/name_index.h"
#include "models/base/qt_text.h"
#include "models/export/game_export.h"
#include "models/export/outside_paths.h"
#include "models/export/public_names.h"
#include "models/files/import_memory.h"
#include "models/formats/sound_group/sound_group.h"

#include <QDir>
#include <QRegularExpression>

namespace cuestack {
namespace {

/// The group as it was imported, without its sounds; or else an empty one.
SoundGroup groupBehind(const ImportMemory& memory) {
    static const QRegularExpression xmlName(R"(^[\p{L}_][\w.-]*$)");
    SoundGroup group;
    if (memory.format != soundGroupFormat) return group;
    for (const Json& member : memory.kept)
        if (toQt(member.key).contains(xmlName)) group.set(toQt(member.key), withoutOutsideFolders(toQt(member.text)));
    return group;
}

/// Below `audio`: where the group had its sounds, or else beside it.
QString soundFolderOf(const SoundGroup& group, const QString& xmlPath) {
    const SoundGroup::Element* path = group.find("Path");
    const QString folder = QDir::cleanPath(path ? QString(path->text).replace('\\', '/') : QString()) + '/';
    return folder.startsWith("audio/") ? folder.section('/', 1) : xmlPath.section('/', 1, -2) + '/';
}

/// A file that was missing at the import. It may lie elsewhere in the mod, but no folder outside that is named.
QString missingSoundOf(const SoundGroup& group, const QString& written) {
    const SoundGroup::Element* path = group.find("Path");
    const bool staysInMod =
        path && written.startsWith("..") &&
        QDir::cleanPath(QString(path->text + '/' + written).replace('\\', '/')).startsWith("audio/");
    return staysInMod ? written : withoutOutsideFolders(written);
}

void addGroup(GameExport& out, const Cue& cue) {
    if (out.leavesOutWhole(cue)) return;
    const ImportMemory memory = importMemoryIn(cue.unknown);
    SoundGroup group = groupBehind(memory);
    // A mod's group may name the files of the game that it is laid over.
    if (memory.format == soundGroupFormat)
        for (const PlacedSound& sound : memory.clips)
            if (sound.file.empty()) group.sounds.push_back({"Sound", missingSoundOf(group, toQt(sound.key))});
    if (cue.clips.empty() && group.sounds.empty()) {
        out.leaveOut("a cue with no sound", cue.name);
        return;
    }
    const QString xmlPath = out.places.add(toQt(cue.name) + ".xml");
    if (xmlPath != "audio/" + toQt(cue.name) + ".xml")
        out.leaveOut("a name that is no portable path; its file is named differently", cue.name);
    const QString folder = soundFolderOf(group, xmlPath);
    std::vector<SoundGroup::Element> sounds;
    for (const Clip& clip : cue.clips) {
        const auto imported = std::ranges::find(memory.clips, clip.file, &PlacedSound::file);
        const std::string& name =
            memory.format == soundGroupFormat && imported != memory.clips.end() ? imported->key : clip.file;
        // The game cannot place a stereo file.
        const QString place = out.addSound(clip, folder + toQt(name).replace('\\', '/').section('/', -1),
                                           /*needsMono=*/cue.space != Space::None);
        sounds.push_back({"Sound", place.section('/', -1)});
        group.set("Path", place.section('/', 0, -2) + '/');
    }
    group.sounds.insert(group.sounds.begin(), sounds.begin(), sounds.end());
    fitGroupToCue(group, cue);

    std::vector<Remark> ignored;
    QStringList carried{"gain_db", "gain_random_db", "pitch_st", "pitch_random_st", "allow_repeat"};
    if (cue.mode == ClipMode::Random) carried += "mode";
    if (cue.space == Space::None) carried += "space";
    if (cue.falloff == cueOfGroup(group, ignored).falloff) carried += "falloff";
    out.leaveOutSettings(cue, carried);
    out.plan.texts.push_back({xmlPath.toStdString(), writeSoundGroup(group).toStdString()});
    ++out.plan.cues;
}

} // namespace

ExportPlan planSoundGroups(const Catalog& project, const std::filesystem::path& projectFile, Problems& problems) {
    Catalog catalog = flattened(project);
    renameOutsidePaths(catalog, std::filesystem::absolute(projectFile).parent_path());
    GameExport out(projectFile, "audio", Encoding::OggVorbis);
    const NameIndex names(catalog);
    const std::vector<BankId> banks = banksOpenFirst(catalog);
    catalog.cues.forEach([&](CueId id, const Cue& cue) {
        if (names.find(cue.name, banks) == id)
            addGroup(out, cue);
        else
            out.leaveOut("a cue that a namesake in an earlier bank hides", cue.name);
    });
    out.leaveOutRecords(catalog);
    catalog.triggers.forEach([&](TriggerId, const Trigger& trigger) {
        out.leaveOut("triggers", trigger.message.value_or(trigger.event.value_or("")));
    });
    if (out.plan.cues == 0) problems.push_back({.message = "no cue has a sound, so there is no group to write"});
    return out.finish(problems);
}

} // namespace cuestack
