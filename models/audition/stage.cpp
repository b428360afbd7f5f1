#include "models/audition/stage.h"

#include "engine/catalog/queries/layer_tree.h"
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

std::vector<std::optional<CueId>> cuesPlayedFor(const std::string& name, const Document& document,
                                                std::span<const BankId> banks) {
    std::vector cues{document.names().find(name, banks)};
    if (const std::optional<CueId> found = cues.front())
        for (const LayerTree::Layer& layer :
             layerTreeOf(*found, document.catalog().cues, document.names(), banks).layers)
            cues.push_back(layer.cue);
    return cues;
}

bool loops(const Cue& cue) {
    return cue.loop || std::ranges::any_of(cue.clips, [](const Clip& clip) { return clip.loop == true; });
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
    const std::vector<BankId> banks = banksOpenAtStart(document_.catalog());
    for (Sound& sound : sounds_) {
        // A running emitter keeps its cue and its layers.
        const auto before =
            std::exchange(sound.played, cuesPlayedFor(document_.catalog().cues[sound.cue].name, document_, banks));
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
        emitter.intervalMs = repeatMsOf(sound);
    }
    audition_.setEmitter(emitter);
}

/// A one-shot with no interval of its own is heard again and again, with a gap after its longest layer.
std::optional<double> Stage::repeatMsOf(const Sound& sound) const {
    if (!sound.played.front()) return std::nullopt;
    const RecordTable<Cue>& cues = document_.catalog().cues;
    const Cue& own = cues[*sound.played.front()];
    if (loops(own) || own.intervalMs > 0) return std::nullopt;
    double longestMs = 0;
    for (const std::optional<CueId>& id : sound.played) {
        if (!id || cues[*id].clips.empty()) continue;
        if (own.clips.empty() && loops(cues[*id])) return std::nullopt;
        longestMs = std::max(longestMs, cues[*id].delayMs + 1000 * problems_.lengthSeconds(*id).value_or(1));
    }
    constexpr double gapMs = 400;
    return longestMs + gapMs;
}

void Stage::hear(const std::vector<Decision>& decisions) {
    bool isNews = false;
    for (const Decision& decision : decisions) {
        if (decision.emitter.empty() || decision.event == Event::Stop || decision.event == Event::End ||
            decision.event == Event::Pause || decision.event == Event::Resume || decision.event == Event::Reload)
            continue;
        const auto sound = std::ranges::find(sounds_, decision.emitter, emitterOf);
        if (sound == sounds_.end()) continue;
        // A cue that is only layers is heard once one of them is.
        const bool tellsOfAll =
            decision.event == Event::Virtual || (sound->silence != Reason::None && decision.reason != Reason::Parent);
        if (decision.layerOf != 0 && !(tellsOfAll && document_.catalog().cues[sound->cue].clips.empty())) continue;
        isNews |= std::exchange(sound->silence, decision.reason) != decision.reason;
    }
    if (isNews) emit changed();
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
