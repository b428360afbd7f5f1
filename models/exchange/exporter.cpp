#include "models/exchange/exporter.h"

#include "engine/catalog/text.h"
#include "engine/catalog/validation.h"
#include "models/analysis/project_check.h"
#include "models/exchange/export_folder.h"
#include "models/exchange/export_plan.h"
#include "models/exchange/game_export.h"
#include "models/qt_text.h"

#include <QTemporaryDir>

namespace cuestack {
namespace {

struct ExportCancelled {};

Problems problemsBeforeExport(const Catalog& catalog, const std::filesystem::path& projectFile) {
    Problems problems = checkProject(catalog, projectFile);
    catalog.banks.forEach([&](BankId id, const Bank& bank) {
        if (!bank.unreadable) return;
        problems.push_back({.file = pathToUtf8(projectFile.filename()),
                            .line = bank.line.number,
                            .place = placeOf(catalog, id),
                            .message = "its file could not be read, so its cues would be left out",
                            .subject = id});
    });
    return problems;
}

void carryOut(const ExportPlan& plan, ExportFolder& folder, const Progress& progress, ExportResult& result) {
    qint64 mediaBytes = 0;
    for (const auto& [path, source] : plan.media) {
        folder.claim(path);
        mediaBytes += static_cast<qint64>(std::filesystem::file_size(source));
    }
    for (const ExportPlan::Text& text : plan.texts) folder.claim(text.path);

    qint64 bytes = 0;
    const auto advance = [&](qint64 more) {
        bytes += more;
        if (progress && !progress(std::min(bytes, mediaBytes), mediaBytes)) throw ExportCancelled();
    };
    advance(0);
    for (const auto& [path, source] : plan.media) {
        const auto render = plan.renders.find(path);
        if (render == plan.renders.end()) {
            folder.copy(source, path, advance);
            continue;
        }
        const QTemporaryDir scratch;
        const std::filesystem::path made = pathFromQt(scratch.filePath("render"));
        try {
            renderClip(source, render->second, made, [&] { advance(0); });
        } catch (const AudioFileError& error) {
            throw FileError("convert", source, error.what());
        }
        folder.copy(made, path, advance);
    }
    advance(0);
    for (const ExportPlan::Text& text : plan.texts) {
        folder.write(text.path, text.bytes);
        bytes += std::ssize(text.bytes);
    }
    std::ranges::move(folder.commit(), std::back_inserter(result.problems));

    result.done = true;
    result.cues = plan.cues;
    result.mediaFiles = static_cast<int>(plan.media.size());
    result.bytes = bytes;
}

} // namespace

ExportResult exportProject(const Catalog& catalog, const std::filesystem::path& projectFile,
                           const std::filesystem::path& outFolder, const Progress& progress, ExportFormat format) {
    ExportResult result{.problems = problemsBeforeExport(catalog, projectFile)};
    if (hasErrors(result.problems)) return result;
    try {
        const ExportPlan plan = format == ExportFormat::Catalog ? planExport(catalog, projectFile, result.problems)
                                : format == ExportFormat::SoundGroups
                                    ? planSoundGroups(catalog, projectFile, result.problems)
                                    : planNetHack(catalog, projectFile, outFolder, result.problems);
        if (hasErrors(result.problems)) return result;
        ExportFolder folder(outFolder, ProjectInputs(catalog, projectFile));
        carryOut(plan, folder, progress, result);
    } catch (const ExportCancelled&) {
        result.cancelled = true;
    } catch (const FileError& error) {
        result.problems.push_back({.message = error.what()});
    } catch (const std::filesystem::filesystem_error& error) {
        result.problems.push_back({.file = pathToUtf8(error.path1()), .message = error.code().message()});
    }
    return result;
}

} // namespace cuestack
