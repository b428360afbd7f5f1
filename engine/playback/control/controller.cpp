#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/playback/control/action_maker.h"
#include "engine/playback/control/emitter_directory.h"
#include "engine/playback/control/feed_directory.h"
#include "engine/playback/control/inbox.h"
#include "engine/playback/control/media_watch.h"
#include "engine/playback/control/score_directory.h"

namespace cuestack {
namespace playback {
namespace {

/// An empty name is given, and matches nothing.
std::optional<Tag> filterTagOf(const std::optional<std::string>& name) {
    return name ? std::optional(static_cast<Tag>(hashOfName(*name))) : std::nullopt;
}

/// As much of a game's text as the log repeats.
std::string loggedPartOf(const std::string& text) {
    return text.substr(0, limits::nameBytes);
}

/// For a command that is refused only if it names something unknown.
Answer known(bool isKnown) {
    return {.refusal = isKnown ? Reason::None : Reason::UnknownName};
}

std::uint32_t nextEngineNumber() {
    static std::atomic<std::uint32_t> count = 0;
    return ++count;
}

class LinkedController final : public Controller {
public:
    LinkedController(std::shared_ptr<ThreadChannel> channel, MediaCache& media, const EngineOptions& options)
        : channel_(std::move(channel)), media_(media), options_(options),
          cues_(outbox_, buses_, parameters_, stacks_, banks_, media, options) {
        cues_.bindActionsWith([this](const Cue& cue) { return actions_.listFor(cue); });
    }

    void setCatalog(const Catalog& catalog, const std::filesystem::path& projectFolder) override {
        forgetNames();
        const Catalog before = std::exchange(catalog_, catalog);
        banks_.update(catalog, before);
        stacks_.update(catalog, before);
        const bool parameterNamesChanged = parameters_.update(catalog, before);
        const bool snapshotsChanged = snapshots_.update(catalog);
        const bool busNamesChanged = buses_.update(catalog, parameterNamesChanged || snapshotsChanged);
        cues_.update(catalog, projectFolder, {busNamesChanged, parameterNamesChanged});
        triggers_.update(catalog);
        lines_.update(catalog);
        suggester_.update(catalog);
        // These two bind actions, which may be any command, so they come after all that a command looks up.
        scores_.update(catalog);
        actions_.bindAll();
        // A game pays for its patterns as it loads. An editor pays at the next message, and not at every edit.
        if (before.triggers.size() == 0) triggers_.prepare();
        std::set<BankId> toPreload;
        catalog.banks.forEachChange(before.banks, [&](BankId id, const Bank* old, const Bank* now) {
            const bool hasPreloaded =
                old && now && old->preload && old->open == now->open && old->keepsCompressed == now->keepsCompressed;
            if (now && now->preload && isOpen(id) && !hasPreloaded) toPreload.insert(id);
        });
        cues_.preloadBanks(toPreload);
        // Emitters and playlists play a cue as it now is, with no command to wait on.
        if (options_.waitsForMedia) cues_.waitForAll();
        catalog.stacks.forEachChange(before.stacks, [&](StackId id, const Stack* old, const Stack* now) {
            const auto started = startedStacks_.find(id);
            if (started == startedStacks_.end()) return;
            if (now && now->repeat)
                sendPlaylist(started->second, requests_.tracksOf(*now), false, {});
            else if (old && old->repeat)
                sendPlaylist(started->second, {}, false, {});
        });
        // A track's name may now find another cue, as when a pack comes or goes.
        if (catalog.cues.size() != before.cues.size())
            catalog.stacks.forEach([&](StackId id, const Stack& stack) {
                if (stack.repeat && startedStacks_.contains(id) && &stack == before.stacks.find(id))
                    sendPlaylist(startedStacks_.at(id), requests_.tracksOf(stack), false, {});
            });
    }

