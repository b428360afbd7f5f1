#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/inputs.h"
#include "models/base/qt_text.h"
#include "models/document/document.h"
#include "models/edits/entry.h"
#include "models/scenarios/replay/sweep.h"

#include <iostream>

namespace cuestack::cli {
namespace {

/// Read as the editor's fields read it.
double endOfRange(const FieldInfo& field, const QString& typed) {
    const Entry entry = parseEntry(field, typed);
    if (entry.isOffset || !std::holds_alternative<double>(entry.value))
        throw EditRefused("--from and --to must be numbers");
    return std::get<double>(entry.value);
}

/// Silence is null.
Json rowOf(const SweepPoint& point) {
    Json row = Json::object();
    const MixFigures& mix = point.figures;
    row.add("value", Json::ofNumber(point.value));
    for (const auto& [key, count] : {std::pair{"drops", mix.drops}, {"steals", mix.steals}, {"voices", mix.voices}})
        row.add(key, Json::ofNumber(count));
    for (const auto& [key, level] :
         {std::pair{"peak_db", mix.peakDb}, {"true_peak_db", mix.truePeakDb}, {"lufs", mix.loudness.lufs}})
        row.add(key, std::isinf(level) ? Json() : Json::ofNumber(std::round(level * 100) / 100 + 0.0));
    return row;
}

void printTable(const Json& rows) {
    const auto print = [](const Json& row, const auto& textOf) {
        for (const Json& cell : row.items)
            std::cout << textOf(cell).rightJustified(std::max<qsizetype>(toQt(cell.key).size(), 7) + 2).toStdString();
        std::cout << '\n';
    };
    print(rows.items.front(), [](const Json& cell) { return toQt(cell.key); });
    for (const Json& row : rows.items)
        print(row, [](const Json& cell) {
            if (cell.type == Json::Type::Null) return QString("silent");
            const bool isLevel = cell.key.ends_with("_db") || cell.key == "lufs";
            return isLevel ? QString::number(cell.number, 'f', 2) : toQt(numberText(cell.number));
        });
}

} // namespace

ExitStatus runSweep(Arguments& arguments) {
    arguments.takeScenarios("SCENARIO");
    QList<QCommandLineOption> options{
        {"setting", "Such as stacks.NAME.KEY, folders.NAME.KEY, cues.NAME.parts.2.KEY or voices.KEY. Required.",
         "PATH"},
        {"from", "One end of the range. Required.", "N"},
        {"to", "The other end. Required.", "N"},
        {"values", "How many values to try. The default is 16.", "N"},
        {"json", "Write the table as JSON."}};
    if (!arguments.parse(options << replayOptions(), "Uses every core, and changes no file.")) return ExitStatus::Done;
    const QString path = arguments.requiredText("setting");
    const QString from = arguments.requiredText("from");
    const QString to = arguments.requiredText("to");
    const auto count = static_cast<int>(arguments.wholeNumber("values", 2, mostSweepValues).value_or(usualSweepValues));

    catchInterrupts();
    const Replay replay = loadReplay(arguments);
    Setting setting;
    std::vector<double> values;
    try {
        setting = Setting::numberAt(path.toStdString(), replay.catalog);
        values = sweepValues(*setting.field, endOfRange(*setting.field, from), endOfRange(*setting.field, to), count);
    } catch (const std::runtime_error& error) {
        throw UsageError(error.what());
    }
    const std::vector<SweepPoint> points = sweep(replay, setting, values, {.progress = untilInterrupted()});
    if (points.empty()) throw std::runtime_error("interrupted");
    if (const int missing = points.front().figures.missing; missing > 0)
        printWarning(counted(missing, "play is", "plays are").toStdString() + " missing; explain says why");

    Json report = Json::object();
    report.add("setting", Json::ofString(setting.pathIn(replay.catalog)));
    Json& rows = report.add("points", Json::array());
    std::ranges::transform(points, std::back_inserter(rows.items), rowOf);
    if (arguments.has("json"))
        std::cout << writeStrictJson(report);
    else
        printTable(rows);
    return ExitStatus::Done;
}

} // namespace cuestack::cli
