#pragma once

#include "engine/media/media_cache.h"
#include "engine/playback/api/engine.h"
#include "tests/support/scratch.h"

#include <QStringList>
#include <QTest>

namespace cuestack::test {

struct Sound {
    Samples left;
    Samples right;

    bool operator==(const Sound&) const = default;
};

Sound soundOf(std::span<const StereoFrame> frames);
/// The largest magnitude from this frame on.
float peakFrom(const Samples& samples, std::size_t first = 0);
float largestStep(const Samples& samples);

/// Renders, and fails the test that is running if the call allocates or frees.
void renderGuarded(Renderer& renderer, std::span<StereoFrame> out);

/// The real engine on real files, in one thread. It starts with one open bank, `main`.
class Rig {
public:
    Rig();

    /// A mono clip in a file named after the cue. It is panned hard left, so that the left channel is the clip itself.
    CueId addCue(const std::string& name, const Samples& samples, Cue settings = {}, int rateHz = outputRateHz);
    /// A cue exactly as given.
    CueId addCue(const Cue& cue) { return catalog.cues.add(cue); }
    /// Writes a mono file.
    Clip clip(const std::string& file, const Samples& samples, int rateHz = outputRateHz) const;
    StackId addStack(const Stack& stack) { return catalog.stacks.add(stack); }
    BusId addBus(const Bus& bus) { return catalog.buses.add(bus); }

    template <class Change>
    void edit(CueId cue, const Change& change) {
        catalog.cues.update(cue, change);
    }

    /// Makes the engine on the first call, and gives it `catalog` as it stands on every call.
    Controller& engine();
    PlayHandle playAt(Frames frame, const std::string& cue) { return engine().play({.cue = cue}, frame); }

    Renderer& renderer() {
        engine();
        return *engine_.renderer;
    }

    /// The next frames. It polls afterwards, unless `polls` is off.
    Sound render(Frames count, Frames block = 4096);
    Samples renderLeft(Frames count) { return render(count).left; }

    /// The decisions so far, each as `FRAME EVENT CUE [REASON]`.
    QStringList log() const;
    std::vector<Decision> decisionsOf(Event event) const;

    Scratch folder;
    MediaCache media;
    Catalog catalog;
    EngineOptions options{.waitsForMedia = true, .queuedCommands = 1024};
    bool polls = true;
    std::vector<Decision> decisions;

private:
    Engine engine_;
};

} // namespace cuestack::test

/// Compares samples and gains to within rounding.
#define COMPARE_LEVEL(actual, expected)                                                                                \
    do {                                                                                                               \
        const double actualLevel = (actual);                                                                           \
        const double expectedLevel = (expected);                                                                       \
        QVERIFY2(std::abs(actualLevel - expectedLevel) < 1e-5,                                                         \
                 qPrintable(QString(#actual " is %1, not %2").arg(actualLevel).arg(expectedLevel)));                   \
    } while (false)
