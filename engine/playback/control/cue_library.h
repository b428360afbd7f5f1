#pragma once

#include "engine/catalog/queries/layer_tree.h"
#include "engine/playback/control/bus_directory.h"
#include "engine/playback/control/preloader.h"

#include <set>

namespace cuestack::playback {

/// Turns names into specs. A cue is compiled when it is first asked for, so a large catalog costs only what is played.
class CueLibrary {
public:
    struct Entry {
        CueSpecPtr spec;
        CueState state;         ///< Unused for a file.
        CueOverrides overrides; ///< The audio thread's.
        CueOverrides overridesAsSent;
        std::uint64_t mediaEpoch = 0;
    };

    CueLibrary(Outbox& outbox, BusDirectory& buses, const ParameterDirectory& parameters, MediaCache& media,
               std::uint64_t seed)
        : outbox_(outbox), buses_(buses), parameters_(parameters), media_(media), seed_(seed) {}

    void update(const Catalog& catalog, const std::filesystem::path& projectFolder, bool busNamesChanged,
                bool parameterNamesChanged);
    /// `bind` is called for each cue and part that has actions, as it is compiled. It must not compile a cue.
    using BindActions = std::function<std::shared_ptr<const ActionList>(const Cue&)>;
    void bindActionsWith(BindActions bind) { bindActions_ = std::move(bind); }
    void reloadMedia(const std::filesystem::path& file);
    void reloadChangedMedia();

    /// Reads a cue's streams and failed sounds again if their files have changed. With no id, the name is a path.
    void renewIfChanged(std::optional<CueId> id, const std::string& name);
    /// Has the next `tend` renew every cue whose stream has broken off.
    void noteBrokenStreams() { hasReloads_ = true; }

    /// Null when there is no such cue. Its sounds are on their way into the cache.
    Entry* find(CueId id);
    /// A cue of these banks, else a file by its path, else null.
    Entry* find(std::string_view name, std::span<const BankId> banks);
    LayerTree layersOf(CueId id, std::span<const BankId> banks) const { return layerTreeOf(id, cues_, names_, banks); }
    /// A spec that only says why something could not be played.
    CueSpecPtr fault(Reason reason, std::string name, std::optional<CueId> id, std::string unknownStack = {});

    /// A spec with no sound of its own, for a play that is only its layers.
    CueSpecPtr leader(std::string name);

    void preload(const CueSpec& spec) { preloader_.add(spec); }
    void preloadBanks(const std::set<BankId>& banks);
    /// Renews the cues whose files were reloaded, goes on with the preloads, and lets the cache free what it can.
    void tend();

    /// Blocks until it is known which of its clips can sound, so that no decision depends on a load.
    static void waitFor(const CueSpec& spec);
    /// The same for every cue that has been asked for.
    void waitForAll();
    void waitForPreloads();

private:
    std::filesystem::path pathOf(const Clip& clip) const;
    void compile(Entry& entry, const Cue& cue, std::optional<CueId> id);
    std::shared_ptr<Media> joinOf(const CueSpec& spec, const CueSpec* before);
    void renewMedia(Entry& entry);

    Outbox& outbox_;
    BusDirectory& buses_;
    const ParameterDirectory& parameters_;
    MediaCache& media_;
    Preloader preloader_{media_, [this](CueId id) {
                             if (const Entry* entry = find(id)) preload(*entry->spec);
                         }};
    BindActions bindActions_;
    std::uint64_t seed_;
    bool hasReloads_ = false;
    RecordTable<Cue> cues_;
    NameIndex names_;
    std::filesystem::path folder_;
    std::uint64_t mediaEpoch_ = 0; ///< Rises whenever a path may have come to mean other samples.
    std::unordered_map<CueId, Entry> compiled_;
    std::unordered_map<std::string, Entry> files_;
};

} // namespace cuestack::playback
