#include "engine/playback/rules/director.h"

namespace cuestack::playback {

/// Every layer is drawn and logged, even when the play that it belongs to met `rootEnding`.
void Director::enrolLayers(const AddPlay& root, std::optional<Event> rootEnding, Reason silencedFor) noexcept {
    if (!root.layers) return;
    std::uint64_t number = root.marks.number;
    std::uint64_t lastDoomed = rootEnding ? root.lastDescendant() : 0;
    std::uint64_t lastProbed = root.marks.isProbed ? root.lastDescendant() : 0;
    for (AddPlay request : *root.layers) {
        StackState* stack = request.marks.stack;
        request.marks = root.marks;
        request.marks.number = ++number;
        request.marks.stack = stack;
        if (voices_.probes(request.spec->id)) lastProbed = std::max(lastProbed, request.lastDescendant());
        request.marks.isProbed = number <= lastProbed;
        request.placement = root.placement;
        request.emitter = root.emitter;
        request.origin = root.origin;
        request.ruleGainDb = root.ruleGainDb;
        request.isShot = root.isShot;
        request.isPhrase = root.isPhrase;
        if (root.isShot) request.trims.loop = false;
        PlayInstance instance(renewed(std::move(request)));
        if (number <= lastDoomed) {
            report(instance, rootEnding.value_or(Event::Drop),
                   rootEnding == Event::Stop ? Reason::Requested : Reason::Parent);
        } else if (plays_.isFull()) {
            report(instance, Event::Drop, Reason::LogicalFull);
            lastDoomed = instance.request().lastDescendant();
        } else {
            plays_.enrol(std::move(instance)).course.silencedFor = silencedFor;
        }
    }
}

void Director::releaseLayers(std::uint64_t number, std::uint64_t lastDescendant, Frames crossInFrames) noexcept {
    std::uint64_t lastOfSibling = number;
    plays_.forEachLayer(number, lastDescendant, [&](PlayState& layer) {
        if (layer.marks().number <= lastOfSibling) return;
        lastOfSibling = layer.request().lastDescendant();
        layer.course.crossInFrames = crossInFrames;
        if (!layer.isIn(Phase::AwaitsParent) || layer.request().followsSibling) return;
        if (layer.request().holdFrames > 0) return holdNote(layer);
        layer.inLine.join(released_, {0, layer.marks().number});
    });
}

void Director::holdNote(PlayState& note) noexcept {
    note.course.phase = Phase::Held;
    note.course.dueAt = now_ + note.request().holdFrames;
    if (note.instance.bus() && note.instance.bus()->isPaused) {
        note.course.pausedAt = now_;
        ++pausedPlays_;
    }
    schedule(note);
}

/// Called as each part of a note closes; the next note follows the last of them.
void Director::releaseNextNote(std::uint64_t closed) noexcept {
    const auto next = plays_.all().upper_bound({0, closed});
    if (next == plays_.all().end()) return;
    PlayState& note = *next->second;
    if (!note.request().followsSibling || !note.isIn(Phase::AwaitsParent)) return;
    const std::uint64_t root = note.marks().root;
    if (root < closed && plays_.all().upper_bound({0, root}) == next)
        note.inLine.join(released_, {0, note.marks().number});
}

/// Kept apart from their release, so that no play is stolen while it is being started.
void Director::admitReleasedLayers() noexcept {
    while (PlayState* layer = firstIn(released_)) {
        layer->inLine.leave();
        if (const Reason refusal = screen(layer->instance, layer->course.silencedFor); refusal == Reason::None)
            enter(*layer);
        else
            close(*layer, eventOfRefusal(refusal), refusal);
    }
}

/// Starts a play that is only its layers. It lasts as long as they do, unless they need its place in its stack.
void Director::leadLayers(PlayState& play) noexcept {
    const std::uint64_t number = play.marks().number;
    const std::uint64_t lastDescendant = play.request().lastDescendant();
    releaseLayers(number, lastDescendant, play.course.crossInFrames);
    bool sharesStack = false;
    plays_.forEachLayer(number, lastDescendant,
                        [&](const PlayState& layer) { sharesStack |= play.stack() && layer.stack() == play.stack(); });
    if (sharesStack || !plays_.holdsLayerOf(play)) return close(play, Event::End, Reason::LayersOnly);
    play.course.expiresAt = never;
    if (play.stack()) ++play.stack()->sounding;
    wait(play, Phase::AwaitsLayers, Reason::LayersOnly);
}

void Director::endLeadersWithNoLayers(std::uint64_t first, std::uint64_t last) noexcept {
    forEachBetween(plays_.all(), {0, first}, {0, last}, [&](PlayState& play) {
        if (play.isIn(Phase::AwaitsLayers) && !plays_.holdsLayerOf(play)) close(play, Event::End, Reason::LayersOnly);
    });
}

/// A layer that has not begun would outlast the fade, so it is dropped, unless it is queued to follow in that stack.
void Director::crossOutLayers(const PlayState& play, Frames frames) noexcept {
    plays_.forEachLayer(play.marks().number, play.request().lastDescendant(), [&](PlayState& layer) {
        if (layer.voice) {
            voices_.crossOut(*layer.voice, frames, now_);
        } else if (layer.isIn(Phase::Virtual)) {
            layer.playhead.skipUntil(now_);
            layer.playhead.crossOut(frames);
            schedule(layer);
        } else if (layer.stack() != play.stack() && !layer.isIn(Phase::AwaitsParent) &&
                   !layer.isIn(Phase::AwaitsLayers)) {
            close(layer, Event::Drop, Reason::Parent);
        }
    });
}

} // namespace cuestack::playback
