#include "models/problems/project_check.h"

#include "engine/base/text.h"
#include "engine/catalog/checks/validation.h"
#include "engine/catalog/queries/references.h"

#include <unordered_set>

namespace cuestack {
namespace {

class SoundChecker {
public:
    SoundChecker(const Catalog& catalog, const NameIndex& names, const std::filesystem::path& projectFile,
                 SoundSurvey& survey, const SoundCheck& options)
        : catalog_(catalog), names_(names), folder_(projectFile.parent_path()),
          fileName_(pathToUtf8(projectFile.filename())), survey_(survey), options_(options),
          banks_(banksOpenFirst(catalog)) {}

    Problems run() {
        survey_.refresh();
        catalog_.cues.forEach([&](CueId id, const Cue& cue) {
            forEachPart(cue, [&](const Cue& part, const PartPath& path) {
                for (std::size_t index = 0; index < part.clips.size() && !isCancelled(); ++index)
                    checkClip({id, nullptr, part.clips[index].line.number, path, index}, part.clips[index]);
            });
        });
        forEachSoundUse(catalog_, [&](const Use& use) {
            if (!isCancelled()) checkTrack({use.user, &use, use.line}, use.name);
        });
        survey_.refresh(); // The listings are large, and of no use to the next check.
        return std::move(problems_);
    }

private:
    struct Site {
        Subject subject;
        const Use* use = nullptr; ///< Null for a clip.
        int line = 0;
        PartPath path;
        std::size_t clip = 0;
    };

    bool isCancelled() const { return options_.progress.isCancelled(); }

    void report(const Site& site, Severity severity, ProblemKind kind, const std::string& value, std::string message,
                std::string suggestion = {}) {
        problems_.push_back(
            {severity, kind, fileHolding(catalog_, site.subject, fileName_), site.line,
             within(placeOf(catalog_, site.subject), site.use ? site.use->part() : placeOfClip(site.path, site.clip)),
             std::move(message), site.subject, value, std::move(suggestion)});
    }

    /// The header, when the file is usable and headers are being read.
    const AudioInfo* checkFile(const Site& site, const std::string& path, const std::string& onDisk) {
        if (onDisk != path) {
            report(site, Severity::Error, ProblemKind::WrongCase, path,
                   inQuotes(path) + " is spelt " + inQuotes(onDisk) + " on disk, and some systems will not find it",
                   onDisk);
            return nullptr;
        }
        if (!options_.readsHeaders) return nullptr;
        const SoundSurvey::Header& header = survey_.header(folder_ / pathFromUtf8(path));
        const std::string flaw = header.flaw.empty() ? "" : inQuotes(path) + ": " + header.flaw;
        if (header.isCuredByConversion)
            report(site, header.info ? Severity::Warning : Severity::Error, ProblemKind::NeedsConversion, path,
                   flaw + (header.info ? ", so it does not play exactly" : "") + "; import it, which converts it");
        else if (!header.info)
            report(site, Severity::Error, ProblemKind::BadSound, path, flaw);
        else if (!flaw.empty())
            report(site, Severity::Warning, ProblemKind::Content, path, flaw);
        if (!header.info) return nullptr;
        if (options_.onSound) options_.onSound(path, header);
        if (!header.info->warnings.empty() && warnedFiles_.insert(path).second)
            for (const std::string& warning : header.info->warnings)
                report(site, Severity::Warning, ProblemKind::Content, path, inQuotes(path) + ": " + warning);
        return &*header.info;
    }

