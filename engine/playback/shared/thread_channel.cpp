#include "engine/playback/shared/thread_channel.h"

#include "engine/base/limits.h"

namespace cuestack::playback {
namespace {

constexpr std::size_t commandReserve = 512;
/// Its entry in the ledger, and for one play in four its values of parameters.
constexpr std::size_t pooledBytesPerPlay = 256 + sizeof(OwnValues) / 4;

std::size_t mostReports(const VoiceLimits& voices, std::size_t queuedPlays) {
    // A wait for its turn, a wait for its media, the start and the close.
    constexpr std::size_t reportsPerPlay = 4;
    return reportsPerPlay * (queuedPlays + voices.logical);
}

} // namespace

ThreadChannel::ThreadChannel(const VoiceLimits& voices, std::size_t queuedPlays, bool reportsLandings)
    : pool(pooledBytesPerPlay * (queuedPlays + voices.logical)), commands(queuedPlays + 2 * commandReserve),
      moves(queuedPlays), reports(mostReports(voices, queuedPlays)), landings(reportsLandings ? 2 * queuedPlays : 1),
      roomForPlays(queuedPlays), roomForScheduled(queuedPlays + commandReserve),
      roomForDue(queuedPlays + 2 * commandReserve), roomForReports(mostReports(voices, queuedPlays)) {
    status.voices.reserve(voices.physical);
    status.times.reserve(voices.logical);
    heldAtStatus.reserve(voices.logical);
    status.stacks.reserve(voices.logical + 2 * limits::stacks);
    // Deleted buses go on sounding beside the catalog's own.
    status.buses.reserve(2 * limits::buses);
}

} // namespace cuestack::playback
