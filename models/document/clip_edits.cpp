#include "models/document/clip_edits.h"

#include "models/document/edit_field.h"
#include "models/parts/part_access.h"

namespace cuestack {

Cue settingsOfClips(const Document& document, const CuePart& place) {
    const Cue* written = findPart(document.catalog(), place);
    if (!written) return {};
    Cue heard = ancestryOf(document).resolved({place.cue, place.path});
    heard.clips = written->cue ? std::vector<Clip>() : written->clips;
    return heard;
}

bool editClips(Document& document, const CuePart& place, const QString& undoText,
               const std::function<void(Cue&)>& change, Gesture gesture) {
    const auto edit = [&](Catalog& draft) {
        const Cue before = settingsOfClips(document, place);
        Cue heard = before;
        change(heard);
        if (heard.clips != before.clips) updatePart(draft, place, [&](Cue& part) { part.clips = heard.clips; });
        for (const char* key : {"fade_in_ms", "fade_out_ms"})
            if (const Field<Cue>& fade = fieldOf<Cue>(key); fade.get(heard) != fade.get(before))
                setInEffect(draft, document.names(), place, fade, fade.get(heard));
    };
    return document.edit(undoText, edit, gesture);
}

} // namespace cuestack
