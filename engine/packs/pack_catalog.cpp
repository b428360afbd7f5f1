#include "engine/packs/pack_catalog.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/catalog/checks/validation.h"
#include "engine/catalog/files/project_reader.h"
#include "engine/catalog/queries/cue_parts.h"
#include "engine/media/codecs/audio_file.h"
#include "engine/media/codecs/riff_chunks.h"

#include <fmt/format.h>

namespace cuestack {
namespace {

std::string textInPack(const Pack& pack, const std::string& name) {
    const auto bytes = static_cast<std::size_t>(std::min<std::uintmax_t>(pack.stampOf(name).bytes, SIZE_MAX));
    if (bytes > limits::jsonFileBytes)
        throw PackError(fmt::format("the file is over the limit of {} MiB", limits::jsonFileBytes >> 20));
    std::string text = bytesAt(*pack.open(name), 0, bytes);
    if (text.size() < bytes) throw PackError("it could not be read to its end");
    return text;
}

void findMissingSounds(const Catalog& catalog, const Pack& pack, Problems& problems) {
    catalog.cues.forEach([&](CueId id, const Cue& cue) {
        forEachClip(cue, [&](const Clip& clip) {
            if (pack.has(clip.file)) return;
            problems.push_back({.kind = ProblemKind::MissingSound,
                                .file = fileHolding(catalog, id, packCatalogName),
                                .line = clip.line.number,
                                .place = placeOf(catalog, id),
                                .message = inQuotes(clip.file) + " is not in the pack",
                                .subject = id,
                                .value = clip.file});
        });
    });
}

} // namespace

std::optional<PackedCatalog> readPack(std::unique_ptr<InputFile> archive, const std::string& shownAs, PackCheck check,
                                      Problems& problems) {
    std::shared_ptr<Pack> pack;
    try {
        pack = std::make_shared<Pack>(std::move(archive), check);
    } catch (const PackError& error) {
        problems.push_back({.file = shownAs, .message = error.what()});
        return std::nullopt;
    }
    ReadProject read = readProject(packCatalogName, [&](const std::string& name) { return textInPack(*pack, name); });
    if (read.catalog && read.catalog->shape != Shape::Project)
        read.problems.push_back({.file = packCatalogName, .message = "it lacks the key \"cuestack\""});
    if (read.catalog && !hasErrors(read.problems)) {
        std::ranges::move(validatePacked(*read.catalog, packCatalogName), std::back_inserter(read.problems));
        findMissingSounds(*read.catalog, *pack, read.problems);
    }
    const bool isSound = read.catalog && !hasErrors(read.problems);
    for (Problem& problem : read.problems) {
        problem.file = shownAs + '/' + problem.file;
        problems.push_back(std::move(problem));
    }
    if (!isSound) return std::nullopt;
    return PackedCatalog{std::move(pack), std::move(*read.catalog)};
}

std::optional<PackedCatalog> readPack(const Files& files, const std::filesystem::path& path, PackCheck check,
                                      Problems& problems) {
    std::unique_ptr<InputFile> archive;
    try {
        archive = files.open(path);
    } catch (const AudioFileError& error) {
        problems.push_back({.file = pathToUtf8(path), .message = std::string("cannot read it: ") + error.what()});
        return std::nullopt;
    }
    return readPack(std::move(archive), pathToUtf8(path), check, problems);
}

Problems validatePacked(const Catalog& catalog, const std::string& fileName) {
    Problems problems = validate(catalog, NameIndex(catalog), fileName);
    for (Problem& problem : problems) {
        if (problem.kind != kindOf<Cue>.whenUnknown) continue;
        problem.severity = Severity::Warning;
        problem.message = "the cue " + inQuotes(problem.value) + " is missing until a pack that has it is added";
    }
    return problems;
}

} // namespace cuestack
