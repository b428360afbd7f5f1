#include "models/base/qt_text.h"
#include "tests/bench/failure.h"
#include "tests/bench/scale/generated_project.h"
#include "tests/bench/statistics.h"
#include "ui/cues/cues_panel.h"
#include "ui/shell/main_window.h"

#include <QTemporaryDir>
#include <QTest>

#include <benchmark/benchmark.h>

#include <random>

namespace cuestack::bench {
namespace {

using Clock = std::chrono::steady_clock;

/// From a press of Space in the real window until the device's own thread is given the cue's first sample.
void latency(benchmark::State& state) try {
    const QTemporaryDir folder;
    std::atomic<Clock::time_point> heardAt;
    std::atomic<bool> isSilent = true;
    Workspace workspace({}, [&](std::span<StereoFrame> block) {
        const bool isSilentNow = std::ranges::all_of(block, [](StereoFrame frame) { return frame == StereoFrame(); });
        if (isSilent && !isSilentNow) heardAt = Clock::now();
        isSilent = isSilentNow;
    });
    MainWindow window(workspace);
    window.resize(1366, 740);
    window.show();
    expect(QTest::qWaitForWindowActive(&window), "the window did not open");
    window.keeper().open(pathToQt(generateProject(pathFromQt(folder.path()), 100)));
    if (!QTest::qWaitFor([&] { return workspace.audition.outputStatus().state == OutputStatus::State::Device; }))
        return state.SkipWithError("there is no output device: run it under tools/with-null-audio");
    CueTable& table = window.findChild<CuesPanel*>()->table();
    table.setFocus();
    table.selectRow(0);
    QTest::qWait(1000); // Selecting a cue loads it.

    std::mt19937 random(1);
    std::vector<double> delaysMs;
    while (state.KeepRunning()) {
        const Clock::time_point pressedAt = Clock::now();
        QTest::keyClick(&table, Qt::Key_Space);
        expect(QTest::qWaitFor([&] { return heardAt.load() > pressedAt; }), "Space played nothing");
        delaysMs.push_back(std::chrono::duration<double, std::milli>(heardAt.load() - pressedAt).count());
        QTest::keyClick(&table, Qt::Key_Escape);
        expect(QTest::qWaitFor([&] { return isSilent.load(); }), "Esc did not stop it");
        // So that presses fall anywhere in the device's cycle.
        QTest::qWait(50 + static_cast<int>(random() % 20));
    }
    state.counters["median_ms"] = median(delaysMs);
    state.counters["p99_ms"] = quantile(delaysMs, 0.99);
    state.counters["worst_ms"] = quantile(delaysMs, 1);
    state.counters["buffer_ms"] = workspace.audition.outputStatus().bufferMs;
    state.counters["underruns"] = static_cast<double>(workspace.audition.outputStatistics().underruns);
} catch (const std::exception& error) {
    fail(state, error.what());
}

BENCHMARK(latency)->Iterations(300)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace cuestack::bench
