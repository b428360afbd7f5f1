#include "ui/waveform/cue_thumbnail.h"

#include "models/audio/layout/resolved_sound.h"
#include "models/problems/audio/audio_report.h"
#include "ui/waveform/thumbnail.h"

namespace cuestack {

void paintCueThumbnail(QPainter& painter, const QRect& area, Workspace& workspace, CueId id, const QColor& color) {
    const Cue& cue = workspace.catalog().cues[id];
    if (!playsParts(cue)) {
        if (const Clip* clip = firstClipOf(cue))
            paintThumbnail(painter, area, workspace.peaks, workspace.document.resolve(clip->file), clip, color);
    } else if (const std::optional<Peaks> outline = workspace.audio.report().outlineOf(id)) {
        paintThumbnail(painter, area, *outline, nullptr, color);
    } else {
        workspace.audio.favourShown(id);
    }
}

} // namespace cuestack
