#pragma once

#include "engine/catalog/catalog.h"
#include "engine/catalog/import_key.h"

#include <filesystem>
#include <functional>

namespace cuestack {

// The formats that are exported back.
inline constexpr const char* soundGroupFormat = "sound-group";
inline constexpr const char* netHackFormat = "nethack";

/// A sound that an import gave to a cue.
struct PlacedSound {
    std::string key;    ///< What its source calls it.
    std::string digest; ///< Of what the source held. Empty when the cue plays the source's own file.
    std::string file;   ///< As the clip got it. Empty when the source names a file that was missing.

    bool operator==(const PlacedSound&) const = default;
};

/// What a record was last given by an import. Comparing with it tells the designer's edits from the source's changes.
/// docs/format.md describes how it is stored.
struct ImportMemory {
    std::string format;         ///< Empty for a cue that was only given `takes`.
    std::string source;         ///< From the project's folder.
    std::string name;           ///< What the source calls the record.
    int place = 0;              ///< Of a trigger, in its source.
    std::vector<Json> settings; ///< Members as a project holds them, with a digest in place of each list.
    std::vector<Json> kept;     ///< What only an export back to that format needs.
    std::vector<PlacedSound> clips;
    std::vector<PlacedSound> takes;    ///< Audio files imported on their own, each keyed by its path from the project.
    std::string bank;                  ///< The one that the takes were imported into.
    std::vector<std::string> retired;  ///< Copies that it no longer plays, and that are still no sources.
    std::vector<std::string> patterns; ///< Of the names that its parts were made from, each with its parameters.

    /// Empty when it is not there.
    std::string keptText(std::string_view key) const;
    /// For a sound that is about to be replaced or dropped.
    void retire(const PlacedSound& sound);
};

/// Empty when there is none. Parts that someone has mangled are passed over.
ImportMemory importMemoryIn(const UnknownKeys& unknown);
void rememberImport(UnknownKeys& unknown, const ImportMemory& memory);
/// For a copy of a cue or a part, at any depth.
void forgetImports(Cue& cue);
/// For a part that leaves a cue: it takes along what the cue remembers of the takes that only it plays.
void handOverTakes(Cue& cue, Cue& part);

/// Passes each path in every record's memory through `rebase`.
void rebaseImportMemories(Catalog& catalog, const std::function<void(std::string&)>& rebase);

/// Short enough to store with every clip.
std::string shortDigest(std::string_view bytes);
/// Empty when it cannot be read.
std::string shortDigestOfFile(const std::filesystem::path& file);

} // namespace cuestack
