#include "engine/catalog/checks/validation.h"

#include "engine/catalog/checks/action_checks.h"
#include "engine/catalog/checks/name_checks.h"
#include "engine/catalog/checks/record_checks.h"
#include "engine/catalog/files/migration.h"
#include "engine/catalog/import_key.h"
#include "engine/catalog/queries/references.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace cuestack {
namespace {

using Words = std::vector<std::string_view>;

template <class Record>
const Words& knownKeysOf() {
    static const Words& keys = *[] {
        auto* all = new Words;
        forEachKey<Record>([&](const char* key) { all->emplace_back(key); });
        if constexpr (std::is_same_v<Record, Catalog>) {
            forEachKind([&]<class Kind>(std::type_identity<Kind>) {
                if (!std::is_same_v<Kind, Cue>) all->emplace_back(kindOf<Kind>.key);
            });
            forEachSection([&](const char* key, auto /*section*/) { all->emplace_back(key); });
        }
        return all;
    }();
    return keys;
}

/// Remembers its answers, since a generated project repeats one slip in every cue.
class Suggester {
public:
    std::string nearest(const std::string& typed, const Words& candidates) {
        constexpr std::size_t mostComparisons = 500'000;
        const std::size_t mostSearches = std::min<std::size_t>(200, mostComparisons / (candidates.size() + 1));
        std::map<std::string, std::string>& answers = answers_[&candidates];
        if (const auto known = answers.find(typed); known != answers.end()) return known->second;
        return answers.size() < mostSearches ? answers[typed] = nearestName(typed, candidates) : std::string();
    }

private:
    std::map<const Words*, std::map<std::string, std::string>> answers_;
};

/// The records of one kind, as references look for them.
struct Targets {
    std::function<bool(const std::string&)> holds;
    std::string lastFound; ///< Most cues name the same bus as the one before.
    Words names;           ///< For suggestions, and empty until one is needed.
};

/// Checks what the schema says of every record: its keys, and that its references lead somewhere.
class Validator {
public:
    Validator(const Catalog& catalog, const NameIndex& names, const std::string& fileName)
        : catalog_(catalog), names_(names), fileName_(fileName), survey_(catalog, names),
          checker_(catalog, names, survey_, findings_) {}

    Problems run() {
        if (catalog_.shape == Shape::Project) {
            checkKeys({}, "", catalog_.unknown, knownKeysOf<Catalog>());
            forEachSection([&]<class Section>(const char* key, Section Catalog::*section) {
                checkKeys({}, key, (catalog_.*section).unknown, knownKeysOf<Section>());
            });
            forEachKind([&]<class Record>(std::type_identity<Record>) {
                if (!std::is_same_v<Record, Stack>) checkTable<Record>();
            });
            report(checkScores(catalog_, survey_));
            report(checkTriggers(catalog_));
            report(checkActions(catalog_, names_));
        } else {
            checkKeys({}, "", catalog_.unknown, noKeys_);
        }
        checkTable<Stack>();
        report(checkNames(catalog_, names_));
        return std::move(problems_);
    }

private:
    Problem& report(const Finding& found) {
        return problems_.emplace_back(
            Problem{found.severity, found.kind, fileHolding(catalog_, found.subject, fileName_), found.line,
                    within(placeOf(catalog_, found.subject), found.part), found.message, found.subject, found.value});
    }

    void report(const std::vector<Finding>& findings) {
        for (const Finding& found : findings) {
            if (found.candidates)
                reportWithNearest(found, *found.candidates);
            else
                report(found);
        }
    }

    void reportWithNearest(const Finding& found, const Words& candidates) {
        Problem& problem = report(found);
        problem.suggestion = suggester_.nearest(found.value, candidates);
        problem.message += didYouMean(problem.suggestion);
    }

    template <class Record>
    void checkTable() {
        const UseVisit visitUse = [this](const Use& use) { checkUse(use); };
        tableOf<Record>(catalog_).forEach([&](IdOf<Record> id, const Record& record) {
            forEachHolder(record, [&]<class Holder>(const Holder& holder, const ElementPlace* place) {
                // An action's other keys are its command's.
                if (!holder.unknown.empty() && !std::is_same_v<Holder, CueAction>)
                    checkKeys(id, describe(place), holder.unknown, knownKeysOf<Holder>());
                forEachList<Holder>([&]<class Element>(const List<Holder, Element>& list) {
                    if constexpr (Keyed<Element>) checkRepeats(id, holder.*list.member, list, place);
                });
            });
            if constexpr (std::is_same_v<Record, Bank>) checkKeysInFile(id, record);
            forEachUseBy(catalog_, id, visitUse);
            if constexpr (requires(RecordChecker checker) { checker.check(id, record); }) checker_.check(id, record);
            if (!findings_.empty()) report(std::exchange(findings_, {}));
        });
    }

