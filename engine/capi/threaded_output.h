#pragma once

#include "engine/devices/output_driver.h"
#include "engine/devices/stand_in.h"

#include <memory>

// All of a game's output that takes threads.
namespace cuestack::library {

/// Plays through a back end, and stands in for the game or a lost device, from threads of its own.
std::unique_ptr<OutputDriver> makeThreadedOutput(StandIn& standIn);

} // namespace cuestack::library
