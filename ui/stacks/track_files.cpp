#include "ui/stacks/track_files.h"

#include "models/intake/sound_intake.h"
#include "models/qt_text.h"
#include "ui/intake/file_task.h"
#include "ui/widgets/controls.h"

namespace cuestack {
namespace {

/// False when the designer cancels, or has been told why the files were not copied.
bool offerCopies(QWidget* parent, std::vector<FoundSound>& sounds, const std::filesystem::path& folder) {
    const auto outside = std::ranges::count_if(sounds, [&](const FoundSound& at) { return liesOutside(at, folder); });
    if (outside == 0) return true;
    const int answer =
        ask(parent,
            QObject::tr("Copy %1 into the project's folder?")
                .arg(counted(outside, QObject::tr("file"), QObject::tr("files"))),
            QObject::tr("Copies go in its audio folder, and move with the project. The originals are not changed."),
            {QObject::tr("Copy"), QObject::tr("Use in place")});
    if (answer != 0) return answer > 0;

    std::vector<ProposedCue> group{{.sounds = sounds}};
    const bool isCopied =
        runFileTask(parent, QObject::tr("Copying sounds\u2026"), QObject::tr("The sounds were not copied."),
                    [&](const TaskProgress& progress) { return copyIntoProject(group, folder, progress); });
    sounds = group.front().sounds;
    return isCopied;
}

} // namespace

std::vector<std::string> targetsForFiles(QWidget* parent, const Document& document,
                                         const std::vector<std::filesystem::path>& sources) {
    if (sources.empty()) return {};
    const std::filesystem::path folder = document.file().parent_path();
    SoundScan scan;
    const auto look = [&](const TaskProgress& progress) { scan = scanSounds(sources, progress); };
    if (!runWithProgress(parent, QObject::tr("Looking for sounds\u2026"), look)) return {};
    if (!scan.refusals.isEmpty())
        tell(parent, QObject::tr("These files cannot be played, and are left out."), scan.refusals);
    else if (scan.sounds.empty())
        tell(parent, QObject::tr("There are no audio files there."), {});
    if (!offerCopies(parent, scan.sounds, folder)) return {};

    const std::vector<BankId> banks = banksOpenFirst(document.catalog());
    std::vector<std::string> targets;
    for (const FoundSound& sound : scan.sounds) {
        const std::string path = pathInProject(sound.file, folder);
        // "step.wav" would find a cue called "step" before the file.
        targets.push_back(document.names().find(path, banks) ? "./" + path : path);
    }
    return targets;
}

} // namespace cuestack
