#include "models/audition/selection_render.h"

#include "engine/base/stored_path.h"
#include "engine/base/text.h"
#include "engine/catalog/checks/validation.h"
#include "engine/catalog/queries/references.h"
#include "engine/media/encoders/audio_writer.h"
#include "models/audio/measuring/lone_cue.h"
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
        forEachClip(cue, [&](const Clip& clip) {
            refuseIfReplaced(clip.file, QObject::tr("it is a clip of the cue %1"), cue.name);
        });
    });
    forEachSoundUse(catalog, [&](const Use& use) {
        if (const auto* stack = std::get_if<StackId>(&use.user))
            refuseIfReplaced(use.name, QObject::tr("it is a track of the stack %1"), catalog.stacks[*stack].name);
        else
            refuseIfReplaced(use.name, QObject::tr("it is played by %1"), placeOf(catalog, use.user));
    });
}

/// Calls `visit(const SoundNode&)` for a node and for each layer at any depth.
template <class Visit>
void forEachSoundIn(const SoundNode& node, const Visit& visit) {
    visit(node);
    forEachNode(node, [&](const SoundNode& below) { std::ranges::for_each(below.layers, visit); });
}

/// Such a sound is played as it is, and stopped. Any other is played with its loops off.
bool needsStop(const SoundNode& node) {
    bool needs = false;
    forEachSoundIn(node, [&](const SoundNode& sound) {
        needs = needs || (mayLoop(sound) && (!sound.parts.empty() || !sound.tail.empty()));
    });
    return needs || (mayLoop(node) && !node.place.path.empty());
}

void stopAfterOnePass(LonePlayer& player, const SoundNode& node, const SoundResolver& resolver,
                      const std::filesystem::path& folder, double scatterSeconds) {
    double passSeconds = 0;
    forEachSoundIn(node, [&](const SoundNode& sound) {
        const SoundLayout layout = layOut(sound, resolver.catalog(), sizesOnDisk(folder));
        passSeconds = std::max(passSeconds, scatters(layout) ? scatterSeconds : layout.endSeconds());
    });
    double earlyMs = 0;
    double afterSeconds = 0;
    forEachNode(node, [&](const SoundNode& below) {
        const Cue& cue = below.settings;
        // A stop that waits for the end of the pass must come before the next begins.
        if (cue.stopAt == StopAt::LoopEnd)
            earlyMs = std::max({earlyMs, 1 + cue.loopCrossfadeMs, 1 + (cue.loop ? cue.crossfadeMs : 0)});
        afterSeconds += cue.fadeOutMs / 1000;
        for (const SoundNode& tail : below.tail)
            afterSeconds += layOut(tail, resolver.catalog(), sizesOnDisk(folder)).endSeconds();
    });
    player.stopAfter(passSeconds - earlyMs / 1000, true);
    // For a tail that would never end. Random pitch can make a sound last up to four times as long.
    player.stopAfter(4 * (2 * passSeconds + afterSeconds) + 1, false);
}

/// An engine for each cue, so that only one cue's audio is in memory.
bool appendCue(const SoundResolver& resolver, const std::filesystem::path& folder, CueId id, const WavRender& render,
               AudioWriter& wav, const Progress& progress) {
    SoundNode tree = resolver.treeOf(id);
    std::vector<Cue> cues = loneCuesOf(tree, resolver);
    const SoundNode* node = nodeAt(tree, render.part);
    if (!node || (node->settings.clips.empty() && node->parts.empty() && node->layers.empty()))
        throw std::runtime_error(QObject::tr("%1 has no clips.")
                                     .arg(toQt(within(tree.settings.name, placeOfPart(render.part))))
                                     .toStdString());
    const bool isStopped = needsStop(*node);
    // With no tail to follow, the file ends where the pass does.
    if (Cue* part = partAt(cues.front(), render.part); part && isStopped && node->tail.empty())
        part->stopAt = StopAt::LoopEnd;
    for (Cue& cue : cues)
        forEachPart(cue, [&](Cue& part, const PartPath& path) {
            if (isStopped && std::ranges::count(path.steps(), PartPath::tail) == 0) return;
            if (isStopped && &part == partAt(cues.front(), render.part)) return;
            fieldOf<Cue>("loop").set(part, false);
            for (Clip& clip : part.clips) clip.loop.reset();
        });
    const Catalog lone = loneCatalogOf(std::move(cues), tree, resolver.catalog());
    LonePlayer player(lone, folder);
    for (const SnapshotId snapshot : render.snapshots)
        player.send(SetSnapshot{.snapshot = lone.snapshots[snapshot].name, .on = true, .fadeMs = 0});
    player.start(render.part);
    if (isStopped) {
        const NameIndex names(lone);
        const SoundResolver asPlayed(lone, names);
        tree = asPlayed.treeOf({});
        stopAfterOnePass(player, *nodeAt(tree, render.part), asPlayed, folder, render.scatterSeconds);
    }
    while (!progress.isCancelled()) {
        const std::span<const StereoFrame> frames = player.render();
        if (const std::optional<Decision>& missing = player.missing())
            throw std::runtime_error(missing->cue + ": " + explanationOf(missing->reason) + ' ' + missing->file);
        if (frames.empty()) return true;
        wav.write(frames);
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

bool holdsScatter(const Catalog& catalog, const NameIndex& names, const WavRender& render) {
    const SoundResolver resolver(catalog, names);
    bool holds = false;
    for (const CueId id : render.cues) {
        const SoundNode tree = resolver.treeOf(id);
        if (const SoundNode* node = nodeAt(tree, render.part))
            forEachNode(*node,
                        [&](const SoundNode& below) { holds = holds || below.settings.mode == ClipMode::Scatter; });
    }
    return holds;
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
    const SoundResolver resolver(catalog, names);
    qint64 total = 0;
    for (const WavRender& render : renders) total += std::ssize(render.cues);
    qint64 done = 0;
    for (const WavRender& render : renders) {
        AudioWriter wav(draft, 2, outputRateHz);
        for (const CueId cue : render.cues) {
            if (!appendCue(resolver, projectFolder, cue, render, wav, progress)) return false;
            progress.report(++done, total);
        }
        wav.finish();
        transaction.copy(draft, render.file);
    }
    transaction.commit();
    return true;
}

} // namespace cuestack
