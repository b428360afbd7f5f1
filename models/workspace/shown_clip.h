#pragma once

#include "engine/catalog/queries/beat_grid.h"
#include "models/audio/peaks/sample_blocks.h"
#include "models/document/marker_edits.h"
#include "models/workspace/workspace.h"

namespace cuestack {

/// The selection's clip as the waveform works on it: its file's shape, its markers, the cursor, and their edits.
class ShownClip : public QObject {
    Q_OBJECT

public:
    explicit ShownClip(Workspace& workspace);

    /// The settings in effect for the selected cue, or for the part of it that is open. Null when there is none.
    const Cue* cue() const { return heard_ ? &*heard_ : nullptr; }
    const Clip* clip() const {
        return heard_ && identity_.clipIndex < heard_->clips.size() ? &heard_->clips[identity_.clipIndex] : nullptr;
    }
    bool loops() const { return clip()->loop.value_or(cue()->loop); }
    /// Whether the selection is a stack with a track that names a file, or the document a bare stack file.
    bool isAmongBareFiles() const;
    const Peaks* peaks() const { return peaks_.get(); }

    /// Whether there is a clip, and a wave to show. Only then are there `info` and `places`.
    bool hasWave() const;
    const AudioInfo& info() const { return peaks_->info(); }
    MarkerPlaces places() const { return {*cue(), *clip(), info()}; }
    SampleBlocks& samples() { return samples_; }
    /// The loop's markers are hidden until something gives the clip a loop, and a looping cue has no fade-out to show.
    bool shows(Marker marker) const;
    /// For as long as the clip is played round its loop, whatever its cue says.
    void setLoopHeard(bool isHeard);

    /// Where the last click was.
    std::optional<Frames> cursor() const { return cursor_; }
    void setCursor(Frames frame);
    /// The marker that the keys move.
    std::optional<Marker> chosen() const;
    void choose(std::optional<Marker> marker);

    void setShowsBars(bool shows);
    /// While they are switched on, and the cue has a tempo. Markers then snap to them, instead of to zero crossings.
    std::optional<BeatGrid> bars() const;

    void setSnapping(bool snaps) { snaps_ = snaps; }
    /// Nothing until the samples there have been read. `direction` is -1, 0 or 1: before, either side or after.
    std::optional<Frames> crossingNear(Frames frame, int direction = 0);

    // With snapping on, these land as soon as the samples there have been read.
    void drag(Marker marker, Frames frame, Gesture gesture);
    void nudge(Marker marker, Frames distance, Gesture gesture);
    void place(Marker marker, Frames frame);
    void reset(Marker marker);

signals:
    /// Another clip, or none, is shown now. `changed` follows.
    void replaced();
    void changed();

private:
    struct Move {
        Marker marker{};
        Frames frame = 0;
        Gesture gesture = Gesture::None;
        int direction = 0;
        decltype(&moveMarker) apply = &moveMarker;
    };
    struct Identity {
        std::optional<CueId> cue;
        PartPath part;
        std::size_t clipIndex = 0;
        std::filesystem::path file;

        bool operator==(const Identity&) const = default;
    };

    void follow();
    void fetchPeaks();
    void request(const Move& move);
    std::optional<Frames> snapped(const Move& move);
    void landPending();
    void edit(const QString& undoText, Gesture gesture, const std::function<void(Cue&)>& change);

    Workspace& workspace_;
    Identity identity_;
    std::optional<Cue> heard_;
    PeaksPtr peaks_;
    SampleBlocks samples_;
    std::optional<Frames> cursor_;
    std::optional<Marker> chosen_;
    std::optional<Move> pending_;
    /// The clip as the gesture under way found it, so that a loop that a cut pushed comes back with the cut.
    std::optional<std::pair<Gesture, Clip>> origin_;
    bool isEditing_ = false;
    bool isLoopHeard_ = false;
    bool snaps_ = false;
    bool showsBars_ = false;
};

} // namespace cuestack
