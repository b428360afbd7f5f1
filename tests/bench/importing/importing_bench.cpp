#include "engine/media/encoders/audio_writer.h"
#include "models/base/qt_text.h"
#include "tests/bench/failure.h"
#include "ui/import/import_dialog.h"
#include "ui/import/importing.h"
#include "ui/shell/main_window.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QTemporaryDir>

#include <benchmark/benchmark.h>

namespace cuestack::bench {
namespace {

constexpr int takesPerCue = 4;

/// Half a second each, and no two alike.
void writeDelivery(const std::filesystem::path& folder, int files) {
    std::vector<float> samples(24'000);
    for (int file = 0; file < files; ++file) {
        const std::filesystem::path place = folder / ("set" + std::to_string(file / 100));
        std::filesystem::create_directories(place);
        samples[file] = 0.5F;
        const QString name = QString("s%1x_%2.wav").arg(file / takesPerCue).arg(file % takesPerCue);
        AudioWriter wav(place / pathFromQt(name), 1, 48'000, Encoding::Pcm16Wav);
        wav.write(samples);
        wav.finish();
    }
}

void importing(benchmark::State& state) try {
    const auto files = static_cast<int>(state.range(0));
    while (state.KeepRunning()) {
        const QTemporaryDir scratch;
        const std::filesystem::path folder = pathFromQt(scratch.path());
        writeDelivery(folder / "delivery", files);
        QElapsedTimer clock;
        clock.start();
        std::filesystem::copy(folder / "delivery", folder / "copy", std::filesystem::copy_options::recursive);
        const auto copyMs = static_cast<double>(clock.elapsed());

        Workspace workspace({.silent = true});
        MainWindow window(workspace);
        window.show();
        workspace.document.create(folder / "project" / "game.cuestack.json");
        QCoreApplication::processEvents();
        // It accepts the preview at once, and its gaps show how long the window goes without answering.
        qint64 lastBeatMs = 0;
        qint64 longestGapMs = 0;
        const auto beat = [&] {
            longestGapMs = std::max(longestGapMs, clock.elapsed() - std::exchange(lastBeatMs, clock.elapsed()));
            if (auto* preview = qobject_cast<ImportDialog*>(QApplication::activeModalWidget())) preview->accept();
        };
        QTimer heartbeat;
        QObject::connect(&heartbeat, &QTimer::timeout, beat);
        heartbeat.start(5);
        clock.start();
        importSources(&window, workspace, {pathToQt(folder / "delivery")}, {});
        QCoreApplication::processEvents();
        beat();
        expect(std::ssize(workspace.catalog().cues) == files / takesPerCue, "the import made the wrong cues");
        state.counters["import_ms"] = static_cast<double>(lastBeatMs);
        state.counters["ratio_to_copy"] = static_cast<double>(lastBeatMs) / copyMs;
        state.counters["longest_gap_ms"] = static_cast<double>(longestGapMs);
    }
} catch (const std::exception& error) {
    fail(state, error.what());
}

BENCHMARK(importing)->Arg(500)->Arg(5000)->Iterations(1)->Unit(benchmark::kSecond);

} // namespace
} // namespace cuestack::bench
