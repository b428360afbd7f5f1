#pragma once

#include "models/edits/cue_edits.h"

#include <QString>

namespace cuestack {

struct RenameRule {
    enum class Case { Keep, Lower, Upper };

    QString find;
    QString replacement;
    bool isPattern = false;    ///< `find` is a regular expression, and `\1` in the replacement its first group.
    QString format = "{name}"; ///< `{name}` is the name after replacing; `{n}`, `{nn}`... count the cues.
    int firstNumber = 1;
    Case letterCase = Case::Keep;
};

/// The new name of each cue, numbered in the order given. Throws `EditRefused` for a bad rule or name.
Renames renamesBy(const RenameRule& rule, const Catalog& catalog, const std::vector<CueId>& cues);

} // namespace cuestack
