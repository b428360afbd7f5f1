#include "models/export/kept_file.h"

#include "engine/base/text.h"
#include "models/files/export_manifest.h"

namespace cuestack {

std::string KeptFile::message() const {
    return keptAs == file ? "is no longer exported, but was edited, so it is kept"
                          : "was edited since it was exported; the edit is kept as " + pathToUtf8(keptAs.filename());
}

std::filesystem::path placeForEdit(const std::filesystem::path& file,
                                   const std::function<bool(const std::filesystem::path&)>& isReserved) {
    const QByteArray digest = digestOfFile(file);
    for (int copy = 1;; ++copy) {
        std::filesystem::path place = file.parent_path() / file.stem();
        place += copy == 1 ? ".edited" : ".edited-" + std::to_string(copy);
        place += file.extension();
        if (isReserved && isReserved(place)) continue;
        const std::filesystem::file_status status = std::filesystem::symlink_status(place);
        if (!exists(status) || (is_regular_file(status) && isAsExported(place, digest))) return place;
    }
}

} // namespace cuestack
