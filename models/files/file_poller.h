#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace cuestack {

/// Notices changes to many files by looking at their times and sizes, a few at a time. For one thread at a time.
/// Paths are from one folder.
class FilePoller {
public:
    explicit FilePoller(std::filesystem::path folder = {}) : folder_(std::move(folder)) {}

    /// Counted: a file is patrolled until it has been removed as often as it was added.
    void add(const std::string& path);
    void remove(const std::string& path);
    /// Has the next `settled` that finds it at rest report it, changed or not.
    void checked(const std::string& path);

    void lookAt(const std::string& path);
    /// Goes on from where the last call stopped.
    void lookAtNext(std::size_t count);
    /// Those directly in this folder, whose path is empty or ends in a slash.
    void lookInside(const std::string& folder);

    /// The files that were seen to change before the last call, and have stayed as they are since.
    std::vector<std::string> settled();
    bool isAtRest() const { return changing_.empty(); }

private:
    struct Stamp {
        std::filesystem::file_time_type modified;
        std::uintmax_t bytes = 0;

        bool operator==(const Stamp&) const = default;
    };
    struct File {
        Stamp stamp;
        int uses = 0;
    };

    Stamp stampOf(const std::string& path) const;
    void look(const std::string& path, File& file);

    std::filesystem::path folder_;
    std::map<std::string, File> files_;
    std::string lastLookedAt_;
    std::set<std::string> changing_;
    std::set<std::string> justChanged_;
};

} // namespace cuestack
