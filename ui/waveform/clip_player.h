#pragma once

#include "models/workspace/shown_clip.h"

namespace cuestack {

/// Plays the shown clip, and knows where it is playing, whoever started it.
class ClipPlayer : public QObject {
    Q_OBJECT

public:
    ClipPlayer(Workspace& workspace, ShownClip& shown);

    /// In the clip's frames, the newest play first.
    const std::vector<Frames>& playheads() const { return playheads_; }
    /// Takes the place of what is being auditioned. Past the clip's end there is nothing to play.
    void playFrom(Frames frame);
    /// The same, for a click, which means that place and not wherever the play has got to.
    void playFromClick(Frames frame);
    /// Where a marker key puts its marker: the newest playhead, unless a click started that play.
    std::optional<Frames> position() const;

    /// Plays the loop's last second and its first, over and over, wherever its markers go.
    void playSeam();
    void stopSeam();
    bool isPlayingSeam() const { return seam_.has_value(); }

signals:
    void moved();
    void seamChanged();
    /// An audition of the shown cue has begun with another of its clips.
    void otherClipStarted(std::size_t index);

private:
    PlayHandle play(Frames frame, std::optional<bool> loops);
    Frames seamReach() const;
    Frames seamRunUp() const;
    void setSeam(std::optional<PlayHandle> play);
    void followSeam();
    void followVoices();

    Workspace& workspace_;
    ShownClip& shown_;
    std::vector<Frames> playheads_;
    std::optional<PlayHandle> seam_;
    std::uint64_t newestPlay_ = 0;
    std::uint64_t lastPlay_ = 0; ///< The last that began here.
    std::uint64_t clickedPlay_ = 0;
};

} // namespace cuestack
