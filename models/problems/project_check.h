#pragma once

#include "engine/catalog/queries/name_index.h"
#include "models/base/progress.h"
#include "models/problems/memory_cost.h"
#include "models/problems/sound_survey.h"

#include <functional>

namespace cuestack {

/// Everything wrong with a project that was read: what `validate` finds, then its sounds. Decodes nothing.
Problems checkProject(const Catalog& catalog, const std::filesystem::path& projectFile);
/// The same, and it notes the size of each sound.
Problems checkProject(const Catalog& catalog, const std::filesystem::path& projectFile, SoundSizes& sizes);

struct SoundCheck {
    bool readsHeaders = true; ///< Without, it only lists folders, which is far quicker.
    Progress progress;        ///< Once it is cancelled, the result is incomplete.
    /// Told of each use of a file whose header is sound.
    std::function<void(const std::string& path, const SoundSurvey::Header& header)> onSound;
};

/// Missing, misspelt and undecodable files, cuts past a file's end, and tracks that name nothing.
Problems checkSounds(const Catalog& catalog, const NameIndex& names, const std::filesystem::path& projectFile,
                     SoundSurvey& survey, const SoundCheck& options = {});

/// Such a problem fails `check` and `export`, but stops no editing or playing.
bool isAboutSoundFile(const Problem& problem);
/// A missing clip, or a track whose target is written like a file: what relinking can mend.
bool namesMissingFile(const Problem& problem);

} // namespace cuestack
