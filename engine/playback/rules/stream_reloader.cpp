#include "engine/playback/rules/stream_reloader.h"

#include "engine/playback/rules/director.h"

namespace cuestack::playback {

/// What was read ahead of the old file covers the time that the new one takes to load.
void StreamReloader::follow() noexcept {
    for (const Voice* voice : director_.mixer.active())
        if (voice->media().streams() && voice->play) watch(*voice->play);
    for (auto next = reloading_.begin(); next != reloading_.end();) {
        PlayState& play = *(next++)->second;
        if (!tryToReload(play)) continue;
        play.nextMedia.release();
        play.amongReloading.leave();
    }
    lost_.clear();
    director_.mixer.findLostStreams(director_.now(), lost_);
    // Its parts and layers have files of their own, and play on.
    for (PlayState* play : lost_) {
        director_.stops.fadeOut(*play, {.fade = 0, .reason = Reason::StreamLost});
        director_.close(*play, Event::Stop, Reason::StreamLost);
    }
}

void StreamReloader::watch(PlayState& play) noexcept {
    if (play.instance.lease().streams() && play.instance.replacement())
        play.amongReloading.join(reloading_, {0, play.course.arrival});
}

bool StreamReloader::tryToReload(PlayState& play) noexcept {
    Media* media = play.instance.replacement();
    if (!media) return true;
    Voice& playhead = play.voice ? *play.voice : play.playhead;
    MediaLease& lease = play.nextMedia;
    if (!lease.holds(*media)) lease = MediaLease(*media, playhead.position(), director_.waitsForMedia);
    if (!lease.isSettled()) return false;
    // Such a file may be half written. If so it will change again, and the play gets another try.
    if (media->state() == Media::State::Failed ||
        (!lease.info().damage.empty() && play.instance.lease().info().damage.empty()))
        return true;

    play.voice ? director_.mixer.catchUp(playhead, director_.now()) : playhead.skipUntil(director_.now());
    PlayInstance instance = play.instance;
    instance.takeReplacement(lease);
    Voice changed = playhead;
    if (instance.fault() != Reason::None || !changed.changeMedia(lease, instance.tuning(director_.world))) return true;
    if (play.voice && lease.streams()) {
        const MediaLease::Supply supply = changed.readAhead(2 * glideFrames);
        lease = changed.media(); // It keeps the pages that were asked for.
        if (supply != MediaLease::Supply::Ready) return supply == MediaLease::Supply::Lost;
    }

    play.instance = instance;
    play.course.levelRevision = 0;
    director_.report(play.instance, Event::Reload);
    if (play.voice) {
        director_.mixer.replace(playhead, changed, director_.now());
    } else {
        playhead = changed;
        playhead.dropPages();
        director_.schedule(play);
    }
    director_.tree.noteEnd(play);
    return true;
}

} // namespace cuestack::playback
