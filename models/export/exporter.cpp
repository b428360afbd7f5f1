#include "models/export/exporter.h"

#include "engine/base/text.h"
#include "engine/catalog/checks/validation.h"
#include "models/base/qt_text.h"
#include "models/export/export_folder.h"
#include "models/export/export_plan.h"
#include "models/export/game_export.h"
#include "models/export/pack_export.h"
#include "models/export/tags/tag_paths.h"
#include "models/problems/project_check.h"

#include <QDeadlineTimer>
#include <QTemporaryDir>

namespace cuestack {
namespace {

Problems problemsBeforeExport(const Catalog& catalog, const std::filesystem::path& projectFile, SoundSizes& sizes) {
    Problems problems = checkProject(catalog, projectFile, sizes);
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

/// Returns its size in the export.
qint64 putSound(const ExportPlan& plan, const std::string& path, ExportFolder& folder,
                const ExportFolder::OnBytes& advance, Problems& warnings) {
    const std::filesystem::path& source = plan.media.at(path);
    const auto render = plan.renders.find(path);
    const auto form = plan.encodings.find(path);
    const bool isCopy = render == plan.renders.end() && form == plan.encodings.end();
    if (isCopy && !hasPathsInTags(source)) return folder.copy(source, path, advance);

    // Asked again afterwards, since the source may be replaced while it is encoded.
    const auto recipeNow = [&] {
        return form == plan.encodings.end() ? QByteArray() : recipeOf(source, form->second.key());
    };
    const QByteArray recipe = recipeNow();
    const auto keepAlive = [&](auto...) { advance(0); };
    std::optional<qint64> bytes = folder.keepIfMadeFrom(path, recipe);
    if (!bytes) {
        const QTemporaryDir scratch;
        const std::filesystem::path made = pathFromQt(scratch.filePath("sound"));
        if (!scratch.isValid()) throw FileError("convert", source, scratch.errorString());
        std::string loss;
        try {
            if (isCopy)
                copyWithoutTagPaths(source, made);
            else if (render != plan.renders.end())
                renderClip(source, render->second, made, keepAlive);
            else
                loss = encodeSound(source, form->second, made, keepAlive);
        } catch (const AudioFileError& error) {
            throw FileError("convert", source, error.what());
        }
        bytes = folder.copy(made, path, keepAlive);
        // One that lost samples is made each time, so that each export warns of it.
        if (!loss.empty())
            warnings.push_back({.severity = Severity::Warning, .file = pathToUtf8(source), .message = loss});
        else if (recipeNow() == recipe)
            folder.noteMadeFrom(path, recipe);
    }
    advance(static_cast<qint64>(std::filesystem::file_size(source)));
    return *bytes;
}

SoundBytes carryOut(const ExportPlan& plan, ExportFolder& folder, const Progress& progress, ExportResult& result) {
    qint64 mediaBytes = 0;
    for (const auto& [path, source] : plan.media) {
        folder.claim(path);
        mediaBytes += static_cast<qint64>(std::filesystem::file_size(source));
    }
    for (const ExportPlan::Text& text : plan.texts) folder.claim(text.path);

    qint64 doneBytes = 0;
    const auto advance = [&](qint64 more) {
        doneBytes += more;
        if (!progress.report(std::min(doneBytes, mediaBytes), mediaBytes)) throw Cancelled();
    };
    advance(0);
    qint64 bytes = 0;
    SoundBytes bytesOfSound;
    for (const auto& [path, source] : plan.media)
        bytes += bytesOfSound[path] = putSound(plan, path, folder, advance, result.losses);
    std::ranges::copy(result.losses, std::back_inserter(result.problems));
    advance(0);
    for (const ExportPlan::Text& text : plan.texts) {
        folder.write(text.path, text.bytes);
        bytes += std::ssize(text.bytes);
    }
    result.kept = folder.commit();
    for (const KeptFile& kept : result.kept)
        result.problems.push_back(
            {.severity = Severity::Warning, .file = pathToUtf8(kept.file), .message = kept.message()});

    result.bytes = bytes;
    result.writtenFiles = folder.writtenFiles();
    return bytesOfSound;
}

/// Checks the project, and turns what the two steps throw into problems. `write` returns each sound's size.
template <class Plan, class Write>
ExportResult runExport(const Catalog& catalog, const std::filesystem::path& projectFile, const Progress& progress,
                       const Plan& makePlan, const Write& write) {
    SoundSizes sizes;
    ExportResult result{.problems = problemsBeforeExport(catalog, projectFile, sizes)};
    if (hasErrors(result.problems)) return result;
    try {
        const ExportPlan plan = makePlan(sizes, result.problems);
        if (hasErrors(result.problems)) return result;
        // Not for ever, since a lock from another machine may have no owner.
        const QDeadlineTimer patience(std::chrono::minutes(5));
        const SoundBytes bytesOfSound = write(plan, progress.until([&] { return patience.hasExpired(); }), result);
        if (hasErrors(result.problems)) return result;
        result.done = true;
        result.cues = plan.cues;
        result.mediaFiles = static_cast<int>(plan.media.size());
        for (const ExportPlan::BankShare& share : plan.banks) {
            BankReport& report = result.banks.emplace_back(share.report);
            for (const std::string& path : share.media) report.diskBytes += bytesOfSound.at(path);
        }
    } catch (const Cancelled&) {
        result.cancelled = true;
    } catch (const FolderBusy& error) {
        result.cancelled = progress.isCancelled();
        if (!result.cancelled) result.problems.push_back({.message = error.what()});
    } catch (const FileError& error) {
        result.problems.push_back({.message = error.what()});
    } catch (const std::filesystem::filesystem_error& error) {
        result.problems.push_back({.file = pathToUtf8(error.path1()), .message = error.code().message()});
    }
    return result;
}

} // namespace

ExportResult exportProject(const Catalog& catalog, const std::filesystem::path& projectFile,
                           const std::filesystem::path& outFolder, const Progress& progress, ExportFormat format) {
    const auto makePlan = [&](const SoundSizes& sizes, Problems& problems) {
        return format == ExportFormat::Catalog       ? planExport(catalog, projectFile, sizes, problems)
               : format == ExportFormat::SoundGroups ? planSoundGroups(catalog, projectFile, problems)
                                                     : planNetHack(catalog, projectFile, problems);
    };
    const auto write = [&](const ExportPlan& plan, const Progress& waiting, ExportResult& result) {
        ExportFolder folder(outFolder, ProjectInputs(catalog, projectFile), waiting);
        return carryOut(plan, folder, progress, result);
    };
    return runExport(catalog, projectFile, progress, makePlan, write);
}

ExportResult exportPacks(const Catalog& catalog, const std::filesystem::path& projectFile,
                         const std::filesystem::path& packFile, const Progress& progress,
                         const std::optional<std::filesystem::path>& header) {
    const auto makePlan = [&](const SoundSizes& sizes, Problems& problems) {
        return planExport(catalog, projectFile, sizes, problems, ExportHolder::Pack);
    };
    const auto write = [&](const ExportPlan& plan, const Progress& waiting, ExportResult& result) {
        return writePacks(plan, {packFile, header, ProjectInputs(catalog, projectFile)}, waiting, progress, result);
    };
    return runExport(catalog, projectFile, progress, makePlan, write);
}

} // namespace cuestack
