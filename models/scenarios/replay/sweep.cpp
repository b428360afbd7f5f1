#include "models/scenarios/replay/sweep.h"

#include "engine/base/text.h"
#include "models/base/job_queue.h"

#include <QThread>

#include <atomic>

namespace cuestack {

std::vector<double> sweepValues(const FieldInfo& field, double from, double to, int count) {
    for (const double end : {from, to})
        if (const std::optional<std::string> refusal = field.refusal(end))
            throw std::runtime_error(field.key + (' ' + *refusal));
    std::vector<double> values;
    for (int index = 0; index < count; ++index) {
        const double value = std::lerp(std::min(from, to), std::max(from, to), index / std::max(count - 1.0, 1.0));
        // A value may be applied, and should then read as if it had been typed.
        values.push_back(field.type == FieldType::Integer ? std::round(value) : std::round(value * 1000) / 1000 + 0.0);
    }
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
}

std::vector<SweepPoint> sweep(const Replay& replay, const Setting& setting, const std::vector<double>& values,
                              const SweepOptions& options) {
    const Progress& progress = options.progress;
    std::vector<SweepPoint> points(values.size());
    std::atomic<std::size_t> next = 0;
    const auto work = [&](const Job&) {
        MediaCache media(replay.files()); // A cache serves one thread.
        Replay changed = replay;
        for (std::size_t index = next++; index < values.size() && !progress.isCancelled(); index = next++) {
            setting.set(changed.catalog, values[index]);
            try {
                points[index] = {values[index], measureMix(changed, media, {}, progress)};
            } catch (const ScenarioError& error) {
                throw ScenarioError("at " + numberText(values[index]) + ", " + error.what());
            }
            if (options.onPoint && !progress.isCancelled()) options.onPoint(points[index]);
        }
    };
    const int threads = options.threads > 0 ? options.threads : QThread::idealThreadCount();
    JobQueue queue(JobQueue::Priority::Normal, threads);
    std::vector<QFuture<void>> jobs(std::min<std::size_t>(threads, values.size()));
    for (QFuture<void>& job : jobs) job = queue.start(work);
    for (QFuture<void>& job : jobs) job.waitForFinished();
    return progress.isCancelled() ? std::vector<SweepPoint>() : points;
}

} // namespace cuestack