    void reloadMedia(const std::filesystem::path& file) override {
        forgetNames();
        cues_.reloadMedia(file);
    }
    void reloadChangedMedia() override {
        forgetNames();
        cues_.reloadChangedMedia();
    }
    void preload(CueId cue) override { cues_.preload(cue); }
    bool preloadName(std::string_view name) override {
        if (!cues_.preload(name, banks_.open())) return cues_.preload(name, banksOpenFirst(catalog_));
        requests_.cueNames().forgetUnknown(name);
        return true;
    }
    bool preloadBank(std::string_view name) override {
        const std::optional<BankId> bank = catalog_.find<Bank>(name);
        if (bank) cues_.preloadBanks({*bank});
        return bank.has_value();
    }
    void waitForMedia() override {
        for (bool isFed = false; !isFed;) {
            isFed = feedPreloads();
            if (!media_.waitForAll()) return;
        }
    }
    bool feedPreloads() override {
        cues_.feedPreloads();
        actions_.bindNew();
        return cues_.hasFedPreloads();
    }
    std::optional<BankLoading> loadingOf(std::string_view name) override {
        const std::optional<BankId> bank = catalog_.find<Bank>(name);
        return bank ? std::optional(cues_.loadingOf(*bank)) : std::nullopt;
    }

    Answer send(const Command& command, const When& at) override {
        return std::visit([&](const auto& any) { return apply(any, at); }, command);
    }

    PlayHandle play(const Play& play, When at) override {
        AddPlay request = requests_.of(play);
        request.isSkipped = play.isCalledOff;
        return addPlay(std::move(request), at);
    }

    bool movePlays(std::span<const PlayMove> moves, When at) override {
        if (!outbox_.hasRoomForPlays(moves.size())) return false;
        const bool wasHeld = outbox_.isHeld();
        outbox_.hold(true);
        for (const auto& [play, position] : moves) {
            if (inbox_.ledger().mayAwaitTurn(play) || !isInRange(position))
                apply(SetPlay{.play = handleOf(play), .position = position}, at);
            else
                outbox_.sendMove<MovePlay>(at, play, position);
        }
        outbox_.hold(wasHeld);
        return true;
    }

    void logHandled(const std::string& asked, When at) override {
        log({requests_.share({.asked = loggedPartOf(asked)}), Event::Trigger, Reason::Host}, at);
    }

    void logUnknownCue(const std::string& name) override {
        log({requests_.share({.asked = loggedPartOf(name), .nearest = nearestCue(name)}), Event::Ignored,
             Reason::UnknownName},
            {});
    }

    void logPack(const std::string& name, Reason reason) override {
        log({requests_.share({.asked = loggedPartOf(name)}), Event::Pack, reason}, {});
    }

    void stopCue(CueId cue, Reason reason) override {
        if (const CueState* mark = cues_.markIfUsed(cue))
            outbox_.send(StopPlays{{.cue = mark, .reachesParts = true}, 0, reason});
    }

    std::string nearestCue(const std::string& name) override {
        return suggester_.nearest(NameKind::Cue, loggedPartOf(name));
    }

    Capabilities capabilities() const override {
        return {triggers_.hasMessages(), triggers_.hasEvents(), catalog_.instruments.size() > 0, !lines_.isEmpty(),
                catalog_.scores.size() > 0};
    }

    PlayHandle handleOf(std::uint64_t number) const override { return {engineNumber_, number}; }

    std::optional<double> parameter(std::string_view name) const override { return parameters_.valueOf(name); }
    bool isSnapshotOn(std::string_view name) const override { return snapshots_.isOn(name); }
    void setSoloed(const std::vector<BusId>& buses) override { buses_.setSoloed(buses); }
    std::optional<SetBus> bus(std::string_view name) const override { return buses_.settingsOf(name); }

    bool isDone(PlayHandle play) const override {
        return play.engine != engineNumber_ || inbox_.ledger().isDone(play.number);
    }

    Feed* feedOf(PlayHandle play) override { return isDone(play) ? nullptr : feeds_.find(play.number); }

    std::optional<PlayTime> timeOf(PlayHandle play) const override {
        if (play.engine != engineNumber_ || !inbox_.ledger().isOpen(play.number)) return std::nullopt;
        const std::vector<PlayTime>& times = status().times;
        const auto found = std::ranges::lower_bound(times, play.number, {}, &PlayTime::play);
        return found != times.end() && found->play == play.number ? *found : PlayTime{play.number};
    }