    void checkClip(const Site& site, const Clip& clip) {
        const std::optional<std::string> onDisk = survey_.spellingOnDisk(folder_, clip.file);
        if (!onDisk) {
            report(site, Severity::Error, ProblemKind::MissingSound, clip.file, inQuotes(clip.file) + " is missing");
            return;
        }
        const AudioInfo* info = checkFile(site, clip.file, *onDisk);
        if (!info || info->frames == 0) return;
        const auto checkCut = [&](const char* key, std::optional<Frames> frame, Frames last) {
            if (frame && *frame > last)
                report(site, Severity::Warning, ProblemKind::Content, clip.file,
                       std::string(key) + ' ' + std::to_string(*frame) + " is past the end of " + inQuotes(clip.file) +
                           " (" + std::to_string(info->frames) + " frames), and is clamped when it plays");
        };
        checkCut("start_frame", clip.startFrame, info->frames - 1);
        checkCut("end_frame", clip.endFrame, info->frames);
        checkCut("loop_start_frame", clip.loopStartFrame, info->frames - 1);
        checkCut("loop_end_frame", clip.loopEndFrame, info->frames);
    }

    void checkTrack(const Site& site, const std::string& target) {
        if (const std::optional<CueId> cue = names_.find(target, banks_)) {
            if (const Bank& bank = catalog_.banks[catalog_.cues[*cue].bank]; !bank.open)
                report(site, Severity::Warning, ProblemKind::Content, target,
                       inQuotes(target) + " is in the bank " + inQuotes(bank.name) + ", which starts closed");
        } else if (const std::optional<std::string> onDisk = survey_.spellingOnDisk(folder_, target)) {
            checkFile(site, target, *onDisk);
        } else {
            const std::string nearest = nearestCue(target);
            report(site, Severity::Error, ProblemKind::MissingSound, target,
                   "no cue or file is named " + inQuotes(target) + didYouMean(nearest), nearest);
        }
    }

    std::string nearestCue(const std::string& name) {
        constexpr std::size_t mostComparisons = 500'000;
        if (cueNames_.empty()) catalog_.cues.forEach([&](CueId, const Cue& cue) { cueNames_.emplace_back(cue.name); });
        return (comparisons_ += cueNames_.size()) > mostComparisons ? std::string() : nearestName(name, cueNames_);
    }

    const Catalog& catalog_;
    const NameIndex& names_;
    std::filesystem::path folder_;
    std::string fileName_;
    SoundSurvey& survey_;
    const SoundCheck& options_;
    std::vector<BankId> banks_;
    std::vector<std::string_view> cueNames_;
    std::size_t comparisons_ = 0;
    std::unordered_set<std::string> warnedFiles_;
    Problems problems_;
};

} // namespace

Problems checkSounds(const Catalog& catalog, const NameIndex& names, const std::filesystem::path& projectFile,
                     SoundSurvey& survey, const SoundCheck& options) {
    return SoundChecker(catalog, names, projectFile, survey, options).run();
}

Problems checkProject(const Catalog& catalog, const std::filesystem::path& projectFile) {
    SoundSizes sizes;
    return checkProject(catalog, projectFile, sizes);
}

Problems checkProject(const Catalog& catalog, const std::filesystem::path& projectFile, SoundSizes& sizes) {
    const NameIndex names(catalog);
    SoundSurvey survey;
    const auto onSound = [&](const std::string& path, const SoundSurvey::Header& header) {
        sizes.try_emplace(path, sizeOf(*header.info));
    };
    const std::string fileName = pathToUtf8(projectFile.filename());
    Problems problems = validate(catalog, names, fileName);
    std::ranges::move(checkSounds(catalog, names, projectFile, survey, {.onSound = onSound}),
                      std::back_inserter(problems));
    std::ranges::move(MemoryLedger::ofPreloadsAndJoins(SoundResolver(catalog, names), sizes).problems(fileName),
                      std::back_inserter(problems));
    return problems;
}

bool isAboutSoundFile(const Problem& problem) {
    return problem.kind == ProblemKind::MissingSound || problem.kind == ProblemKind::WrongCase ||
           problem.kind == ProblemKind::BadSound || problem.kind == ProblemKind::NeedsConversion;
}

bool namesMissingFile(const Problem& problem) {
    return problem.kind == ProblemKind::MissingSound &&
           (std::holds_alternative<CueId>(problem.subject) || withoutAudioExtension(problem.value) != problem.value);
}

} // namespace cuestack
