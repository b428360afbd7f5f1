#include "engine/playback/bank_list.h"
#include "engine/playback/cue_library.h"
#include "engine/playback/inbox.h"

namespace cuestack {
namespace playback {
namespace {

// A game's numbers are not checked on the way in, and one NaN would stay in the mix.
double finiteTrim(double trim) {
    constexpr double pastEveryRange = 1000;
    return std::isnan(trim) ? 0 : std::clamp(trim, -pastEveryRange, pastEveryRange);
}

std::optional<Frames> fadeFramesFrom(std::optional<double> fadeMs) {
    constexpr double dayMs = 24 * 60 * 60 * 1000.0;
    if (!fadeMs || std::isnan(*fadeMs)) return std::nullopt;
    return framesFromMs(std::clamp(*fadeMs, 0.0, dayMs));
}

std::uint32_t nextEngineNumber() {
    static std::atomic<std::uint32_t> count = 0;
    return ++count;
}

class LinkedController final : public Controller {
public:
    LinkedController(std::shared_ptr<Link> link, MediaCache& media, const EngineOptions& options)
        : link_(std::move(link)), waitsForMedia_(options.waitsForMedia), cues_(outbox_, buses_, media, options.seed) {}

    void setCatalog(const Catalog& catalog, const std::filesystem::path& projectFolder) override {
        banks_.update(catalog, catalog_);
        stacks_.update(catalog, catalog_);
        const bool busNamesChanged = buses_.update(catalog);
        cues_.update(catalog, projectFolder, busNamesChanged);
        catalog_ = catalog;
    }

    void reloadMedia(const std::filesystem::path& file) override { cues_.reloadMedia(file); }
    void preload(CueId cue) override { cues_.find(cue); }
    void preloadName(std::string_view name) override {
        if (!cues_.find(name, banks_.open())) cues_.find(name, banksOpenFirst(catalog_));
    }
    void waitForMedia() override { cues_.waitForAll(); }

    PlayHandle play(const Play& play, When at) override { return send(resolve(play), at); }

    PlayHandle preview(const Preview& preview) override {
        CueLibrary::Entry* entry = cues_.find(preview.cue);
        if (!entry) return send({.spec = cues_.fault(Reason::UnknownName, {}, preview.cue)}, {});
        const Cue& cue = entry->spec->cue;
        if (preview.clip && *preview.clip >= cue.clips.size())
            return send({.spec = cues_.fault(Reason::NoClips, cue.name, preview.cue)}, {});
        return send({.spec = entry->spec,
                     .cue = &entry->state,
                     .priority = cue.priority,
                     .trims = {.loop = preview.loop},
                     .clip = preview.clip,
                     .fromFrame = preview.fromFrame.value_or(0)},
                    {});
    }

    bool stop(const Stop& stop, When at) override {
        StopPlays command{.fade = fadeFramesFrom(stop.fadeMs)};
        if (stop.play) {
            if (stop.play->engine != engineNumber_) return false;
            command.scope.play = stop.play->number;
            const auto scheduled = scheduledPlays_.find(stop.play->number);
            if (scheduled != scheduledPlays_.end() && scheduled->second.frame > std::max(at.value_or(0), rendered())) {
                command.precedesPlay = true;
                outbox_.sendJustBefore(scheduled->second, command);
                return true;
            }
        }
        outbox_.send(command, at);
        return true;
    }

    bool startStack(std::string_view name, When at) override {
        const StackDirectory::Entry* stack = stacks_.find(name);
        if (!stack) return false;
        std::uint32_t place = 0;
        for (const Track& track : catalog_.stacks[stack->id].tracks) {
            AddPlay request =
                resolve({.cue = track.target, .stack = stack->name, .async = track.async, .priority = track.priority});
            request.track = place++;
            send(std::move(request), at);
        }
        return true;
    }

    bool clearStack(std::string_view name, std::optional<double> fadeMs, When at) override {
        const StackDirectory::Entry* stack = stacks_.find(name);
        if (stack) outbox_.send(StopPlays{{.stack = &stack->state}, fadeFramesFrom(fadeMs), Reason::Cleared}, at);
        return stack != nullptr;
    }

    bool setBus(const SetBus& change, When at) override { return buses_.set(change, at); }
    void setSoloed(const std::vector<BusId>& buses) override { buses_.setSoloed(buses); }
    std::optional<SetBus> bus(std::string_view name) const override { return buses_.settingsOf(name); }
    bool openBank(std::string_view bank) override { return setBankOpen(bank, true); }
    bool closeBank(std::string_view bank) override { return setBankOpen(bank, false); }

