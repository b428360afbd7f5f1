#include "tests/fuzz/targets/fuzz_targets.h"

#include "engine/catalog/checks/validation.h"
#include "engine/catalog/files/project_writer.h"
#include "engine/catalog/queries/message_patterns.h"
#include "engine/media/codecs/audio_file.h"
#include "engine/scenario/scenario.h"
#include "models/base/qt_text.h"
#include "models/document/document.h"
#include "models/edits/entry.h"
#include "models/edits/typed_lists.h"
#include "models/export/cue_sheet.h"
#include "models/formats/dreamfactory/dreamfactory_bank.h"
#include "models/formats/fighters/mus_score.h"
#include "models/formats/midi/xmi_sequences.h"
#include "models/formats/nethack/nethack_config.h"
#include "models/formats/sound_group/sound_group.h"
#include "models/import/import_job.h"
#include "models/import/sounds/cue_memory.h"
#include "tests/fuzz/targets/pack_targets.h"
#include "tests/fuzz/targets/sample_files.h"

#include <QTemporaryFile>

namespace cuestack::test {
namespace {

void promise(bool isKept, const char* what) {
    if (!isKept) throw std::logic_error(what);
}

ReadProject projectOf(const std::string& text) {
    return readProject("p.json", [&](const std::string& path) {
        return path == "p.json" ? text : throw std::runtime_error("absent");
    });
}

/// Whatever a parser lets through must make a project that opens again, as it was.
void promiseItSaves(const Catalog& catalog) {
    const std::string text = writeProjectFile(catalog);
    const std::optional<Catalog> read = projectOf(text).catalog;
    promise(read && writeProjectFile(*read) == text, "the project does not read back");
}

constexpr const char* sampleProject = R"({"cuestack": 1, // typed
  "banks": [{"name": "a", "cues": {"step": {"clips": ["a.wav", {"file": "b.wav", "end_frame": 9}], "gain_db": -3, "stack": "s",
    "falloff": [[0, 1], [9, 0]], "layers": ["hum"], "curves": [{"parameter": "p", "target": "pan", "points": [[0, 0]]}],
    "$import": {"format": "nethack", "place": 1, "clips": ["k\td\ta.wav"]}}, "hum": {"aliases": ["old"],},}}],
  "stacks": {"s": {"limit": 2, "tracks": [{"target": "step"}]}}, "parameters": {"p": {}},
  "buses": {"b": {"sends": [{"bus": "master"}]}}, "snapshots": {"n": {"buses": {"b": {"gain_db": -6}}}},
  "scores": {"c": {"steps": [{"do": "play", "cue": "hum"}, {"do": "jump", "to": 1}]}},
  "triggers": [{"message": "a|b", "cue": "hum"}, {"event": "e", "when": {"x": 1}, "score": "c"}]})";

constexpr const char* sampleParts =
    R"({"cuestack": 2, "folders": {"a\\b/": {"loop": true, "falloff": "near"}, "a": {"pan": 1}},
  "falloffs": {"near": [[0, 1], [9, 0]], "far": {"aliases": ["old"], "points": []}},
  "parameters": {"p": {"labels": ["x", "y"]}, "q": {"source": "lfo", "lfo_hz": 2}},
  "banks": [{"name": "a", "cues": {"hum": {"folder": "a/b", "loop": false, "clips": ["a.wav"], "tail": "step"},
    "step": {"mode": "switch", "parameter": "p", "actions": [{"do": "stop", "cue": "hum"}], "parts": [
      {"when": "x", "mode": "blend", "parameter": "q", "parts": [{"at": 0, "clips": ["a.wav"]}, {"falloff": [[1, 1]]}]},
      {"when_from": 1, "mode": "sequence", "stop_at": "loop_end", "parts": ["one", {"cue": "one", "tail": null}]}]},
    "one": {"mode": "scatter", "interval_ms": 50, "radius": 2, "parts": [{"weight": 2, "clips": ["b.wav"]}]}}}]})";

const Catalog& sampleCatalog() {
    static const Catalog catalog = projectOf(sampleProject).catalog.value_or(Catalog());
    return catalog;
}

template <void (*Parse)(const std::string&)>
bool accepts(const std::string& bytes) {
    try {
        Parse(bytes);
        return true;
    } catch (const FormatError&) {
        return false;
    }
}

void fuzzBank(const std::string& bytes) {
    const DreamFactoryBank bank = readDreamFactoryBank(bytes);
    for (const BankChunk& chunk : bank.chunks) {
        const std::size_t frames = decodeChunk(chunk).size();
        promise(frames > 0 && frames <= chunk.frames, "a chunk has the wrong length");
    }
    for (const BankSound& sound : bank.theme) promise(sound.chunk < bank.chunks.size(), "a part has no chunk");
}

