#include "ui/stacks/track_files.h"

#include "models/base/qt_text.h"
#include "models/import/sounds/sound_store.h"
#include "ui/import/importing.h"
#include "ui/widgets/controls.h"

namespace cuestack {
namespace {

/// Nothing when the designer cancels.
std::optional<bool> askToCopy(QWidget* parent, const std::vector<FoundSound>& sounds,
                              const std::filesystem::path& folder) {
    const auto outside =
        std::ranges::count_if(sounds, [&](const FoundSound& at) { return !at.convert && liesOutside(at, folder); });
    if (outside == 0) return false;
    const int answer =
        ask(parent,
            QObject::tr("Copy %1 into the project's folder?")
                .arg(counted(outside, QObject::tr("file"), QObject::tr("files"))),
            QObject::tr("Copies go in its audio folder, and move with the project. The originals are not changed."),
            {QObject::tr("Copy"), QObject::tr("Use in place")});
    return answer < 0 ? std::nullopt : std::optional(answer == 0);
}

} // namespace

std::vector<std::string> targetsForFiles(QWidget* parent, const Document& document,
                                         const std::vector<std::filesystem::path>& sources) {
    const std::filesystem::path folder = document.file().parent_path();
    const std::vector<FoundSound> sounds = findSounds(parent, document, sources);
    const std::optional<bool> copies = askToCopy(parent, sounds, folder);
    if (!copies) return {};
    const std::vector<std::filesystem::path> files = bringSoundsIn(parent, document, sounds, *copies);

    const std::vector<BankId> banks = banksOpenFirst(document.catalog());
    std::vector<std::string> targets;
    for (const std::filesystem::path& file : files) {
        const std::string path = pathInProject(file, folder);
        // "step.wav" would find a cue called "step" before the file.
        targets.push_back(document.names().find(path, banks) ? "./" + path : path);
    }
    return targets;
}

} // namespace cuestack
