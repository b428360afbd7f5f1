#include "engine/base/text.h"
#include "engine/playback/shared/sound_laws.h"
#include "models/problems/audio/checks.h"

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

AudioRemedy changeOfGain(const Clip& clip, double byDb, AudioFixKind kind = AudioFixKind::SetGain) {
    return {.kind = kind, .gainDb = roundedGainDb(clip.gainDb + byDb)};
}

double peakDbAtOutput(const ClipUnderCheck& sound, const Route& route) {
    const Measurements& heard = sound.heard;
    const StereoFrame sides = playback::panGains(sound.cue() ? sound.cue()->pan : 0, heard.channels == 2);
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

bool checkSilence(const ClipUnderCheck& sound) {
    const double peakDb = decibelsOf(sound.heard.peak());
    if (peakDb + std::max(sound.gainDb(), 0.0) >= silentPeakDb) return false;
    // In a join or a sequence, silence is a rest.
    if (sound.holder && sound.holder->around.mayBeRest) return true;
    if (sound.cue() && sound.cue()->mode == ClipMode::Join && sound.cue()->clips.size() > 1) return true;
    const bool isCut = sound.clip.startFrame > 0 || sound.clip.endFrame;
    sound.report(ProblemKind::SilentSound,
                 QString(isCut ? "silent between its start and end" : "silent") +
                     (std::isfinite(peakDb) ? ", with a peak of " + tenths(peakDb) + " dBFS" : QString()),
                 sound.spotAt(sound.heard.heard.start), {{AudioFixKind::RemoveClip}});
    return true;
}

void checkRecording(const ClipUnderCheck& sound) {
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

bool checkLevels(const ClipUnderCheck& sound, const Route& route) {
    const Measurements& heard = sound.heard;
    const double overDb = peakDbAtOutput(sound, route);
    const bool clips = overDb >= leastOverDb && !route.hasLimiter;
    if (clips)
        sound.report(ProblemKind::Clipping,
                     QString("clips the output by %1 dB at %2 s")
                         .arg(tenths(overDb))
                         .arg(heard.secondsOf(heard.peakFrame), 0, 'f', 2),
                     sound.spotAt(heard.peakFrame),
                     {changeOfGain(sound.clip, safePeakDb - overDb - std::max(sound.gainDb() - maxGainDb, 0.0))});
    const double offset = std::abs(heard.offset) * playback::gainFromDb(sound.gainDb());
    if (offset >= leastOffset && !route.hasHighPass)
        sound.report(ProblemKind::DcOffset, "a DC offset of " + tenths(100 * offset) + "% of full scale",
                     sound.spotAt(heard.heard.start), {{AudioFixKind::HighPass}});
    return clips;
}

void checkSum(FindingList& list, const ClipHolder& whole, const Measurements& mix, const Route& route) {
    const double overDb = decibelsOf(mix.peak() * playback::gainFromDb(whole.settings->gainDb)) + route.gainDb;
    if (overDb < leastOverDb || route.hasLimiter) return;
    const Cue& written = list.catalog().cues[whole.place.cue];
    Problem problem = list.warningOn(whole.place.cue, ProblemKind::Clipping, {}, written.line.number);
    problem.message = QString("its parts together clip the output by %1 dB at %2 s")
                          .arg(tenths(overDb))
                          .arg(mix.secondsOf(mix.peakFrame), 0, 'f', 2)
                          .toStdString();
    problem.value = written.name;
    list.add({.problem = std::move(problem),
              .cue = whole.settings,
              .source = whole.source,
              .isOfWhole = true,
              .spot = Spot{mix.peakFrame, 0, mix.rateHz},
              .remedies = {
                  {.kind = AudioFixKind::SetPartGain, .gainDb = roundedGainDb(written.gainDb + safePeakDb - overDb)}}});
}

void checkDuplicate(const ClipUnderCheck& sound, const DuplicateSounds& duplicates) {
    const auto found = duplicates.find(sound.clip.file);
    if (found == duplicates.end()) return;
    const Duplicate& duplicate = found->second;
    const bool isAsLoud = std::abs(duplicate.louderDb) < 0.1;
    std::vector<AudioRemedy> remedies{changeOfGain(sound.clip, -duplicate.louderDb, AudioFixKind::UseDuplicate)};
    if (isAsLoud) remedies[0].gainDb.reset();
    const auto isSameTake = [&](const Clip& other) {
        return other.file == duplicate.path && other.startFrame == sound.clip.startFrame &&
               other.endFrame == sound.clip.endFrame && other.pitchSt == sound.clip.pitchSt;
    };
    if (sound.cue() && sound.cue()->mode != ClipMode::Join && std::ranges::any_of(sound.cue()->clips, isSameTake))
        remedies.push_back({AudioFixKind::RemoveClip});
    Problem& problem =
        sound.report(ProblemKind::DuplicateSound, {}, sound.spotAt(sound.heard.heard.start), std::move(remedies))
            .problem;
    problem.suggestion = duplicate.path;
    problem.message = inQuotes(sound.clip.file) + (duplicate.isExact ? " is" : " is nearly") + " the same sound as " +
                      inQuotes(duplicate.path);
    if (!isAsLoud)
        problem.message += ", " + tenths(std::abs(duplicate.louderDb)).toStdString() +
                           (duplicate.louderDb > 0 ? " dB quieter" : " dB louder");
}

void checkTakes(std::span<const ClipUnderCheck> takes) {
    if (takes.size() < 2) return;
    const auto lufsOf = [](const ClipUnderCheck& take) {
        return take.heard.level.withGain(take.gainDb()).loudness.lufs;
    };
    std::vector<double> lufs;
    for (const ClipUnderCheck& take : takes)
        if (std::isfinite(lufsOf(take))) lufs.push_back(lufsOf(take));
    if (lufs.empty()) return;
    const double middle = middleLufs(std::move(lufs));
    for (const ClipUnderCheck& take : takes)
        if (const double louderLu = lufsOf(take) - middle; louderLu >= leastLouderLu)
            take.report(ProblemKind::LoudTake,
                        tenths(louderLu) + " LU louder than " +
                            (takes.size() == 2 ? "the other take" : "the middle take"),
                        take.spotAt(take.heard.peakFrame), {changeOfGain(take.clip, -louderLu)});
}

} // namespace cuestack
