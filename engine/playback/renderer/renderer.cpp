#include "engine/playback/mixer/denormals.h"
#include "engine/playback/renderer/action_queue.h"
#include "engine/playback/renderer/schedule.h"
#include "engine/playback/rules/emitters.h"
#include "engine/playback/rules/music_sequencer.h"

namespace cuestack::playback {
namespace {

/// Renders whole quanta on one absolute grid, and carries what a call has no room for over to the next.
class GridRenderer final : public Renderer, private ReportSink {
public:
    GridRenderer(std::shared_ptr<ThreadChannel> channel, const VoiceLimits& limits, const EngineOptions& options)
        : channel_(std::move(channel)), voices_(limits.physical, options.silent, options.probe),
          director_(*this, voices_, limits, options.waitsForMedia), sequencer_(director_, *this, options.waitsForMedia),
          keepsEveryDecision_(options.keepsEveryDecision), schedule_(*channel_, *this, options.reportsLandings) {}

    void render(std::span<StereoFrame> out) noexcept override {
        const DenormalsFlushed flushed;
        out = emptyCarryInto(out);
        if (out.empty()) return;
        for (; out.size() >= quantumFrames; out = out.subspan(quantumFrames)) renderQuantum(out.data());
        if (!out.empty()) {
            renderQuantum(carry_.data());
            carried_ = carry_;
            emptyCarryInto(out);
        }
        if (!channel_->statusIsFilled.load(std::memory_order_acquire)) fillStatus();
    }

    void setOutputLost(bool isLost) noexcept override { isOutputLost_ = isLost; }

private:
    void take(Report&& report) noexcept override {
        auto& reports = channel_->reports;
        if (!(keepsEveryDecision_ ? reports.enqueue(std::move(report)) : reports.try_enqueue(std::move(report))))
            ++channel_->lostReports;
    }

    void takeActions(const PlayInstance& instance, Frames now) noexcept override {
        actions_.add(instance, director_.world.listener, now);
    }

    /// Returns the part of `out` that is still to fill.
    std::span<StereoFrame> emptyCarryInto(std::span<StereoFrame> out) noexcept {
        const std::size_t count = std::min(out.size(), carried_.size());
        std::copy_n(carried_.begin(), count, out.begin());
        carried_ = carried_.subspan(count);
        return out.subspan(count);
    }

    void renderQuantum(StereoFrame* out) noexcept {
        schedule_.takeCommands(frame_);
        director_.outage.setOn(isOutputLost_);
        const Frames end = frame_ + quantumFrames;
        for (Frames now = frame_; now < end;
             now = std::min({schedule_.nextFrame(), director_.nextFrame(), emitters_.nextFrame(),
                             sequencer_.nextFrame(), actions_.nextFrame()})) {
            director_.beginFrame(now);
            // So that a cue's actions come before whatever the game asked for next.
            for (actions_.landDue(now); schedule_.nextFrame() == now; actions_.landDue(now)) landNextCommand();
            emitters_.settleFrame(now);
            sequencer_.settleFrame(now);
            director_.settleFrame();
            sequencer_.lookAhead(now);
        }
        voices_.finishQuantum(end, out);
        frame_ = end;
        channel_->landedCommands.store(schedule_.doneCount(), std::memory_order_release);
        channel_->renderedFrames.store(frame_, std::memory_order_release);
    }

    void landNextCommand() noexcept {
        QueuedAction command = schedule_.takeNext();
        if (!command.isStep) callOffFor(command);
        std::visit([&](auto& action) { land(action, command.turn.frame); }, command.action);
    }

    void landAction(Action& message, Frames now) noexcept {
        if (const auto* request = std::get_if<AddPlay>(&message))
            director_.addOwn(*request);
        else
            std::visit([&](auto& action) { land(action, now); }, message);
    }

    void callOffFor(const QueuedAction& command) noexcept {
        if (const auto* stop = std::get_if<StopPlays>(&command.action)) schedule_.callOff(*stop, command.turn);
        if (const auto* call = std::get_if<CallScore>(&command.action); call && !call->score)
            schedule_.callOffScores(command.turn);
    }

    template <class Change>
    void land(Change& change, Frames /*now*/) noexcept {
        director_.apply(std::move(change));
    }
    void land(StateEmitter& statement, Frames now) noexcept { emitters_.apply(std::move(statement), now); }
    void land(CallScore& call, Frames now) noexcept { sequencer_.apply(call, now); }
    void land(UpdateScore& update, Frames now) noexcept { sequencer_.apply(update, now); }
    void land(UpdatePlay& update, Frames now) noexcept {
        if (!schedule_.change(update, now)) director_.apply(update);
    }
    void land(LogLine& line, Frames now) noexcept {
        take({.frame = now, .event = line.event, .reason = line.reason, .origin = std::move(line.origin)});
    }
    static void land(UpdateActions& update, Frames /*now*/) noexcept { ActionQueue::apply(update); }
    void land(ForgetScheduled& /*command*/, Frames /*now*/) noexcept {
        schedule_.clear();
        actions_.clear();
    }
    void land(StopPlays& stop, Frames now) noexcept {
        actions_.callOff(stop.filter);
        if (stop.filter == Filter() && !stop.filter.spared.isTrack) sequencer_.stopAll(now);
        const auto emittersBefore = emitters_.count();
        emitters_.switchOff(stop.filter);
        if (stop.emitter && emitters_.count() == emittersBefore)
            take({.frame = now,
                  .event = Event::Ignored,
                  .reason = Reason::UnknownName,
                  .emitter = stop.emitter,
                  .origin = stop.origin});
        director_.apply(stop);
    }

    void fillStatus() noexcept {
        channel_->status.frame = frame_;
        voices_.describe(channel_->status);
        director_.describe(channel_->status);
        channel_->listsHeld = channel_->lostReports > 0;
        if (channel_->listsHeld) director_.listPlays(channel_->heldAtStatus);
        channel_->status.music = sequencer_.describe();
        channel_->status.emitters = emitters_.count();
        // Actions that are still to come count as pending commands, so that a render waits for them.
        channel_->landedAtStatus = schedule_.doneCount() - actions_.size();
        channel_->statusIsFilled.store(true, std::memory_order_release);
    }

    std::shared_ptr<ThreadChannel> channel_; ///< First, since the others hold memory of its pool.
    VoicePool voices_;
    Director director_;
    Emitters emitters_{director_};
    MusicSequencer sequencer_;
    bool keepsEveryDecision_;
    Schedule schedule_;
    ActionQueue actions_{*this, schedule_, [this](Action& message, Frames now) { landAction(message, now); }};
    std::atomic<bool> isOutputLost_ = false;
    Frames frame_ = 0;
    std::array<StereoFrame, quantumFrames> carry_{};
    std::span<const StereoFrame> carried_;
};

} // namespace

std::unique_ptr<Renderer> makeRenderer(std::shared_ptr<ThreadChannel> channel, const VoiceLimits& voices,
                                       const EngineOptions& options) {
    return std::make_unique<GridRenderer>(std::move(channel), voices, options);
}

} // namespace cuestack::playback
