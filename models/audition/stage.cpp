#include "models/audition/stage.h"

#include "engine/catalog/queries/cue_parts.h"
#include "models/base/qt_text.h"

#include <numbers>

namespace cuestack {
namespace {

constexpr std::size_t mostSounds = 256;

std::string emitterOf(const Stage::Sound& sound) {
    return "stage " + std::to_string(sound.number);
}

Position withinReach(Position position) {
    const auto held = [](double coordinate) { return std::clamp(coordinate, -maxMagnitude, maxMagnitude); };
    return {held(position.x), held(position.y), held(position.z)};
}

} // namespace

Stage::Stage(const Document& document, Audition& audition, const ProblemMonitor& problems)
    : document_(document), audition_(audition), problems_(problems) {
    connect(&document, &Document::aboutToReset, this, [this] {
        beforeReset_ = document_.catalog();
        fileBeforeReset_ = document_.file();
        soundsBeforeReset_ = std::exchange(sounds_, {});
        isOn_ = false;
        emit changed();
    });
    connect(&document, &Document::reset, this, &Stage::findAgain);
    connect(&document, &Document::changed, this, &Stage::dropRemoved);
    connect(&audition, &Audition::restarted, this, [this] {
        for (Sound& sound : sounds_) sound.partPlays.clear();
        dropRemoved();
    });
    connect(&audition, &Audition::pauseChanged, this, &Stage::changed, Qt::QueuedConnection);
    connect(&audition, &Audition::decided, this, &Stage::hear);
    connect(&audition, &Audition::stoppedAll, this, [this] { setOn(false); });
}

/// A reload makes ids void, but should not clear the stage.
void Stage::findAgain() {
    const Catalog before = std::exchange(beforeReset_, {});
    std::vector<Sound> sounds = std::exchange(soundsBeforeReset_, {});
    if (fileBeforeReset_ != document_.file()) return placeListener({}, 0);
    const Catalog& catalog = document_.catalog();
    const std::vector<BankId> banks = banksOpenFirst(catalog);
    for (Sound& sound : sounds) {
        const std::optional<CueId> cue = document_.names().find(before.cues[sound.cue].name, banks);
        if (!cue) continue;
        sound.cue = *cue;
        for (const auto& [old, value] : std::exchange(sound.values, {}))
            if (const auto parameter = catalog.find<Parameter>(before.parameters[old].name))
                sound.values[*parameter] = value;
        sounds_.push_back(std::move(sound));
    }
    stateAll();
}

void Stage::dropRemoved() {
    const Catalog& catalog = document_.catalog();
    std::erase_if(sounds_, [&](const Sound& sound) {
        if (catalog.cues.find(sound.cue)) return false;
        state(sound, false);
        return true;
    });
    for (Sound& sound : sounds_)
        std::erase_if(sound.values, [&](const auto& own) { return !catalog.parameters.find(own.first); });
    stateAll();
}

const Stage::Sound* Stage::find(int number) const {
    const auto sound = std::ranges::find(sounds_, number, &Sound::number);
    return sound == sounds_.end() ? nullptr : &*sound;
}

Stage::Sound* Stage::findToChange(int number) {
    const auto sound = std::ranges::find(sounds_, number, &Sound::number);
    return sound == sounds_.end() ? nullptr : &*sound;
}

std::optional<int> Stage::add(CueId cue, Position position) {
    if (sounds_.size() == mostSounds) return std::nullopt;
    sounds_.push_back({++lastNumber_, cue, withinReach(position)});
    isOn_ = true;
    stateAll();
    return lastNumber_;
}

void Stage::remove(int number) {
    if (const Sound* sound = find(number)) state(*sound, false);
    std::erase_if(sounds_, [&](const Sound& sound) { return sound.number == number; });
    emit changed();
}

void Stage::move(int number, Position position) {
    Sound* sound = findToChange(number);
    if (!sound) return;
    sound->position = withinReach(position);
    if (isOn_) state(*sound, true);
    emit changed();
}

void Stage::setOwnValue(int number, ParameterId parameter, std::optional<double> value) {
    Sound* sound = findToChange(number);
    if (!sound) return;
    if (value)
        sound->values[parameter] = *value;
    else
        sound->values.erase(parameter);
    move(number, sound->position);
}

void Stage::placeListener(Position position, double headingDegrees) {
    listener_ = withinReach(position);
    headingDegrees_ = std::remainder(headingDegrees, 360);
    const double turn = headingDegrees_ * std::numbers::pi / 180;
    audition_.setListener({listener_, Position{std::cos(turn), -std::sin(turn), 0}});
    emit changed();
}

double Stage::distanceOf(const Sound& sound) const {
    const bool isFlat = sound.settings.space == Space::TwoD;
    return std::hypot(sound.position.x - listener_.x, sound.position.y - listener_.y,
                      isFlat ? 0 : sound.position.z - listener_.z);
}

void Stage::setOn(bool isOn) {
    if (std::exchange(isOn_, isOn) == isOn) return;
    for (Sound& sound : sounds_) {
        sound.silence = Reason::None;
        state(sound, isOn);
    }
    emit changed();
}

void Stage::resolve(Sound& sound, std::span<const BankId> banks) const {
    const RecordTable<Cue>& cues = document_.catalog().cues;
    sound.settings = document_.inheritance().resolved(cues[sound.cue]);
    sound.played = {document_.names().find(sound.settings.name, banks)};
    sound.scatterRadii.clear();
    sound.repeatMs.reset();
    if (!sound.played.front()) return;
    const SoundNode tree =
        soundTreeOf(*sound.played.front(), {cues, document_.names(), document_.inheritance(), banks});
    forEachNode(tree, [&](const SoundNode& node) {
        sound.played.push_back(node.fault == SoundNode::Fault::None ? std::optional(node.source.cue) : std::nullopt);
        if (node.settings.mode == ClipMode::Scatter)
            sound.scatterRadii.emplace_back(node.settings.minRadius, node.settings.radius);
    });
    sound.repeatMs = repeatMsOf(tree);
}

void Stage::stateAll() {
    const std::vector<BankId> banks = banksOpenAtStart(document_.catalog());
    for (Sound& sound : sounds_) {
        // A running emitter keeps its cue, its parts and its layers.
        const auto before = sound.played;
        resolve(sound, banks);
        if (isOn_ && !before.empty() && before != sound.played) state(sound, false);
        if (isOn_) state(sound, true);
    }
    placeListener(listener_, headingDegrees_);
}

void Stage::state(const Sound& sound, bool isOn) {
    SetEmitter emitter{.emitter = emitterOf(sound), .on = isOn, .fadeMs = 0};
    if (isOn) {
        const Catalog& catalog = document_.catalog();
        const Cue& cue = catalog.cues[sound.cue];
        emitter.play = {.cue = cue.name, .position = sound.position, .owner = emitter.emitter};
        for (const auto& [parameter, value] : sound.values)
            emitter.play.parameters.push_back({catalog.parameters[parameter].name, value});
        emitter.intervalMs = sound.repeatMs;
    }
    audition_.setEmitter(emitter);
}

/// A one-shot with no interval of its own is heard again and again, with a gap after the longest cue in it.
std::optional<double> Stage::repeatMsOf(const SoundNode& tree) const {
    if (mayLoop(tree) || tree.settings.intervalMs > 0) return std::nullopt;
    double longestMs = 0;
    forEachNode(tree, [&](const SoundNode& node) {
        if (node.isNamed() && !node.wasLayers)
            longestMs = std::max(longestMs,
                                 node.settings.delayMs + 1000 * problems_.lengthSeconds(node.source.cue).value_or(1));
    });
    constexpr double gapMs = 400;
    return longestMs + gapMs;
}

void Stage::hear(const std::vector<Decision>& decisions) {
    bool isNews = false;
    for (const Decision& decision : decisions) {
        if (decision.emitter.empty()) continue;
        const auto sound = std::ranges::find(sounds_, decision.emitter, emitterOf);
        if (sound == sounds_.end()) continue;
        if (decision.partOf && decision.event == Event::Start) sound->partPlays.insert(decision.play);
        if (closesPlay(decision.event)) sound->partPlays.erase(decision.play);
        if (std::ranges::count(std::array{Event::Stop, Event::End, Event::Pause, Event::Resume, Event::Reload,
                                          Event::Choose, Event::Stopping, Event::Action, Event::Seek},
                               decision.event) > 0)
            continue;
        // A cue that is only layers is heard once one of them is. One silent part says nothing of the rest.
        if (decision.partOf && !sound->settings.parts.empty()) continue;
        const bool tellsOfAll =
            decision.event == Event::Virtual || (sound->silence != Reason::None && decision.reason != Reason::Parent);
        if (decision.layerOf != 0 && !(tellsOfAll && sound->settings.clips.empty())) continue;
        isNews |= std::exchange(sound->silence, decision.reason) != decision.reason;
    }
    if (isNews) emit changed();
}

std::vector<Stage::HeardPart> Stage::partsOf(const Sound& sound) const {
    std::vector<HeardPart> parts;
    if (sound.partPlays.empty()) return parts;
    for (const EngineStatus::Voice& voice : audition_.status().voices) {
        const Cue* cue = voice.cue ? document_.catalog().cues.find(*voice.cue) : nullptr;
        const Cue* part = cue && sound.partPlays.contains(voice.play) ? partAt(*cue, voice.writtenAt) : nullptr;
        if (!part || voice.level <= 0 || voice.clip >= part->clips.size()) continue;
        const std::filesystem::path file = pathFromUtf8(part->clips[voice.clip].file);
        HeardPart& heard = parts.emplace_back(HeardPart{part == cue ? toQt(cue->name) : pathToQt(file.stem())});
        if (const std::optional<Position>& offset = voice.offset)
            heard.shot =
                Position{sound.position.x + offset->x, sound.position.y + offset->y, sound.position.z + offset->z};
    }
    return parts;
}

std::optional<Stage::Silence> Stage::silenceOf(const Sound& sound) const {
    const Catalog& catalog = document_.catalog();
    const auto bankOf = [&](CueId cue) { return toQt(catalog.banks[catalog.cues[cue].bank].name); };
    if (!isOn_) return std::nullopt;
    const std::optional<CueId> found = sound.played.front();
    if (!found) return Silence{tr("bank closed"), tr("Its bank, %1, starts closed.").arg(bankOf(sound.cue))};
    if (found != sound.cue)
        return Silence{tr("hidden"), tr("The cue of this name in %1 plays instead.").arg(bankOf(*found))};
    const Reason reason = audition_.isPaused() ? Reason::Paused : sound.silence;
    if (reason == Reason::None || reason == Reason::Delay || reason == Reason::Loading || reason == Reason::LayersOnly)
        return std::nullopt;
    return Silence{QString(nameOf(reason)).replace('_', ' '), explanationOf(reason)};
}

} // namespace cuestack
