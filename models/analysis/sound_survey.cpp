#include "models/analysis/sound_survey.h"

#include "engine/catalog/text.h"
#include "models/tables/text_keys.h"

#include <utility>

namespace cuestack {

namespace fs = std::filesystem;

std::optional<std::string> SoundSurvey::entryIn(const std::string& folder, const std::string& name) {
    const auto [known, isNew] = listings_.try_emplace(folder);
    std::optional<Listing>& listing = known->second;
    std::error_code error;
    if (isNew) {
        fs::directory_iterator entry(pathFromUtf8(folder), error);
        if (!error) listing.emplace();
        for (; !error && entry != fs::directory_iterator(); entry.increment(error)) {
            const std::string found = pathToUtf8(entry->path().filename());
            listing->emplace(searchKey(found), found);
        }
    }
    // A folder may let a path through without letting itself be listed.
    if (!listing) return fs::exists(pathFromUtf8(folder + name), error) ? std::optional(name) : std::nullopt;

    std::optional<std::string> closest;
    const auto [begin, end] = listing->equal_range(searchKey(name));
    for (auto entry = begin; entry != end; ++entry) {
        if (entry->second == name) return name;
        if (!closest || entry->second < *closest) closest = entry->second;
    }
    return closest;
}

std::optional<std::string> SoundSurvey::spellingOnDisk(const fs::path& folder, const std::string& path) {
    const fs::path written = pathFromUtf8(path);
    const std::string base = written.is_absolute() ? "" : pathToUtf8(folder.empty() ? "." : folder) + '/';
    std::string spelled = pathToUtf8(written.root_path());
    for (std::size_t start = spelled.size(); start <= path.size();) {
        const std::size_t end = std::min(path.find('/', start), path.size());
        const std::string part = path.substr(start, end - start);
        const std::optional<std::string> entry =
            part.empty() || part == "." || part == ".." ? part : entryIn(base + spelled, part);
        if (!entry) return std::nullopt;
        spelled += *entry + (end < path.size() ? "/" : "");
        start = end + 1;
    }
    return spelled;
}

const SoundSurvey::Header& SoundSurvey::header(const fs::path& file) {
    const auto [entry, isNew] = headers_.try_emplace(pathToUtf8(file));
    KnownHeader& known = entry->second;
    if (std::exchange(known.round, round_) == round_ && !isNew) return known.header;
    std::error_code ignored;
    const auto modified = fs::last_write_time(file, ignored);
    const auto bytes = fs::file_size(file, ignored);
    if (isNew || known.header.modified != modified || known.bytes != bytes) {
        known = {round_, bytes, {.modified = modified}};
        try {
            known.header.info = AudioFile(file).info();
        } catch (const AudioFileError& error) {
            known.header.error = error.what();
        }
    }
    return known.header;
}

} // namespace cuestack
