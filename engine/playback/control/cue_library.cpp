#include "engine/playback/control/cue_library.h"

#include "engine/base/text.h"
#include "engine/catalog/queries/cue_parts.h"
#include "engine/media/file_checks.h"

namespace cuestack::playback {
namespace {

template <class Test>
bool anyMediaOf(const CueSpec& whole, const Test& test) {
    bool isFound = false;
    whole.forEachSpec([&](const CueSpec& spec) {
        isFound = isFound || (spec.joined && test(*spec.joined)) ||
                  std::ranges::any_of(spec.media, [&](const auto& media) { return test(*media); });
    });
    return isFound;
}

} // namespace

CueLibrary::CueLibrary(Outbox& outbox, BusDirectory& buses, const ParameterDirectory& parameters,
                       const StackDirectory& stacks, const BankList& banks, MediaCache& media,
                       const EngineOptions& options)
    : outbox_(outbox), buses_(buses), banks_(banks), media_(media), isLive_(!options.waitsForMedia),
      preloader_(
          media, [this](CueId id) { preload(id); },
          [this](const CueSpec& whole, const CueSpec& below) {
              return isInOpenBank(below) || bankOf(below) == bankOf(whole);
          }),
      bankSounds_(banks, catalog_, folder_,
                  [this](const auto& visit) {
                      for (const auto& [id, entry] : compiled_)
                          if (entry.slot.spec) entry.spec().forEachSpec(visit);
                  }),
      maker_({outbox, buses, parameters, stacks, media, folder_, options.seed,
              [this](CueId id) {
                  Entry& entry = compiled_[id];
                  return SpecMaker::Shared{&entry.state, &entry.overrides, banks_.isOpen(catalog_.cues[id].bank)};
              },
              [this](const CueSpec& spec) { return holdingOf(spec.cue.stream, bankOf(spec)); },
              [this](const Cue& cue) { return bindActions_ ? bindActions_(cue) : nullptr; }}) {}

template <class Visit>
void CueLibrary::forEachUser(CueId id, const Visit& visit) {
    if (const auto own = compiled_.find(id); own != compiled_.end() && own->second.slot.spec) visit(id, own->second);
    if (const auto users = users_.find(id); users != users_.end())
        for (const CueId user : std::set(users->second)) visit(user, compiled_.at(user));
}

void CueLibrary::update(const Catalog& catalog, const std::filesystem::path& projectFolder, Renamed renamed) {
    if (std::exchange(folder_, projectFolder) != projectFolder) ++mediaEpoch_;
    if (media_.configure(catalog.media)) ++mediaEpoch_;
    const Catalog before = std::exchange(catalog_, catalog);
    names_.update(catalog);
    const bool inheritsAnew = inheritance_.update(catalog);
    bool cuesWereRenamed = catalog.banks != before.banks;
    cuesOfBanks_.clear();
    if (cuesWereRenamed || catalog.cues.size() < before.cues.size()) followBanks(before);
    if (cuesWereRenamed) forgetNames();
    if (compiled_.empty()) return;

    std::set<CueId> stale;
    catalog.cues.forEachChange(before.cues, [&](CueId id, const Cue* old, const Cue* now) {
        cuesWereRenamed = cuesWereRenamed || !old || !now ||
                          std::tie(old->name, old->bank, old->aliases) != std::tie(now->name, now->bank, now->aliases);
        forEachUser(id, [&](CueId user, Entry&) { stale.insert(user); });
    });
    const bool partsMayDiffer =
        inheritsAnew || renamed.buses || catalog.parameters != before.parameters || catalog.stacks != before.stacks;
    if (partsMayDiffer || cuesWereRenamed)
        for (auto& [id, entry] : compiled_) {
            const Cue* cue = catalog.cues.find(id);
            if (!cue || !entry.slot.spec) continue;
            const CueSpec& spec = entry.spec();
            const bool isPlain = spec.parts.empty() && spec.tail.empty() && spec.layers.empty();
            if (isPlain ? (inheritsAnew && Inheritance::reaches(*cue) && inheritance_.resolved(*cue) != spec.cue) ||
                              (renamed.buses && buses_.stateFor(spec.cue.bus) != spec.bus) ||
                              (renamed.parameters && !spec.cue.curves.empty())
                        : partsMayDiffer || entry.namesOthers)
                stale.insert(id);
        }
    for (const CueId id : stale)
        if (catalog.cues.find(id)) compile(compiled_.at(id), id);
}

void CueLibrary::forgetNames() {
    ++bankEpoch_;
    searched_ = wereOpen_ = banks_.open();
    for (const BankId bank : catalog_.inOrder<Bank>())
        if (!banks_.isOpen(bank)) searched_.push_back(bank);
}

void CueLibrary::reloadMedia(const std::filesystem::path& file) {
    media_.forget(folder_ / file);
    ++mediaEpoch_;
}

void CueLibrary::reloadChangedMedia() {
    media_.forgetChanged();
    ++mediaEpoch_;
}

void CueLibrary::compile(Entry& entry, std::optional<CueId> id, bool tellsPlays) {
    // A file, or a cue that was deleted and plays on.
    if (!id || !catalog_.cues.find(*id)) {
        const CueSpec& spec = entry.spec();
        if (!spec.parts.empty() || !spec.tail.empty() || !spec.layers.empty()) return;
        return compile(entry,
                       {.settings = spec.cue,
                        .source = {id.value_or(CueId())},
                        .ownGainDb = spec.ownGainDb,
                        .ownPan = spec.ownPan},
                       !id, tellsPlays);
    }
    const SoundNode tree = soundTreeOf(*id, {catalog_.cues, names_, inheritance_, searched_});
    for (const CueId used : std::exchange(entry.uses, {})) users_[used].erase(*id);
    entry.namesOthers = false;
    forEachNode(tree, [&](const SoundNode& node) {
        if (&node == &tree || (!node.isNamed() && node.fault == SoundNode::Fault::None)) return;
        entry.namesOthers = true;
        if (node.isNamed() && users_[node.source.cue].insert(*id).second) entry.uses.push_back(node.source.cue);
    });
    compile(entry, tree, false, tellsPlays);
}

void CueLibrary::compile(Entry& entry, const SoundNode& tree, bool isFile, bool tellsPlays) {
    const bool isFirst = !entry.slot.spec;
    entry.slot.state = &entry.state;
    entry.mediaEpoch = mediaEpoch_;
    entry.staleCount = media_.staleCount();
    entry.bankEpoch = bankEpoch_;
    maker_.compile(tree, entry.slot, isFile, tellsPlays);
    if (isFirst)
        preloader_.add(entry.spec());
    else if (isInOpenBank(entry.spec()))
        preloader_.nudge(entry.spec(), /*isForPlay=*/false);
}

/// It goes by what is known of the files. Offline, no decision may depend on when a missing one was last looked for.
void CueLibrary::refresh(Entry& entry) {
    const CueSpec& whole = entry.spec();
    if (!isLive_)
        anyMediaOf(whole, [](Media& media) { return media.state() == Media::State::Failed && checkFiles(media); });
    const std::uint64_t staleCount = media_.staleCount();
    bool isStale = std::exchange(entry.staleCount, staleCount) != staleCount &&
                   anyMediaOf(whole, [](const Media& media) { return media.hasChanged || media.isOutdated; });
    if (std::exchange(entry.mediaEpoch, mediaEpoch_) != mediaEpoch_)
        whole.forEachSpec([&](const CueSpec& spec) {
            const Holding holding = holdingOf(spec.cue.stream, bankOf(spec));
            for (std::size_t clip = 0; clip < spec.media.size() && !isStale; ++clip)
                isStale = media_.request(maker_.pathOf(spec.cue.clips[clip]), holding) != spec.media[clip];
        });
    if (isStale) compile(entry, whole.id);
}

void CueLibrary::noteUse(Entry& entry) {
    if (!std::exchange(entry.isUsed, true)) entry.nextUsed = std::exchange(used_, &entry);
    preloader_.nudge(entry.spec(), /*isForPlay=*/true);
}

void CueLibrary::renewMedia(Entry& entry) {
    refresh(entry);
    noteUse(entry);
}

void CueLibrary::renew(CueId id) {
    forEachUser(id, [this](CueId, Entry& entry) {
        if (isInOpenBank(entry.spec())) renewMedia(entry);
    });
}

void CueLibrary::checkFilesOf(CueId id) {
    if (const CueSpec* spec = specOf(id)) anyMediaOf(*spec, checkFiles);
}

const CueSpec* CueLibrary::specOf(std::optional<CueId> id, const std::string& name) const {
    const auto specIn = [](const auto& entries, const auto& key) {
        const auto found = entries.find(key);
        return found == entries.end() ? nullptr : found->second.slot.spec.get();
    };
    return id ? specIn(compiled_, *id) : specIn(files_, name);
}

CueLibrary::Entry* CueLibrary::current(CueId id) {
    if (!catalog_.cues.find(id)) return nullptr;
    Entry& entry = compiled_[id];
    if (entry.slot.spec) refresh(entry);
    // Plays under way are not told of a bank, or what they do would depend on how early the command was sent.
    if (!entry.slot.spec || (entry.namesOthers && entry.bankEpoch != bankEpoch_))
        compile(entry, id, /*tellsPlays=*/false);
    return &entry;
}

CueLibrary::Entry* CueLibrary::current(std::string_view name, std::span<const BankId> banks) {
    if (const std::optional<CueId> id = names_.find(name, banks)) return current(*id);
    const std::string path(name);
    if (const auto found = files_.find(path); found != files_.end()) {
        refresh(found->second);
        return &found->second;
    }
    const SoundNode file{.settings = {.name = path, .clips = {{.file = path}}}};
    if (!media_.files().isFile(maker_.pathOf(file.settings.clips.front()))) return nullptr;
    Entry& entry = files_[path];
    compile(entry, file, /*isFile=*/true, /*tellsPlays=*/false);
    return &entry;
}

CueLibrary::Entry* CueLibrary::find(CueId id) {
    Entry* entry = current(id);
    if (entry) noteUse(*entry);
    return entry;
}

CueLibrary::Entry* CueLibrary::find(std::string_view name, std::span<const BankId> banks) {
    Entry* entry = current(name, banks);
    if (entry) noteUse(*entry);
    return entry;
}

BoundSpec CueLibrary::bind(Entry& entry) const {
    return maker_.bind({entry.slot.spec, entry.spec().id ? &entry.state : nullptr, &entry.state, &entry.overrides});
}

const CueState* CueLibrary::markOf(std::string_view name) {
    if (const std::optional<CueId> id = names_.find(name, searched_)) return &compiled_[*id].state;
    const auto file = files_.find(std::string(name));
    return file == files_.end() ? nullptr : &file->second.state;
}

CueSpecPtr CueLibrary::share(CueSpec spec) {
    CueSpecPtr shared = std::make_shared<CueSpec>(std::move(spec));
    outbox_.retire(shared);
    return shared;
}

CueSpecPtr CueLibrary::fault(Reason reason, std::string name, std::optional<CueId> id) {
    return share({.cue = {.name = std::move(name)}, .id = id, .fault = reason});
}

CueSpecPtr CueLibrary::refused(const CueSpec& spec, Reason reason, std::string unknownStack) {
    return share({.cue = {.name = spec.cue.name, .mode = spec.cue.mode},
                  .id = spec.id,
                  .fault = reason,
                  .unknownStack = std::move(unknownStack),
                  .parts = spec.parts,
                  .layers = spec.layers,
                  .fixedPlays = spec.fixedPlays});
}

CueSpecPtr CueLibrary::phrase(std::string name) {
    return share({.cue = {.name = std::move(name)}, .bus = buses_.stateFor(masterBusName), .isOnlyLayers = true});
}

void CueLibrary::preload(Entry& entry) {
    if (anyMediaOf(entry.spec(), checkFiles)) refresh(entry);
    preloader_.add(entry.spec());
}

void CueLibrary::preload(CueId id) {
    if (Entry* entry = current(id)) preload(*entry);
}

bool CueLibrary::preload(std::string_view name, std::span<const BankId> banks) {
    Entry* entry = current(name, banks);
    if (entry) preload(*entry);
    return entry != nullptr;
}

void CueLibrary::preloadBanks(const std::set<BankId>& banks) {
    if (banks.empty()) return;
    for (const BankId bank : banks) bankSounds_.notePreload(bank);
    catalog_.cues.forEach([&](CueId id, const Cue& cue) {
        if (banks.contains(cue.bank)) preloader_.addLater(id);
    });
    preloader_.feed();
}

BankLoading CueLibrary::loadingOf(BankId bank) {
    const auto [cues, isNew] = cuesOfBanks_.try_emplace(bank);
    if (isNew)
        catalog_.cues.forEach([&, &ids = cues->second](CueId id, const Cue& cue) {
            if (cue.bank == bank) ids.push_back(id);
        });
    BankLoading loading = preloader_.loadingOf(cues->second, [this](CueId id) { return specOf(id); });
    loading.isOpen = banks_.isOpen(bank);
    return loading;
}

const Bank* CueLibrary::bankOf(const CueSpec& spec) const {
    const Cue* cue = spec.id ? catalog_.cues.find(*spec.id) : nullptr;
    return cue ? catalog_.banks.find(cue->bank) : nullptr;
}

bool CueLibrary::isInOpenBank(const CueSpec& spec) const {
    const Cue* cue = spec.id ? catalog_.cues.find(*spec.id) : nullptr;
    return cue ? banks_.isOpen(cue->bank) : !spec.id;
}

void CueLibrary::release(const std::set<BankId>& banks, const Catalog& revision) {
    if (banks.empty()) return;
    bankSounds_.release(banks, revision);
    preloader_.drop([&](CueId id) {
        const Cue* cue = catalog_.cues.find(id);
        return !cue || (banks.contains(cue->bank) && !banks_.isOpen(cue->bank));
    });
    hasReleased_ = true;
}

/// An edit or a reload may close a bank, remove it, or have its sounds held in another way.
void CueLibrary::followBanks(const Catalog& before) {
    std::set<BankId> released;
    std::set<BankId> opened;
    catalog_.banks.forEachChange(before.banks, [&](BankId id, const Bank* old, const Bank* now) {
        if (!old) return;
        const bool wasOpen = std::ranges::count(wereOpen_, id) > 0;
        const bool holdsAnew = now && now->keepsCompressed != old->keepsCompressed;
        if (holdsAnew) ++mediaEpoch_;
        if (!now || holdsAnew || (wasOpen && !banks_.isOpen(id))) released.insert(id);
        if (!wasOpen && banks_.isOpen(id)) opened.insert(id);
    });
    // A bank whose pack has gone may stay, with no cues, to keep its place.
    catalog_.cues.forEachChange(before.cues, [&](CueId, const Cue* old, const Cue* now) {
        if (const Bank* bank = old && !now ? before.banks.find(old->bank) : nullptr; bank && bank->pack)
            released.insert(old->bank);
    });
    bankSounds_.retain(opened, before);
    release(released, before);
}

void CueLibrary::tend() {
    // Playlists and emitters play again with no command that would do this. Offline, nothing may depend on how far
    // the streamer is, so a stream that broke off waits for its next play.
    const auto isStale = [&](const Media& media) { return media.hasChanged || (isLive_ && media.isOutdated); };
    const auto renewIfStale = [&](Entry& entry) {
        if (entry.slot.spec && anyMediaOf(entry.spec(), isStale)) refresh(entry);
    };
    if (const std::uint64_t staleCount = media_.staleCount(); std::exchange(staleCount_, staleCount) != staleCount) {
        // Compiling one may add others.
        std::vector<Entry*> entries;
        entries.reserve(compiled_.size());
        for (auto& [id, entry] : compiled_) entries.push_back(&entry);
        for (Entry* entry : entries) renewIfStale(*entry);
        for (auto& [path, entry] : files_) renewIfStale(entry);
    }
    preloader_.feed();
    media_.tend();
}

void CueLibrary::waitFor(const CueSpec& whole) {
    whole.forEachSpec([](const CueSpec& spec) {
        for (const std::shared_ptr<Media>& media : spec.joined ? std::span(&spec.joined, 1) : std::span(spec.media))
            if (!media->isKnown()) MediaCache::wait(*media);
    });
}

void CueLibrary::waitForAll() {
    for (const auto& [id, entry] : compiled_)
        if (entry.slot.spec) waitFor(entry.spec());
    for (const auto& [path, entry] : files_) waitFor(entry.spec());
}

} // namespace cuestack::playback
