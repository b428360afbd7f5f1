#include "engine/playback/api/decision.h"

#include "engine/base/text.h"
#include "engine/json/json.h"

#include <fmt/format.h>

namespace cuestack {
namespace {

struct ReasonWords {
    const char* name;
    const char* explanation;
};

ReasonWords wordsFor(Reason reason) {
    switch (reason) {
    case Reason::None: break;
    case Reason::StackFull: return {"stack_full", "The stack was at its limit."};
    case Reason::NoVoice: return {"no_voice", "Every physical voice was busy."};
    case Reason::LogicalFull: return {"logical_full", "The engine held as many plays as its logical limit allows."};
    case Reason::QueueFull: return {"queue_full", "Too many commands were waiting to reach the engine."};
    case Reason::Loading: return {"loading", "Its sound was still loading."};
    case Reason::Turn: return {"turn", "A play that is not async holds the stack."};
    case Reason::UnknownName: return {"unknown_name", "No open bank has this cue, and no file has this path."};
    case Reason::UnknownStack: return {"unknown_stack", "The command named a stack that does not exist."};
    case Reason::NoClips: return {"no_clips", "The cue has no clip to play."};
    case Reason::Unreadable: return {"unreadable", "Its sound file is missing or cannot be decoded."};
    case Reason::Requested: return {"requested", "A command stopped it."};
    case Reason::Cleared: return {"cleared", "Its stack was cleared."};
    case Reason::EmptyCut: return {"empty_cut", "The clip's Start and End leave nothing of the file."};
    case Reason::CueLimit: return {"cue_limit", "The cue was at its own limit."};
    case Reason::OwnerLimit: return {"owner_limit", "The cue was at its limit for this owner."};
    case Reason::Cooldown: return {"cooldown", "The cue had played within its cooldown."};
    case Reason::Merged: return {"merged", "The stack had just admitted the same clip."};
    case Reason::Duplicate: return {"duplicate", "A play with the same identity had just arrived."};
    case Reason::Expired: return {"expired", "It waited past its deadline or its stack's longest wait."};
    case Reason::Delay: return {"delay", "The cue's delay or the stack's start jitter holds it back."};
    case Reason::Paused: return {"paused", "It or its bus is paused."};
    case Reason::CutIn: return {"cut_in", "A more important play or score cut in."};
    case Reason::Parent: return {"parent", "It is a layer or a part of a play that was dropped, stolen or faded out."};
    case Reason::LayersOnly: return {"layers_only", "The cue has no clip of its own, and lasts as long as its layers."};
    case Reason::LayerCycle: return {"layer_cycle", "The cue is a layer or a part of itself."};
    case Reason::NotLoudest: return {"not_loudest", "Louder emitters hold its stack's places."};
    case Reason::Inaudible: return {"inaudible", "Its emitter is too quiet to be heard."};
    case Reason::SwitchedOff: return {"switched_off", "Its emitter was switched off, or given another cue."};
    case Reason::EmittersFull: return {"emitters_full", "As many emitters were on as the engine allows."};
    case Reason::NoOutput: return {"no_output", "The output had stopped taking sound, and it waited for its return."};
    case Reason::StreamLost: return {"stream_lost", "Its file was deleted, damaged or cut short while it streamed."};
    case Reason::NoTrigger: return {"no_trigger", "No trigger matches it."};
    case Reason::NoLine: return {"no_line", "No cue in an open bank has this text."};
    case Reason::NoInstrument: return {"no_instrument", "The project has no such instrument."};
    case Reason::NoNote: return {"no_note", "The instrument has no cue for this note."};
    case Reason::HandOver:
        return {"hand_over", "A calmer score comes in only where the playing one offers it, or stops."};
    case Reason::Beat: return {"beat", "The change waits for the next beat."};
    case Reason::Bar: return {"bar", "The change waits for the next bar."};
    case Reason::TrackEnd: return {"track_end", "The change waits for the end of the track, or of its loop."};
    case Reason::Finished: return {"finished", "The score came to a stop, or to the end of its steps."};
    case Reason::Spins: return {"spins", "The score went round and round without playing anything."};
    case Reason::Replaced: return {"replaced", "Another request took its place while it waited."};
    case Reason::Host: return {"host", "The game's own handler answered it."};
    case Reason::PlayOver: return {"play_over", "The play that it would change was over."};
    case Reason::TooManyParameters: return {"too_many_parameters", "A play holds values for at most 32 parameters."};
    case Reason::CalledOff: return {"called_off", "A stop called it off before it was due."};
    case Reason::Chance: return {"chance", "Its chance of playing did not come up."};
    case Reason::Label: return {"label", "The part is for the parameter's label."};
    case Reason::Range: return {"range", "The parameter's value lies in the part's range."};
    case Reason::DefaultPart: return {"default", "No part is for this value, so the switch took its default."};
    case Reason::Drawn: return {"drawn", "The part was drawn, as the cue's mode says."};
    case Reason::Blend: return {"blend", "The parameter's value lies at or between these parts."};
    case Reason::NoCase: return {"no_case", "No part of the switch is for this value, and it has no default."};
    case Reason::BlendedOut: return {"blended_out", "Its blend's parameter is at other parts, so it only keeps time."};
    case Reason::Switched: return {"switched", "Its switch went over to another part."};
    case Reason::LoopEnd: return {"loop_end", "It was stopped, and finishes the pass that it is in."};
    case Reason::Tail: return {"tail", "It was stopped, and its tail plays."};
    case Reason::PastLimit: return {"past_limit", "Its cue has more parts, or deeper ones, than the limit."};
    case Reason::UnknownLabel: return {"unknown_label", "It was given a label that its parameter does not have."};
    case Reason::PackAdded: return {"pack_added", "The game added the pack."};
    case Reason::PackRemoved: return {"pack_removed", "The game removed the pack, and so its cues."};
    case Reason::BadAction: return {"bad_action", "The action has an error, which the project's check describes."};
    case Reason::ActionCycle:
        return {"action_cycle", "The action would play a cue whose actions lead back to this one."};
    case Reason::Seek: return {"seek", "The play above it went to another place, where it starts afresh."};
    case Reason::CannotSeek:
        return {"cannot_seek", "A part, a phrase of notes, a feed or a play that was stopped cannot seek."};
    }
    return {"", ""};
}

const char* nameOf(PartChoice::Source source) {
    constexpr std::array names{"", "global", "play", "distance", "modulator"};
    return names[static_cast<std::size_t>(source)];
}

} // namespace

const char* nameOf(Event event) {
    switch (event) {
    case Event::Start: return "start";
    case Event::Wait: return "wait";
    case Event::Drop: return "drop";
    case Event::Stop: return "stop";
    case Event::End: return "end";
    case Event::Missing: return "missing";
    case Event::Steal: return "steal";
    case Event::Virtual: return "virtual";
    case Event::Real: return "real";
    case Event::Pause: return "pause";
    case Event::Resume: return "resume";
    case Event::Reload: return "reload";
    case Event::Choose: return "choose";
    case Event::Stopping: return "stopping";
    case Event::Action: return "action";
    case Event::Seek: return "seek";
    case Event::Trigger: return "trigger";
    case Event::ScoreWait: return "score_wait";
    case Event::ScoreStart: return "score_start";
    case Event::ScoreEnd: return "score_end";
    case Event::Pack: return "pack";
    case Event::Ignored: return "ignored";
    }
    return "";
}

const char* nameOf(Reason reason) {
    return wordsFor(reason).name;
}

std::vector<Event> allEvents() {
    std::vector<Event> events;
    for (int value = 0; *nameOf(static_cast<Event>(value)) != 0; ++value) events.push_back(static_cast<Event>(value));
    return events;
}

std::vector<Reason> allReasons() {
    std::vector<Reason> reasons;
    for (int value = 1; *nameOf(static_cast<Reason>(value)) != 0; ++value)
        reasons.push_back(static_cast<Reason>(value));
    return reasons;
}

std::vector<Reason> reasonsOf(Event event) {
    using enum Reason;
    switch (event) {
    case Event::Wait: return {Turn, StackFull, NoVoice, Delay, Paused, Loading, NoOutput, LayersOnly};
    case Event::Drop:
        return {Duplicate,         Cooldown,  Merged,       OwnerLimit, CueLimit,     StackFull,
                LogicalFull,       NoVoice,   Expired,      Parent,     LayerCycle,   Paused,
                NotLoudest,        Inaudible, EmittersFull, QueueFull,  UnknownStack, Replaced,
                TooManyParameters, NoOutput,  Chance,       PastLimit,  UnknownLabel};
    case Event::Steal: return {OwnerLimit, CueLimit, StackFull, CutIn, Parent, NoVoice, NotLoudest, Inaudible};
    case Event::Virtual: return {NoVoice, NotLoudest, Inaudible, BlendedOut};
    case Event::Stop:
        return {Requested, Cleared, SwitchedOff, CutIn, HandOver, StreamLost, Switched, PackRemoved, Seek};
    case Event::Choose: return {Label, Range, DefaultPart, Drawn, Blend, NoCase};
    case Event::Stopping: return {LoopEnd, Tail};
    case Event::End: return {LayersOnly};
    case Event::Missing: return {UnknownName, NoClips, Unreadable, EmptyCut, NoLine, NoInstrument, NoNote, NoCase};
    case Event::Trigger: return {NoTrigger, Host};
    case Event::ScoreWait: return {Beat, Bar, TrackEnd, HandOver};
    case Event::ScoreStart: return {Requested, CutIn, HandOver};
    case Event::ScoreEnd: return {CutIn, HandOver, Requested, Finished, Spins, Replaced};
    case Event::Pack: return {PackAdded, PackRemoved};
    case Event::Ignored:
        return {UnknownName, PlayOver, TooManyParameters, CalledOff, QueueFull, BadAction, ActionCycle, CannotSeek};
    default: return {};
    }
}

bool closesPlay(Event event) {
    return event == Event::Drop || event == Event::Steal || event == Event::Stop || event == Event::End ||
           event == Event::Missing;
}

bool beginsToSound(Event event) {
    return event == Event::Start || event == Event::Real || event == Event::Seek;
}

const char* explanationOf(Reason reason) {
    return wordsFor(reason).explanation;
}

std::string explanationOf(const Decision& decision) {
    if (decision.event == Event::Reload) return "Its file was written again, and it carries on in the new one.";
    if (decision.event == Event::Seek) return "A command moved it to another place in its sound.";
    if (decision.event == Event::Stopping && decision.reason == Reason::None)
        return "It is a sequence, and goes on to its next parts while it fades out.";
    if (decision.event == Event::Drop && decision.reason == Reason::NoOutput)
        return "The output came back with too many sounds waiting, and others were more important, louder or later.";
    if (decision.event == Event::Ignored && decision.reason == Reason::UnknownName && !decision.emitter.empty())
        return "No emitter named " + inQuotes(decision.emitter) + " was on." + offerOf(decision.origin.nearest);
    return explanationOf(decision.reason) + offerOf(decision.origin.nearest);
}

std::string offerOf(const std::string& nearest) {
    return nearest.empty() ? std::string() : " Did you mean " + inQuotes(nearest) + '?';
}

std::string toJsonLine(const Decision& decision) {
    const auto quote = [](const std::string& text) { return writeJsonLine(Json::ofString(text)); };
    std::string line = fmt::format(R"({{"frame": {}, "event": "{}", "play": {}, "cue": {})", decision.frame,
                                   nameOf(decision.event), decision.play, quote(decision.cue));
    if (!decision.stack.empty()) line += R"(, "stack": )" + quote(decision.stack);
    if (decision.track) line += fmt::format(R"(, "track": {})", *decision.track);
    if (decision.layerOf != 0) line += fmt::format(R"(, "layer_of": {})", decision.layerOf);
    if (decision.partOf) line += R"(, "part": )" + quote(decision.partOf->path.text());
    const PartChoice& choice = decision.choice;
    if (choice.part) line += fmt::format(R"(, "chosen": {})", *choice.part + 1);
    if (choice.otherPart) line += fmt::format(R"(, "also": {})", *choice.otherPart + 1);
    if (!decision.parameter.empty())
        line +=
            fmt::format(R"(, "parameter": {}, "value": {}, "value_of": "{}")", quote(decision.parameter),
                        decision.label.empty() ? writeJsonLine(Json::ofNumber(choice.value)) : quote(decision.label),
                        nameOf(choice.source));
    if (!decision.emitter.empty()) line += R"(, "emitter": )" + quote(decision.emitter);
    const Origin& origin = decision.origin;
    if (!origin.asked.empty()) line += R"(, "asked": )" + quote(origin.asked);
    if (origin.trigger) line += fmt::format(R"(, "trigger": {})", numberOf(*origin.trigger));
    if (!origin.score.empty()) line += R"(, "score": )" + quote(origin.score);
    if (origin.step) line += fmt::format(R"(, "step": {})", *origin.step + 1);
    if (!origin.instrument.empty()) line += R"(, "instrument": )" + quote(origin.instrument);
    if (origin.action)
        line += fmt::format(R"(, "action_of": {}, "action": {})", quote(origin.actionOf), *origin.action + 1);
    if (!decision.text.empty()) line += R"(, "text": )" + quote(decision.text);
    if (!decision.speaker.empty()) line += R"(, "speaker": )" + quote(decision.speaker);
    if (!decision.file.empty()) line += R"(, "file": )" + quote(decision.file);
    if (decision.reason != Reason::None) line += fmt::format(R"(, "reason": "{}")", nameOf(decision.reason));
    if (decision.by != 0) line += fmt::format(R"(, "by": {})", decision.by);
    if (decision.target != 0) line += fmt::format(R"(, "target": {})", decision.target);
    if (!origin.nearest.empty()) line += R"(, "nearest": )" + quote(origin.nearest);
    return line + '}';
}

} // namespace cuestack
