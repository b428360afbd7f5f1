#pragma once

#include "engine/catalog/queries/name_index.h"
#include "models/import/sounds/found_sounds.h"

namespace cuestack {

/// Proposed cues that could be the parts of one.
struct PartOffer {
    ProposedCue whole; ///< Each of its sounds has its `labels`.
    std::vector<ProposedCue> apart;
    std::vector<QStringList>
        labels;            ///< Of each level, in the order of its parts. For an update, those with new sounds.
    bool isPlain = false;  ///< The names leave little doubt, so it is taken unless it is declined.
    bool isUpdate = false; ///< An earlier import made its cue from such names.
};

/// A proposed cue, and what it is in the whole.
struct OfferMember {
    const ProposedCue* cue = nullptr;
    QStringList labels;
};

/// A switch gets its parameters, unless `layout` has them: the project's that have such labels, or else new ones.
PartOffer makeOffer(QString name, CueLayout layout, std::vector<OfferMember> members, const Catalog& catalog);

/// One switch of cues that the designer chose, by the words in which their names differ. Throws `EditRefused`.
PartOffer offerSwitchOf(const std::vector<ProposedCue>& cues, const Catalog& catalog);

/// The name, as spelt in `model`, less the words at these places. With none left, the folder that holds all the sounds.
QString nameWithoutWords(const QString& model, QStringList words, const std::vector<qsizetype>& places,
                         const std::vector<OfferMember>& members);

/// Each offer's whole stands where the first of its cues did.
std::vector<ProposedCue> withOffersTaken(std::vector<ProposedCue> cues, const std::vector<PartOffer>& offers);

/// Such as `switches by surface, then gait` or `loops until it is stopped`.
QString describe(const CueLayout& layout);

} // namespace cuestack