void fuzzMus(const std::string& bytes) {
    Catalog catalog;
    const Score score{.name = "s", .steps = readMusSteps(bytes)};
    for (const ScoreStep& step : score.steps)
        promise(step.to.value_or(1) <= std::ssize(score.steps), "a jump leads nowhere");
    catalog.scores.add(score);
    promiseItSaves(catalog);
}

void fuzzXmi(const std::string& bytes) {
    for (const XmiSequence& sequence : readXmi(bytes))
        promise(ByteView(sequence.midi, "it", true).u32(18) + 22 == sequence.midi.size(),
                "the MIDI track has the wrong length");
}

void fuzzNetHack(const std::string& bytes) {
    const NetHackConfig config = readNetHackConfig(textOf(QByteArray::fromStdString(bytes)));
    if (config.rules.empty()) throw FormatError("no rules");
    for (const SoundRule& rule : config.rules) {
        const std::vector<SoundRule> again = readNetHackConfig(soundLine(rule)).rules;
        promise(again.size() == 1 && soundLine(again.front()) == soundLine(rule), "a line does not read back");
    }
}

void fuzzGroup(const std::string& bytes) {
    std::vector<Remark> remarks;
    const Cue cue = cueOfGroup(readSoundGroup(QByteArray::fromStdString(bytes)), remarks);
    for (const Field<Cue>& field : fieldsOf<Cue>()) promise(!field.refusal(field.get(cue)), field.key);
    SoundGroup fresh;
    fitGroupToCue(fresh, cue);
    const Cue again = cueOfGroup(readSoundGroup(writeSoundGroup(fresh)), remarks);
    promise(std::abs(again.pitchSt - cue.pitchSt) < 0.05 &&
                (cue.gainDb - cue.gainRandomDb < -50 || std::abs(again.gainDb - cue.gainDb) < 0.05),
            "a group does not read back");
}

Catalog withSheet(Catalog catalog, const QByteArray& csv) {
    const Package package{.source = "/sheet.csv", .sheet = IncomingSheet{readCueSheet(textOf(csv))}};
    applyImport(catalog, {{}, {&package}, "a"}, "/absent", {});
    return catalog;
}

void fuzzSheet(const std::string& bytes) {
    Catalog catalog = withSheet(sampleCatalog(), QByteArray::fromStdString(bytes));
    promise(withSheet(catalog, writeCueSheet(catalog, bytes.size() % 2 == 0)) == catalog,
            "its own sheet changes a project");
    for (const BankId id : catalog.banks.ids()) catalog.banks.update(id, [](Bank& bank) { bank.file.reset(); });
    promiseItSaves(catalog);
}

bool fuzzKind(const std::string& bytes) {
    return fileKindOf(QByteArray::fromStdString(bytes), std::ssize(bytes), bytes.size() % 2 == 0 ? "mus" : "") !=
           FileKind::Unknown;
}

bool fuzzProject(const std::string& bytes) {
    const ReadProject read = projectOf(bytes);
    if (!read.catalog) return false;
    validate(*read.catalog, NameIndex(*read.catalog), "p.json");
    read.catalog->cues.forEach([](CueId, const Cue& cue) { layoutsRememberedBy(cue); });
    promiseItSaves(*read.catalog);
    return true;
}

bool fuzzScenario(const std::string& bytes) {
    Problems problems;
    const bool isRead = readScenario(bytes, "s.json", sampleCatalog(), problems).has_value();
    promise(isRead != hasErrors(problems), "a refusal has no error");
    return isRead;
}

bool fuzzPattern(const std::string& bytes) {
    const Pattern pattern{bytes.substr(0, bytes.find('\n')), bytes.size() % 2 == 0};
    const bool matches = MessagePatterns({pattern}).lastMatch(bytes).has_value();
    promise(!matches || !faultOf(pattern), "a faulty pattern matches");
    return !faultOf(pattern);
}

/// Pasted cells, and what is typed into one.
bool fuzzTyping(const std::string& bytes) {
    const QString text = toQt(bytes);
    promise(unguardedCell(guardedCell(text)) == text, "a guarded cell does not read back");
    int accepted = 0;
    const auto attempt = [&](const auto& parse) {
        try {
            parse();
            ++accepted;
        } catch (const EditRefused&) {
            return;
        }
    };
    attempt([&] { findHeadings(gridFromText(text)); });
    attempt([&] { parseNames(text); });
    attempt([&] { parseValues(text); });
    for (const char* key : {"gain_db", "pan", "fade_in_ms", "limit", "mode", "stream"})
        attempt([&, &field = fieldOf<Cue>(key)] {
            exactText(field, applied(field, parseEntry(field, text), field.defaultValue));
        });
    return accepted > 0;
}

