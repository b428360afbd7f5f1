#include "engine/playback/control/cue_library.h"

#include "engine/base/text.h"

namespace cuestack::playback {
namespace {

std::vector<ChunkSettings> chunkSettingsOf(const Cue& cue) {
    std::vector<ChunkSettings> settings;
    settings.reserve(cue.clips.size());
    for (const Clip& clip : cue.clips)
        settings.push_back({clip.startFrame, clip.endFrame, gainFromDb(clip.gainDb), clip.pitchSt});
    return settings;
}

std::uint64_t clipKeyOf(const Clip& clip) {
    const Random ofFile(hashOfName(pathToUtf8(pathFromUtf8(clip.file).lexically_normal())));
    return ofFile.branch(clip.startFrame).bits(clip.endFrame.value_or(-1));
}

} // namespace

void CueLibrary::update(const Catalog& catalog, const std::filesystem::path& projectFolder, bool busNamesChanged,
                        bool parameterNamesChanged) {
    if (std::exchange(folder_, projectFolder) != projectFolder) ++mediaEpoch_;
    if (media_.configure(catalog.media)) ++mediaEpoch_;
    names_.update(catalog);
    catalog.cues.forEachChange(cues_, [&](CueId id, const Cue* /*old*/, const Cue* now) {
        if (const auto found = compiled_.find(id); now && found != compiled_.end()) compile(found->second, *now, id);
    });
    cues_ = catalog.cues;
    if (!busNamesChanged && !parameterNamesChanged) return;
    for (auto& [id, entry] : compiled_) {
        const Cue* cue = cues_.find(id);
        if (cue && (buses_.stateFor(cue->bus) != entry.spec->bus || (parameterNamesChanged && !cue->curves.empty())))
            compile(entry, *cue, id);
    }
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

std::filesystem::path CueLibrary::pathOf(const Clip& clip) const {
    return folder_ / pathFromUtf8(clip.file);
}

void CueLibrary::compile(Entry& entry, const Cue& cue, std::optional<CueId> id) {
    const auto spec = std::make_shared<CueSpec>(
        CueSpec{.cue = cue,
                .id = id,
                .curves = parameters_.bind(cue.curves),
                .actions = cue.actions.empty() || !bindActions_ ? nullptr : bindActions_(cue),
                .bus = buses_.stateFor(cue.bus),
                .random = Random(seed_, cue.name),
                .fault = cue.clips.empty() && cue.layers.empty() ? Reason::NoClips : Reason::None});
    for (const Clip& clip : cue.clips) {
        spec->media.push_back(media_.request(pathOf(clip), cue.stream));
        spec->clipKeys.push_back(clipKeyOf(clip));
    }
    if (cue.mode == ClipMode::Join && !cue.clips.empty()) spec->joined = joinOf(*spec, entry.spec.get());
    if (entry.spec) {
        preloader_.nudge(*spec);
        outbox_.send(UpdateCue{&entry.state, spec});
    } else {
        preloader_.add(*spec);
        entry.state.latest = spec;
    }
    outbox_.retire(std::exchange(entry.spec, spec));
    entry.mediaEpoch = mediaEpoch_;
}

std::shared_ptr<Media> CueLibrary::joinOf(const CueSpec& spec, const CueSpec* before) {
    Media::Recipe recipe{.chunks = chunkSettingsOf(spec.cue), .stream = spec.cue.stream};
    if (before && before->joined && before->media == spec.media && before->joined->recipe.chunks == recipe.chunks &&
        !MediaCache::isStale(*before->joined))
        return before->joined;
    for (const Clip& clip : spec.cue.clips) recipe.files.push_back(pathOf(clip));
    return media_.requestJoin(std::move(recipe));
}

/// A file that failed or streams is looked at on every play, since it may have been put right or replaced.
void CueLibrary::renewMedia(Entry& entry) {
    const CueSpec& spec = *entry.spec;
    const bool pathsMayDiffer = std::exchange(entry.mediaEpoch, mediaEpoch_) != mediaEpoch_;
    bool isStale = spec.joined && MediaCache::isStale(*spec.joined);
    for (std::size_t clip = 0; clip < spec.media.size() && !isStale; ++clip)
        isStale = MediaCache::isStale(*spec.media[clip]) ||
                  (pathsMayDiffer && media_.request(pathOf(spec.cue.clips[clip]), spec.cue.stream) != spec.media[clip]);
    if (isStale)
        compile(entry, spec.cue, spec.id);
    else
        preloader_.nudge(spec);
}

void CueLibrary::renewIfChanged(std::optional<CueId> id, const std::string& name) {
    const auto renewIn = [&](auto& entries, const auto& key) {
        const auto found = entries.find(key);
        if (found == entries.end()) return;
        const CueSpec& spec = *found->second.spec;
        const auto hasChanged = [](const std::shared_ptr<Media>& media) {
            return media && MediaCache::hasChanged(*media);
        };
        if (hasChanged(spec.joined) || std::ranges::any_of(spec.media, hasChanged)) renewMedia(found->second);
    };
    id ? renewIn(compiled_, *id) : renewIn(files_, name);
}

CueLibrary::Entry* CueLibrary::find(CueId id) {
    const Cue* cue = cues_.find(id);
    if (!cue) return nullptr;
    Entry& entry = compiled_[id];
    if (entry.spec)
        renewMedia(entry);
    else
        compile(entry, *cue, id);
    return &entry;
}

CueLibrary::Entry* CueLibrary::find(std::string_view name, std::span<const BankId> banks) {
    if (const std::optional<CueId> id = names_.find(name, banks)) return find(*id);
    const std::string path(name);
    if (const auto found = files_.find(path); found != files_.end()) {
        renewMedia(found->second);
        return &found->second;
    }
    const Cue cue{.name = path, .clips = {{.file = path}}};
    if (!media_.files().isFile(pathOf(cue.clips.front()))) return nullptr;
    Entry& entry = files_[path];
    compile(entry, cue, std::nullopt);
    return &entry;
}

CueSpecPtr CueLibrary::fault(Reason reason, std::string name, std::optional<CueId> id, std::string unknownStack) {
    CueSpecPtr spec = std::make_shared<CueSpec>(
        CueSpec{.cue = {.name = std::move(name)}, .id = id, .fault = reason, .unknownStack = std::move(unknownStack)});
    outbox_.retire(spec);
    return spec;
}

CueSpecPtr CueLibrary::leader(std::string name) {
    CueSpecPtr spec =
        std::make_shared<CueSpec>(CueSpec{.cue = {.name = std::move(name)}, .bus = buses_.stateFor(masterBusName)});
    outbox_.retire(spec);
    return spec;
}

void CueLibrary::preloadBanks(const std::set<BankId>& banks) {
    if (banks.empty()) return;
    cues_.forEach([&](CueId id, const Cue& cue) {
        if (banks.contains(cue.bank)) preloader_.addLater(id);
    });
    preloader_.feed();
}

void CueLibrary::tend() {
    // Playlists and emitters play again with no command that would do this.
    const auto renewIfOutdated = [this](Entry& entry) {
        const auto isOutdated = [](const std::shared_ptr<Media>& media) { return media && media->isOutdated; };
        if (isOutdated(entry.spec->joined) || std::ranges::any_of(entry.spec->media, isOutdated)) renewMedia(entry);
    };
    if (std::exchange(hasReloads_, false)) {
        for (auto& [id, entry] : compiled_) renewIfOutdated(entry);
        for (auto& [path, entry] : files_) renewIfOutdated(entry);
    }
    preloader_.feed();
    media_.tend();
}

void CueLibrary::waitForPreloads() {
    while (!preloader_.feed()) media_.waitForAll();
    media_.waitForAll();
}

void CueLibrary::waitFor(const CueSpec& spec) {
    for (const std::shared_ptr<Media>& media : spec.joined ? std::span(&spec.joined, 1) : std::span(spec.media))
        if (!media->isKnown()) MediaCache::wait(*media);
}

void CueLibrary::waitForAll() {
    for (const auto& [id, entry] : compiled_) waitFor(*entry.spec);
    for (const auto& [path, entry] : files_) waitFor(*entry.spec);
}

} // namespace cuestack::playback
