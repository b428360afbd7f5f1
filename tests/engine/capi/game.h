#pragma once

#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <cuestack/cuestack.hpp>

#include <cmath>

/// These tests see the library as a game does, through its installed headers alone.
namespace cuestack::test {

/// A catalog of one bank, and whatever `more` members follow it.
inline std::string catalogOf(const std::string& cues, const std::string& more = {}) {
    return R"({"cuestack": 1, "banks": [{"name": "main", "cues": {)" + cues + "}}]" +
           (more.empty() ? "" : ", " + more) + "}";
}

/// `hum` loops 0.5 on the bus `sfx`, and `hit` is 100 ms of 0.25 on the stack `work`. Both are stereo, so that a level
/// reaches the output as it is.
std::string usualCatalog(const std::string& humKeys = {});

struct Game {
    /// Throws if the catalog does not open.
    explicit Game(const Options& options = Options().offline(), const std::string& catalog = usualCatalog());

    /// The left side of so many more frames.
    Samples render(std::size_t frames) const;
    /// The left side, once any ramp is over.
    double level() const { return render(4800).back(); }
    /// The unread decisions, each as "event cue reason".
    QStringList log() const;

    Scratch scratch;
    Engine engine;
};

inline bool isClose(double actual, double expected) {
    if (std::abs(actual - expected) < 1e-4) return true;
    qWarning("%g is not %g", actual, expected);
    return false;
}

inline bool refuses(const Status& status, cuestack_status code, const std::string& words) {
    if (status.code == code && status.message.find(words) != std::string::npos) return true;
    qWarning("status %d: %s", status.code, status.message.c_str());
    return false;
}

} // namespace cuestack::test
