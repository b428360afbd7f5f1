#include "models/audition/selection_render.h"

#include "engine/base/stored_path.h"
#include "engine/base/text.h"
#include "engine/catalog/checks/validation.h"
#include "engine/catalog/queries/layer_tree.h"
#include "engine/catalog/queries/references.h"
#include "engine/media/codecs/audio_writer.h"
#include "engine/media/media_cache.h"
#include "engine/playback/api/engine.h"
#include "models/base/file_names.h"
#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"
#include "models/files/file_transaction.h"

#include <QFileInfo>
#include <QSet>
#include <QTemporaryDir>

namespace cuestack {
namespace {

void refuseToReplaceSources(const Catalog& catalog, const std::filesystem::path& folder,
                            const std::vector<WavRender>& renders) {
    const auto canonical = [](const std::filesystem::path& file) {
        return QFileInfo(pathToQt(file)).canonicalFilePath();
    };
    QSet<QString> replaced;
    for (const WavRender& render : renders) replaced.insert(canonical(render.file));
    replaced.remove({}); // Files that do not exist yet.
    if (replaced.isEmpty()) return;
    const auto refuseIfReplaced = [&](const std::string& path, const QString& use, const std::string& user) {
        if (const std::filesystem::path file = storedPath(folder / pathFromUtf8(path));
            replaced.contains(canonical(file)))
            throw FileError("write over", file, use.arg(toQt(user)));
    };
    catalog.cues.forEach([&](CueId, const Cue& cue) {
        for (const Clip& clip : cue.clips)
            refuseIfReplaced(clip.file, QObject::tr("it is a clip of the cue %1"), cue.name);
    });
    forEachSoundUse(catalog, [&](const Use& use) {
        if (const auto* stack = std::get_if<StackId>(&use.user))
            refuseIfReplaced(use.name, QObject::tr("it is a track of the stack %1"), catalog.stacks[*stack].name);
        else
            refuseIfReplaced(use.name, QObject::tr("it is played by %1"), placeOf(catalog, use.user));
    });
}

/// All that decides how one cue sounds, so that making its engine costs the same in a project of any size.
/// The cue comes first. Nothing in it loops.
Catalog catalogOfOne(const Catalog& catalog, const NameIndex& names, CueId id) {
    Catalog one;
    // Stacks, scores and their like choose what plays, and not how it sounds.
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if (!std::is_same_v<Record, Cue> && !namesSounds(kindOf<Record>))
            tableOf<Record>(one) = tableOf<Record>(catalog);
    });
    one.media = catalog.media;
    std::vector<CueId> cues{id};
    const LayerTree tree = layerTreeOf(id, catalog.cues, names, banksOpenFirst(catalog));
    for (const LayerTree::Layer& layer : tree.layers)
        if (layer.cue && std::ranges::count(cues, *layer.cue) == 0) cues.push_back(*layer.cue);
    for (const CueId original : cues) {
        Cue cue = catalog.cues[original];
        cue.loop = false;
        for (Clip& clip : cue.clips) clip.loop.reset();
        one.cues.add(std::move(cue));
    }
    one.voices.physical = one.voices.logical = 1 + static_cast<int>(tree.layers.size());
    return one;
}

/// An engine for each cue, so that only one cue's audio is in memory.
bool appendCue(const Catalog& catalog, const NameIndex& names, const std::filesystem::path& folder, CueId cue,
               const std::vector<SnapshotId>& snapshots, AudioWriter& wav, const Progress& progress) {
    if (catalog.cues[cue].clips.empty() && catalog.cues[cue].layers.empty())
        throw std::runtime_error(QObject::tr("%1 has no clips.").arg(toQt(catalog.cues[cue].name)).toStdString());
    const Catalog one = catalogOfOne(catalog, names, cue);
    MediaCache media;
    const Engine engine =
        makeEngine(one, folder, media, {.waitsForMedia = true, .queuedCommands = 64 + snapshots.size()});
    for (const SnapshotId id : snapshots)
        engine.controller->send(SetSnapshot{.snapshot = one.snapshots[id].name, .on = true, .fadeMs = 0});
    engine.controller->send(Preview{.cue = one.cues.ids().front()});
    std::array<StereoFrame, quantumFrames> block;
    for (Frames done = 0; !progress.isCancelled(); done += quantumFrames) {
        engine.renderer->render(block);
        for (const Decision& decision : engine.controller->poll())
            if (decision.event == Event::Missing)
                throw std::runtime_error(decision.cue + ": " + explanationOf(decision.reason) + ' ' + decision.file);
        const EngineStatus& status = engine.controller->status();
        const bool isOver = status.frame > 0 && status.plays == 0 && status.rampingOut == 0 &&
                            status.lastEndFrame <= done + quantumFrames;
        const Frames count = isOver ? std::clamp<Frames>(status.lastEndFrame - done, 0, quantumFrames) : quantumFrames;
        wav.write(std::span<const StereoFrame>(block).first(count));
        if (isOver) return true;
    }
    return false;
}

} // namespace

std::vector<WavRender> wavForEachCue(const Catalog& catalog, const std::vector<CueId>& cues,
                                     const std::filesystem::path& folder) {
    std::vector<WavRender> renders;
    QSet<QString> taken;
    for (const CueId cue : cues) {
        const QString stem =
            toQt(freeName(safeFileStem(toQt(catalog.cues[cue].name)).toStdString(),
                          [&](const std::string& n) { return taken.contains(toQt(n).toCaseFolded()); }));
        taken.insert(stem.toCaseFolded());
        renders.push_back({{cue}, folder / pathFromQt(stem + ".wav")});
    }
    return renders;
}

bool renderWavs(const Catalog& catalog, const std::filesystem::path& projectFolder,
                const std::vector<WavRender>& renders, const Progress& progress) {
    if (renders.empty()) return true;
    refuseToReplaceSources(catalog, projectFolder, renders);
    const QTemporaryDir scratch;
    if (!scratch.isValid()) throw FileError("write", renders.front().file, scratch.errorString());
    const std::filesystem::path draft = pathFromQt(scratch.filePath("render.wav"));
    FileTransaction transaction(renders.front().file.parent_path());
    const NameIndex names(catalog);
    qint64 total = 0;
    for (const WavRender& render : renders) total += std::ssize(render.cues);
    qint64 done = 0;
    for (const WavRender& render : renders) {
        AudioWriter wav(draft, 2, outputRateHz);
        for (const CueId cue : render.cues) {
            if (!appendCue(catalog, names, projectFolder, cue, render.snapshots, wav, progress)) return false;
            progress.report(++done, total);
        }
        wav.finish();
        transaction.copy(draft, render.file);
    }
    transaction.commit();
    return true;
}

} // namespace cuestack
