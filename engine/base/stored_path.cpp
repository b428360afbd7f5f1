#include "engine/base/stored_path.h"

#include "engine/base/text.h"
#include "engine/base/unicode.h"

#include <algorithm>

namespace cuestack {
namespace {

/// Empty when it is not there. A merge of two branches can leave one folder in both forms, so each is searched.
std::filesystem::path findStoredBelow(const std::filesystem::path& folder, std::filesystem::path::iterator part,
                                      const std::filesystem::path::iterator& end) {
    if (part == end) return folder;
    const std::string name = pathToUtf8(*part++);
    std::vector<std::string> tried;
    for (const std::string& form : {name, composed(name), decomposed(name)}) {
        if (std::ranges::find(tried, form) != tried.end()) continue;
        tried.push_back(form);
        std::error_code absent;
        if (const std::filesystem::path next = folder / pathFromUtf8(form); std::filesystem::exists(next, absent))
            if (std::filesystem::path found = findStoredBelow(next, part, end); !found.empty()) return found;
    }
    return {};
}

} // namespace

std::filesystem::path storedPath(const std::filesystem::path& path) {
    const bool isPlain = std::ranges::all_of(path.native(), [](auto unit) { return (unit & ~0x7F) == 0; });
    if (std::error_code absent; isPlain || std::filesystem::exists(path, absent)) return path;
    const std::filesystem::path found = findStoredBelow({}, path.begin(), path.end());
    return found.empty() ? path : found;
}

} // namespace cuestack
