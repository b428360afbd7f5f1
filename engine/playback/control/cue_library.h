#pragma once

#include "engine/playback/control/bank_list.h"
#include "engine/playback/control/preloader.h"
#include "engine/playback/control/spec_maker.h"

#include <map>
#include <set>

namespace cuestack::playback {

/// Turns names into specs. A cue is compiled when it is first asked for, so a large catalog costs only what is played.
class CueLibrary {
public:
    struct Entry {
        SpecSlot slot;          ///< It has no spec while only other cues have used it.
        CueState state;         ///< For a file, only its `latest` is used.
        CueOverrides overrides; ///< The audio thread's.
        CueOverrides overridesAsSent;
        std::uint64_t mediaEpoch = 0;
        std::uint64_t staleCount = 0; ///< The cache's, when its sounds were last seen not to be stale.
        std::uint64_t bankEpoch = 0;
        bool isUsed = false; ///< Since the last `takeUsed`.
        Entry* nextUsed = nullptr;
        std::vector<CueId> uses;  ///< The cues that it names, at any depth.
        bool namesOthers = false; ///< Or would, if they were found.

        const CueSpec& spec() const { return *slot.spec; }
    };

    /// Which kinds of name may now find other records.
    struct Renamed {
        bool buses = false;
        bool parameters = false;
    };

    CueLibrary(Outbox& outbox, BusDirectory& buses, const ParameterDirectory& parameters, const StackDirectory& stacks,
               const BankList& banks, MediaCache& media, const EngineOptions& options);

    void update(const Catalog& catalog, const std::filesystem::path& projectFolder, Renamed renamed);
    /// After a bank was opened or closed. Only later requests see it.
    void forgetNames();
    /// `bind` is called for each cue and part that has actions, as it is compiled. It must not compile a cue.
    using BindActions = std::function<std::shared_ptr<const ActionList>(const Cue&)>;
    void bindActionsWith(BindActions bind) { bindActions_ = std::move(bind); }
    void reloadMedia(const std::filesystem::path& file);
    void reloadChangedMedia();

    /// Has the sounds of a bank that was closed freed once nothing plays them, but for those that an open bank shares.
    void release(BankId bank) { release({bank}, catalog_); }
    /// Calls that off, as it opens again.
    void retain(BankId bank) { bankSounds_.retain({bank}, catalog_); }
    /// Whether sounds have been released since this was last asked.
    bool takeHasReleased() { return std::exchange(hasReleased_, false); }
    BankLoading loadingOf(BankId bank);

    /// Looks at once whether the files of a cue's streams and failed sounds have changed. Live, `find` does not.
    void checkFilesOf(CueId id);
    /// Null unless it has been compiled. With no id, the name is a path.
    const CueSpec* specOf(std::optional<CueId> id, const std::string& name = {}) const;
    /// Calls `visit(const CueSpec&)` for each cue and file that has been found since the last call.
    template <class Visit>
    void takeUsed(const Visit& visit) {
        for (Entry* entry = std::exchange(used_, nullptr); entry; entry = entry->nextUsed) {
            entry->isUsed = false;
            visit(entry->spec());
        }
    }

    /// Null when there is no such cue. Its sounds are on their way into the cache.
    Entry* find(CueId id);
    /// A cue of these banks, else a file by its path, else null.
    Entry* find(std::string_view name, std::span<const BankId> banks);
    /// The same for it and for each cue that uses it.
    void renew(CueId id);
    /// The same for what was found before.
    void renewMedia(Entry& entry);
    BoundSpec bind(Entry& entry) const;
    /// What a stop knows the plays of this cue or file by, in any bank. It loads nothing. Null for an unknown name.
    const CueState* markOf(std::string_view name);
    /// Null for a cue that nothing has played or named.
    const CueState* markIfUsed(CueId id) const { return compiled_.contains(id) ? &compiled_.at(id).state : nullptr; }

    /// A spec that only says why something could not be played.
    CueSpecPtr fault(Reason reason, std::string name, std::optional<CueId> id);
    /// The same in place of this one.
    CueSpecPtr refused(const CueSpec& spec, Reason reason, std::string unknownStack);
    /// A spec with no sound of its own, for a play that is only its notes.
    CueSpecPtr phrase(std::string name);

    void preload(CueId id);
    /// False when `find` would give null.
    bool preload(std::string_view name, std::span<const BankId> banks);
    void preloadBanks(const std::set<BankId>& banks);
    void feedPreloads() { preloader_.feed(); }
    bool hasFedPreloads() const { return preloader_.isEmpty(); }
    /// Renews the cues whose files have changed, goes on with the preloads, and lets the cache free what it can.
    void tend();

    /// Blocks until it is known which of its clips can sound, so that no decision depends on a load.
    static void waitFor(const CueSpec& whole);
    /// The same for every cue that has been asked for.
    void waitForAll();

private:
    // These two are `find`, but for no play.
    Entry* current(CueId id);
    Entry* current(std::string_view name, std::span<const BankId> banks);
    void refresh(Entry& entry);
    void noteUse(Entry& entry);
    void preload(Entry& entry);
    /// Null for a file, and for a cue that has been deleted.
    const Bank* bankOf(const CueSpec& spec) const;
    /// A file counts as in one.
    bool isInOpenBank(const CueSpec& spec) const;
    void release(const std::set<BankId>& banks, const Catalog& revision);
    void followBanks(const Catalog& before);
    CueSpecPtr share(CueSpec spec);
    void compile(Entry& entry, std::optional<CueId> id, bool tellsPlays = true);
    void compile(Entry& entry, const SoundNode& tree, bool isFile, bool tellsPlays);
    template <class Visit>
    void forEachUser(CueId id, const Visit& visit);

    Outbox& outbox_;
    BusDirectory& buses_;
    const BankList& banks_;
    MediaCache& media_;
    bool isLive_;
    Preloader preloader_;
    BindActions bindActions_;
    std::uint64_t staleCount_ = 0; ///< The cache's, at the last `tend`.
    Entry* used_ = nullptr;
    bool hasReleased_ = false;
    std::vector<BankId> wereOpen_;
    std::map<BankId, std::vector<CueId>> cuesOfBanks_; ///< Of those that `loadingOf` has been asked about.
    Catalog catalog_;
    Inheritance inheritance_;
    std::vector<BankId> searched_; ///< The open banks, then the rest.
    std::uint64_t bankEpoch_ = 0;
    NameIndex names_;
    std::filesystem::path folder_;
    std::uint64_t mediaEpoch_ = 0; ///< Rises whenever a path may have come to mean other samples.
    std::unordered_map<CueId, Entry> compiled_;
    std::unordered_map<std::string, Entry> files_;
    std::unordered_map<CueId, std::set<CueId>> users_; ///< The compiled cues that name each.
    BankSounds bankSounds_;
    SpecMaker maker_;
};

} // namespace cuestack::playback
