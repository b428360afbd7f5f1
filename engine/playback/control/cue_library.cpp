#include "engine/playback/control/cue_library.h"

#include "engine/base/text.h"
#include "engine/catalog/queries/cue_parts.h"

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
                       const StackDirectory& stacks, const BankList& banks, MediaCache& media, std::uint64_t seed)
    : outbox_(outbox), buses_(buses), banks_(banks), media_(media),
      maker_({outbox, buses, parameters, stacks, media, folder_, seed,
              [this](CueId id) {
                  Entry& entry = compiled_[id];
                  return SpecMaker::Shared{&entry.state, &entry.overrides,
                                           std::ranges::count(banks_.open(), catalog_.cues[id].bank) > 0};
              },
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
    searched_ = banks_.open();
    for (const BankId bank : catalog_.inOrder<Bank>())
        if (std::ranges::count(banks_.open(), bank) == 0) searched_.push_back(bank);
}

void CueLibrary::reloadMedia(const std::filesystem::path& file) {
    media_.forget(folder_ / file);
    hasReloads_ = true;
    ++mediaEpoch_;
}

void CueLibrary::reloadChangedMedia() {
    media_.forgetChanged();
    hasReloads_ = true;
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
    entry.bankEpoch = bankEpoch_;
    maker_.compile(tree, entry.slot, isFile, tellsPlays);
    isFirst ? preloader_.add(entry.spec()) : preloader_.nudge(entry.spec());
}

/// A file that failed or streams is looked at on every play, since it may have been put right or replaced.
void CueLibrary::renewMedia(Entry& entry) {
    const CueSpec& whole = entry.spec();
    bool isStale = anyMediaOf(whole, MediaCache::isStale);
    if (std::exchange(entry.mediaEpoch, mediaEpoch_) != mediaEpoch_)
        whole.forEachSpec([&](const CueSpec& spec) {
            for (std::size_t clip = 0; clip < spec.media.size() && !isStale; ++clip)
                isStale = media_.request(maker_.pathOf(spec.cue.clips[clip]), spec.cue.stream) != spec.media[clip];
        });
    if (isStale)
        compile(entry, whole.id);
    else
        preloader_.nudge(whole);
}

void CueLibrary::renew(CueId id) {
    forEachUser(id, [this](CueId, Entry& entry) { renewMedia(entry); });
}

void CueLibrary::renewIfChanged(std::optional<CueId> id, const std::string& name) {
    const auto renewOne = [this](CueId, Entry& entry) {
        if (anyMediaOf(entry.spec(), MediaCache::hasChanged)) renewMedia(entry);
    };
    if (id) return forEachUser(*id, renewOne);
    if (const auto file = files_.find(name); file != files_.end()) renewOne({}, file->second);
}

CueLibrary::Entry* CueLibrary::find(CueId id) {
    if (!catalog_.cues.find(id)) return nullptr;
    Entry& entry = compiled_[id];
    if (entry.slot.spec) renewMedia(entry);
    // Plays under way are not told of a bank, or what they do would depend on how early the command was sent.
    if (!entry.slot.spec || (entry.namesOthers && entry.bankEpoch != bankEpoch_))
        compile(entry, id, /*tellsPlays=*/false);
    return &entry;
}

CueLibrary::Entry* CueLibrary::find(std::string_view name, std::span<const BankId> banks) {
    if (const std::optional<CueId> id = names_.find(name, banks)) return find(*id);
    const std::string path(name);
    if (const auto found = files_.find(path); found != files_.end()) {
        renewMedia(found->second);
        return &found->second;
    }
    const SoundNode file{.settings = {.name = path, .clips = {{.file = path}}}};
    if (!media_.files().isFile(maker_.pathOf(file.settings.clips.front()))) return nullptr;
    Entry& entry = files_[path];
    compile(entry, file, /*isFile=*/true, /*tellsPlays=*/false);
    return &entry;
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

void CueLibrary::preloadBanks(const std::set<BankId>& banks) {
    if (banks.empty()) return;
    catalog_.cues.forEach([&](CueId id, const Cue& cue) {
        if (banks.contains(cue.bank)) preloader_.addLater(id);
    });
    preloader_.feed();
}

void CueLibrary::tend() {
    // Playlists and emitters play again with no command that would do this.
    const auto renewIfOutdated = [this](Entry& entry) {
        if (entry.slot.spec && anyMediaOf(entry.spec(), [](const Media& media) -> bool { return media.isOutdated; }))
            renewMedia(entry);
    };
    if (std::exchange(hasReloads_, false)) {
        // Compiling one may add others.
        std::vector<Entry*> entries;
        entries.reserve(compiled_.size());
        for (auto& [id, entry] : compiled_) entries.push_back(&entry);
        for (Entry* entry : entries) renewIfOutdated(*entry);
        for (auto& [path, entry] : files_) renewIfOutdated(entry);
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
