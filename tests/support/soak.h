#pragma once

#include "engine/playback/api/engine.h"
#include "tests/support/scratch.h"
#include "tests/support/sound_server.h"

#include <QElapsedTimer>

#include <map>
#include <random>
#include <set>

namespace cuestack::test {

/// What the engine's soak and the editor's share: the dice, the clock, the faults, and the check that nothing is stuck.
/// CUESTACK_SOAK_SECONDS lengthens a soak, and CUESTACK_SOAK_SEED changes it.
class Soak {
public:
    static constexpr int patienceMs = 60'000;
    static constexpr int stepsInARound = 250;

    /// Starts a sound server. The sounds that it replaces are in `folder`.
    explicit Soak(const Scratch& folder);

    bool wantsAnotherRound();
    int rounds() const { return rounds_; }
    std::size_t below(std::size_t count) { return random_() % count; }
    bool either() { return below(2) == 0; }

    /// Deletes one of them, cuts it short, or writes another sound over it. Returns its name.
    const std::string& replaceOneOf(const std::vector<std::string>& sounds);
    /// Freezes or kills the server, or brings it back.
    void toggleDevice();
    /// Brings back every file and the device.
    void mend();

    void follow(const std::vector<Decision>& decisions);
    int starts() const { return starts_; }
    /// Empty once the engine is at rest and the log has closed every play.
    QString leftovers(const EngineStatus& status) const;

private:
    enum class Device { Running, Frozen, Killed };

    void startServer(int rateHz);

    const Scratch& folder_;
    SoundServer server_;
    Device device_ = Device::Running;
    std::mt19937 random_;
    QElapsedTimer clock_;
    int rounds_ = 0;
    int starts_ = 0;
    std::map<std::string, std::string> replacedBytes_;
    std::set<std::uint64_t> unclosed_;
};

} // namespace cuestack::test