    std::vector<OpenPlay> playsIn(std::string_view name) const override {
        const StackDirectory::Entry* stack = stacks_.find(name);
        return stack ? inbox_.ledger().playsIn(stack->id, engineNumber_) : std::vector<OpenPlay>();
    }

    std::optional<StereoFrame> peakOf(std::string_view bus) const override {
        const std::optional<BusId> id = buses_.find(bus);
        if (!id) return std::nullopt;
        const auto level = std::ranges::find(status().buses, *id, &EngineStatus::BusLevel::bus);
        return level == status().buses.end() ? StereoFrame() : level->peak;
    }

    std::vector<Decision> poll() override {
        std::vector<Decision> decisions = inbox_.poll(catalog_, outbox_.sentCount());
        mediaWatch_.follow(decisions, status(), inbox_.ledger());
        feeds_.forgetClosed(inbox_.ledger());
        outbox_.tend();
        cues_.tend();
        requests_.cueNames().tend(renderedFrames());
        actions_.bindNew();
        inbox_.noteMedia(media_.statistics());
        return decisions;
    }

    const EngineStatus& status() const override { return inbox_.status(); }
    Frames renderedFrames() const override { return channel_->renderedFrames.load(std::memory_order_acquire); }

    std::uint64_t sentCommands() const override { return outbox_.numberedCount(); }
    void holdCommands(bool holds) override { outbox_.hold(holds); }
    void sendAsSteps(bool areSteps) override { outbox_.sendAsSteps(areSteps); }
    void forgetScheduled() override { outbox_.send(ForgetScheduled()); }
    std::vector<Landing> takeLandings() override {
        std::vector<Landing> landings;
        for (Landing landing; channel_->landings.try_dequeue(landing);) landings.push_back(landing);
        return landings;
    }

private:
    Answer apply(const Play& command, When at) { return {play(command, at)}; }
    Answer apply(const Preview& preview, When at) {
        cues_.checkFilesOf(preview.cue);
        return {addPlay(requests_.of(preview), at)};
    }
    Answer apply(const SetScore& change, When at) { return known(scores_.set(change, at)); }
    Answer apply(const SetSnapshot& change, When at) { return known(snapshots_.set(change, at)); }
    Answer apply(const SetBus& change, When at) { return known(buses_.set(change, at)); }
    Answer apply(const SetTimeScale& change, When at) { return known(buses_.set(change, at)); }
    Answer apply(const Pause& pause, When at) { return known(buses_.setPaused(pause.bus, true, at)); }
    Answer apply(const Resume& resume, When at) { return known(buses_.setPaused(resume.bus, false, at)); }
    Answer apply(const OpenBank& open, When at) { return known(setBankOpen(open.bank, true, at)); }
    Answer apply(const CloseBank& close, When at) { return known(setBankOpen(close.bank, false, at)); }

    Answer apply(const OpenFeed& open, When at) {
        AddPlay request = feeds_.requestFor(open);
        const CueSpecPtr spec = request.spec;
        const PlayHandle handle = addPlay(std::move(request), at);
        feeds_.add(handle.number, *spec);
        return {handle};
    }

    Answer apply(const Stop& stop, When at) {
        StopPlays command{
            .filter = {.owner = filterTagOf(stop.owner), .scope = filterTagOf(stop.scope), .identity = stop.identity},
            .fade = framesOf(stop.fadeMs),
            .playsTails = stop.tail};
        if (stop.cue) {
            command.filter.cue = cues_.markOf(*stop.cue);
            if (!command.filter.cue) return known(false);
        }
        if (stop.play) {
            if (isForeign(*stop.play)) return {.refusal = Reason::PlayOver};
            command.filter.play = stop.play->number;
            command.playTurn = reach(stop.play->number, at);
        }
        if (command.filter == Filter()) outbox_.sendLatestBefore(&scores_, at);
        outbox_.send(command, at);
        return {};
    }

