#include "models/import/sounds/sound_intake.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "models/base/file_names.h"
#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"
#include "models/files/file_transaction.h"
#include "models/files/project_files.h"

#include <QFileInfo>

namespace cuestack {

std::filesystem::path storeTake(const std::filesystem::path& recording, const QString& cueName,
                                const std::filesystem::path& projectFolder) {
    FileTransaction transaction(projectFolder);
    std::filesystem::path file;
    for (int number = 1; file.empty() || QFileInfo::exists(pathToQt(file)); ++number)
        file = projectFolder / "audio" / "takes" /
               pathFromQt(safeFileStem(cueName) + '_' + QString::number(number).rightJustified(2, '0') + ".wav");
    transaction.copy(recording, file);
    transaction.commit();
    return file;
}

void dropReplacedPlaceholders(Cue& cue) {
    if (std::ranges::all_of(cue.clips, &Clip::placeholder)) return;
    const std::vector<Clip> before = cue.clips;
    std::erase_if(cue.clips, std::mem_fn(&Clip::placeholder));
    keepCommentsOfGoneClips(before, cue);
}

void keepCommentsOfGoneClips(const std::vector<Clip>& before, Cue& cue) {
    for (const Clip& old : before)
        if (!old.comments.empty() && std::ranges::find(cue.clips, old.comments, &Clip::comments) == cue.clips.end())
            cue.comments.adopt("clips", old.comments);
}

void addClips(Cue& cue, const std::vector<std::filesystem::path>& files, const std::filesystem::path& projectFolder) {
    const QString name = cue.name.empty() ? QObject::tr("The part") : toQt(cue.name);
    if (!files.empty() && (!cue.parts.empty() || cue.cue))
        throw EditRefused(QObject::tr("%1 plays parts or another cue, so it takes no clips of its own.").arg(name));
    std::set<std::string> held;
    for (const Clip& clip : cue.clips) held.insert(clip.file);
    for (const std::filesystem::path& file : files) {
        const std::string path = pathInProject(file, projectFolder);
        if (held.insert(path).second) setField(cue.clips.emplace_back(), fieldOf<Clip>("file"), {path});
    }
    dropReplacedPlaceholders(cue);
    if (cue.clips.size() > limits::clipsPerCue)
        throw EditRefused(QObject::tr("%1 would have %2 clips, and the limit is %3.")
                              .arg(name, QString::number(cue.clips.size()), QString::number(limits::clipsPerCue)));
}

} // namespace cuestack
