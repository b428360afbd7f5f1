#pragma once

#include "engine/catalog/catalog.h"
#include "models/base/progress.h"

#include <QStringList>

#include <functional>

namespace cuestack {

/// Why a file may be a missing one, strongest first.
enum class Evidence { Chosen, SameContent, SameName, SameNameOtherContent, OtherFormat, SimilarName };

struct Candidate {
    std::string path; ///< As the project would write it.
    Evidence evidence = Evidence::Chosen;
};

struct LostSound {
    std::string path;
    std::vector<Candidate> candidates; ///< The likeliest first.
    bool isSure = false;               ///< Of the first.
};

/// The catalog's missing files, and where in these folders they may have gone. Decodes nothing.
/// The result is empty once it is cancelled.
std::vector<LostSound> findLostSounds(const Catalog& catalog, const std::filesystem::path& projectFile,
                                      const QStringList& folders, const Progress& progress);

} // namespace cuestack
