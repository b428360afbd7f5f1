#include "models/audition/audition.h"

#include "engine/catalog/queries/parameter_values.h"
#include "models/document/edit_field.h"
#include "models/parts/part_listening.h"

#include <QRandomGenerator>

namespace cuestack {
namespace {

constexpr int busyTickMs = 33;
constexpr int idleTickMs = 250;
constexpr int ticksForMetersToFall = 90;

bool endsLater(const SoundNode& sound) {
    bool does = false;
    forEachNode(sound, [&](const SoundNode& node) {
        does = does || !node.tail.empty() || node.settings.stopAt == StopAt::LoopEnd;
    });
    return does;
}

} // namespace

Audition::Audition(const Document& document, const OutputChoice& output, RenderCallback tap)
    : document_(document), path_(std::move(tap)), outputChoice_(output),
      output_([this](std::span<StereoFrame> out) { path_.render(out); }, output,
              [this](bool isLost) { path_.setOutputLost(isLost); }) {
    restart();
    connect(&document, &Document::opening, this, &Audition::prepare, Qt::DirectConnection);
    connect(&document, &Document::aboutToReset, this, [this] {
        fileBeforeReset_ = document_.file();
        stateBeforeReset_ = gameState(document_.catalog());
    });
    connect(&document, &Document::reset, this, [this] {
        soloed_.clear();
        silencedParts_.clear();
        restart(fileBeforeReset_ == document_.file() ? stateBeforeReset_ : GameState());
    });
    connect(&document, &Document::changed, this, &Audition::follow);
    connect(&timer_, &QTimer::timeout, this, &Audition::poll);
    timer_.start(busyTickMs);
}

Audition::~Audition() {
    path_.attach(nullptr);
}

Audition::GameState Audition::gameState(const Catalog& catalog) const {
    if (loan_ != Loan::None) return stateBeforeLoan_;
    GameState state;
    catalog.parameters.forEach([&](ParameterId, const Parameter& parameter) {
        if (const auto value = engine_.controller->parameter(parameter.name);
            value && value != startingValueOf(parameter))
            state.movedValues.push_back({parameter.name, *value});
    });
    catalog.snapshots.forEach([&](SnapshotId, const Snapshot& snapshot) {
        if (engine_.controller->isSnapshotOn(snapshot.name)) state.snapshotsOn.push_back(snapshot.name);
    });
    return state;
}

void Audition::prepare(const StoredProject& project, Handovers& handovers) {
    const auto fresh = std::make_shared<Prepared>();
    fresh->seed = QRandomGenerator::global()->generate();
    fresh->engine = makeEngine(project.content().catalog, project.folder(), *fresh->media,
                               {.seed = fresh->seed, .reportsLandings = true});
    handovers.emplace_back([this, fresh] { prepared_ = fresh; });
}

void Audition::restart(const GameState& kept) {
    loan_ = Loan::None;
    // A fresh seed, so that a designer does not tune to one roll of the dice.
    replaceEngine({.seed = QRandomGenerator::global()->generate()});
    for (const SetParameter& value : kept.movedValues) send(value);
    for (const std::string& snapshot : kept.snapshotsOn) send(SetSnapshot{.snapshot = snapshot, .fadeMs = 0});
    path_.attach(engine_.renderer.get());
    announceRestart();
}

void Audition::replaceEngine(EngineOptions options) {
    emit aboutToRestart();
    path_.attach(nullptr);
    heard_ = revisionToHear();
    if (const auto fresh = std::exchange(prepared_, nullptr)) {
        std::swap(media_, fresh->media);
        std::swap(engine_, fresh->engine);
        options.seed = fresh->seed;
    } else {
        engine_ = {};
        options.reportsLandings = true;
        engine_ = makeEngine(heard_, document_.folder(), *media_, options);
    }
    engine_.controller->setSoloed(soloed_);
    history_ = CommandHistory(options.seed);
    auditions_.clear();
    loudness().reset();
}

void Audition::announceRestart() {
    if (std::exchange(isPaused_, false)) emit pauseChanged();
    emit restarted();
    emit parameterChanged();
    emit snapshotChanged();
    emit ticked();
}

void Audition::startAfresh() {
    restart(gameState(heard_));
}

void Audition::lendToScenario(std::uint64_t seed, std::size_t queuedCommands) {
    stateBeforeLoan_ = gameState(heard_);
    loan_ = Loan::ToScenario;
    replaceEngine({.seed = seed, .queuedCommands = queuedCommands});
    announceRestart();
}

void Audition::endScenario() {
    if (loan_ != Loan::ToScenario) return;
    loan_ = Loan::Ended;
    awake().send(Stop{.fadeMs = 0, .tail = false});
    awake().forgetScheduled();
    auditions_.clear();
    // The window shows this engine's state, which should be what the next sound will be played with.
    heard_.parameters.forEach([&](ParameterId, const Parameter& parameter) {
        awake().send(SetParameter{parameter.name, startingValueOf(parameter)});
    });
    heard_.snapshots.forEach([&](SnapshotId, const Snapshot& snapshot) {
        awake().send(SetSnapshot{.snapshot = snapshot.name, .on = false});
    });
    for (const SetParameter& value : stateBeforeLoan_.movedValues) awake().send(value);
    for (const std::string& snapshot : stateBeforeLoan_.snapshotsOn) awake().send(SetSnapshot{.snapshot = snapshot});
    startScenario();
    emit parameterChanged();
    emit snapshotChanged();
}

void Audition::leaveEndedScenario() {
    if (loan_ == Loan::Ended) startAfresh();
}

void Audition::hearInstead(std::function<Catalog()> revision) {
    revision_ = std::move(revision);
    if (loan_ != Loan::Ended) follow();
}

Catalog Audition::revisionToHear() const {
    if (revision_) return revision_();
    return loan_ == Loan::None ? withSilenced(document_.catalog(), silencedParts_) : document_.catalog();
}

void Audition::silenceParts(std::vector<CuePart> parts) {
    if (parts == silencedParts_) return;
    silencedParts_ = std::move(parts);
    if (loan_ == Loan::None) follow();
}

void Audition::follow() {
    const Catalog catalog = revisionToHear();
    const bool soloIsGone = std::erase_if(soloed_, [&](BusId bus) { return !document_.catalog().buses.find(bus); }) > 0;
    // A scenario that has ended keeps its lanes, and its engine is replaced before the next sound.
    if (catalog.voices != heard_.voices && loan_ != Loan::Ended) {
        startAfresh();
    } else {
        heard_ = catalog;
        awake().setCatalog(catalog, document_.folder());
        if (soloIsGone) awake().setSoloed(soloed_);
    }
    if (soloIsGone) emit soloChanged();
}

Controller& Audition::awake() {
    quietTicks_ = 0;
    if (timer_.interval() != busyTickMs) timer_.start(busyTickMs);
    return *engine_.controller;
}

PlayHandle Audition::play(CueId cue) {
    if (!isInContext_) return preview({.cue = cue});
    const PlayHandle handle = *send(Play{.cue = document_.catalog().cues[cue].name, .owner = "editor"}).play;
    auditions_[handle] = {cue};
    return handle;
}

PlayHandle Audition::preview(const Preview& preview) {
    const PlayHandle handle = *send(preview).play;
    auditions_[handle] = {preview.cue};
    return handle;
}

PlayHandle Audition::playFile(const std::string& path) {
    // A bare name would find a cue first.
    const std::string unlikeAnyName = path.find('/') == std::string::npos ? "./" + path : path;
    const PlayHandle handle = *send(Play{.cue = unlikeAnyName}).play;
    auditions_[handle] = {};
    return handle;
}

bool Audition::isAuditioning(std::optional<CueId> cue) const {
    return std::ranges::any_of(auditions_, [&](const auto& audition) { return !cue || audition.second.cue == *cue; });
}

void Audition::stop(PlayHandle play) {
    if (play == awake().handleOf(play.number)) sendUnheard(Stop{.play = play, .fadeMs = 0, .tail = false});
    auditions_.erase(play);
}

void Audition::stopAuditions() {
    while (!auditions_.empty()) stop(auditions_.begin()->first);
}

void Audition::releaseAuditions() {
    for (const auto& [play, audition] : std::map(auditions_)) {
        if (audition.isReleased || !audition.cue || !endsLater(soundAt(ancestryOf(document_), {*audition.cue}))) {
            stop(play);
        } else {
            sendUnheard(Stop{.play = play});
            auditions_[play].isReleased = true;
        }
    }
}

void Audition::stopAll() {
    stopAuditions(); // Some may be scheduled for later.
    sendUnheard(Stop{.fadeMs = 0, .tail = false});
    setPaused(false);
    sendUnheard(Resume()); // A script may have paused any bus.
    emit stoppedAll();
}

void Audition::fire(const std::vector<CueId>& cues, int count, double spreadMs) {
    leaveEndedScenario();
    // Far enough ahead that all of them reach the engine before the first is due.
    const Frames first = awake().renderedFrames() + framesFromMs(100);
    for (int unit = 0; unit < count && !cues.empty(); ++unit) {
        const CueId cue = cues[unit % cues.size()];
        const Frames at = first + framesFromMs(spreadMs * QRandomGenerator::global()->generateDouble());
        const Cue fired = document_.inheritance().resolved(document_.catalog().cues[cue]);
        const PlayHandle play = *send(Play{.cue = fired.name, .owner = "unit " + std::to_string(unit)}, at).play;
        auditions_[play] = {cue, document_.catalog().find<Stack>(fired.stack.value_or(""))};
    }
}

void Audition::setPaused(bool paused) {
    if (std::exchange(isPaused_, paused) == paused) return;
    sendUnheard(paused ? Command(Pause()) : Resume());
    emit pauseChanged();
}

double Audition::valueOf(ParameterId parameter) const {
    return engine_.controller->parameter(document_.catalog().parameters[parameter].name).value_or(0);
}

void Audition::setParameter(ParameterId parameter, double value) {
    send(SetParameter{document_.catalog().parameters[parameter].name, value});
    emit parameterChanged();
}

bool Audition::isSnapshotOn(SnapshotId snapshot) const {
    return engine_.controller->isSnapshotOn(document_.catalog().snapshots[snapshot].name);
}

void Audition::setSnapshotOn(SnapshotId snapshot, bool on) {
    send(SetSnapshot{document_.catalog().snapshots[snapshot].name, on});
    emit snapshotChanged();
}

void Audition::setEmitter(const SetEmitter& emitter) {
    if (emitter.on)
        send(emitter);
    else
        sendUnheard(emitter);
}

/// A scenario has its own listener. The stage states its one again for every new engine.
void Audition::setListener(const SetListener& listener) {
    if (loan_ == Loan::None) send(listener);
}

Answer Audition::send(const Command& command, When at) {
    leaveEndedScenario();
    wasCommanded_ = true;
    return history_.send(awake(), command, at);
}

void Audition::startStack(StackId stack) {
    send(StartStack{document_.catalog().stacks[stack].name});
}

void Audition::clearStack(StackId stack) {
    sendUnheard(ClearStack{document_.catalog().stacks[stack].name, 0});
    for (const auto& [play, audition] : std::map(auditions_))
        if (audition.firedAt == stack) stop(play);
}

bool Audition::hasCrowd(StackId stack) const {
    return std::ranges::any_of(auditions_, [&](const auto& audition) { return audition.second.firedAt == stack; });
}

void Audition::preload(CueId cue) {
    engine_.controller->preload(cue);
}

void Audition::reloadMedia(const std::filesystem::path& file) {
    awake().reloadMedia(file);
}

void Audition::setMonitor(const MonitorSettings& settings) {
    monitor_ = settings;
    path_.set(settings);
}

bool Audition::isSoloed(BusId bus) const {
    return std::ranges::find(soloed_, bus) != soloed_.end();
}

void Audition::setSoloed(BusId bus, bool soloed) {
    if (isSoloed(bus) == soloed) return;
    std::erase(soloed_, bus);
    if (soloed) soloed_.push_back(bus);
    awake().setSoloed(soloed_);
    emit soloChanged();
}

EngineStatus::StackLoad Audition::loadOf(StackId stack) const {
    const auto load = std::ranges::find(status().stacks, stack, &EngineStatus::StackLoad::stack);
    return load == status().stacks.end() ? EngineStatus::StackLoad{stack} : *load;
}

EngineStatus::BusLevel Audition::levelOf(BusId bus) const {
    const auto level = std::ranges::find(status().buses, bus, &EngineStatus::BusLevel::bus);
    return level == status().buses.end() ? EngineStatus::BusLevel{bus} : *level;
}

void Audition::chooseOutput(const OutputChoice& choice) {
    outputChoice_ = choice;
    output_.choose(choice);
    outputStatus_ = output_.status();
    emit outputChanged();
    awake();
}

void Audition::refreshDevices() {
    output_.refreshDevices();
    awake();
}

void Audition::poll() {
    const std::vector<EngineStatus::BusLevel> levelsBefore = status().buses;
    const std::vector<Decision> decisions = engine_.controller->poll();
    history_.follow(*engine_.controller);
    loudness().catchUp();
    std::erase_if(auditions_, [&](const auto& audition) { return engine_.controller->isDone(audition.first); });
    if (!decisions.empty() || status().plays > 0 || status().emitters > 0 || status().music.score ||
        !auditions_.empty() || peakOf(masterBusId) != StereoFrame() || status().buses != levelsBefore)
        awake();
    if (!decisions.empty()) emit decided(decisions);
    if (std::exchange(wasCommanded_, false) || std::ranges::count(decisions, Event::Action, &Decision::event) > 0 ||
        loan_ == Loan::ToScenario) {
        emit parameterChanged();
        emit snapshotChanged();
    }

    if (OutputStatus now = output_.status(); now != outputStatus_) {
        outputStatus_ = std::move(now);
        emit outputChanged();
    }
    if (quietTicks_ > ticksForMetersToFall) return;
    emit ticked();
    if (++quietTicks_ > ticksForMetersToFall) timer_.start(idleTickMs);
}

} // namespace cuestack
