#pragma once

#include "engine/base/frames.h"

#include <QProcess>

#include <memory>
#include <vector>

namespace cuestack::test {

/// A private JACK server on the dummy driver. From its making, this process and its children look for no other.
class JackServer {
public:
    static constexpr int periodFrames = 2048;

    JackServer();
    ~JackServer();
    JackServer(const JackServer&) = delete;
    JackServer& operator=(const JackServer&) = delete;

    [[nodiscard]] bool start();
    /// It can be started again.
    void stop();
    void crash();
    void freeze() const;

private:
    QString name_;
    QProcess server_;
    bool hasCrashed_ = false;
};

/// A JACK client that is listed as the device "Tape". It must go before its server does.
class JackTape {
public:
    JackTape();
    ~JackTape();

    /// The first frames that were not silent.
    std::vector<StereoFrame> recording() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace cuestack::test
