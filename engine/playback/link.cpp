#include "engine/playback/link.h"

#include "engine/catalog/limits.h"

namespace cuestack::playback {
namespace {

constexpr std::size_t commandReserve = 512;
/// A wait for its turn, a wait for its media, the start and the close.
constexpr std::size_t reportsPerPlay = 4;

} // namespace

Link::Link(const VoiceLimits& voices, std::size_t queuedPlays)
    : roomForPlays(queuedPlays), roomForScheduled(roomForPlays + commandReserve),
      roomForDue(roomForScheduled + commandReserve), roomForReports(reportsPerPlay * (queuedPlays + voices.logical)),
      commands(roomForDue), reports(roomForReports) {
    status.voices.reserve(voices.physical);
    status.stacks.reserve(voices.logical);
    // Deleted buses go on sounding beside the catalog's own.
    status.buses.reserve(2 * limits::buses);
}

} // namespace cuestack::playback
