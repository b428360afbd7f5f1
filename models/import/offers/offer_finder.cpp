#include "models/import/offers/offer_finder.h"

#include "engine/base/limits.h"
#include "models/base/qt_text.h"
#include "models/edits/name_edits.h"
#include "models/import/sounds/cue_memory.h"
#include "models/import/sounds/destination.h"
#include "models/import/sounds/name_words.h"
#include "models/import/sounds/take_sets.h"

#include <QSet>

namespace cuestack {
namespace {

/// The folded words of the two folders above a file, the nearer first. One with a number in its name is a delivery's,
/// and ends them.
std::vector<QStringList> wordsOfFolders(std::filesystem::path folder) {
    std::vector<QStringList> folders;
    for (; folders.size() < 2; folder = folder.parent_path()) {
        const QString name = asCueName(folder.filename());
        if (std::ranges::any_of(name, [](QChar letter) { return letter.isDigit(); })) break;
        folders.push_back(foldedWords(wordsOfName(name)));
    }
    return folders;
}

/// A proposed cue, in words.
struct WordedCue {
    WordedCue(const ProposedCue& proposed, const std::vector<QStringList>& folders) : cue(&proposed) {
        stem = proposed.sounds.front().name();
        if (std::ranges::none_of(stem, [](QChar letter) { return letter.isLetter(); }))
            stem.clear();
        else if (proposed.sounds.size() > 1)
            stem = commonNameOf({stem, proposed.sounds.back().name()});
        spelt = wordsOfName(stem);
        QStringList own = foldedWords(spelt);
        // `x_loop_end` is the end of `x_loop`.
        if (const qsizetype last = own.size() - 1;
            last > 0 && own[last - 1] == loopStage && !stageOfWord(own[last]).isEmpty())
            for (QStringList* words : {&spelt, &own}) words->removeAt(last - 1);
        readings = {own};
        QStringList nested = own;
        for (const QStringList& words : folders) {
            if (readings.size() > 1) readings.push_back(words + own);
            readings.push_back(nested = words + nested);
            const LabelKind* kind = words.size() == 1 ? kindOfLabel(words.front()) : nullptr;
            if (kind && kind->isOfFootsteps && std::ranges::count(foldedWords(spelt), kind, kindOfLabel) == 0)
                spelt.prepend(words.front());
        }
    }

    const ProposedCue* cue;
    QString stem;                      ///< Empty for takes called 1.wav, 2.wav and so on.
    QStringList spelt;                 ///< Its name's, after those of the folders that are labels.
    std::vector<QStringList> readings; ///< Folded: its name's, and then with its folders' in front.
    bool isInOffer = false;
};

/// Cues whose names differ only in words that have a meaning.
struct NameFamily {
    QStringList pattern;
    std::vector<qsizetype> places;       ///< Of the gaps, by level.
    std::vector<const LabelKind*> kinds; ///< Empty for a sequence.
    std::vector<WordedCue*> cues;
};

NameFamily stagedFamilyOf(const QStringList& words) {
    NameFamily family{words};
    const auto stage =
        std::find_if(words.rbegin(), words.rend(), [](const QString& word) { return !stageOfWord(word).isEmpty(); });
    if (stage != words.rend())
        family.pattern[family.places.emplace_back(words.rend() - stage - 1)] = NamePattern::stageGap;
    return family;
}

NameFamily labelledFamilyOf(const QStringList& words) {
    NameFamily family{words};
    for (const LabelKind& kind : labelKinds()) {
        const auto word = std::ranges::find(words, &kind, kindOfLabel);
        if (word == words.end() || (!kind.isOfFootsteps && !family.kinds.empty())) continue;
        family.pattern[family.places.emplace_back(word - words.begin())] = NamePattern::gapOf(std::ssize(family.kinds));
        family.kinds.push_back(&kind);
    }
    return family;
}

bool hasAnyOf(const QStringList& words, const char* wanted) {
    return std::ranges::any_of(QString(wanted).split(' '), [&](const QString& word) { return words.contains(word); });
}

class OfferFinder {
public:
    OfferFinder(const std::vector<ProposedCue>& cues, const Catalog& catalog, const NameIndex& names)
        : catalog_(catalog), findCue_(cueFinderOf(catalog, names)) {
        std::optional<std::filesystem::path> folder;
        std::vector<QStringList> folderWords;
        bool areLines = false; // Each line of a language has words of its own.
        for (const ProposedCue& cue : cues) {
            takenNames_.insert(matchKey(cue.name.toStdString()));
            if (const std::filesystem::path own = cue.sounds.front().file.parent_path(); own != folder) {
                folder = own;
                folderWords = wordsOfFolders(own);
                areLines = isLanguageFolder(own);
            }
            if (!areLines) cues_.emplace_back(cue, folderWords);
        }
    }

