#include "engine/catalog/text.h"
#include "engine/playback/rules.h"
#include "models/lint/checks.h"

namespace cuestack {
namespace {

constexpr int fewestFlatTops = 3;
constexpr double leastOverDb = 0.5;
constexpr double safePeakDb = -1;
constexpr double leastOffset = 0.01;
constexpr double leastMonoLossDb = 6;
constexpr double leastLouderLu = 6;

QString tenths(double number) {
    return QString::number(number, 'f', 1);
}

AudioRemedy changeOfGain(const Clip& clip, double byDb, RemedyKind kind = RemedyKind::SetGain) {
    return {.kind = kind, .gainDb = std::clamp(std::round((clip.gainDb + byDb) * 10) / 10, silenceDb, maxGainDb) + 0.0};
}

double peakDbAtOutput(const Suspect& sound, const Route& route) {
    const Measurements& heard = sound.heard;
    const StereoFrame sides = playback::panGains(sound.cue ? sound.cue->pan : 0, heard.channels == 2);
    return decibelsOf(std::max(heard.peaks[0] * sides.left, heard.peaks[1] * sides.right)) +
           std::min(sound.gainDb(), maxGainDb) + route.gainDb;
}

} // namespace

Route routeFrom(const Catalog& catalog, BusId bus) {
    Route route;
    for (std::optional<BusId> id = bus; id; id = catalog.parentOf(*id)) {
        const Bus& stage = catalog.buses[*id];
        route.gainDb += stage.gainDb;
        route.hasLimiter = route.hasLimiter || stage.limiterCeilingDb;
        route.hasHighPass = route.hasHighPass || stage.highpassHz;
    }
    return route;
}

bool checkSilence(const Suspect& sound) {
    const double peakDb = decibelsOf(sound.heard.peak());
    if (peakDb + std::max(sound.gainDb(), 0.0) >= silentPeakDb) return false;
    // In a join, silence is a rest.
    if (sound.cue && sound.cue->mode == ClipMode::Join && sound.cue->clips.size() > 1) return true;
    const bool isCut = sound.clip.startFrame > 0 || sound.clip.endFrame;
    sound.report(ProblemKind::SilentSound,
                 QString(isCut ? "silent between its start and end" : "silent") +
                     (std::isfinite(peakDb) ? ", with a peak of " + tenths(peakDb) + " dBFS" : QString()),
                 sound.spotAt(sound.heard.heard.start), {{RemedyKind::RemoveClip}});
    return true;
}

void checkRecording(const Suspect& sound) {
    const Measurements& heard = sound.heard;
    if (heard.flatTops >= fewestFlatTops)
        sound.report(ProblemKind::Clipping,
                     QString("clipped in the file, with %1 flat tops, the longest at %2 s")
                         .arg(heard.flatTops)
                         .arg(heard.secondsOf(heard.longestFlatTopFrame), 0, 'f', 2),
                     sound.spotAt(heard.longestFlatTopFrame));
    constexpr double totalLossDb = 60;
    if (const double lossDb = -decibelsOf(std::sqrt(heard.monoShare)); lossDb >= leastMonoLossDb)
        sound.report(ProblemKind::MonoCancellation,
                     lossDb >= totalLossDb
                         ? "vanishes in mono, since its sides are opposite"
                         : "loses " + tenths(lossDb) + " dB in mono, since its sides are out of phase",
                     sound.spotAt(heard.peakFrame));
}

void checkLevels(const Suspect& sound, const Route& route) {
    const Measurements& heard = sound.heard;
    if (const double overDb = peakDbAtOutput(sound, route); overDb >= leastOverDb && !route.hasLimiter)
        sound.report(ProblemKind::Clipping,
                     QString("clips the output by %1 dB at %2 s")
                         .arg(tenths(overDb))
                         .arg(heard.secondsOf(heard.peakFrame), 0, 'f', 2),
                     sound.spotAt(heard.peakFrame),
                     {changeOfGain(sound.clip, safePeakDb - overDb - std::max(sound.gainDb() - maxGainDb, 0.0))});
    const double offset = std::abs(heard.offset) * playback::gainFromDb(sound.gainDb());
    if (offset >= leastOffset && !route.hasHighPass)
        sound.report(ProblemKind::DcOffset, "a DC offset of " + tenths(100 * offset) + "% of full scale",
                     sound.spotAt(heard.heard.start), {{RemedyKind::HighPass}});
}

void checkTwin(const Suspect& sound, const Twins& twins) {
    const auto found = twins.find(sound.clip.file);
    if (found == twins.end()) return;
    const Twin& twin = found->second;
    const bool isAsLoud = std::abs(twin.louderDb) < 0.1;
    std::vector<AudioRemedy> remedies{changeOfGain(sound.clip, -twin.louderDb, RemedyKind::UseTwin)};
    if (isAsLoud) remedies[0].gainDb.reset();
    const auto isSameTake = [&](const Clip& other) {
        return other.file == twin.path && other.startFrame == sound.clip.startFrame &&
               other.endFrame == sound.clip.endFrame && other.pitchSt == sound.clip.pitchSt;
    };
    if (sound.cue && sound.cue->mode != ClipMode::Join && std::ranges::any_of(sound.cue->clips, isSameTake))
        remedies.push_back({RemedyKind::RemoveClip});
    Problem& problem =
        sound.report(ProblemKind::DuplicateSound, {}, sound.spotAt(sound.heard.heard.start), std::move(remedies))
            .problem;
    problem.suggestion = twin.path;
    problem.message =
        inQuotes(sound.clip.file) + (twin.isExact ? " is" : " is nearly") + " the same sound as " + inQuotes(twin.path);
    if (!isAsLoud)
        problem.message +=
            ", " + tenths(std::abs(twin.louderDb)).toStdString() + (twin.louderDb > 0 ? " dB quieter" : " dB louder");
}

void checkTakes(std::span<const Suspect> takes) {
    if (takes.size() < 2) return;
    const auto lufsOf = [](const Suspect& take) { return take.heard.level.withGain(take.gainDb()).loudness.lufs; };
    std::vector<double> lufs;
    for (const Suspect& take : takes)
        if (std::isfinite(lufsOf(take))) lufs.push_back(lufsOf(take));
    if (lufs.empty()) return;
    const double middle = middleLufs(std::move(lufs));
    for (const Suspect& take : takes)
        if (const double louderLu = lufsOf(take) - middle; louderLu >= leastLouderLu)
            take.report(ProblemKind::LoudTake,
                        tenths(louderLu) + " LU louder than " +
                            (takes.size() == 2 ? "the other take" : "the middle take"),
                        take.spotAt(take.heard.peakFrame), {changeOfGain(take.clip, -louderLu)});
}

} // namespace cuestack
