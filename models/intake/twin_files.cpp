#include "models/intake/twin_files.h"

#include "engine/catalog/text.h"
#include "engine/catalog/unicode.h"
#include "models/conversion/audio_conversion.h"
#include "models/document/import_memory.h"
#include "models/qt_text.h"

#include <QFileInfo>

#include <cmath>
#include <numeric>

namespace cuestack {
namespace {

constexpr int outlineRateHz = 4000;
/// An encoder may add this much at either end.
constexpr double encoderSlackSeconds = 0.08;

/// The first seconds, coarsely. Empty for a file that the engine does not read.
std::vector<float> outlineOf(const std::filesystem::path& path) {
    constexpr int mostSeconds = 4;
    try {
        AudioFile file(path);
        const int rateHz = file.info().rateHz;
        std::vector<float> left(static_cast<std::size_t>(mostSeconds) * rateHz);
        std::vector<float> right(left.size());
        const std::size_t frames = file.read(left, right);
        std::vector<float> outline(frames * outlineRateHz / rateHz + 1);
        for (std::size_t frame = 0; frame < frames; ++frame)
            outline[frame * outlineRateHz / rateHz] += left[frame] + right[frame];
        return outline;
    } catch (const AudioFileError&) {
        return {};
    }
}

bool soundAlike(const FoundSound& one, const FoundSound& other) {
    constexpr double leastCorrelation = 0.7;
    if (std::abs(one.seconds - other.seconds) > 2 * encoderSlackSeconds) return false;
    const std::vector<float> a = outlineOf(one.file);
    const std::vector<float> b = outlineOf(other.file);
    if (a.empty() || b.empty()) return one.seconds > 0;
    const auto product = [](std::span<const float> x, std::span<const float> y) {
        return std::transform_reduce(x.begin(), x.begin() + std::min(std::ssize(x), std::ssize(y)), y.begin(), 0.0F);
    };
    const double least = leastCorrelation * std::sqrt(double{product(a, a)} * product(b, b));
    for (std::size_t lag = 0; lag < static_cast<std::size_t>(encoderSlackSeconds * outlineRateHz); ++lag)
        if ((lag < a.size() && product(std::span(a).subspan(lag), b) >= least) ||
            (lag < b.size() && product(a, std::span(b).subspan(lag)) >= least))
            return true;
    return false;
}

/// Lossless first, then what needs no conversion, then the larger.
auto qualityOf(const FoundSound& sound) {
    const QFileInfo file(pathToQt(sound.file));
    const QStringList lossless{"wav", "flac", "aif", "aiff", "w64", "caf", "wv", "ape"};
    return std::tuple(lossless.contains(file.suffix().toLower()), !sound.convert, file.size());
}

using SoundsByName = std::map<std::pair<std::filesystem::path::string_type, std::string>, std::vector<FoundSound*>>;

SoundsByName byFolderAndName(std::vector<FoundSound>& sounds) {
    SoundsByName found;
    for (FoundSound& sound : sounds)
        if (sound.part.empty())
            found[{sound.file.parent_path().native(), matchKey(sound.name().toStdString())}].push_back(&sound);
    return found;
}

std::vector<std::string> keepBestFormats(std::vector<FoundSound>& sounds, const IntakeProgress& progress) {
    std::vector<std::string> leftOut;
    for (auto& [name, namesakes] : byFolderAndName(sounds)) {
        if (namesakes.size() < 2 || !progress(0, 0)) continue;
        std::ranges::stable_sort(namesakes, std::greater(), [](const FoundSound* sound) { return qualityOf(*sound); });
        std::vector<FoundSound*> kept;
        for (FoundSound* sound : namesakes) {
            if (std::ranges::none_of(kept, [&](const FoundSound* better) { return soundAlike(*better, *sound); })) {
                kept.push_back(sound);
            } else {
                leftOut.push_back(pathToUtf8(sound->belowSource));
                sound->file.clear();
            }
        }
        for (FoundSound* sound : kept) sound->hasNamesake = kept.size() > 1;
    }
    std::erase_if(sounds, [](const FoundSound& sound) { return sound.file.empty(); });
    return leftOut;
}

/// Only a dot marks a side: `step_L` and `step_R` are two feet.
void joinSides(std::vector<FoundSound>& sounds) {
    const SoundsByName all = byFolderAndName(sounds);
    for (const auto& [name, namesakes] : all) {
        if (!name.second.ends_with(".l") || name.second.size() == 2) continue;
        const auto other = all.find({name.first, name.second.substr(0, name.second.size() - 1) + 'r'});
        if (other == all.end()) continue;
        FoundSound& left = *namesakes.front();
        FoundSound& right = *other->second.front();
        if (left.convert || right.convert || left.channels != 1 || right.channels != 1 || left.rateHz != right.rateHz)
            continue;
        left.digest = shortDigest(shortDigestOfFile(left.file) + shortDigestOfFile(right.file));
        left.convert = std::bind_front(joinSidesToWav, left.file, right.file);
        left.belowSource.replace_filename(left.file.stem().stem() += ".wav");
        left.ownName = asCueName(left.file.stem().stem());
        left.channels = 2;
        right.file.clear();
    }
    std::erase_if(sounds, [](const FoundSound& sound) { return sound.file.empty(); });
}

} // namespace

Problems joinTwinFiles(std::vector<FoundSound>& sounds, const IntakeProgress& progress) {
    const std::vector<std::string> leftOut = keepBestFormats(sounds, progress);
    joinSides(sounds);
    if (leftOut.empty()) return {};
    return {
        {.severity = Severity::Warning,
         .message = "these are left out, since the same sound is there in a better format: " + listedNames(leftOut)}};
}

} // namespace cuestack