/// The chunks and loop tags that we read ourselves, round the libraries' decoders.
bool fuzzAudio(const std::string& bytes) {
    QTemporaryFile file;
    promise(file.open() && file.write(bytes.data(), std::ssize(bytes)) >= 0 && file.flush(),
            "the input cannot be written");
    try {
        AudioFile audio(pathFromQt(file.fileName()));
        std::vector<float> left(4096);
        std::vector<float> right(4096);
        audio.read(left, right);
        promise(std::ranges::all_of(left, [](float sample) { return std::isfinite(sample); }), "a sample is no number");
        const std::optional<FrameRange> loop = audio.info().loop;
        promise(!loop || (loop->start >= 0 && loop->start < loop->end), "a loop holds nothing");
        return true;
    } catch (const AudioFileError&) {
        return false;
    }
}

std::vector<FuzzTarget> makeFuzzTargets() {
    const SampleChunk eightBit{"a", fromHex("4050813F87C200"), 11'025, 1, 10};
    const SampleChunk sixteenBit{"b", fromHex("013F7F409002C07FBF")};
    const std::vector<std::string> banks{SampleBank{"T.WAV", {eightBit}, {sixteenBit}, {1, 1}}.bytes(),
                                         SampleBank{"T", {eightBit}, {sixteenBit, eightBit}, {}, 1, true}.bytes()};
    const std::string xmi = xmiFile(fromHex("B07402 F00243F7 10 B0757F") + sampleXmiEvents());
    const std::string config = "[a]\nSOUNDDIR=snd\nSOUND=MESG hide \"^a (b|c)\" \\\n \"x.wav\" 75 3\n";
    const std::string group =
        "<SoundGroup><RandGain>1</RandGain><GainUpper>.5</GainUpper><RandPitch>1</RandPitch>"
        "<PitchLower>0.8</PitchLower><Gain>2</Gain><Path>audio/a</Path><Sound>a.ogg</Sound></SoundGroup>";
    const std::string sheet = "Notes;\nName;Bank;Gain (dB);text;aliases\nstep;a;-3,5;\"x;y\";p | q\nnew;b;1;;\n";
    const std::string sheetOfParts =
        "name,part,plays,mode,folder,loop,when,stack\nnew,,,switch,a/b,false,,\nnew,1,hum,,,,x | y,(none)\n"
        "new,1.tail,(none),,,,,\nnew,2.1,step,,,,,\nnew,2,,together,,true,,\nhum,tail,new,,,,,\n";
    const std::string wav =
        fromHex("52494646 70000000 57415645 666D7420 10000000 0100 0100 80BB0000 00770100 0200 1000"
                "736D706C 3C000000 00000000 00000000 00000000 3C000000 00000000 00000000 00000000 01000000"
                "00000000 00000000 00000000 01000000 02000000 00000000 00000000 64617461 08000000 0010002000300040");
    const std::string aiff =
        fromHex("464F524D 64000000 41494646 434F4D4D 00000012 0001 00000004 0010 400EBB80000000000000"
                "4D41524B 00000012 0002 0001 00000001 0000 0002 00000003 0000"
                "494E5354 00000014 3C00007F017F0000 0001 0001 0002 0000 0000 0000"
                "53534E44 00000010 00000000 00000000 1000200030004000");
    std::vector<FuzzTarget> targets{
        {"dreamfactory", accepts<fuzzBank>, banks},
        {"mus", accepts<fuzzMus>, {musFile(sampleMusCode())}},
        {"xmi", accepts<fuzzXmi>, {xmi}},
        {"nethack", accepts<fuzzNetHack>, {config}},
        {"sound-group", accepts<fuzzGroup>, {group}},
        {"sheet", accepts<fuzzSheet>, {sheet, sheetOfParts, writeCueSheet(sampleCatalog(), false).toStdString()}},
        {"file-kind", fuzzKind, {banks[0], musFile(sampleMusCode()), xmi, config, group, sheet, wav}},
        {"project",
         fuzzProject,
         {sampleProject, sampleParts, R"({"s": {"limit": 1, "tracks": [{"target": "a.wav", "async": true}]}})"}},
        {"scenario",
         fuzzScenario,
         {R"({"seed": 1, "duration_ms": 9, "steps": [{"do": "play", "cue": "step", "as": "a", "count": 2},
            {"do": "stop", "play": "a", "at_ms": 1}, {"do": "message", "text": "a"}, {"do": "start_stack", "stack": "s"}]})"}},
        {"pattern", fuzzPattern, {"^You (hit|miss)[[:space:]]+[^]a-c\\]{1,2}\\.$\nYou hit it."}},
        {"typing", fuzzTyping, {"Name\tGain (dB)\n\"a\"\"b\"\t-3,5\n", "+=1.5 s", "L20", "a=1, \"b c\"=true"}},
        {"audio", fuzzAudio, {wav, aiff}},
    };
    std::ranges::move(packTargets(), std::back_inserter(targets));
    return targets;
}

} // namespace

const std::vector<FuzzTarget>& fuzzTargets() {
    static const std::vector<FuzzTarget> targets = makeFuzzTargets();
    return targets;
}

} // namespace cuestack::test
