#include "engine/playback/control/request_maker.h"

#include "engine/base/text.h"

namespace cuestack::playback {
namespace {

double finiteWithin(double number, double reach) {
    return std::isnan(number) ? 0 : std::clamp(number, -reach, reach);
}

double finiteDistance(double distance) {
    return std::max(finiteWithin(distance, maxMagnitude), 0.0);
}

template <class T>
std::optional<T> mapped(const std::optional<T>& value, T (*function)(T)) {
    return value ? std::optional(function(*value)) : std::nullopt;
}

} // namespace

double finiteTrim(double trim) {
    constexpr double pastEveryRange = 1000;
    return finiteWithin(trim, pastEveryRange);
}

Position finitePosition(Position position) {
    return {finiteWithin(position.x, maxMagnitude), finiteWithin(position.y, maxMagnitude),
            finiteWithin(position.z, maxMagnitude)};
}

std::optional<Position> directionOf(Position vector) {
    const auto [x, y, z] = finitePosition(vector);
    const double length = std::sqrt(x * x + y * y + z * z);
    return length > 0 ? std::optional(Position{x / length, y / length, z / length}) : std::nullopt;
}

std::optional<Frames> framesOf(std::optional<double> ms) {
    constexpr double dayMs = 24 * 60 * 60 * 1000.0;
    if (!ms || std::isnan(*ms)) return std::nullopt;
    return framesFromMs(std::clamp(*ms, 0.0, dayMs));
}

AddPlay RequestMaker::forEntry(CueLibrary::Entry& entry, bool isPreview) const {
    const Cue& cue = entry.spec->cue;
    AddPlay request{.spec = entry.spec,
                    .cue = entry.spec->id ? &entry.state : nullptr,
                    .priority = cue.priority,
                    .isPreview = isPreview};
    request.file = entry.spec->id ? nullptr : &entry.state;
    if (isPreview) return request;
    request.overrides = &entry.overrides;
    request.deadlineFrames = framesOf(cue.deadlineMs).value_or(never);
    if (StackDirectory::Entry* stack = cue.stack ? stacks_.find(*cue.stack) : nullptr) {
        request.marks.stack = &stack->state;
        request.async = stack->async;
    }
    return request;
}

void RequestMaker::addLayers(AddPlay& request, std::span<const BankId> banks) {
    if (!request.cue || request.spec->cue.layers.empty()) return;
    const auto layers = std::make_shared<std::vector<AddPlay>>();
    for (const LayerTree::Layer& layer : cues_.layersOf(*request.spec->id, banks).layers) {
        if (!layer.cue || layer.closesCycle) {
            layers->push_back({.spec = cues_.fault(layer.cue ? Reason::LayerCycle : Reason::UnknownName,
                                                   std::string(layer.name), layer.cue)});
            continue;
        }
        layers->push_back(forEntry(*cues_.find(*layer.cue), request.isPreview));
        layers->back().descendants = static_cast<std::uint32_t>(layer.descendants);
    }
    request.layers = layers;
    request.descendants = static_cast<std::uint32_t>(layers->size());
    outbox_.retire(layers);
}

AddPlay RequestMaker::of(const Play& play) {
    CueLibrary::Entry* entry = cues_.find(play.cue, banks_.open());
    return entry ? withOptions(forEntry(*entry, false), play) : missing(Reason::UnknownName, play.cue, play);
}

AddPlay RequestMaker::of(CueId cue, const Play& play) {
    return withOptions(forEntry(*cues_.find(cue), false), play);
}

AddPlay RequestMaker::missing(Reason reason, const std::string& name, const Play& play) {
    return withOptions({.spec = cues_.fault(reason, name, std::nullopt), .priority = Cue().priority}, play);
}

AddPlay RequestMaker::forNote(const Instrument& instrument, const Note& note) {
    const std::optional<std::string>& own = instrument.*note.cue;
    if (!own && !instrument.cue) return missing(Reason::NoNote, {note.letter}, {});
    const int semitones = own ? 0 : static_cast<int>(note.pitch) - static_cast<int>(instrument.rootNote);
    return of(Play{.cue = own ? *own : *instrument.cue, .pitchSt = static_cast<double>(semitones)});
}

AddPlay RequestMaker::of(const Instrument& instrument, const PlayNotes& phrase) {
    const std::optional<Frames> noteFrames = framesOf(phrase.noteMs ? phrase.noteMs : instrument.noteMs);
    const auto layers = std::make_shared<std::vector<AddPlay>>();
    std::size_t count = 0;
    for (const char letter : phrase.notes) {
        const Note* note = findNote(letter);
        if (!note || count == maxPhraseNotes) continue;
        const std::size_t first = layers->size();
        AddPlay request = forNote(instrument, *note);
        const double pitchSt = request.trims.pitchSt;
        request.followsSibling = !noteFrames && count > 0;
        request.holdFrames = noteFrames.value_or(0) * static_cast<Frames>(count++);
        const AddPlays ownLayers = std::exchange(request.layers, nullptr);
        layers->push_back(std::move(request));
        if (ownLayers) layers->insert(layers->end(), ownLayers->begin(), ownLayers->end());
        for (AddPlay& part : std::span(*layers).subspan(first)) {
            part.trims = {.loop = false, .pitchSt = pitchSt};
            part.priority = phrase.play.priority.value_or(part.priority);
        }
    }
    AddPlay request = withOptions({.spec = cues_.leader(instrument.name), .priority = Cue().priority}, phrase.play);
    request.isPhrase = true;
    request.placement.pan = request.trims.pan;
    request.placement.pitchSt = request.trims.pitchSt;
    request.ruleGainDb = instrument.gainDb;
    request.layers = layers;
    request.descendants = static_cast<std::uint32_t>(layers->size());
    outbox_.retire(layers);
    return request;
}

AddPlay RequestMaker::trackOf(const std::string& cue) {
    AddPlay request = of(Play{.cue = cue});
    request.marks = {};
    if (!request.layers) return request;
    const auto layers = std::make_shared<std::vector<AddPlay>>(*request.layers);
    for (AddPlay& layer : *layers) layer.marks = {};
    request.layers = layers;
    outbox_.retire(layers);
    return request;
}

OriginPtr RequestMaker::share(Origin origin) {
    OriginPtr shared = std::make_shared<Origin>(std::move(origin));
    outbox_.retire(shared);
    return shared;
}

AddPlay RequestMaker::withOptions(AddPlay request, const Play& play) {
    request.priority = play.priority.value_or(request.priority);
    request.trims.pan = finiteTrim(play.pan);
    request.trims.pitchSt = finiteTrim(play.pitchSt);
    request.trims.loop = play.loop;
    const std::optional<GivenValues> values = parameters_.bind(play.parameters);
    request.placement = {finiteTrim(play.gainDb), mapped(play.position, finitePosition),
                         mapped(play.distance, finiteDistance), values.value_or(GivenValues())};
    request.deadlineFrames = framesOf(play.deadlineMs).value_or(request.deadlineFrames);
    request.marks.owner = tagOf(play.owner);
    request.marks.scope = tagOf(play.scope);
    request.marks.identity = play.identity;
    addLayers(request, banks_.open());

    if (play.stack) {
        StackDirectory::Entry* stack = stacks_.find(*play.stack);
        request.marks.stack = stack ? &stack->state : nullptr;
        if (stack) {
            request.async = stack->async;
        } else {
            request.spec = cues_.fault(Reason::UnknownStack, request.spec->cue.name, request.spec->id, *play.stack);
            request.file = nullptr;
        }
    }
    if (!values) {
        request.spec = cues_.fault(Reason::TooManyParameters, request.spec->cue.name, request.spec->id);
        request.file = nullptr;
    }
    request.marks.rootStack = request.marks.stack;
    request.async = play.async.value_or(request.async);
    return request;
}

AddPlay RequestMaker::of(const Preview& preview, std::span<const BankId> banks) {
    CueLibrary::Entry* entry = cues_.find(preview.cue);
    if (!entry) return {.spec = cues_.fault(Reason::UnknownName, {}, preview.cue)};
    const Cue& cue = entry->spec->cue;
    if (preview.clip && *preview.clip >= cue.clips.size())
        return {.spec = cues_.fault(Reason::NoClips, cue.name, preview.cue)};
    AddPlay request = forEntry(*entry, true);
    request.trims.loop = preview.loop;
    request.clip = preview.clip;
    request.fromFrame = preview.fromFrame;
    if (!preview.clip) addLayers(request, banks);
    return request;
}

std::vector<AddPlay> RequestMaker::tracksOf(const Stack& stack) {
    std::vector<AddPlay> tracks;
    for (const Track& track : stack.tracks) {
        tracks.push_back(
            of(Play{.cue = track.target, .stack = stack.name, .async = track.async, .priority = track.priority}));
        tracks.back().track = tracks.size() - 1;
    }
    return tracks;
}

void StateEmitter::takeIntervalOf(const Cue& cue) noexcept {
    constexpr double shortestIntervalMs = 10;
    if (const double ms = intervalMs.value_or(cue.intervalMs); ms > 0)
        intervalFrames = *framesOf(std::max(ms, shortestIntervalMs));
    jitterFrames = framesOf(jitterMs.value_or(cue.intervalJitterMs)).value_or(0);
}

StateEmitter RequestMaker::of(const SetEmitter& emitter, std::uint64_t seed) {
    StateEmitter statement{.request = of(emitter.play),
                           .random = Random(seed, emitter.emitter),
                           .fade = framesOf(emitter.fadeMs),
                           .intervalMs = emitter.intervalMs,
                           .jitterMs = emitter.intervalJitterMs};
    AddPlay& request = statement.request;
    statement.takeIntervalOf(request.spec->cue);
    statement.names = tagOf(foldCase(emitter.play.cue + '\n' + emitter.play.stack.value_or("")));
    request.isShot = statement.intervalFrames > 0;
    request.trims.loop = !request.isShot;
    request.marks.identity.reset();
    request.marks.emitter = tagOf(emitter.emitter);
    request.emitter = std::make_shared<const std::string>(emitter.emitter);
    outbox_.retire(request.emitter);
    if (request.spec->fault == Reason::UnknownStack || request.spec->fault == Reason::TooManyParameters)
        request.cue = nullptr;
    return statement;
}

std::optional<UpdatePlay> RequestMaker::of(const SetPlay& change) const {
    const std::optional<GivenValues> values = parameters_.bind(change.parameters);
    if (!values) return std::nullopt;
    return UpdatePlay{.play = change.play.number,
                      .gainDb = mapped(change.gainDb, finiteTrim),
                      .pan = mapped(change.pan, finiteTrim),
                      .pitchSt = mapped(change.pitchSt, finiteTrim),
                      .loop = change.loop,
                      .position = mapped(change.position, finitePosition),
                      .distance = mapped(change.distance, finiteDistance),
                      .values = *values};
}

} // namespace cuestack::playback
