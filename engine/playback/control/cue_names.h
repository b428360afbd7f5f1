#pragma once

#include "engine/base/name_cache.h"
#include "engine/playback/control/cue_library.h"

namespace cuestack::playback {

/// What the names that a game plays were found to mean, so that asking again allocates nothing and looks at no file.
class CueNames {
public:
    CueNames(CueLibrary& cues, const BankList& banks) : cues_(cues), banks_(banks) {}

    /// Just one of the two is set.
    struct Found {
        CueLibrary::Entry* entry = nullptr;
        CueSpecPtr fault;
    };
    /// A cue of an open bank, or else a file by its path.
    Found find(std::string_view name);

    /// After the catalog, the open banks or the files have changed.
    void forget();
    /// For one that has been found after all.
    void forgetUnknown(std::string_view name) {
        if (unknown_.find(name)) unknown_.eraseIf([&](const auto& unknown) { return unknown.name == name; });
    }
    /// Now and then, looks whether a few of the unknown names have become files.
    void tend(Frames now);

private:
    struct Meaning {
        CueLibrary::Entry* entry = nullptr;
        std::optional<CueId> id; ///< With none, it is a file.
    };

    CueLibrary& cues_;
    const BankList& banks_;
    NameCache<Meaning, 65'536> known_;
    NameCache<CueSpecPtr, 2048> unknown_;
    std::size_t nextToLookFor_ = 0;
    Frames lookedAt_ = 0;
};

} // namespace cuestack::playback