    std::vector<PartOffer> run() {
        if (cues_.empty()) return {};
        catalog_.cues.forEach([&](CueId id, const Cue& cue) {
            if (!cue.parts.empty())
                for (CueLayout& layout : layoutsRememberedBy(cue)) offerUpdate(id, std::move(layout));
        });
        for (const NameFamily& family : familiesBy(stagedFamilyOf)) offerSequence(family);
        const std::vector<NameFamily> families = familiesBy(labelledFamilyOf);
        for (const NameFamily& family : families)
            for (WordedCue* cue : family.cues) fellows_[cue] = family.cues.size();
        for (const NameFamily& family : families) offerSwitch(family);
        return std::move(offers_);
    }

private:
    /// The largest first.
    std::vector<NameFamily> familiesBy(NameFamily (*familyOf)(const QStringList&)) {
        std::map<QStringList, NameFamily> byPattern;
        for (WordedCue& cue : cues_) {
            const NameFamily own = familyOf(foldedWords(cue.spelt));
            if (cue.isInOffer || own.places.empty()) continue;
            QStringList key = own.pattern;
            for (const LabelKind* kind : own.kinds) key += kind->parameter;
            if (own.kinds.empty()) key += pathToQt(cue.cue->sounds.front().file.parent_path());
            byPattern.try_emplace(key, own).first->second.cues.push_back(&cue);
        }
        std::vector<NameFamily> families;
        for (auto& [pattern, family] : byPattern)
            if (family.cues.size() > 1) families.push_back(std::move(family));
        std::ranges::stable_sort(families, std::greater(), [](const NameFamily& family) { return family.cues.size(); });
        return families;
    }

    /// Whether a cue other than `whole` has had one of its sounds, or has its name.
    bool belongsElsewhere(const WordedCue& worded, std::optional<CueId> whole) const {
        for (const FoundSound& sound : worded.cue->sounds)
            for (const auto& [bank, known] : sound.knownIn)
                if (known.cue != whole) return true;
        const std::optional<CueId> named = findCue_(worded.cue->name);
        return named && named != whole;
    }

    /// Where there are several labels, one must be known. With no other words, a name is no proof, so all must.
    static std::optional<QStringList> labelsOf(const WordedCue& cue, const NamePattern& pattern,
                                               const NamePattern::IsKnown& isKnown) {
        const qsizetype needed = !pattern.hasOwnWords() ? pattern.levels() : pattern.levels() > 1 ? 1 : 0;
        std::optional<NamePattern::Match> best;
        for (const QStringList& words : std::span(cue.readings).first(pattern.hasStage() ? 1 : cue.readings.size()))
            if (auto match = pattern.match(words, isKnown);
                match && match->known >= needed && (!best || match->known > best->known))
                best = std::move(match);
        return best ? std::optional(best->labels) : std::nullopt;
    }