    bool setCue(const SetCue& change) override {
        CueLibrary::Entry* entry = cues_.find(change.cue, banks_.open());
        if (!entry) return false;
        if (change.gainDb) entry->trims.cueGainDb = std::clamp(finiteTrim(*change.gainDb), silenceDb, maxGainDb);
        if (change.pan) entry->trims.cuePan = std::clamp(finiteTrim(*change.pan), -1.0, 1.0);
        if (change.loop) entry->trims.loop = change.loop;
        return true;
    }

    std::vector<Decision> poll() override {
        const std::uint64_t lostBefore = status().lostDecisions;
        std::vector<Decision> decisions = inbox_.poll(catalog_, outbox_.sentCount());
        for (const Decision& decision : decisions) scheduledPlays_.erase(decision.play);
        if (status().lostDecisions != lostBefore)
            std::erase_if(scheduledPlays_, [&](const auto& play) { return play.second.frame < rendered(); });
        outbox_.tend();
        return decisions;
    }

    const EngineStatus& status() const override { return inbox_.status(); }

private:
    Frames rendered() const { return link_->renderedFrames.load(std::memory_order_acquire); }

    bool setBankOpen(std::string_view name, bool open) {
        const std::optional<BankId> bank = catalog_.findBank(name);
        if (bank) banks_.setOpen(*bank, open);
        return bank.has_value();
    }

    AddPlay resolve(const Play& play) {
        AddPlay request;
        if (CueLibrary::Entry* entry = cues_.find(play.cue, banks_.open()))
            request = {.spec = entry->spec, .cue = entry->spec->id ? &entry->state : nullptr, .trims = entry->trims};
        else
            request.spec = cues_.fault(Reason::UnknownName, play.cue, std::nullopt);

        const Cue& cue = request.spec->cue;
        request.priority = play.priority.value_or(cue.priority);
        request.trims.gainDb = finiteTrim(play.gainDb);
        request.trims.pan = finiteTrim(play.pan);
        request.trims.pitchSt = finiteTrim(play.pitchSt);
        if (play.loop) request.trims.loop = play.loop;

        const std::optional<std::string>& stackName = play.stack ? play.stack : cue.stack;
        if (StackDirectory::Entry* stack = stackName ? stacks_.find(*stackName) : nullptr) {
            request.stack = &stack->state;
            request.async = play.async.value_or(stack->async);
        } else if (play.stack) {
            request.spec = cues_.fault(Reason::UnknownStack, cue.name, request.spec->id, *play.stack);
        }
        return request;
    }

    PlayHandle send(AddPlay request, When at) {
        const PlayHandle handle{engineNumber_, request.number = ++playCount_};
        if (!outbox_.hasRoomForPlay()) {
            inbox_.addQueueFull(request);
            return handle;
        }
        if (waitsForMedia_) cues_.waitFor(*request.spec);
        const Turn turn = outbox_.send(std::move(request), at);
        if (at) scheduledPlays_.emplace(handle.number, turn);
        return handle;
    }

    std::shared_ptr<Link> link_;
    const std::uint32_t engineNumber_ = nextEngineNumber();
    bool waitsForMedia_;
    Catalog catalog_;
    Outbox outbox_{*link_};
    BankList banks_;
    StackDirectory stacks_{outbox_};
    BusDirectory buses_{outbox_};
    CueLibrary cues_;
    Inbox inbox_{*link_, stacks_};
    std::uint64_t playCount_ = 0;
    std::unordered_map<std::uint64_t, Turn> scheduledPlays_; ///< Until their first decision.
};

} // namespace
} // namespace playback

Engine makeEngine(const Catalog& catalog, const std::filesystem::path& projectFolder, MediaCache& media,
                  const EngineOptions& options) {
    const VoiceLimits voices{std::max(catalog.voices.physical, 0), std::max(catalog.voices.logical, 0)};
    const auto link = std::make_shared<playback::Link>(voices, options.queuedCommands);
    Engine engine{std::make_unique<playback::LinkedController>(link, media, options),
                  playback::makeRenderer(link, voices, options.silent)};
    engine.controller->setCatalog(catalog, projectFolder);
    return engine;
}

} // namespace cuestack
