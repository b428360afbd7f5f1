#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/export/exporter.h"
#include "models/files/project_files.h"

#include <QLocale>

#include <iostream>

namespace cuestack::cli {

namespace {

ExportFormat formatNamed(const QString& name) {
    if (name == "catalog") return ExportFormat::Catalog;
    if (name == "sound-groups") return ExportFormat::SoundGroups;
    if (name == "nethack") return ExportFormat::NetHack;
    throw UsageError("--format must be catalog, sound-groups or nethack, not \"" + name + '"');
}

void printBankTable(const std::vector<BankReport>& banks) {
    const QList<QStringList> rows = bankTable(banks);
    QList<qsizetype> widths(rows.front().size());
    for (const QStringList& row : rows)
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    for (QStringList row : rows) {
        for (qsizetype column = 0; column < row.size(); ++column)
            row[column] = column < bankTableTextColumns ? row[column].leftJustified(widths[column])
                                                        : row[column].rightJustified(widths[column]);
        std::cout << row.join("  ").toStdString() << '\n';
    }
}

Json exportJson(const ExportResult& result) {
    const auto addCount = [](Json& object, const char* key, auto count) {
        object.add(key, Json::ofNumber(static_cast<double>(count)));
    };
    Json report = Json::object();
    addCount(report, "cues", result.cues);
    addCount(report, "sounds", result.mediaFiles);
    addCount(report, "disk_bytes", result.bytes);
    addCount(report, "written_files", result.writtenFiles);
    if (!result.packs.empty())
        for (Json& packs = report.add("packs", Json::array()); const std::filesystem::path& pack : result.packs)
            packs.items.push_back(Json::ofString(pathToUtf8(pack)));
    Json& keptFiles = report.add("kept_files", Json::array());
    for (const KeptFile& kept : result.kept) {
        Json& row = keptFiles.items.emplace_back(Json::object());
        row.add("file", Json::ofString(pathToUtf8(std::filesystem::proximate(kept.file))));
        row.add("kept_as", Json::ofString(pathToUtf8(std::filesystem::proximate(kept.keptAs))));
    }
    Json& banks = report.add("banks", Json::array());
    for (const BankReport& bank : result.banks) {
        Json& row = banks.items.emplace_back(Json::object());
        row.add("name", Json::ofString(bank.name));
        row.add("encoding", Json::ofString(choiceOf(bank.encoding).key));
        addCount(row, "cues", bank.cues);
        addCount(row, "sounds", bank.sounds);
        addCount(row, "streams", bank.memory.streams);
        addCount(row, "disk_bytes", bank.diskBytes);
        addCount(row, "memory_bytes", bank.memory.bytes);
    }
    return report;
}

} // namespace

ExitStatus runExport(Arguments& arguments) {
    if (!arguments.parse(
            {{"out", "The folder to write. It is made if needed.", "DIR"},
             {"pack", "Write one file instead, such as game.cuepack. Banks with a pack of their own go beside it.",
              "FILE"},
             {"header", "With --pack, also write the C header of every name.", "FILE"},
             {"format", "catalog (the default), sound-groups for a 0 A.D. mod, or nethack.", "NAME"},
             {"json", "Write the report of each bank's size to standard output as JSON."}},
            "Give --out or --pack.\n"
            "A catalog is catalog.json, stacks.json, catalog.schema.json, cues.h and media/.\n"
            "A project with errors is refused, and the last export stays whole.\n"
            "Files that no export wrote are never replaced or removed.\n"
            "An exported file that was edited is kept beside the new one, as NAME.edited.EXT."))
        return ExitStatus::Done;
    const std::filesystem::path projectFile = arguments.project();
    const std::optional<std::filesystem::path> pack = arguments.path("pack");
    const std::optional<std::filesystem::path> header = arguments.path("header");
    if (pack && (arguments.has("out") || arguments.has("format")))
        throw UsageError("give --pack without --out or --format");
    if (header && !pack) throw UsageError("--header goes with --pack; a folder has its own cues.h");
    const std::filesystem::path place = pack ? *pack : arguments.requiredPath("out");
    const ExportFormat format = formatNamed(arguments.text("format").value_or("catalog"));

    const ReadProject read = openProjectFiles(projectFile);
    printProblems(fromWorkingFolder(read.problems, projectFile));
    if (!read.catalog || hasErrors(read.problems)) throw std::runtime_error("nothing was exported");

    catchInterrupts();
    const ExportResult result = pack ? exportPacks(*read.catalog, projectFile, place, untilInterrupted(), header)
                                     : exportProject(*read.catalog, projectFile, place, untilInterrupted(), format);
    printProblems(fromWorkingFolder(result.problems, projectFile));
    if (!result.done)
        throw std::runtime_error(result.cancelled ? "interrupted; nothing was exported" : "nothing was exported");

    if (arguments.has("json")) {
        std::cout << writeStrictJson(exportJson(result));
        return ExitStatus::Done;
    }
    QStringList places{pathToQt(place)};
    for (std::size_t sibling = 1; sibling < result.packs.size(); ++sibling) places += pathToQt(result.packs[sibling]);
    std::cout << QString("Exported %1 and %2 (%3) to %4\n")
                     .arg(counted(result.cues, "cue", "cues"), counted(result.mediaFiles, "sound", "sounds"),
                          QLocale::c().formattedDataSize(result.bytes, 1), places.join(", "))
                     .toStdString();
    if (!result.banks.empty()) printBankTable(result.banks);
    return ExitStatus::Done;
}

} // namespace cuestack::cli
