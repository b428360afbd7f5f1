#include "models/audition/selection_render.h"

#include "engine/catalog/text.h"
#include "engine/media/media_cache.h"
#include "engine/media/wav_writer.h"
#include "engine/playback/engine.h"
#include "models/document/file_transaction.h"
#include "models/qt_text.h"

#include <QTemporaryDir>

namespace cuestack {
namespace {

void refuseToReplaceSource(const Catalog& catalog, const std::filesystem::path& folder,
                           const std::filesystem::path& wavFile) {
    std::error_code ignored;
    if (!std::filesystem::exists(wavFile, ignored)) return;
    catalog.cues.forEach([&](CueId, const Cue& cue) {
        for (const Clip& clip : cue.clips)
            if (std::filesystem::equivalent(folder / pathFromUtf8(clip.file), wavFile, ignored))
                throw FileError("write", wavFile, QObject::tr("it is a clip of the cue %1").arg(toQt(cue.name)));
    });
}

/// An engine for each cue, so that only one cue's audio is in memory.
bool appendCue(const Catalog& catalog, const std::filesystem::path& folder, CueId cue, WavWriter& wav,
               const std::function<bool()>& keepsGoing) {
    MediaCache media;
    const Engine engine = makeEngine(catalog, folder, media, {.waitsForMedia = true});
    engine.controller->preview({.cue = cue, .loop = false});
    std::array<StereoFrame, quantumFrames> block;
    for (Frames done = 0; keepsGoing(); done += quantumFrames) {
        engine.renderer->render(block);
        for (const Decision& decision : engine.controller->poll())
            if (decision.event == Event::Missing)
                throw std::runtime_error(decision.cue + ": " + explanationOf(decision.reason) + ' ' + decision.file);
        const EngineStatus& status = engine.controller->status();
        const bool isOver = status.frame > 0 && status.plays == 0 && status.rampingOut == 0;
        const Frames count = isOver ? std::clamp<Frames>(status.lastEndFrame - done, 0, quantumFrames) : quantumFrames;
        wav.write(std::span<const StereoFrame>(block).first(count));
        if (isOver) return true;
    }
    return false;
}

} // namespace

bool renderCuesToWav(const Catalog& catalog, const std::filesystem::path& projectFolder, const std::vector<CueId>& cues,
                     const std::filesystem::path& wavFile, const std::function<bool(std::size_t)>& keepsGoing) {
    refuseToReplaceSource(catalog, projectFolder, wavFile);
    const QTemporaryDir scratch;
    if (!scratch.isValid()) throw FileError("write", wavFile, scratch.errorString());
    const std::filesystem::path draft = pathFromQt(scratch.filePath("render.wav"));
    WavWriter wav(draft, 2, outputRateHz);
    for (std::size_t done = 0; done < cues.size(); ++done)
        if (!appendCue(catalog, projectFolder, cues[done], wav, [&] { return keepsGoing(done); })) return false;
    wav.finish();
    FileTransaction transaction(wavFile.parent_path());
    transaction.copy(draft, wavFile);
    transaction.commit();
    return true;
}

} // namespace cuestack
