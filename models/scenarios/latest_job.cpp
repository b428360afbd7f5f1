#include "models/scenarios/latest_job.h"

namespace cuestack {

LatestJob::LatestJob() {
    worker_.setMaxThreadCount(1);
    worker_.setThreadPriority(QThread::LowPriority);
}

LatestJob::~LatestJob() {
    cancel();
    worker_.waitForDone();
}

void LatestJob::start(std::function<void(const KeepsGoing&, const Deliver&)> work) {
    worker_.start([this, round = ++round_, work = std::move(work)] {
        const KeepsGoing keepsGoing = [this, round] { return round == round_; };
        const Deliver deliver = [&](std::function<void()> take) {
            QMetaObject::invokeMethod(&receiver_, [keepsGoing, take = std::move(take)] {
                if (keepsGoing()) take();
            });
        };
        if (keepsGoing()) work(keepsGoing, deliver);
    });
}

} // namespace cuestack
