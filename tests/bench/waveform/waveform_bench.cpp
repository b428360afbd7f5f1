#include "models/base/qt_text.h"
#include "tests/bench/failure.h"
#include "tests/bench/statistics.h"
#include "ui/waveform/wave_view.h"
#include "ui/waveform/waveform_panel.h"

#include <QApplication>
#include <QDataStream>
#include <QElapsedTimer>
#include <QFile>
#include <QTemporaryDir>
#include <QWheelEvent>

#include <benchmark/benchmark.h>

#include <random>

namespace cuestack::bench {
namespace {

constexpr int hourSeconds = 3600;
constexpr int wheelNotch = 120;

/// 16-bit stereo noise at 48 kHz and nearly full scale, which fills the most pixels and makes the longest lines.
void writeHourOfNoise(const QString& path) {
    constexpr quint32 bytesPerSecond = outputRateHz * 4;
    std::mt19937 random(1);
    std::vector<qint16> second(std::size_t{2} * outputRateHz);
    std::ranges::generate(second, [&] { return static_cast<int>(random() % 60'000) - 30'000; });

    QFile file(path);
    file.open(QIODevice::WriteOnly);
    QDataStream out(&file);
    out.setByteOrder(QDataStream::LittleEndian);
    out.writeRawData("RIFF", 4);
    out << hourSeconds * bytesPerSecond + 36;
    out.writeRawData("WAVEfmt ", 8);
    out << quint32{16} << quint16{1} << quint16{2} << outputRateHz << bytesPerSecond << quint16{4} << quint16{16};
    out.writeRawData("data", 4);
    out << hourSeconds * bytesPerSecond;
    for (int written = 0; written < hourSeconds; ++written)
        out.writeRawData(reinterpret_cast<const char*>(second.data()), bytesPerSecond);
    if (out.status() != QDataStream::Ok || !file.flush())
        throw std::runtime_error("cannot write 691 MB to " + path.toStdString());
}

double msSince(const QElapsedTimer& timer) {
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// The real panel, showing a looping cue of one hour.
class HourInView {
public:
    HourInView(const QTemporaryDir& folder, int widthPx) {
        if (!workspace_.document.open(pathFromQt(folder.filePath("hour.cuestack.json"))).empty())
            throw std::runtime_error("the project does not open");
        panel_.resize(widthPx, 200);
        panel_.show();
        QElapsedTimer timer;
        timer.start();
        workspace_.catalog().cues.forEach([this](CueId id, const Cue&) { workspace_.selection.select(id); });
        waitUntil([this] { return !view_->notice().startsWith("Reading"); });
        firstWaveMs = msSince(timer);
        waitUntil([this] { return !workspace_.peaks.isBusy(); });
        wholeWaveMs = msSince(timer);
        if (std::llround(axis().length()) != Frames{hourSeconds} * outputRateHz)
            throw std::runtime_error("the hour is not shown. " + view_->notice().toStdString());
    }

    const TimeAxis& axis() const { return view_->axis(); }

    /// From the wheel's event to the finished picture, with the wait for any samples that it needs.
    double turnWheelMs(QPoint angle) {
        const QPoint at = view_->rect().center();
        QWheelEvent wheel(at, view_->mapToGlobal(at), {}, angle, {}, {}, Qt::NoScrollPhase, false);
        QElapsedTimer timer;
        timer.start();
        QApplication::sendEvent(view_, &wheel);
        QApplication::processEvents();
        waitUntil([this] { return !view_->isReadingSamples(); });
        return msSince(timer);
    }

    double firstWaveMs = 0;
    double wholeWaveMs = 0;

private:
    static void waitUntil(const std::function<bool()>& condition) {
        while (!condition()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QApplication::processEvents();
    }

    Workspace workspace_{{.silent = true}};
    WaveformPanel panel_{workspace_};
    WaveView* view_ = panel_.findChild<WaveView*>();
};

/// Zooms in by notches to single samples, scrolling at each scale, and then back out.
void waveform(benchmark::State& state) try {
    constexpr int scrollsPerScale = 20;
    const auto widthPx = static_cast<int>(state.range(0));
    const QTemporaryDir folder;
    writeHourOfNoise(folder.filePath("hour.wav"));
    QFile project(folder.filePath("hour.cuestack.json"));
    project.open(QIODevice::WriteOnly);
    project.write(
        R"({"cuestack": 1, "banks": [{"name": "b", "cues": {"hour": {"loop": true, "clips": ["hour.wav"]}}}]})");
    project.close();

    HourInView hour(folder, widthPx);
    std::vector<double> stepsMs;
    while (state.KeepRunning()) {
        while (!hour.axis().isClosest()) {
            stepsMs.push_back(hour.turnWheelMs({0, wheelNotch}));
            for (int scroll = 0; scroll < scrollsPerScale; ++scroll) {
                // The widest views reach the file's end, and a step that moves nothing is not counted.
                const double first = hour.axis().first();
                const double stepMs =
                    hour.turnWheelMs({scroll < scrollsPerScale / 2 ? -wheelNotch : wheelNotch / 2, 0});
                if (hour.axis().first() != first) stepsMs.push_back(stepMs);
            }
        }
        while (!hour.axis().showsAll()) stepsMs.push_back(hour.turnWheelMs({0, -wheelNotch}));
    }
    state.counters["steps"] = static_cast<double>(stepsMs.size());
    state.counters["step_median_ms"] = median(stepsMs);
    state.counters["step_p99_ms"] = quantile(stepsMs, 0.99);
    state.counters["step_worst_ms"] = quantile(stepsMs, 1);
    state.counters["first_wave_ms"] = hour.firstWaveMs;
    state.counters["whole_wave_ms"] = hour.wholeWaveMs;
    state.counters["from_cache_ms"] = HourInView(folder, widthPx).wholeWaveMs;
} catch (const std::exception& error) {
    fail(state, error.what());
}

BENCHMARK(waveform)->ArgName("width")->Arg(840)->Arg(2560)->Iterations(1)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace cuestack::bench
