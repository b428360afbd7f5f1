#pragma once

#include "engine/catalog/queries/name_index.h"

#include <QString>

namespace cuestack {

/// An empty bank at the end of the list, with a file of its own under `folder`.
BankId addBank(Catalog& draft, const std::filesystem::path& folder, const std::string& wantedName);

std::vector<CueId> cuesInBank(const Catalog& catalog, BankId bank);
/// `preferred` or else the first bank that can take cues; a new one when there is none.
BankId bankForNewCues(Catalog& draft, const std::filesystem::path& folder, std::optional<BankId> preferred);

} // namespace cuestack
