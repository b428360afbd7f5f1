#include "engine/playback/decision.h"

#include "engine/catalog/json.h"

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
    }
    return {"", ""};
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
    }
    return "";
}

const char* nameOf(Reason reason) {
    return wordsFor(reason).name;
}

bool closesPlay(Event event) {
    return event != Event::Start && event != Event::Wait;
}

const char* explanationOf(Reason reason) {
    return wordsFor(reason).explanation;
}

std::string toJsonLine(const Decision& decision) {
    const auto quote = [](const std::string& text) { return writeJsonLine(Json::ofString(text)); };
    std::string line = fmt::format(R"({{"frame": {}, "event": "{}", "play": {}, "cue": {})", decision.frame,
                                   nameOf(decision.event), decision.play, quote(decision.cue));
    if (!decision.stack.empty()) line += R"(, "stack": )" + quote(decision.stack);
    if (decision.track) line += fmt::format(R"(, "track": {})", *decision.track);
    if (!decision.file.empty()) line += R"(, "file": )" + quote(decision.file);
    if (decision.reason != Reason::None) line += fmt::format(R"(, "reason": "{}")", nameOf(decision.reason));
    return line + '}';
}

} // namespace cuestack