    void offerUpdate(CueId id, CueLayout layout) {
        const NamePattern pattern(layout.pattern);
        if (pattern.hasStage() ? !pattern.hasOwnWords() : pattern.levels() != layout.parameters.size()) return;
        std::vector<QStringList> labels;
        std::vector<const LabelKind*> kinds;
        for (QString& name : layout.parameters) {
            QStringList& own = labels.emplace_back();
            if (const std::optional<ParameterId> parameter = catalog_.find<Parameter>(name.toStdString())) {
                name = toQt(catalog_.parameters[*parameter].name);
                for (const std::string& label : catalog_.parameters[*parameter].labels) own += toQt(matchKey(label));
                for (const LabelAlias& alias : catalog_.parameters[*parameter].labelAliases)
                    own += toQt(matchKey(alias.name));
            }
            kinds.push_back(kindOfLabels(own));
        }
        const auto isKnown = [&](qsizetype level, const QString& label) {
            return labels[level].contains(label) || (kinds[level] && kindOfLabel(label) == kinds[level]);
        };
        // There is no end of surfaces, but `hit_sword` is no fellow of `hit_soft` and `hit_hard`.
        const bool takesAnyLabel = kinds.size() != 1 || !kinds.front() || kinds.front()->isOfFootsteps;
        std::vector<OfferMember> members;
        std::vector<QSet<QString>> fresh(pattern.levels());
        for (WordedCue& cue : cues_) {
            const std::optional<QStringList> own = cue.isInOffer ? std::nullopt : labelsOf(cue, pattern, isKnown);
            if (!own || belongsElsewhere(cue, id) || (!takesAnyLabel && !isKnown(0, own->front()))) continue;
            members.push_back({cue.cue, *own});
            cue.isInOffer = true;
            if (std::ranges::any_of(cue.cue->sounds, [](const FoundSound& sound) { return sound.knownIn.empty(); }))
                for (qsizetype level = 0; level < own->size(); ++level) fresh[level] += own->at(level);
        }
        if (members.empty()) return;
        PartOffer& offer = offers_.emplace_back(
            makeOffer(toQt(catalog_.cues[id].name), std::move(layout), std::move(members), catalog_));
        for (std::size_t level = 0; level < fresh.size(); ++level)
            offer.labels[level].removeIf([&](const QString& label) { return !fresh[level].contains(label); });
        offer.isPlain = offer.isUpdate = true;
        takenNames_.insert(matchKey(catalog_.cues[id].name));
    }

    void offerSequence(const NameFamily& family) {
        std::vector<OfferMember> members;
        QSet<QString> words;
        QSet<QString> stages;
        for (const WordedCue* cue : family.cues) {
            const QString word = foldedWords(cue->spelt)[family.places.front()];
            words += word;
            stages += members.emplace_back(OfferMember{cue->cue, {stageOfWord(word)}}).labels.front();
        }
        // `idle` and `mid` are loops only between a start and an end.
        const bool saysLoop = hasAnyOf(words.values(), "loop lp loops looped looping sustain");
        if (!stages.contains(loopStage) || stages.size() < (saysLoop ? 2 : 3)) return;
        add(family, family.cues, {ClipMode::Sequence, family.pattern.join(' '), {}}, std::move(members),
            saysLoop && words.size() == stages.size());
    }

