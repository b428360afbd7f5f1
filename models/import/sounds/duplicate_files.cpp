#include "models/import/sounds/duplicate_files.h"

#include "engine/base/text.h"
#include "engine/base/unicode.h"
#include "models/audio/conversion/audio_conversion.h"
#include "models/base/qt_text.h"
#include "models/files/import_memory.h"

#include <QFileInfo>
#include <QTemporaryDir>

#include <cmath>
#include <numeric>

namespace cuestack {
namespace {

constexpr int outlineRateHz = 4000;
/// An encoder may add this much at either end.
constexpr double encoderSlackSeconds = 0.08;

/// Empty for a file that cannot be read.
struct Outline {
    std::vector<float> samples; ///< The first seconds, coarsely.
    bool hasLoop = false;
};

Outline outlineOf(const FoundSound& sound, const Progress& progress) {
    constexpr int mostSeconds = 4;
    try {
        std::optional<QTemporaryDir> folder;
        std::filesystem::path path = sound.file;
        if (sound.convert) {
            if (!folder.emplace().isValid()) return {};
            path = pathFromQt(folder->filePath("twin.wav"));
            sound.convert(path, progress);
        }
        AudioFile file(path);
        const int rateHz = file.info().rateHz;
        std::vector<float> left(static_cast<std::size_t>(mostSeconds) * rateHz);
        std::vector<float> right(left.size());
        const std::size_t frames = file.read(left, right);
        Outline outline{std::vector<float>(frames * outlineRateHz / rateHz + 1), file.info().loop.has_value()};
        for (std::size_t frame = 0; frame < frames; ++frame)
            outline.samples[frame * outlineRateHz / rateHz] += left[frame] + right[frame];
        return outline;
    } catch (const std::runtime_error&) {
        return {};
    }
}

struct Twin {
    FoundSound* sound = nullptr;
    Outline outline;
};

bool soundAlike(const Twin& one, const Twin& other) {
    constexpr double leastCorrelation = 0.7;
    const std::vector<float>& a = one.outline.samples;
    const std::vector<float>& b = other.outline.samples;
    if (a.empty() || b.empty() || std::abs(one.sound->seconds - other.sound->seconds) > 2 * encoderSlackSeconds)
        return false;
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

/// What has a loop first, then lossless, then what needs no conversion, then the larger.
auto qualityOf(const Twin& twin) {
    const QFileInfo file(pathToQt(twin.sound->file));
    const QStringList lossless{"wav", "flac", "aif", "aiff", "w64", "caf", "wv", "ape"};
    return std::tuple(twin.outline.hasLoop, lossless.contains(file.suffix().toLower()), !twin.sound->convert,
                      file.size());
}

using SoundsByName = std::map<std::pair<std::filesystem::path::string_type, std::string>, std::vector<FoundSound*>>;

SoundsByName byFolderAndName(std::vector<FoundSound>& sounds) {
    SoundsByName found;
    for (FoundSound& sound : sounds)
        if (sound.part.empty())
            found[{sound.file.parent_path().native(), matchKey(sound.name().toStdString())}].push_back(&sound);
    return found;
}

std::vector<std::string> keepBestFormats(std::vector<FoundSound>& sounds, const Progress& progress) {
    std::vector<std::string> leftOut;
    for (auto& [name, namesakes] : byFolderAndName(sounds)) {
        if (namesakes.size() < 2 || progress.isCancelled()) continue;
        std::vector<Twin> twins;
        twins.reserve(namesakes.size());
        for (FoundSound* sound : namesakes) twins.push_back({sound, outlineOf(*sound, progress)});
        std::ranges::stable_sort(twins, std::greater(), qualityOf);
        std::vector<const Twin*> kept;
        for (const Twin& twin : twins) {
            if (std::ranges::none_of(kept, [&](const Twin* better) { return soundAlike(*better, twin); })) {
                kept.push_back(&twin);
            } else {
                leftOut.push_back(pathToUtf8(twin.sound->belowSource));
                twin.sound->file.clear();
            }
        }
        for (const Twin* twin : kept) twin->sound->hasNamesake = kept.size() > 1;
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

Problems joinDuplicateFiles(std::vector<FoundSound>& sounds, const Progress& progress) {
    const std::vector<std::string> leftOut = keepBestFormats(sounds, progress);
    joinSides(sounds);
    if (leftOut.empty()) return {};
    return {
        {.severity = Severity::Warning,
         .message = "these are left out, since the same sound is there in a better format: " + listedNames(leftOut)}};
}

} // namespace cuestack
