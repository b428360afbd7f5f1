#include "engine/catalog/files/folder_path.h"

#include <algorithm>

namespace cuestack {

std::string cleanFolderPath(std::string_view typed) {
    std::string path;
    while (!typed.empty()) {
        std::string_view step = typed.substr(0, typed.find_first_of("/\\"));
        typed.remove_prefix(std::min(step.size() + 1, typed.size()));
        while (step.starts_with(' ')) step.remove_prefix(1);
        while (step.ends_with(' ')) step.remove_suffix(1);
        if (!step.empty()) (path += path.empty() ? "" : "/") += step;
    }
    return path;
}

} // namespace cuestack
