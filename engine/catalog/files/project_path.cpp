#include "engine/catalog/files/project_path.h"

#include "engine/base/text.h"
#include "engine/catalog/files/project_reader.h"

namespace cuestack {
namespace {

std::filesystem::path realPathOf(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::weakly_canonical(path, error);
    return error ? path : real;
}

bool liesIn(const std::filesystem::path& file, const std::filesystem::path& folder) {
    return std::ranges::mismatch(folder, file).in1 == folder.end();
}

/// The first of the folders that has the first file that any of them has.
const std::filesystem::path* folderOfNamedFiles(const Json& value, const std::vector<std::filesystem::path>& folders) {
    if (value.type == Json::Type::String && value.key != "$schema" && pathFromUtf8(value.text).is_relative())
        for (const std::filesystem::path& folder : folders)
            if (std::error_code absent; std::filesystem::is_regular_file(folder / pathFromUtf8(value.text), absent))
                return &folder;
    for (const Json& item : value.items)
        if (const std::filesystem::path* folder = folderOfNamedFiles(item, folders)) return folder;
    return nullptr;
}

} // namespace

std::filesystem::path withoutDots(const std::filesystem::path& absolute) {
    if (std::ranges::find(absolute, "..") == absolute.end()) return absolute.lexically_normal();
    std::filesystem::path path;
    for (const std::filesystem::path& part : absolute) {
        if (part == "..") {
            std::error_code absent;
            path = (std::filesystem::is_symlink(path, absent) ? realPathOf(path) : path).parent_path();
        } else if (part != ".") {
            path /= part;
        }
    }
    return path;
}

std::filesystem::path followProjectLink(const std::filesystem::path& projectFile) {
    if (std::error_code absent; !std::filesystem::is_symlink(projectFile, absent)) return projectFile;
    const std::filesystem::path target = realPathOf(projectFile);
    const std::vector folders{projectFile.parent_path(), target.parent_path()};
    try {
        Problems toldLater;
        const std::optional<Json> root = parseJson(readJsonFile(target), {}, toldLater).root;
        return root && folderOfNamedFiles(*root, folders) == folders.data() ? projectFile : target;
    } catch (const std::runtime_error&) {
        return projectFile; // Whoever opens it says why it cannot be read.
    }
}

std::filesystem::path realProjectFile(const std::filesystem::path& projectFile) {
    const std::filesystem::path file = followProjectLink(withoutDots(std::filesystem::absolute(projectFile)));
    return realPathOf(file.parent_path()) / file.filename();
}

std::filesystem::path seenFromFolder(const std::filesystem::path& file, const std::filesystem::path& realFolder) {
    std::filesystem::path typed = withoutDots(std::filesystem::absolute(file));
    if (liesIn(typed, realFolder)) return typed;
    std::filesystem::path above;
    for (const std::filesystem::path& part : typed)
        if (const std::filesystem::path real = realPathOf(above /= part); liesIn(real, realFolder))
            return above == typed ? real : real / typed.lexically_relative(above);
    return typed;
}

} // namespace cuestack
