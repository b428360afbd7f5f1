#include "models/problems/audio/loudness_match.h"

#include "models/audio/layout/resolved_sound.h"

#include <unordered_set>

namespace cuestack {
namespace {

using Outcome = Match::Outcome;

bool isAudible(const Level& level) {
    return level.hasLoudness() && level.truePeakDb >= silentPeakDb;
}

/// `otherGainDb` is what the engine adds to the gain that is set.
void aim(Match& match, double targetLufs, double otherGainDb, const MatchRule& rule) {
    const auto tenthsBelow = [](double decibels) { return std::floor(decibels * 10 + 1e-6) / 10; };
    const double wantedDb = std::round((match.oldGainDb + targetLufs - match.level->loudness.lufs) * 10) / 10;
    const double ceilingDb = tenthsBelow(match.oldGainDb + rule.ceilingDb - match.level->truePeakDb);
    const double capDb =
        std::min({std::max(rule.highestGainDb, match.oldGainDb), maxGainDb, tenthsBelow(maxGainDb - otherGainDb)});
    // Adding zero turns a negative zero into the default, which is not saved.
    match.newGainDb = std::max(std::min({wantedDb, ceilingDb, capDb}), silenceDb) + 0.0;
    if (match.newGainDb < wantedDb)
        match.outcome = ceilingDb <= capDb ? Outcome::AtCeiling : Outcome::GainCapped;
    else
        match.outcome = match.newGainDb == match.oldGainDb ? Outcome::AlreadyThere : Outcome::Matched;
}

Match matchOfCue(CueId id, const Cue& cue, const AudioReport& report, const CueLevels& levels, const MatchRule& rule) {
    Match match{id, std::nullopt, Outcome::Unreadable, report.levelOf(id, cue), cue.gainDb, cue.gainDb};
    if (!match.level) return match;
    match.outcome = Outcome::Silent;
    // Silence is judged before the gains, so that a sound that was only turned down can be brought back.
    const bool hasSound = std::ranges::any_of(levels.takes, [](const auto& take) { return take && isAudible(*take); });
    if (!hasSound || !match.level->hasLoudness()) return match;
    const double innerGainDb = levels.kind == CueLevels::Kind::Clips
                                   ? std::max(std::ranges::max(cue.clips, {}, &Clip::gainDb).gainDb, 0.0)
                                   : levels.highestPartGainDb;
    aim(match, rule.targetLufs, levels.folderGainDb + innerGainDb, rule);
    return match;
}

void addMatchesOfTakes(Matches& matches, CueId id, const Cue& cue, const AudioReport& report, const CueLevels& levels,
                       const MatchRule& rule) {
    if (levels.kind != CueLevels::Kind::Clips || levels.takes.empty()) {
        const Outcome outcome = levels.kind == CueLevels::Kind::Join    ? Outcome::Joined
                                : levels.kind == CueLevels::Kind::Parts ? Outcome::HasParts
                                                                        : Outcome::Unreadable;
        matches.push_back({id, std::nullopt, outcome, report.levelOf(id, cue), cue.gainDb, cue.gainDb});
        return;
    }
    std::vector<std::size_t> audible;
    std::vector<double> lufs;
    for (std::size_t clip = 0; clip < levels.takes.size(); ++clip) {
        const std::optional<Level>& take = levels.takes[clip];
        const double gainDb = cue.clips[clip].gainDb;
        Match match{id, clip, take ? Outcome::Silent : Outcome::Unreadable, std::nullopt, gainDb, gainDb};
        if (take) match.level = take->withGain(levels.gainDbOfTake(cue, clip));
        if (take && isAudible(*take) && match.level->hasLoudness()) {
            audible.push_back(matches.size());
            lufs.push_back(match.level->loudness.lufs);
        }
        matches.push_back(match);
    }
    if (audible.empty()) return;
    const double targetLufs = rule.scope == MatchRule::Scope::Takes ? rule.targetLufs : middleLufs(std::move(lufs));
    for (const std::size_t index : audible) aim(matches[index], targetLufs, levels.gainDbOf(cue), rule);
}

std::unordered_set<CueId> cuesNamedBy(const std::vector<CueId>& cues, const Catalog& catalog,
                                      const AudioReport& report) {
    std::unordered_set<CueId> named;
    for (const CueId id : cues)
        if (const Cue* cue = catalog.cues.find(id); cue && playsParts(*cue))
            if (const CueLevels* levels = report.levelsOf(id, *cue))
                named.insert(levels->namedCues.begin(), levels->namedCues.end());
    return named;
}

} // namespace

Matches planMatches(const Catalog& catalog, const AudioReport& report, const std::vector<CueId>& cues,
                    const MatchRule& rule) {
    Matches matches;
    matches.reserve(cues.size());
    // The report knows nothing of later edits to what a cue inherits or names.
    const bool knowsFolders = catalog.folders == report.catalog.folders;
    const bool knowsParts =
        knowsFolders && catalog.cues == report.catalog.cues && catalog.parameters == report.catalog.parameters;
    const std::unordered_set<CueId> parts = cuesNamedBy(cues, catalog, report);
    for (const CueId id : cues) {
        const Cue* cue = catalog.cues.find(id);
        if (!cue) continue;
        const CueLevels* levels = report.levelsOf(id, *cue);
        if (!levels || (cue->folder && !knowsFolders) || (playsParts(*cue) && !knowsParts))
            matches.push_back({id, std::nullopt, Outcome::Unmeasured, std::nullopt, cue->gainDb, cue->gainDb});
        else if (rule.scope == MatchRule::Scope::Cues && parts.contains(id))
            matches.push_back({id, std::nullopt, Outcome::IsPart, report.levelOf(id, *cue), cue->gainDb, cue->gainDb});
        else if (rule.scope == MatchRule::Scope::Cues)
            matches.push_back(matchOfCue(id, *cue, report, *levels, rule));
        else
            addMatchesOfTakes(matches, id, *cue, report, *levels, rule);
    }
    return matches;
}

bool applyMatches(Document& document, const Matches& matches) {
    return document.edit(Document::tr("Match loudness"), [&](Catalog& draft) {
        for (const Match& match : matches)
            if (match.newGainDb != match.oldGainDb)
                draft.cues.update(match.cue, [&](Cue& cue) {
                    (match.clip ? cue.clips.at(*match.clip).gainDb : cue.gainDb) = match.newGainDb;
                });
    });
}

QString outcomeText(Outcome outcome) {
    switch (outcome) {
    case Outcome::Matched: return Document::tr("matched");
    case Outcome::AlreadyThere: return Document::tr("already there");
    case Outcome::GainCapped: return Document::tr("held at the highest gain");
    case Outcome::AtCeiling: return Document::tr("held at the ceiling");
    case Outcome::Silent: return Document::tr("skipped as silent");
    case Outcome::Unreadable: return Document::tr("skipped with no sound to read");
    case Outcome::Joined: return Document::tr("skipped as a join");
    case Outcome::HasParts: return Document::tr("skipped as it has parts");
    case Outcome::IsPart: return Document::tr("skipped as a part of another");
    case Outcome::Unmeasured: break;
    }
    return Document::tr("being measured");
}

QString summaryOf(const Matches& matches) {
    std::map<Outcome, int> counts;
    for (const Match& match : matches) ++counts[match.outcome];
    QStringList parts;
    for (const auto& [outcome, count] : counts) parts += QString::number(count) + ' ' + outcomeText(outcome);
    return parts.join(", ");
}

} // namespace cuestack
