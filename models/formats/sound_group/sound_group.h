#pragma once

#include "engine/catalog/records.h"
#include "models/base/byte_view.h"

#include <QStringList>

namespace cuestack {

/// One of 0 A.D.'s SoundGroup files.
struct SoundGroup {
    struct Element {
        QString name;
        QString text;
        int line = 0;
    };

    std::vector<Element> elements; ///< All but the sounds, each once.
    std::vector<Element> sounds;

    const Element* find(const QString& name) const;
    /// Replaces it, or adds it.
    void set(const QString& name, const QString& text);
};

/// Throws `FormatError`.
SoundGroup readSoundGroup(const QByteArray& xml);
QByteArray writeSoundGroup(const SoundGroup& group);

/// A cue with no name and no clips that plays as the game plays this group.
Cue cueOfGroup(const SoundGroup& group, std::vector<Remark>& remarks);
/// The elements that `cueOfGroup` has no use for.
QStringList unusedElementsOf(const SoundGroup& group);
/// Rewrites those elements that do not give this cue's gain, pitch and space already.
void fitGroupToCue(SoundGroup& group, const Cue& cue);

} // namespace cuestack
