#include "models/problems/sound_survey.h"

#include "engine/base/stored_path.h"
#include "engine/base/text.h"
#include "engine/base/unicode.h"
#include "models/audio/conversion/sound_reading.h"

#include <utility>

namespace cuestack {

namespace fs = std::filesystem;

namespace {

/// As many of the stored path's last names as `path` has.
std::string storedFormOf(const fs::path& folder, const std::string& path) {
    const fs::path written = pathFromUtf8(path);
    const fs::path stored = storedPath(folder / written);
    if (stored == folder / written) return path;
    fs::path tail;
    for (auto name = std::prev(stored.end(), std::distance(written.begin(), written.end())); name != stored.end();
         ++name)
        tail /= *name;
    return pathToUtf8(tail);
}

} // namespace

std::optional<std::string> SoundSurvey::entryIn(const std::string& folder, const std::string& name) {
    const auto [known, isNew] = listings_.try_emplace(folder);
    std::optional<Listing>& listing = known->second;
    std::error_code error;
    if (isNew) {
        fs::directory_iterator entry(pathFromUtf8(folder), error);
        if (!error) listing.emplace();
        for (; !error && entry != fs::directory_iterator(); entry.increment(error)) {
            const std::string found = pathToUtf8(entry->path().filename());
            listing->emplace(matchKey(found), found);
        }
    }
    // A folder may let a path through without letting itself be listed.
    if (!listing) return fs::exists(pathFromUtf8(folder + name), error) ? std::optional(name) : std::nullopt;

    std::optional<std::string> closest;
    const auto [begin, end] = listing->equal_range(matchKey(name));
    for (auto entry = begin; entry != end; ++entry) {
        if (entry->second == name) return name;
        const auto rank = [&](const std::string& found) { return std::pair(composed(found) != composed(name), found); };
        if (!closest || rank(entry->second) < rank(*closest)) closest = entry->second;
    }
    return closest;
}

std::optional<std::string> SoundSurvey::spellingOnDisk(const fs::path& folder, const std::string& asWritten) {
    // Every system finds a file under either Unicode form of its name, so that is no other spelling.
    const std::string path = isAscii(asWritten) ? asWritten : storedFormOf(folder, asWritten);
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
    return spelled == path ? asWritten : spelled;
}

const SoundSurvey::Header& SoundSurvey::header(const fs::path& file) {
    const auto [entry, isNew] = headers_.try_emplace(pathToUtf8(file));
    KnownHeader& known = entry->second;
    if (std::exchange(known.round, round_) == round_ && !isNew) return known.header;
    std::error_code ignored;
    const fs::path stored = storedPath(file);
    const auto modified = fs::last_write_time(stored, ignored);
    const auto bytes = fs::file_size(stored, ignored);
    if (isNew || known.header.modified != modified || known.bytes != bytes) {
        SoundReading reading = readSoundFile(file, WrappingLook::Quick);
        known = {
            round_, bytes, {std::move(reading.info), std::move(reading.flaw), reading.converted.has_value(), modified}};
    }
    return known.header;
}

} // namespace cuestack
