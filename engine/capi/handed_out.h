#pragma once

#include "engine/devices/live/device_list.h"
#include "engine/devices/output_status.h"
#include "engine/playback/api/engine.h"

#include <cuestack/cuestack.h>

namespace cuestack::library {

/// What the pointers that one thread was last given point into.
struct HandedOut {
    std::string message;
    std::array<std::string, 3> answerWords;
    std::vector<std::string> backendNames;
    std::string listedBackend;
    std::vector<OutputDevice> devices;
    std::string outputBackend;
    OutputStatus output;
    std::vector<OpenPlay> openPlays;
    std::vector<cuestack_open_play> playList;
    std::array<std::string, 2> scoreNames;
    std::string label;
    Decision decision;
    std::string decisionLine;
    std::string explanation;
};

/// This thread's. It also works in a game's exit handlers, which run after the thread's own destructors.
HandedOut& handedOut();

} // namespace cuestack::library
