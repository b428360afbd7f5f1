#include "tests/engine/devices/jack_server.h"

#include "engine/devices/live/device_list.h"
#include "tests/support/sound_server.h"

#include <QTest>
#include <jack/jack.h>
#include <sys/prctl.h>

#include <atomic>
#include <csignal>

namespace cuestack::test {

JackServer::JackServer() : name_(QString("cuestack-test-%1").arg(QCoreApplication::applicationPid())) {
    qputenv("JACK_DEFAULT_SERVER", name_.toUtf8());
    server_.setStandardOutputFile(QProcess::nullDevice());
    server_.setStandardErrorFile(QProcess::nullDevice());
    // So that it also ends when a test crashes.
    server_.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGTERM); });
}

JackServer::~JackServer() {
    // A machine has eight places for servers, and only a clean stop gives one back.
    if (hasCrashed_) std::ignore = start();
    stop();
}

bool JackServer::start() {
    hasCrashed_ = false;
    // The long timeout keeps a client that a busy machine holds up from being thrown out.
    server_.start("jackd", {"--no-realtime", "--name", name_, "--timeout", "4500", "-d", "dummy", "--rate", "48000",
                            "--period", QString::number(periodFrames)});
    return server_.waitForStarted(serverPatienceMs) &&
           QTest::qWaitFor([] { return !listOutputDevices("jack").empty(); }, serverPatienceMs);
}

void JackServer::stop() {
    server_.terminate();
    if (!server_.waitForFinished(serverPatienceMs)) server_.kill();
}

void JackServer::crash() {
    hasCrashed_ = true;
    server_.kill();
    server_.waitForFinished(serverPatienceMs);
}

void JackServer::freeze() const {
    if (server_.processId() > 0) kill(static_cast<pid_t>(server_.processId()), SIGSTOP);
}

struct JackTape::State {
    static int record(jack_nframes_t count, void* user) {
        State& state = *static_cast<State*>(user);
        const auto* left = static_cast<const float*>(jack_port_get_buffer(state.left, count));
        const auto* right = static_cast<const float*>(jack_port_get_buffer(state.right, count));
        for (jack_nframes_t at = 0; at < count && state.recorded < state.frames.size(); ++at) {
            state.frames[state.recorded] = {left[at], right[at]};
            if (state.frames[state.recorded] != StereoFrame{}) ++state.recorded;
        }
        return 0;
    }

    jack_client_t* client = jack_client_open("Tape", JackNoStartServer, nullptr);
    jack_port_t* left = nullptr;
    jack_port_t* right = nullptr;
    std::vector<StereoFrame> frames = std::vector<StereoFrame>(outputRateHz);
    std::atomic<std::size_t> recorded = 0;
};

JackTape::JackTape() : state_(std::make_unique<State>()) {
    if (!state_->client) throw std::runtime_error("there is no JACK server");
    state_->left = jack_port_register(state_->client, "left", JACK_DEFAULT_AUDIO_TYPE, JackPortIsInput, 0);
    state_->right = jack_port_register(state_->client, "right", JACK_DEFAULT_AUDIO_TYPE, JackPortIsInput, 0);
    jack_set_process_callback(state_->client, State::record, state_.get());
    jack_activate(state_->client);
}

JackTape::~JackTape() {
    jack_client_close(state_->client);
}

std::vector<StereoFrame> JackTape::recording() const {
    return {state_->frames.begin(), state_->frames.begin() + static_cast<std::ptrdiff_t>(state_->recorded)};
}

} // namespace cuestack::test