    Answer apply(const StartStack& start, When at) {
        StackDirectory::Entry* entry = stacks_.find(start.stack);
        if (!entry) return known(false);
        const Stack& stack = catalog_.stacks[entry->id];
        std::vector<AddPlay> tracks = requests_.tracksOf(stack);
        startedStacks_.emplace(entry->id, &entry->state);
        if (outbox_.hasRoomForPlay())
            sendPlaylist(&entry->state, stack.repeat ? tracks : std::vector<AddPlay>(), true, at);
        for (AddPlay& track : tracks) addPlay(std::move(track), at);
        return {};
    }

    Answer apply(const ClearStack& clear, When at) {
        const StackDirectory::Entry* stack = stacks_.find(clear.stack);
        if (stack) outbox_.send(StopPlays{{.stack = &stack->state}, framesOf(clear.fadeMs), Reason::Cleared}, at);
        return known(stack != nullptr);
    }

    Answer apply(const SetPlay& change, const When& at) {
        if (isForeign(change.play)) return {.refusal = Reason::PlayOver};
        if (!outbox_.hasRoomForPlay()) return {.refusal = Reason::QueueFull};
        if (!onlyTrims(change) || inbox_.ledger().mayAwaitTurn(change.play.number)) return update(change, at);
        const auto trim = [](const std::optional<double>& given) {
            return given ? finiteTrim(*given) : TrimPlay::unchanged;
        };
        outbox_.sendMove<TrimPlay>(at, change.play.number, change.position, trim(change.gainDb), trim(change.pan),
                                   trim(change.pitchSt));
        return {};
    }

    [[gnu::noinline]] Answer update(const SetPlay& change, When at) {
        std::optional<UpdatePlay> update = requests_.of(change);
        if (!update) return {.refusal = parameters_.faultOf(change.parameters)};
        // A step is left for the renderer to refuse, so that the log does not depend on when it was sent.
        if (!inbox_.ledger().addParameters(update->play, update->values.get()) && !outbox_.sendsSteps())
            return {.refusal = Reason::TooManyParameters};
        update->playTurn = reach(update->play, at);
        outbox_.send(std::move(*update), at);
        return {};
    }

    Answer apply(const SetParameter& change, const When& at) {
        return change.play ? setForPlay(change, at) : known(parameters_.set(change, at));
    }

    [[gnu::noinline]] Answer setForPlay(const SetParameter& change, When at) {
        return apply(SetPlay{.play = *change.play,
                             .parameters = {{change.parameter, change.value, change.label}},
                             .fadeMs = change.fadeMs},
                     at);
    }

    Answer apply(const SetEmitter& emitter, const When& at) {
        if (emitter.emitter.empty()) return known(false);
        return {.refusal = emitters_.set(emitter, nullptr, 0, at) ? Reason::None : Reason::QueueFull};
    }

    Answer apply(const Message& message, When at) {
        return fire({.trigger = triggers_.forMessage(message.text), .asked = loggedPartOf(message.text)}, message.play,
                    {}, at);
    }

    Answer apply(const GameEvent& event, When at) {
        Origin cause{.trigger = triggers_.forEvent(event.name, event.values), .asked = loggedPartOf(event.name)};
        if (!cause.trigger) cause.nearest = suggester_.nearest(NameKind::Event, cause.asked);
        return fire(std::move(cause), event.play, event.emitter, at);
    }

    Answer apply(const PlayNotes& phrase, When at) {
        const std::optional<InstrumentId> id = catalog_.find<Instrument>(phrase.instrument);
        AddPlay request = id ? requests_.of(catalog_.instruments[*id], phrase)
                             : requests_.missing(Reason::NoInstrument, loggedPartOf(phrase.instrument), phrase.play);
        request.origin = requests_.share({.instrument = request.spec->cue.name});
        return {addPlay(std::move(request), at)};
    }

    Answer apply(const Say& line, When at) {
        const std::optional<CueId> cue = lines_.find(line.text, line.voice, banks_.open());
        Play play = line.play;
        if (!play.stack && !(cue && catalog_.cues[*cue].stack) && stacks_.find(voiceStackName))
            play.stack = voiceStackName;
        AddPlay request =
            cue ? requests_.of(*cue, play) : requests_.missing(Reason::NoLine, loggedPartOf(line.text), play);
        request.origin = requests_.share({.asked = loggedPartOf(line.text)});
        return {.play = addPlay(std::move(request), at), .line = cue};
    }

