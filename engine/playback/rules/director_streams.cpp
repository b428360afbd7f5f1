#include "engine/playback/rules/director.h"

namespace cuestack::playback {

/// What was read ahead of the old file covers the time that the new one takes to load.
void Director::followStreams() noexcept {
    for (const Voice* voice : voices_.active())
        if (voice->media().streams() && voice->play) watchForReload(*voice->play);
    for (auto next = reloading_.begin(); next != reloading_.end();) {
        PlayState& play = *(next++)->second;
        if (!tryToReload(play)) continue;
        play.nextMedia.release();
        play.amongReloading.leave();
    }
    chosen_.clear();
    voices_.findLostStreams(now_, chosen_);
    for (PlayState* play : chosen_) stopPlay(*play, {.fade = 0, .reason = Reason::StreamLost});
}

void Director::watchForReload(PlayState& play) noexcept {
    if (play.instance.lease().streams() && play.instance.replacement())
        play.amongReloading.join(reloading_, {0, play.course.arrival});
}

bool Director::tryToReload(PlayState& play) noexcept {
    Media* media = play.instance.replacement();
    if (!media) return true;
    Voice& playhead = play.voice ? *play.voice : play.playhead;
    MediaLease& lease = play.nextMedia;
    if (!lease.holds(*media)) lease = MediaLease(*media, playhead.position(), waitsForMedia_);
    if (!lease.isSettled()) return false;
    // Such a file may be half written. If so it will change again, and the play gets another try.
    if (media->state() == Media::State::Failed ||
        (!lease.info().damage.empty() && play.instance.lease().info().damage.empty()))
        return true;

    play.voice ? voices_.catchUp(playhead, now_) : playhead.skipUntil(now_);
    PlayInstance instance = play.instance;
    instance.takeReplacement(lease);
    Voice changed = playhead;
    if (instance.fault() != Reason::None || !changed.changeMedia(lease, instance.tuning(listenerState_.listener)))
        return true;
    if (play.voice && lease.streams()) {
        const MediaLease::Supply supply = changed.readAhead(2 * glideFrames);
        lease = changed.media(); // It keeps the pages that were asked for.
        if (supply != MediaLease::Supply::Ready) return supply == MediaLease::Supply::Lost;
    }

    play.instance = instance;
    play.course.levelRevision = 0;
    report(play.instance, Event::Reload);
    if (play.voice) {
        voices_.replace(playhead, changed, now_);
        if (play.stack()) markDirty(*play.stack());
    } else {
        playhead = changed;
        playhead.dropPages();
        schedule(play);
    }
    return true;
}

} // namespace cuestack::playback
