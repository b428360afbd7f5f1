#include "tests/fuzz/targets/pack_targets.h"

#include "engine/base/text.h"
#include "engine/catalog/queries/cue_parts.h"
#include "engine/media/codecs/decoder.h"
#include "engine/media/codecs/memory_file.h"
#include "engine/packs/pack_join.h"
#include "tests/fuzz/targets/sample_files.h"
#include "tests/support/zip_files.h"

#include <array>

namespace cuestack::test {
namespace {

constexpr const char* packedCatalog = R"({"cuestack": 2, "banks": [{"name": "main", "cues": {
    "a": {"bus": "b", "clips": ["media/a.wav"], "actions": [{"do": "clear_stack", "stack": "s"}]},
    "c": {"mode": "switch", "parameter": "p", "parts": [{"when": "x", "cue": "a"}, "later"]}}}, {"name": "d", "pack": "d"}],
  "buses": {"b": {}}, "stacks": {"s": {"tracks": [{"target": "a"}]}}, "parameters": {"p": {"labels": ["x"]}},
  "triggers": [{"event": "e", "cue": "c"}]})";

std::vector<ZippedFile> packedFiles(const std::string& catalog, const std::string& sound, bool areDeflated = false) {
    return {{"catalog.json", catalog, areDeflated}, {"media/a.wav", sound, areDeflated}};
}

std::optional<PackedCatalog> packFrom(const std::string& bytes, PackCheck check) {
    Problems problems;
    std::optional<PackedCatalog> pack = readPack(std::make_unique<MemoryFile>(bytes), "fuzz", check, problems);
    if (pack.has_value() == hasErrors(problems)) throw std::logic_error("a refusal has no error");
    return pack;
}

/// False when the file is refused.
bool decodesInPack(const Files& files, const std::string& name) {
    try {
        // The other codecs are not the runtime's, and the target "audio" has them.
        std::unique_ptr<InputFile> input = files.open(pathFromUtf8(name));
        if (!tryWavDecoder(input) && !tryFlacDecoder(input)) return false;
        AudioFile audio(pathFromUtf8(name), files);
        std::array<float, 512> left{};
        std::array<float, 512> right{};
        for (const Frames frame : {Frames{0}, audio.info().frames / 2, Frames{3}}) {
            if (frame < 1 << 16) audio.seek(frame);
            audio.read(left, right);
        }
        return true;
    } catch (const AudioFileError&) {
        return false;
    }
}

bool fuzzPack(const std::string& bytes) {
    static const std::string& gamePack = *new std::string(zipOf(packedFiles(packedCatalog, flatWav(0.5, 4))));
    static const PackedCatalog& game = *new PackedCatalog(packFrom(gamePack, PackCheck::AtOpening).value());
    std::optional<PackedCatalog> pack =
        packFrom(bytes, bytes.size() % 2 == 0 ? PackCheck::AtOpening : PackCheck::AtFirstUse);
    if (!pack) return false;
    JoinedCatalog joined(game);
    Problems problems;
    if (!joined.add(std::move(*pack), "mod", diskFiles(), {}, problems)) return false;
    const MountedFiles files(diskFiles(), {}, joined.mounts);
    bool decodes = true;
    joined.catalog.cues.forEach([&](CueId, const Cue& cue) {
        if (!joined.catalog.banks.find(cue.bank)) throw std::logic_error("a cue has no bank");
        forEachClip(cue, [&](const Clip& clip) {
            if (!files.isFile(pathFromUtf8(clip.file))) throw std::logic_error("a sound is in no pack");
            decodes = decodesInPack(files, clip.file) && decodes;
        });
    });
    return decodes;
}

bool fuzzPackedCatalog(const std::string& bytes) {
    return fuzzPack(zipOf(packedFiles(bytes, flatWav(0.5, 4))));
}

bool fuzzPackedSound(const std::string& bytes) {
    const std::string zip = zipOf(packedFiles("", bytes));
    const auto pack = std::make_shared<Pack>(std::make_unique<MemoryFile>(zip), PackCheck::AtOpening);
    return decodesInPack(MountedFiles(diskFiles(), {}, {pack}), "media/a.wav");
}

} // namespace

std::vector<FuzzTarget> packTargets() {
    const std::string wav = flatWav(0.25, 4);
    const std::string small = R"({"cuestack": 2, "banks": [{"name": "d", "cues": {"a": {"clips": ["media/a.wav"]}}}]})";
    const std::string flac =
        fromHex("664C614300000022001000100000120000130BB800F0000000285B2955F547CC00E0F1F16BD9C949BCC9840000372000"
                "00007265666572656E6365206C6962464C414320312E342E32203230323231303232010000000B0000004C4F4F505354"
                "4152543D32FFF86A08000F0A16000000010004003FFE5445FFF86A08010F1F16010001210144003FFE38B7FFF86A0802"
                "071816040004410484003E104E");
    return {{"pack",
             fuzzPack,
             {zipOf(packedFiles(small, wav)), zipOf(packedFiles(small, wav, true)), zip64Of(packedFiles(small, wav))}},
            {"pack-catalog", fuzzPackedCatalog, {packedCatalog, small}},
            {"pack-sound", fuzzPackedSound, {wav, flac}}};
}

} // namespace cuestack::test