    void checkKeys(const Subject& subject, const std::string& part, const UnknownKeys& unknown, const Words& known) {
        for (const Json& member : unknown) {
            const Problems errors = errorsOfKeptKey(member);
            for (const Problem& error : errors)
                report(Finding{Severity::Error, subject, within(part, error.place), error.line, error.message,
                               error.kind, member.key});
            if (errors.empty() && member.key != "$schema" && member.key != importKey)
                reportWithNearest({Severity::Warning, subject, part, member.line,
                                   "unknown key " + inQuotes(member.key) + " is kept, but has no effect",
                                   ProblemKind::UnknownKey, member.key},
                                  known);
        }
    }

    void checkKeysInFile(BankId id, const Bank& bank) {
        const std::size_t first = problems_.size();
        checkKeys(id, "", bank.unknownInFile, bankFileKeys_);
        for (std::size_t index = first; index < problems_.size(); ++index)
            problems_[index].file = bank.file.value_or(fileName_);
    }

    void checkUse(const Use& use) {
        if (use.reference.mayBeFile) return;        // Only the disk can tell.
        if (&use.target == &kindOf<Folder>) return; // A folder is listed only to set something.
        Targets& targets = targets_[&use.target];
        if (!use.name.empty() && use.name == targets.lastFound) return;
        if (!targets.holds) targets.holds = lookupOf(use.target);
        if (targets.holds(use.name)) {
            targets.lastFound = use.name;
            return;
        }
        if (targets.names.empty()) targets.names = catalog_.namesOf(use.target);
        reportWithNearest({Severity::Error, use.user, use.part(), use.line,
                           fmt::format("there is no {} {}", use.target.noun, inQuotes(use.name)),
                           use.target.whenUnknown, use.name},
                          targets.names);
    }

    std::function<bool(const std::string&)> lookupOf(const KindInfo& kind) const {
        std::function<bool(const std::string&)> holds;
        visitKind(kind, [&]<class Record>(std::type_identity<Record>) {
            if constexpr (std::is_same_v<Record, Cue>)
                holds = [this, banks = banksOpenFirst(catalog_)](const std::string& name) {
                    return names_.find(name, banks).has_value();
                };
            else if constexpr (Named<Record>)
                holds = [finder = RecordFinder<Record>(tableOf<Record>(catalog_))](const std::string& name) {
                    return finder.find(name).has_value();
                };
        });
        return holds;
    }

    /// The reader has checked a list that is by name. Elsewhere two keys are the same if they find the same record.
    template <Keyed Element>
    void checkRepeats(const Subject& subject, const std::vector<Element>& elements, const ListInfo& list,
                      const ElementPlace* outer) {
        if (list.isByName || elements.size() < 2) return;
        std::set<std::string> named;
        for (std::size_t index = 0; index < elements.size(); ++index) {
            const std::string& name = elements[index].*Schema<Element>::keyedBy;
            std::string meant = identityOf(elements[index]);
            forEachReference<Element>([&]<class Row>(const Row& reference) {
                using Target = typename Row::Target;
                if (namesIn(elements[index].*reference.member).data() != &name) return;
                const auto id = catalog_.find<Target>(name);
                meant = id ? tableOf<Target>(catalog_)[*id].name : "";
            });
            if (const ElementPlace place{outer, list, index}; !meant.empty() && !named.insert(meant).second)
                report(Finding{Severity::Error, subject, describe(&place), elements[index].line.number,
                               fmt::format("an earlier {} names {} too; keep one", list.noun, inQuotes(name))});
        }
    }

    const Catalog& catalog_;
    const NameIndex& names_;
    const std::string& fileName_;
    const Words noKeys_;
    const Words bankFileKeys_{"cues"};
    std::map<const KindInfo*, Targets> targets_;
    Suggester suggester_;
    std::vector<Finding> findings_;
    CueSurvey survey_;
    RecordChecker checker_;
    Problems problems_;
};

} // namespace

Problems validate(const Catalog& catalog, const NameIndex& names, const std::string& projectFileName) {
    return Validator(catalog, names, projectFileName).run();
}

std::string fileHolding(const Catalog& catalog, const Subject& subject, const std::string& projectFileName) {
    const CueId* cue = std::get_if<CueId>(&subject);
    if (!cue) return projectFileName;
    const std::string inlineHolder = catalog.shape == Shape::StackFile ? "catalog.json" : projectFileName;
    return catalog.banks[catalog.cues[*cue].bank].file.value_or(inlineHolder);
}

std::string placeOf(const Catalog& catalog, const Subject& subject) {
    std::string place;
    visitSubject(subject, [&]<class Record>(std::type_identity<Record>, auto id) {
        if constexpr (Named<Record>)
            place = kindOf<Record>.noun + (' ' + inQuotes(tableOf<Record>(catalog)[id].name));
        else
            place = fmt::format("{} {}", kindOf<Record>.noun, static_cast<std::size_t>(id) + 1);
    });
    return place;
}

} // namespace cuestack
