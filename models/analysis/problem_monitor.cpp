#include "models/analysis/problem_monitor.h"

#include "engine/catalog/text.h"
#include "engine/catalog/validation.h"
#include "models/analysis/project_check.h"

namespace cuestack {

ProblemMonitor::ProblemMonitor(const Document& document) : document_(document) {
    constexpr int settleMs = 120;
    worker_.setMaxThreadCount(1);
    worker_.setThreadPriority(QThread::LowPriority);
    settle_.setSingleShot(true);
    settle_.setInterval(settleMs);
    connect(&settle_, &QTimer::timeout, this, &ProblemMonitor::start);
    connect(&document, &Document::changed, this, &ProblemMonitor::recheck);
    connect(&document, &Document::saved, this, &ProblemMonitor::recheck);
    connect(&document, &Document::reset, this, [this] {
        findings_ = std::make_shared<Findings>();
        isNewProject_ = true;
        ++round_;
        start();
        emit changed();
    });
}

ProblemMonitor::~ProblemMonitor() {
    ++round_;
    worker_.waitForDone();
}

const Problem* ProblemMonitor::worstOf(CueId cue) const {
    const auto worst = findings_->worst.find(cue);
    return worst == findings_->worst.end() ? nullptr : &findings_->problems[worst->second];
}

std::optional<double> ProblemMonitor::lengthSeconds(const Clip& clip) const {
    const auto known = findings_->lengths.find(clip.file);
    if (known == findings_->lengths.end()) return std::nullopt;
    const FileLength& file = known->second;
    const Frames end = std::min(clip.endFrame.value_or(file.frames), file.frames);
    return static_cast<double>(std::max<Frames>(end - clip.startFrame, 0)) / file.rateHz;
}

void ProblemMonitor::recheck() {
    ++round_;
    settle_.start();
}

void ProblemMonitor::start() {
    settle_.stop();
    if (!document_.isOpen()) return;
    Job job{round_, document_.catalog(), document_.file(), document_.readProblems(), isNewProject_};
    std::erase_if(job.readProblems, [&](const Problem& problem) {
        const BankId* bank = std::get_if<BankId>(&problem.subject);
        return bank && !job.catalog.banks.find(*bank);
    });
    worker_.start([this, job = std::move(job)] { run(job); });
}

void ProblemMonitor::run(const Job& job) {
    const auto isOvertaken = [&] { return job.round != round_; };
    if (isOvertaken()) return;
    names_.update(job.catalog);
    Problems content = job.readProblems;
    std::ranges::move(validate(job.catalog, names_, pathToUtf8(job.file.filename())), std::back_inserter(content));
    // Reading every header of a large project takes a while the first time, so what is missing is shown before.
    for (const bool readsHeaders : {false, true}) {
        if (!readsHeaders && !job.isNewProject) continue;
        Problems problems = content;
        std::ranges::move(checkSounds(job.catalog, names_, job.file, survey_, {readsHeaders, isOvertaken}),
                          std::back_inserter(problems));
        if (isOvertaken()) return;
        publish(job, std::move(problems), readsHeaders);
    }
}

void ProblemMonitor::publish(const Job& job, Problems problems, bool isComplete) {
    auto findings = std::make_shared<Findings>();
    std::stable_partition(problems.begin(), problems.end(),
                          [](const Problem& problem) { return problem.severity == Severity::Error; });
    for (std::size_t index = 0; index < problems.size(); ++index)
        if (const CueId* cue = std::get_if<CueId>(&problems[index].subject)) findings->worst.emplace(*cue, index);
    findings->problems = std::move(problems);
    if (isComplete)
        job.catalog.cues.forEach([&](CueId, const Cue& cue) {
            for (const Clip& clip : cue.clips) {
                if (job.round != round_ || findings->lengths.contains(clip.file)) continue;
                const auto& info = survey_.header(job.file.parent_path() / pathFromUtf8(clip.file)).info;
                if (info && info->frames > 0) findings->lengths[clip.file] = {info->frames, info->rateHz};
            }
        });
    QMetaObject::invokeMethod(this, [this, round = job.round, isComplete, findings] {
        if (round != round_) return;
        findings_ = findings;
        if (isComplete) shownRound_ = round;
        isNewProject_ = isNewProject_ && !isComplete;
        emit changed();
    });
}

} // namespace cuestack
