#include "engine/base/stored_path.h"
#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/import/package_readers.h"

namespace cuestack {

void readSheetPackage(Package& package, ScanContext& context) {
    constexpr int limitMib = 64;
    IncomingSheet& sheet =
        package.sheet.emplace(IncomingSheet{readCueSheet(strictTextOf(readSourceFile(package.source, limitMib)))});
    package.kind = QObject::tr("Spreadsheet");
    for (const Remark& remark : sheet.table.remarks) context.note(package.source, remark);
    if (sheet.table.rows.empty()) throw FormatError("it has no rows below its headings");

    for (const CueSheet::Row& row : sheet.table.rows)
        for (const std::string& path :
             namesInCell(unguardedCell(sheet.table.cell(row, "clips").value_or("").trimmed()))) {
            const std::filesystem::path inProject =
                storedPath(context.target.folder() / pathFromUtf8(path)).lexically_normal();
            // A sheet of the whole project names every file, and reading them all would change nothing.
            if (context.isPlayed(inProject)) {
                sheet.played.insert(path);
                continue;
            }
            auto file = context.finder.find(context.target.folder(), toQt(path));
            if (!file) file = context.finder.find(package.source.parent_path(), toQt(path));
            if (auto sound = file ? context.claim(*file, toQt(path)) : std::nullopt)
                sheet.sounds.emplace(path, std::move(*sound));
        }
}

} // namespace cuestack
