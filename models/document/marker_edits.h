#pragma once

#include "engine/catalog/records.h"
#include "engine/media/codecs/audio_file.h"
#include "models/edits/entry.h"

#include <QString>

#include <array>

namespace cuestack {

/// What can be moved along a clip. A fade's marker is where the sound is at its full level.
enum class Marker { Start, FadeIn, LoopStart, LoopEnd, FadeOut, End };
inline constexpr std::array allMarkers{Marker::Start,   Marker::FadeIn,  Marker::LoopStart,
                                       Marker::LoopEnd, Marker::FadeOut, Marker::End};

/// The setting that holds it: the cue's for a fade, and else the clip's.
const FieldInfo& settingOf(Marker marker);
std::optional<Marker> markerOfSetting(std::string_view key);
QString labelOf(Marker marker);
constexpr bool isFade(Marker marker) {
    return marker == Marker::FadeIn || marker == Marker::FadeOut;
}
constexpr bool isLoop(Marker marker) {
    return marker == Marker::LoopStart || marker == Marker::LoopEnd;
}

/// Where a clip's markers are as it plays, in its file's frames.
struct MarkerPlaces {
    /// For a file of at least one frame. Cuts that leave nothing of it are drawn in until they leave one.
    MarkerPlaces(const Cue& cue, const Clip& clip, const AudioInfo& file);

    Frames operator[](Marker marker) const;
    /// The fades' gain at a frame, and 0 outside the cuts.
    double levelAt(double frame) const;

    FrameRange cut;
    FrameRange loop;
    double framesPerMs = 0; ///< At the cue's pitch.
    double fadeInFrames = 0;
    double fadeOutFrames = 0; ///< None for a cue that loops: it never reaches its end.
};

/// Moves a marker as near to `frame` as its partner and the cuts allow. A cut pushes the loop along. Fades belong to
/// the cue, and take whole milliseconds.
void moveMarker(Cue& cue, std::size_t clipIndex, const AudioInfo& file, Marker marker, Frames frame);
/// The same, but a partner that is in the way gives way.
void placeMarker(Cue& cue, std::size_t clipIndex, const AudioInfo& file, Marker marker, Frames frame);
/// Back to where it is when not set.
void resetMarker(Cue& cue, std::size_t clipIndex, const AudioInfo& file, Marker marker);

/// An entry in any field of a clip. In that of a cut or a loop point, an offset counts from where the marker is as it
/// plays, and stops at its partner, as a drag does; a typed frame that is past its partner throws `EditRefused`.
/// `file` is nothing if it cannot be read, and `origin` is the cue from before the gesture.
void enterClipField(Cue& cue, const Cue& origin, std::size_t clipIndex, const std::optional<AudioInfo>& file,
                    const Field<Clip>& field, const Entry& entry, bool isTyped);

} // namespace cuestack
