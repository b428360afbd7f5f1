#include "models/audition/stage.h"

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
    connect(&audition, &Audition::restarted, this, &Stage::dropRemoved);
    connect(&audition, &Audition::decided, this, &Stage::hear);
    connect(&audition, &Audition::stoppedAll, this, [this] { setOn(false); });
}

/// A reload makes ids void, but should not clear the stage.
void Stage::findAgain() {
    const Catalog before = std::exchange(beforeReset_, {});
    std::vector<Sound> sounds = std::exchange(soundsBeforeReset_, {});
    if (fileBeforeReset_ != document_.file()) return placeListener({}, 0);
    const Catalog& catalog = document_.catalog();
    for (Sound& sound : sounds) {
        const std::optional<CueId> cue = document_.names().find(before.cues[sound.cue].name, banksOpenFirst(catalog));
        if (!cue) continue;
        sound.cue = *cue;
        for (const auto& [old, value] : std::exchange(sound.values, {}))
            if (const auto parameter = catalog.findParameter(before.parameters[old].name))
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
    const bool isFlat = document_.catalog().cues[sound.cue].space == Space::TwoD;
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

void Stage::stateAll() {
    for (const Sound& sound : sounds_)
        if (isOn_) state(sound, true);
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
        // A one-shot with no interval of its own is heard again and again, with a gap.
        const bool loops =
            cue.loop || std::ranges::any_of(cue.clips, [](const Clip& clip) { return clip.loop == true; });
        if (!loops && cue.intervalMs == 0)
            emitter.intervalMs = cue.delayMs + 1000 * problems_.lengthSeconds(sound.cue).value_or(1) + 400;
    }
    audition_.setEmitter(emitter);
}

void Stage::hear(const std::vector<Decision>& decisions) {
    bool isNews = false;
    for (const Decision& decision : decisions) {
        if (decision.emitter.empty() || decision.layerOf != 0 || decision.event == Event::Stop ||
            decision.event == Event::End)
            continue;
        const auto sound = std::ranges::find(sounds_, decision.emitter, emitterOf);
        if (sound != sounds_.end()) isNews |= std::exchange(sound->silence, decision.reason) != decision.reason;
    }
    if (isNews) emit changed();
}

} // namespace cuestack