    Answer apply(const SetListener& change, const When& at) {
        if (change.position) {
            Position held;
            const Position& position =
                isInRange(*change.position) ? * change.position : held = finitePosition(*change.position);
            outbox_.sendLatestMove<MoveListener>(&positionSubject_, at, position);
        }
        if (!change.right) return {};
        if (const std::optional<Position> right = directionOf(*change.right))
            outbox_.sendLatestMove<TurnListener>(&rightSubject_, at, *right);
        return {};
    }

    Answer apply(const SetCue& change, When at) {
        CueLibrary::Entry* entry = cues_.find(change.cue, banks_.open());
        if (!entry) return known(false);
        CueOverrides& overrides = entry->overridesAsSent;
        if (change.gainDb) overrides.gainDb = std::clamp(finiteTrim(*change.gainDb), silenceDb, maxGainDb);
        if (change.pan) overrides.pan = std::clamp(finiteTrim(*change.pan), -1.0, 1.0);
        if (change.loop) overrides.loop = change.loop;
        outbox_.send(UpdateOverrides{&entry->overrides, overrides}, at);
        return {};
    }

    bool isForeign(PlayHandle play) const { return play.engine != 0 && play.engine != engineNumber_; }

    /// A trigger that plays is in the log with its play; any other outcome gets a line of its own.
    Answer fire(Origin cause, Play play, const std::string& emitter, When at) {
        static const Trigger none;
        Answer answer{.trigger = cause.trigger};
        const Trigger& trigger = cause.trigger ? catalog_.triggers[*cause.trigger] : none;
        const OriginPtr origin = requests_.share(std::move(cause));
        play.cue = trigger.cue.value_or("");
        if (!trigger.cue) log({origin, Event::Trigger, answer.trigger ? Reason::None : Reason::NoTrigger}, at);
        if (trigger.score) scores_.set({.score = trigger.score}, at);
        if (!emitter.empty()) {
            if (!emitters_.set({emitter, trigger.cue.has_value(), play}, origin, trigger.gainDb, at))
                log({origin, Event::Ignored, Reason::QueueFull}, at);
        } else if (trigger.cue) {
            AddPlay request = requests_.of(play);
            request.origin = origin;
            request.ruleGainDb = trigger.gainDb;
            answer.play = addPlay(std::move(request), at);
        }
        return answer;
    }

    bool setBankOpen(std::string_view name, bool open, When at) {
        const std::optional<BankId> bank = catalog_.find<Bank>(name);
        if (!bank) return false;
        if (open && !isOpen(*bank) && catalog_.banks[*bank].preload) cues_.preloadBanks({*bank});
        const bool changes = open != isOpen(*bank);
        banks_.setOpen(*bank, open);
        open ? cues_.retain(*bank) : cues_.release(*bank);
        if (changes) {
            forgetNames();
            scores_.forgetNames();
            cues_.forgetNames();
            actions_.bindAll(at);
        }
        return true;
    }

    void forgetNames() {
        requests_.cueNames().forget();
        emitters_.forgetStatements();
    }

    bool isOpen(BankId id) const { return banks_.isOpen(id); }

    /// With a full queue the line is logged all the same, though a little early.
    void log(LogLine line, When at) {
        if (outbox_.hasRoomForPlay())
            outbox_.send(std::move(line), at);
        else
            inbox_.addTurnedAway({.event = line.event, .reason = line.reason, .origin = line.origin});
    }

    /// For a command on a play that may still be scheduled: where to find it. A layer cannot be changed there, so its
    /// command is put off until the play has landed.
    std::optional<Turn> reach(std::uint64_t play, When& at) const {
        const std::optional<Turn> turn = inbox_.ledger().turnOf(play);
        if (!turn || !inbox_.ledger().isLayer(play)) return turn;
        at = std::max(at.value_or(0), turn->frame);
        return std::nullopt;
    }

    void awaitMedia(const AddPlay& request) {
        actions_.bindNew();
        if (!options_.waitsForMedia) return;
        CueLibrary::waitFor(*request.spec);
        if (request.notes)
            for (const AddPlay& note : *request.notes) awaitMedia(note);
    }

