#pragma once

#include "engine/catalog/catalog.h"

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
/// `progress` gets a total of 0 while that is unknown; once it returns false, the result is empty.
std::vector<LostSound> findLostSounds(const Catalog& catalog, const std::filesystem::path& projectFile,
                                      const QStringList& folders,
                                      const std::function<bool(qint64 done, qint64 total)>& progress);

} // namespace cuestack
