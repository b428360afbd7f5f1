#include "engine/playback/control/request_maker.h"

#include "engine/base/text.h"

namespace cuestack::playback {
namespace {

double finiteDistance(double distance) {
    return std::max(finiteWithin(distance, maxMagnitude), 0.0);
}

constexpr double dayMs = 24 * 60 * 60 * 1000.0;

double finiteTime(double ms) {
    return std::max(finiteWithin(ms, dayMs), 0.0);
}

template <class T>
std::optional<T> mapped(const std::optional<T>& value, T (*function)(T)) {
    return value ? std::optional(function(*value)) : std::nullopt;
}

} // namespace

std::optional<Position> directionOf(Position vector) {
    const auto [x, y, z] = finitePosition(vector);
    const double length = std::sqrt(x * x + y * y + z * z);
    return length > 0 ? std::optional(Position{x / length, y / length, z / length}) : std::nullopt;
}

std::optional<Frames> framesOf(std::optional<double> ms) {
    if (!ms || std::isnan(*ms)) return std::nullopt;
    return framesFromMs(finiteTime(*ms));
}

AddPlay RequestMaker::of(const Play& play) {
    CueNames::Found found = cueNames_.find(play.cue);
    static const int usualPriority = Cue().priority;
    AddPlay request = found.entry ? AddPlay::of(cues_.bind(*found.entry), false)
                                  : AddPlay{.spec = std::move(found.fault), .priority = usualPriority};
    addOptions(request, play);
    return request;
}

AddPlay RequestMaker::of(CueId cue, const Play& play) {
    return withOptions(AddPlay::of(cues_.bind(*cues_.find(cue)), false), play);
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
    const auto notes = std::make_shared<std::vector<AddPlay>>();
    for (const char letter : phrase.notes) {
        const Note* note = findNote(letter);
        if (!note || notes->size() == maxPhraseNotes) continue;
        AddPlay request = forNote(instrument, *note);
        request.role = Role::Note;
        request.followsSibling = !noteFrames && !notes->empty();
        request.holdFrames = noteFrames.value_or(0) * std::ssize(*notes);
        request.trims.loop = false;
        request.priority = phrase.play.priority.value_or(request.priority);
        request.passesPriority = phrase.play.priority.has_value();
        notes->push_back(std::move(request));
    }
    AddPlay request = withOptions({.spec = cues_.phrase(instrument.name), .priority = Cue().priority}, phrase.play);
    request.isPhrase = true;
    request.placement.pan = request.trims.pan;
    request.placement.pitchSt = request.trims.pitchSt;
    request.ruleGainDb = instrument.gainDb;
    request.notes = notes;
    outbox_.retire(notes);
    return request;
}

AddPlay RequestMaker::trackOf(const std::string& cue) {
    AddPlay request = of(Play{.cue = cue});
    request.marks.stack = nullptr;
    request.marks.rootStack = nullptr;
    request.skipsStacks = true;
    return request;
}

/// What would have come with it is still drawn and logged.
void RequestMaker::refuse(AddPlay& request, Reason reason, std::string unknownStack) {
    request.spec = cues_.refused(*request.spec, reason, std::move(unknownStack));
    request.source = nullptr;
}

OriginPtr RequestMaker::share(Origin origin) {
    OriginPtr shared = std::make_shared<Origin>(std::move(origin));
    outbox_.retire(shared);
    return shared;
}

AddPlay RequestMaker::withOptions(AddPlay request, const Play& play) {
    addOptions(request, play);
    return request;
}

void RequestMaker::addOptions(AddPlay& request, const Play& play) {
    request.priority = play.priority.value_or(request.priority);
    request.trims.pan = finiteTrim(play.pan);
    request.trims.pitchSt = finiteTrim(play.pitchSt);
    request.trims.loop = play.loop;
    const std::optional<GivenValues> values = parameters_.bind(play.parameters);
    request.placement = {finiteTrim(play.gainDb), finitePosition(play.position), mapped(play.distance, finiteDistance),
                         values.value_or(GivenValues())};
    request.deadlineFrames = framesOf(play.deadlineMs).value_or(request.deadlineFrames);
    request.fromMs = mapped(play.fromMs, finiteTime);
    request.marks.owner = tagOf(play.owner);
    request.marks.scope = tagOf(play.scope);
    request.marks.identity = play.identity;

    if (play.stack) {
        StackDirectory::Entry* stack = stacks_.find(*play.stack);
        request.marks.stack = stack ? &stack->state : nullptr;
        if (stack)
            request.async = stack->async;
        else
            refuse(request, Reason::UnknownStack, *play.stack);
    }
    if (!values) refuse(request, parameters_.faultOf(play.parameters));
    request.marks.rootStack = request.marks.stack;
    request.async = play.async.value_or(request.async);
}

AddPlay RequestMaker::of(const Preview& preview) {
    CueLibrary::Entry* entry = cues_.find(preview.cue);
    if (!entry) return {.spec = cues_.fault(Reason::UnknownName, {}, preview.cue)};
    const BoundSpec whole = cues_.bind(*entry);
    const BoundSpec* bound = &whole;
    for (const std::size_t step : preview.part.steps()) {
        const std::vector<BoundSpec>& list = step == PartPath::tail ? bound->spec->tail : bound->spec->parts;
        const std::size_t index = step == PartPath::tail ? 0 : step;
        if (index >= list.size()) return {.spec = cues_.fault(Reason::NoClips, whole.spec->cue.name, preview.cue)};
        bound = &list[index];
    }
    if (preview.clip && *preview.clip >= bound->spec->cue.clips.size())
        return {.spec = cues_.fault(Reason::NoClips, whole.spec->cue.name, preview.cue)};
    AddPlay request = AddPlay::of(*bound, true);
    request.trims.loop = preview.loop;
    request.clip = preview.clip;
    request.fromFrame = preview.fromFrame;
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
    // A scatter's interval is for its own shots.
    if (const double ms = intervalMs.value_or(cue.mode == ClipMode::Scatter ? 0 : cue.intervalMs); ms > 0)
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
    emittedNames_.assign(emitter.play.cue) += '\n';
    if (emitter.play.stack) emittedNames_ += *emitter.play.stack;
    for (char& letter : emittedNames_) letter = foldLetter(letter);
    statement.names = tagOf(emittedNames_);
    request.isShot = statement.intervalFrames > 0;
    request.trims.loop = !request.isShot;
    request.marks.identity.reset();
    request.marks.emitter = tagOf(emitter.emitter);
    if (request.spec->fault == Reason::UnknownStack || request.spec->fault == Reason::TooManyParameters ||
        request.spec->fault == Reason::UnknownLabel)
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
                      .position = finitePosition(change.position),
                      .distance = mapped(change.distance, finiteDistance),
                      .values = *values,
                      .fade = framesOf(change.fadeMs),
                      .fromMs = mapped(change.fromMs, finiteTime),
                      .paused = change.paused};
}

} // namespace cuestack::playback
