#include "tests/support/file_tree.h"

#include "engine/base/text.h"

#include <fstream>
#include <sstream>

namespace cuestack::test {

FileTree fileTreeOf(const std::filesystem::path& folder) {
    FileTree tree;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        std::ostringstream held;
        if (entry.is_symlink())
            held << "link to " << std::filesystem::read_symlink(entry);
        else if (entry.is_directory())
            held << "folder";
        else
            held << std::ifstream(entry.path(), std::ios::binary).rdbuf();
        tree[pathToUtf8(entry.path().lexically_relative(folder))] = held.str();
    }
    return tree;
}

QStringList differingPaths(const FileTree& one, const FileTree& other) {
    QStringList paths;
    for (const auto& [path, held] : one)
        if (!other.contains(path) || other.at(path) != held) paths += QString::fromStdString(path);
    for (const auto& [path, held] : other)
        if (!one.contains(path)) paths += QString::fromStdString(path);
    return paths;
}

} // namespace cuestack::test
