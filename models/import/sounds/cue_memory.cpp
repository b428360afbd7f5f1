#include "models/import/sounds/cue_memory.h"

#include "models/base/qt_text.h"

namespace cuestack {

ImportMemory importMemoryOf(const Cue& cue) {
    ImportMemory memory = importMemoryIn(cue.unknown);
    forEachPart(cue, [&](const Cue& part, const PartPath& path) {
        if (path.empty() || part.unknown.empty()) return;
        const ImportMemory own = importMemoryIn(part.unknown);
        for (const PlacedSound& take : own.takes)
            if (std::ranges::count(memory.takes, take.key, &PlacedSound::key) == 0) memory.takes.push_back(take);
        memory.retired.insert(memory.retired.end(), own.retired.begin(), own.retired.end());
    });
    return memory;
}

void rememberImport(Cue& cue, const ImportMemory& memory) {
    forEachPart(cue, [](Cue& part, const PartPath& path) {
        if (path.empty()) return;
        ImportMemory own = importMemoryIn(part.unknown);
        if (own.format.empty()) return forgetImport(part.unknown);
        own.retired.clear();
        rememberImport(part.unknown, own);
    });
    rememberImport(cue.unknown, memory);
}

std::vector<CueLayout> layoutsRememberedBy(const Cue& cue) {
    std::vector<CueLayout> layouts;
    for (const std::string& line : importMemoryIn(cue.unknown).patterns) {
        const QStringList texts = toQt(line).split('\t');
        layouts.push_back({texts.size() > 1 ? ClipMode::Switch : ClipMode::Sequence, texts.front(), texts.mid(1)});
    }
    return layouts;
}

void rememberLayout(const CueLayout& layout, ImportMemory& memory) {
    if (layout.pattern.isEmpty()) return;
    std::erase_if(memory.patterns,
                  [&](const std::string& line) { return toQt(line).section('\t', 0, 0) == layout.pattern; });
    memory.patterns.push_back((QStringList{layout.pattern} + layout.parameters).join('\t').toStdString());
}

void repointClips(Cue& cue, const std::string& from, const std::string& to) {
    forEachClip(cue, [&](Clip& clip) {
        if (clip.file == from) clip.file = to;
    });
}

} // namespace cuestack