    PlayHandle addPlay(AddPlay&& request, When at) {
        if (outbox_.isDrafting()) {
            awaitMedia(request);
            outbox_.send(std::move(request), at);
            return {};
        }
        const PlayHandle handle{engineNumber_, ++playCount_};
        request.marks.setNumber(handle.number);
        if (!outbox_.hasRoomForPlay()) {
            inbox_.addQueueFull(request);
            return handle;
        }
        playCount_ += request.fixedPlays();
        awaitMedia(request);
        inbox_.ledger().open(request);
        inbox_.ledger().noteTurn(handle.number, outbox_.send(std::move(request), at));
        return handle;
    }

    void sendPlaylist(StackState* stack, std::vector<AddPlay> tracks, bool starts, When at) {
        for (const AddPlay& track : tracks) awaitMedia(track);
        const auto opening = std::ranges::min_element(tracks, {}, &AddPlay::priority);
        mediaWatch_.setOpeningTrack(stack->id, opening == tracks.end() ? nullptr : opening->spec);
        const AddPlays playlist = tracks.empty() ? nullptr : std::make_shared<std::vector<AddPlay>>(std::move(tracks));
        outbox_.retire(playlist);
        outbox_.send(UpdatePlaylist{stack, playlist, starts}, at);
    }

    std::shared_ptr<ThreadChannel> channel_;
    MediaCache& media_;
    const std::uint32_t engineNumber_ = nextEngineNumber();
    EngineOptions options_;
    Catalog catalog_;
    Outbox outbox_{*channel_};
    BankList banks_;
    StackDirectory stacks_{outbox_};
    ParameterDirectory parameters_{outbox_};
    SnapshotDirectory snapshots_{outbox_};
    BusDirectory buses_{outbox_, parameters_, snapshots_};
    CueLibrary cues_;
    RequestMaker requests_{outbox_, cues_, stacks_, parameters_, banks_};
    ScoreDirectory scores_{outbox_, requests_, options_.seed, [this](const AddPlay& request) { awaitMedia(request); }};
    FeedDirectory feeds_{outbox_, requests_, buses_, media_};
    TriggerIndex triggers_;
    LineIndex lines_;
    NameSuggester suggester_;
    EmitterDirectory emitters_{outbox_, requests_, options_.seed,
                               [this](const AddPlay& request) { awaitMedia(request); }};
    ActionMaker actions_{outbox_, catalog_, [this](const Command& command, When at) { send(command, at); }};
    Inbox inbox_{*channel_, stacks_, suggester_, [this](const Report& action) { actions_.follow(action); }};
    MediaWatch mediaWatch_{cues_, stacks_, media_, !options_.waitsForMedia};
    std::uint64_t playCount_ = 0;
    std::unordered_map<StackId, StackState*> startedStacks_; ///< Only these need their tracks kept up to date.
    // Only their addresses matter.
    char positionSubject_ = 0;
    char rightSubject_ = 0;
};

} // namespace
} // namespace playback

std::string noSuchCue(Controller& engine, const std::string& cue) {
    return "there is no cue " + inQuotes(cue) + didYouMean(engine.nearestCue(cue));
}

std::string noOpenBankHas(Controller& engine, const std::string& cue) {
    return "no open bank has the cue " + inQuotes(cue) + didYouMean(engine.nearestCue(cue));
}

Engine makeEngine(const Catalog& catalog, const std::filesystem::path& projectFolder, MediaCache& media,
                  const EngineOptions& options) {
    const VoiceLimits voices{std::max(catalog.voices.physical, 0), std::max(catalog.voices.logical, 0),
                             catalog.voices.identityWindowMs, catalog.voices.outageWaitMs};
    const auto channel =
        std::make_shared<playback::ThreadChannel>(voices, options.queuedCommands, options.reportsLandings);
    Engine engine{std::make_unique<playback::LinkedController>(channel, media, options),
                  playback::makeRenderer(channel, voices, options)};
    engine.controller->setCatalog(catalog, projectFolder);
    return engine;
}

} // namespace cuestack
