#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"
#include "models/formats/fighters/mus_score.h"
#include "models/import/package_readers.h"

namespace cuestack {
namespace {

/// The same whether the file is imported alone or through a score.
IncomingCue trackCue(const std::string& name, const std::filesystem::path& file, std::optional<FoundSound> sound) {
    return {{{.name = name}}, {{"sound", std::move(sound)}}, file, trackFormat};
}

std::string nameOfTrack(const std::filesystem::path& file) {
    return checkedName(asCueName(file.stem()));
}

/// The recording before the XMI. The retail VALK01.XMI has only two digits.
std::optional<std::filesystem::path> findTrack(const std::filesystem::path& folder, const QString& stem,
                                               FileFinder& finder) {
    QStringList stems{stem};
    if (stem.right(3).startsWith('0')) stems += stem.chopped(3) + stem.right(2);
    for (const QString& name : stems)
        for (const char* suffix : {".11k", ".xmi", ".22k", ".8k", ".5k", ".wav", ".ogg", ".flac", ".mid"})
            if (auto file = finder.find(folder, name + suffix)) return file;
    return std::nullopt;
}

/// The game ranks its scores by name, and a higher rank cuts in.
int priorityOfScore(const std::string& name) {
    const QStringList rising{"m_normal", "m_deck",  "m_home", "m_danger", "m_air",
                             "m_launch", "m_eject", "m_succ", "m_valk"};
    return Score{}.priority - 10 * static_cast<int>(std::max<qsizetype>(0, rising.indexOf(toQt(name))));
}

} // namespace

void readTrackPackage(Package& package, FileKind kind, ScanContext& context) {
    const SourceFile source{package.source, package.belowSource, true, kind};
    package.kind = kind == FileKind::Xmi ? QObject::tr("XMI music") : QObject::tr("Raw samples");
    const std::string name = nameOfTrack(package.source);
    for (FoundSound& sound : kind == FileKind::Xmi ? context.sequencesOf(source) : std::vector{context.soundOf(source)})
        package.cues.push_back(
            trackCue(package.cues.empty() ? name : name + '_' + std::to_string(package.cues.size() + 1), package.source,
                     std::move(sound)));
}

void readMusPackage(Package& package, ScanContext& context) {
    constexpr int limitMib = 1;
    Score score{.name = checkedName(asCueName(package.source.stem()).toLower()),
                .steps = readMusSteps(readSourceFile(package.source, limitMib).toStdString())};
    score.priority = priorityOfScore(score.name);
    package.format = "mus";
    package.kind = QObject::tr("MUS score");

    const std::filesystem::path folder = package.source.parent_path();
    std::map<std::string, std::string> cueOfTrack;
    std::vector<std::string> missing;
    for (ScoreStep& step : score.steps)
        for (std::string& track : step.cues) {
            const auto [known, isNew] = cueOfTrack.try_emplace(track, track);
            if (const auto file = isNew ? findTrack(folder, toQt(track), context.finder) : std::nullopt) {
                known->second = nameOfTrack(*file);
                const QString written = pathToQt(package.belowSource.parent_path() / file->filename());
                package.cues.push_back(trackCue(known->second, *file, context.claim(*file, written)));
            } else if (isNew) {
                missing.push_back(track);
                package.cues.push_back(trackCue(track, folder / (track + ".11k"), std::nullopt));
            }
            track = known->second;
        }
    if (!missing.empty())
        context.note(package.source,
                     {0, "these tracks have no file beside it, so their cues are empty: " + listedNames(missing)});
    package.scores.push_back({std::move(score)});
}

} // namespace cuestack
