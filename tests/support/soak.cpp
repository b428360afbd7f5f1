#include "tests/support/soak.h"

namespace cuestack::test {

Soak::Soak(const Scratch& folder) : folder_(folder), random_(1 + qEnvironmentVariableIntValue("CUESTACK_SOAK_SEED")) {
    startServer(outputRateHz);
    clock_.start();
}

void Soak::startServer(int rateHz) {
    if (!server_.start(rateHz)) throw std::runtime_error("the sound server did not start");
}

bool Soak::wantsAnotherRound() {
    constexpr int fewestRounds = 4;
    if (rounds_ >= fewestRounds && clock_.elapsed() / 1000 >= qEnvironmentVariableIntValue("CUESTACK_SOAK_SECONDS"))
        return false;
    ++rounds_;
    return true;
}

const std::string& Soak::replaceOneOf(const std::vector<std::string>& sounds) {
    const std::string& file = sounds[below(sounds.size())];
    const std::string& bytes = replacedBytes_.try_emplace(file, folder_.read(file)).first->second;
    switch (below(4)) {
    case 0: std::filesystem::remove(folder_.path(file)); break;
    case 1: folder_.write(file, bytes.substr(0, below(bytes.size()))); break;
    case 2: folder_.write(file, folder_.read(sounds[below(sounds.size())])); break;
    default: folder_.writeWav(file, {noise(1 + static_cast<int>(below(100'000)))}, either() ? 22'050 : 96'000);
    }
    return file;
}

void Soak::toggleDevice() {
    const Device before = std::exchange(device_, Device::Running);
    if (before == Device::Frozen) {
        server_.thaw();
    } else if (before == Device::Killed) {
        startServer(either() ? 44'100 : 48'000);
    } else if (either()) {
        device_ = Device::Frozen;
        server_.freeze();
    } else {
        device_ = Device::Killed;
        server_.kill();
    }
}

void Soak::mend() {
    for (const auto& [file, bytes] : std::exchange(replacedBytes_, {})) folder_.write(file, bytes);
    if (device_ != Device::Running) toggleDevice();
}

void Soak::follow(const std::vector<Decision>& decisions) {
    for (const Decision& decision : decisions) {
        if (decision.event == Event::Start) ++starts_;
        if (closesPlay(decision.event))
            unclosed_.erase(decision.play);
        else if (decision.play != 0)
            unclosed_.insert(decision.play);
    }
}

QString Soak::leftovers(const EngineStatus& status) const {
    const std::map<QString, qint64> counts{{"voices", std::ssize(status.voices)},
                                           {"plays", status.plays},
                                           {"virtual plays", status.virtualPlays},
                                           {"paused plays", status.pausedPlays},
                                           {"ramps", status.rampingOut},
                                           {"emitters", status.emitters},
                                           {"scores", status.music.score ? 1 : 0},
                                           {"commands", static_cast<qint64>(status.pendingCommands)},
                                           {"plays open in the log", std::ssize(unclosed_)}};
    QString text;
    for (const auto& [what, count] : counts)
        if (count != 0) text += QString("%1 %2; ").arg(count).arg(what);
    return text;
}

} // namespace cuestack::test
