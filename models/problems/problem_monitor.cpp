#include "models/problems/problem_monitor.h"

#include "engine/base/text.h"
#include "engine/catalog/checks/validation.h"
#include "models/base/free_memory.h"
#include "models/problems/audio_finding.h"
#include "models/problems/dismissals.h"
#include "models/problems/project_check.h"

namespace cuestack {

ProblemMonitor::ProblemMonitor(const Document& document) : document_(document) {
    constexpr int settleMs = 120;
    settle_.setSingleShot(true);
    settle_.setInterval(settleMs);
    connect(&settle_, &QTimer::timeout, this, &ProblemMonitor::start);
    connect(&document, &Document::changed, this, &ProblemMonitor::recheck);
    connect(&document, &Document::storedChanged, this, [this] {
        hasTrueLines_ = false;
        recheck();
    });
    connect(&document, &Document::reset, this, [this] {
        isNewProject_ = hasTrueLines_ = true;
        recheck();
        show(std::make_shared<Findings>(), std::make_shared<Listing>());
        jobs_.add([this, folder = document_.file().parent_path()](const Job&) { forgetProject(folder); });
        start();
    });
}

const Problem* ProblemMonitor::worstOf(CueId cue) const {
    const auto worst = listing_->worst.find(cue);
    return worst == listing_->worst.end() ? nullptr : &problems()[worst->second];
}

CueLength ProblemMonitor::lengthOf(CueId cue) const {
    const Cue& now = document_.catalog().cues[cue];
    const Cue* checked = findings_->cues.find(cue);
    if (checked && (checked == &now || now.folder || playsParts(now))) return findings_->cueLengths[slotOf(cue)];
    return lengthOfClips(now, findings_->sizes);
}

MemoryCost ProblemMonitor::costOf(CueId cue) const {
    return slotOf(cue) < findings_->cueCosts.size() ? findings_->cueCosts[slotOf(cue)] : MemoryCost();
}

MemoryCost ProblemMonitor::costOf(BankId bank) const {
    const auto cost = findings_->bankCosts.find(bank);
    return cost == findings_->bankCosts.end() ? MemoryCost() : cost->second;
}

void ProblemMonitor::recheck() {
    jobs_.cancelLatest();
    isCurrent_ = false;
    settle_.start();
}

void ProblemMonitor::setAudioFindings(std::shared_ptr<const AudioFindings> heard) {
    jobs_.add([this, heard = std::move(heard)](const Job&) {
        if (heard == heard_) return;
        heard_ = heard;
        // Otherwise a check is on its way, and will list them.
        if (checkedBy_ && !checkedBy_->isCancelled()) publish();
    });
}

/// The next check takes a while, and until then these would hold every cue of a project that is closed.
void ProblemMonitor::forgetProject(const std::filesystem::path& nextFolder) {
    checkedBy_.reset();
    checked_.reset();
    heard_.reset();
    names_ = {};
    if (memory_ && memory_->projectFile().parent_path() == nextFolder) return;
    survey_ = {};
    memory_.reset();
}

void ProblemMonitor::start() {
    settle_.stop();
    if (!document_.isOpen()) return;
    Request request{document_.catalog(), document_.file(), document_.readProblems(), isNewProject_, hasTrueLines_};
    std::erase_if(request.readProblems, [&](const Problem& problem) {
        const BankId* bank = std::get_if<BankId>(&problem.subject);
        return bank && !request.catalog.banks.find(*bank);
    });
    jobs_.replace([this, request = std::move(request)](const Job& job) { run(request, job); });
}

void ProblemMonitor::run(const Request& request, const Job& job) {
    names_.update(request.catalog);
    const Problems content = validate(request.catalog, names_, pathToUtf8(request.file.filename()));
    // Reading every header of a large project takes a while the first time, so what is missing is shown before.
    if (request.isNewProject && !job.isCancelled()) {
        returnFreeMemory();
        check(request, content, false, job);
    }
    check(request, content, true, job);
}

void ProblemMonitor::check(const Request& request, const Problems& content, bool readsHeaders, const Job& job) {
    auto findings = freedInBackground(Findings());
    std::vector<std::pair<const std::string*, std::filesystem::file_time_type>> sounds;
    const auto onSound = [&](const std::string& path, const SoundSurvey::Header& header) {
        if (const auto [sound, isNew] = findings->sizes.try_emplace(path, sizeOf(*header.info)); isNew)
            sounds.emplace_back(&sound->first, header.modified);
    };
    Problems problems = checkSounds(request.catalog, names_, request.file, survey_, {readsHeaders, job, onSound});
    if (job.isCancelled()) return;
    findings->cues = request.catalog.cues;
    findings->cueLengths.resize(slotOf(findings->cues.nextId()));
    findings->cueCosts.resize(findings->cueLengths.size());
    const SoundResolver resolver(request.catalog, names_);
    Pruner pruner(resolver);
    LengthGauge gauge(pruner, request.catalog, findings->sizes);
    MemoryLedger ledger(request.catalog, findings->sizes);
    for (const CueId id : findings->cues.ids()) {
        if (job.isCancelled()) return;
        const ResolvedSound sound = pruner.soundOf(id);
        findings->cueLengths[slotOf(id)] = gauge.lengthOf(sound);
        findings->cueCosts[slotOf(id)] = ledger.add(sound, pruner);
    }
    findings->bankCosts = ledger.banks();
    std::ranges::move(ledger.problems(pathToUtf8(request.file.filename())), std::back_inserter(problems));
    problems.insert(problems.begin(), content.begin(), content.end());
    if (!request.hasTrueLines)
        for (Problem& problem : problems) problem.line = 0;
    problems.insert(problems.begin(), request.readProblems.begin(), request.readProblems.end());
    std::stable_partition(problems.begin(), problems.end(),
                          [](const Problem& problem) { return problem.severity == Severity::Error; });
    findings->dismissals = request.catalog.dismissed;
    findings->isComplete = readsHeaders;
    findings->hasTrueLines = request.hasTrueLines;
    findings->hasMissingFiles = std::ranges::any_of(problems, namesMissingFile);
    findings->problems = std::move(problems);
    checked_ = std::move(findings);
    checkedBy_ = job;
    publish();

    if (sounds.empty()) return;
    if (!memory_ || memory_->projectFile() != request.file) memory_.emplace(request.file);
    for (const auto& [path, modified] : sounds)
        if (!job.isCancelled()) memory_->note(*path, modified);
    memory_->store();
}

void ProblemMonitor::publish() {
    Problems problems = checked_->problems;
    auto listing = freedInBackground(Listing());
    listing->dismissed = takeDismissed(problems, checked_->dismissals);
    listing->heard = heard_;
    if (heard_ && !checked_->dismissals.empty()) {
        auto kept = std::make_shared<AudioFindings>();
        for (const AudioFinding& finding : *heard_)
            if (isDismissed(finding.problem, checked_->dismissals))
                listing->dismissed.push_back(finding.problem);
            else
                kept->push_back(finding);
        listing->heard = std::move(kept);
    }
    if (listing->heard)
        for (const AudioFinding& finding : *listing->heard) {
            problems.push_back(finding.problem);
            if (!checked_->hasTrueLines) problems.back().line = 0;
        }
    for (std::size_t index = 0; index < problems.size(); ++index)
        if (const CueId* cue = std::get_if<CueId>(&problems[index].subject)) listing->worst.emplace(*cue, index);
    if (!listed_ || problems != *listed_) listed_ = std::make_shared<const Problems>(std::move(problems));
    listing->problems = listed_;
    checkedBy_->deliver([this, findings = checked_, listing = std::move(listing)] {
        isCurrent_ = findings->isComplete;
        isNewProject_ = isNewProject_ && !findings->isComplete;
        show(findings, listing);
    });
}

void ProblemMonitor::show(std::shared_ptr<const Findings> findings, std::shared_ptr<const Listing> listing) {
    findings_.swap(findings);
    listing_.swap(listing);
    emit changed();
}

} // namespace cuestack