    void offerSwitch(NameFamily family) {
        std::erase_if(family.cues, std::mem_fn(&WordedCue::isInOffer));
        std::vector<QSet<QString>> labels(family.kinds.size());
        for (const WordedCue* cue : family.cues)
            for (std::size_t level = 0; level < labels.size(); ++level)
                labels[level] += foldedWords(cue->spelt)[family.places[level]];
        if (std::ranges::all_of(labels, [](const QSet<QString>& own) { return own.size() < 2; })) return;
        // The kinds come in their order, so footwear that never differs is last.
        if (labels.size() > 1 && family.kinds.back()->parameter == "footwear" && labels.back().size() == 1) {
            family.pattern[family.places.back()] = *labels.back().begin();
            family.places.pop_back();
            family.kinds.pop_back();
            labels.pop_back();
        }
        const bool isSteps = family.kinds.front()->isOfFootsteps &&
                             hasAnyOf(family.pattern, "step steps footstep footsteps foot feet footfall fs");
        const bool bySurface = family.kinds.front() == labelKinds().data();
        if (family.kinds.front()->parameter == "gait" && !isSteps) return; // A jump and a landing are two events.
        const bool isPlain =
            isSteps || (bySurface && labels.size() > 1 && labels[0].size() > 1 && labels[1].size() > 1) ||
            (bySurface && labels[0].size() > 2 && hasAnyOf(family.pattern, "impact impacts bullet collision"));

        const NamePattern pattern(family.pattern.join(' '));
        const auto isKnown = [&](qsizetype level, const QString& label) {
            return kindOfLabel(label) == family.kinds[level];
        };
        std::vector<WordedCue*> cues = family.cues;
        std::vector<OfferMember> members;
        for (const WordedCue* cue : cues) {
            QStringList& own = members.emplace_back(OfferMember{cue->cue, {}}).labels;
            for (const qsizetype place : family.places) own += foldedWords(cue->spelt)[place];
        }
        // No list has every surface, so those that fit the pattern come along, unless they are a large family
        // themselves.
        for (WordedCue& cue : isPlain ? std::span(cues_) : std::span<WordedCue>()) {
            const auto fellows = fellows_.find(&cue);
            if (cue.isInOffer || (fellows != fellows_.end() && 2 * fellows->second > family.cues.size())) continue;
            if (std::optional<QStringList> own = labelsOf(cue, pattern, isKnown);
                own && std::ranges::count(family.cues, &cue) == 0) {
                members.push_back({cue.cue, std::move(*own)});
                cues.push_back(&cue);
            }
        }
        add(family, cues, {ClipMode::Switch, family.pattern.join(' '), {}}, std::move(members),
            isPlain && !hasCuesLike(family));
    }

    /// Then the designer has turned this offer down before.
    bool hasCuesLike(const NameFamily& family) const {
        for (std::size_t level = 0; level < family.places.size(); ++level) {
            const WordedCue& model = *family.cues.front();
            const QString word = model.spelt[family.places[level]];
            for (const QString& label : family.kinds[level]->labels)
                if (const QString name = QString(model.cue->name).replace(word, label, Qt::CaseInsensitive);
                    name != model.cue->name && (findCue_(name) || findCue_(withoutCounter(name))))
                    return true;
        }
        return false;
    }

    void add(const NameFamily& family, const std::vector<WordedCue*>& cues, CueLayout layout,
             std::vector<OfferMember> members, bool isPlain) {
        const WordedCue& model = *cues.front();
        const std::string wanted = nameWithoutWords(model.stem, model.spelt, family.places, members).toStdString();
        if (cues.size() > limits::partsPerCue || std::ranges::any_of(cues, [&](const WordedCue* cue) {
                return belongsElsewhere(*cue, findCue_(toQt(wanted)));
            }))
            return;
        for (WordedCue* cue : cues) {
            cue->isInOffer = true;
            takenNames_.erase(matchKey(cue->cue->name.toStdString()));
        }
        const std::string name = freeName(wanted, [&](const std::string& candidate) {
            const std::optional<CueId> id = findCue_(toQt(candidate));
            return takenNames_.contains(matchKey(candidate)) ||
                   (id && !awaitsSound(catalog_.cues[*id]) && catalog_.cues[*id].mode != layout.mode);
        });
        takenNames_.insert(matchKey(name));
        for (const WordedCue* cue : cues) takenNames_.insert(matchKey(cue->cue->name.toStdString()));
        offers_.emplace_back(makeOffer(toQt(name), std::move(layout), std::move(members), catalog_)).isPlain = isPlain;
    }

    const Catalog& catalog_;
    const CueFinder findCue_;
    std::vector<WordedCue> cues_;
    std::map<const WordedCue*, std::size_t> fellows_; ///< The size of its family.
    std::set<std::string> takenNames_;
    std::vector<PartOffer> offers_;
};

} // namespace

std::vector<PartOffer> findOffers(const std::vector<ProposedCue>& cues, const Catalog& catalog,
                                  const NameIndex& names) {
    return OfferFinder(cues, catalog, names).run();
}

} // namespace cuestack
