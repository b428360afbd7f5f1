#include "models/import/offers/take_placer.h"

#include "engine/catalog/queries/parameter_values.h"
#include "models/base/qt_text.h"
#include "models/edits/record_edits.h"
#include "models/import/offers/imported_labels.h"
#include "models/import/sounds/cue_memory.h"
#include "models/import/sounds/name_words.h"

#include <numeric>

namespace cuestack {
namespace {

QStringList wordsOfFile(const std::filesystem::path& file) {
    return foldedWords(wordsOfName(asCueName(file.stem())));
}

bool liesInFoldersAlike(std::filesystem::path one, std::filesystem::path other) {
    for (int level = 0; level < 2; ++level) {
        one = one.parent_path();
        other = other.parent_path();
        if (one.filename() != other.filename()) return false;
    }
    return true;
}

/// Its stand-ins give way to the parts.
void giveMode(Cue& cue, ClipMode mode) {
    for (const Clip& clip : std::exchange(cue.clips, {})) cue.comments.adopt("parts", clip.comments);
    cue.mode = mode;
}

} // namespace

TakePlacer::TakePlacer(Catalog& draft, Cue& cue, const std::vector<PlacedSound>& older) : draft_(draft), cue_(cue) {
    if (cue.parts.empty() && cue.tail.empty()) return;
    for (const PlacedSound& take : older) older_.emplace(wordsOfFile(pathFromUtf8(take.key)), take);
}

Cue* TakePlacer::holderOf(const FoundSound& sound, const CueLayout& layout) {
    if (Cue* part = besideItsFellows(sound)) return part;
    Cue* holder = layout.mode == ClipMode::Switch     ? caseOf(sound.labels, layout.parameters)
                  : layout.mode == ClipMode::Sequence ? stageOf(sound.labels.value(0))
                                                      : &cue_;
    return holder && holder->parts.empty() && (holder == &cue_ || !holder->cue) ? holder : nullptr;
}

/// The designer may have renamed a label or moved a part, but the earlier takes still show the place.
Cue* TakePlacer::besideItsFellows(const FoundSound& sound) {
    if (older_.empty()) return nullptr;
    const QStringList words = wordsOfFile(sound.file);
    const bool isLabelledByFolder = std::ranges::any_of(sound.labels, [&](const QString& label) {
        return stageOfWord(label).isEmpty() && !words.contains(label.section('_', 0, 0));
    });
    for (const bool needsFolders : {true, isLabelledByFolder})
        for (auto [take, end] = older_.equal_range(words); take != end; ++take)
            if (!needsFolders || liesInFoldersAlike(sound.file, pathFromUtf8(take->second.key)))
                if (Cue* part = partPlaying(cue_, take->second.file)) return part;
    return nullptr;
}

Cue* TakePlacer::caseOf(const QStringList& labels, const QStringList& parameters) {
    if (labels.size() != parameters.size()) return nullptr;
    std::vector<qsizetype> open(labels.size());
    std::iota(open.begin(), open.end(), 0);
    Cue* node = &cue_;
    while (!open.empty()) {
        // A switch that was made by hand may ask in another order.
        const bool isBlank = awaitsSound(*node);
        const auto asked = node->parameter ? draft_.find<Parameter>(*node->parameter) : std::nullopt;
        const auto level = isBlank ? open.begin() : std::ranges::find(open, asked, [&](qsizetype at) {
            return draft_.find<Parameter>(parameters[at].toStdString());
        });
        if (!isBlank && (node->mode != ClipMode::Switch || node->parts.empty() || !asked || level == open.end()))
            return nullptr;
        const std::string label = labels[*level].toStdString();
        const Parameter& parameter = ensureLabels(draft_, parameters[*level].toStdString(), {label});
        if (isBlank) {
            giveMode(*node, ClipMode::Switch);
            node->parameter = parameter.name;
        }
        const auto part = std::ranges::find_if(node->parts, [&](const Cue& each) {
            return std::ranges::any_of(each.when,
                                       [&](const std::string& own) { return isSameLabel(parameter, label, own); });
        });
        node = part != node->parts.end()
                   ? &*part
                   : &node->parts.emplace_back(Cue{.when = {parameter.labels[*parameter.findLabel(label)]}});
        open.erase(level);
    }
    return node;
}

Cue* TakePlacer::stageOf(const QString& stage) {
    if (awaitsSound(cue_)) giveMode(cue_, ClipMode::Sequence);
    if (cue_.mode != ClipMode::Sequence || !cue_.clips.empty()) return nullptr;
    std::vector<Cue>& parts = cue_.parts;
    if (stage == endStage) {
        if (!cue_.tail.empty()) return cue_.tail.data();
        cue_.stopAt = StopAt::LoopEnd;
        return &cue_.tail.emplace_back();
    }
    const auto loop = std::ranges::find_if(parts, &Cue::loop);
    if (stage == loopStage) return loop != parts.end() ? &*loop : &parts.emplace_back(Cue{.loop = true});
    return loop != parts.begin() ? parts.data() : &*parts.emplace(parts.begin());
}

} // namespace cuestack
