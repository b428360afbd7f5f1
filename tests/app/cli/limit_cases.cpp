#include "tests/app/cli/limit_cases.h"

#include "tests/fuzz/targets/sample_files.h"
#include "tests/models/export/exporting.h"
#include "tests/support/sound_files.h"

#include <QTest>

namespace cuestack::test {
namespace {

constexpr std::uintmax_t mib = 1 << 20;
constexpr std::uintmax_t farBytes = 20'000 * mib;

constexpr const char* check = "check in.json";
constexpr const char* renderScenario = "render p.json --scenario in.json --out out.wav";
constexpr const char* renderScript = "render p.json --script in.js --out out.wav";

/// A `#` in the item becomes its number.
std::string repeated(const std::string& item, int count, const char* between = ",") {
    const std::size_t mark = item.find('#');
    std::string text;
    for (int index = 0; index < count; ++index) {
        text.append(index == 0 ? "" : between).append(item, 0, mark);
        if (mark != std::string::npos) text.append(std::to_string(index)).append(item, mark + 1);
    }
    return text;
}

/// The `@` in `around` becomes `count` of the item.
InputWriter list(const char* file, std::string around, std::string item, int count, const char* between = ",") {
    return [file, around = std::move(around), item = std::move(item), count, between](const Scratch& scratch) {
        scratch.write(file, std::string(around).replace(around.find('@'), 1, repeated(item, count, between)));
    };
}

/// With a size, the rest of the file is a hole, which takes no room on disk.
InputWriter text(const char* file, std::string head, std::uintmax_t bytes = 0) {
    return [file, head = std::move(head), bytes](const Scratch& scratch) {
        std::filesystem::resize_file(scratch.write(file, head), std::max<std::uintmax_t>(bytes, head.size()));
    };
}

std::string inProject(const std::string& members) {
    return R"({"cuestack": 2, )" + members + "}";
}
std::string inCue(const std::string& members) {
    return projectWith(R"("a": {)" + members + "}");
}
std::string inStep(const std::string& members) {
    return R"({"steps": [{)" + members + "}]}";
}

void row(const std::string& name, const InputWriter& input, const QString& command, const QString& message,
         int status = 1, int cpuSeconds = 5) {
    QTest::newRow(name.c_str()) << input << command << message << status << cpuSeconds;
}

void addCountRows() {
    const auto counted = [](const std::string& name, const std::string& around, const char* item, int most) {
        const QString message = QString("limit of %1 ").arg(most);
        row(name, list("in.json", around, item, most + 1), check, message);
        row(name + ", far", list("in.json", around, item, std::max(2 * most, 100'000)), check, message);
    };
    const std::string curve = R"({"parameter": "p", "target": "pan", "points": [[0, 0]]})";
    counted("cues", projectWith("@"), R"("c#": {})", 250'000);
    counted("banks", inProject(R"("banks": [@])"), R"({"name": "b#"})", 4096);
    counted("stacks", inProject(R"("stacks": {@})"), R"("s#": {})", 1024);
    counted("stacks of a stack file", "{@}", R"("s#": {})", 1024);
    counted("tracks", R"({"s": {"tracks": [@]}})", R"({"target": "a"})", 10'000);
    counted("buses", inProject(R"("buses": {@})"), R"("b#": {})", 256);
    counted("parameters", inProject(R"("parameters": {@})"), R"("p#": {})", 256);
    counted("snapshots", inProject(R"("snapshots": {@})"), R"("s#": {})", 256);
    counted("buses of a snapshot", inProject(R"("snapshots": {"s": {"buses": {@}}})"), R"("b#": {})", 256);
    counted("sends", inProject(R"("buses": {"b": {"sends": [@]}})"), R"({"bus": "b#"})", 8);
    counted("ducks", inProject(R"("buses": {"b": {"ducked_by": [@]}})"), R"({"bus": "b#"})", 8);
    counted("clips", inCue(R"("clips": [@])"), R"("a.wav")", 1024);
    counted("layers", inCue(R"("layers": [@])"), R"("c#")", 64);
    counted("curves of a cue", inCue(R"("curves": [@])"), curve.c_str(), 32);
    counted("curves of a bus", inProject(R"("buses": {"b": {"curves": [@]}})"), curve.c_str(), 32);
    counted("points", inCue(R"("curves": [{"parameter": "p", "target": "pan", "points": [@]}])"), "[#, 0]", 256);
    counted("points of a falloff", inCue(R"("falloff": [@])"), "[#, 0]", 256);
    counted("scores", inProject(R"("scores": {@})"), R"("s#": {})", 1024);
    counted("steps", inProject(R"("scores": {"s": {"steps": [@]}})"), R"("a")", 4096);
    counted("cues of a pick", inProject(R"("scores": {"s": {"steps": [{"cues": [@]}]}})"), R"("a")", 256);
    counted("triggers", inProject(R"("triggers": [@])"), R"({"event": "e#"})", 50'000);
    counted("conditions", inProject(R"("triggers": [{"event": "e", "when": {@}}])"), R"("k#": 1)", 16);
    counted("instruments", inProject(R"("instruments": {@})"), R"("i#": {})", 1024);
    row("clips, as many as a file holds", list("in.json", inCue(R"("clips": [@])"), R"("a")", 2'900'000), check,
        "limit of 1024 clips");
    row("layers of layers",
        text("in.json",
             projectWith(R"("a": {"layers": ["b"]}, "c": {}, "b": {"layers": [)" + repeated(R"("c")", 64) + "]}")),
        check, "limit of 64 layers");
}

/// Each bank file holds `cues` cues and, with `bytes`, is filled to that size with numbers that cost much to parse.
InputWriter banks(int count, int cues, std::uintmax_t bytes = 0) {
    return [=](const Scratch& scratch) {
        const std::string numbers = bytes == 0 ? "" : repeated("0.12345678901234567890", 2'500'000);
        std::string bank =
            R"({"cues": {)" + repeated(R"("c#": {"clips": ["a.wav"]})", cues) + R"(}, "x": [)" + numbers + "]}";
        bank.resize(std::max<std::size_t>(bank.size(), bytes), ' ');
        scratch.write("bank.json", bank);
        for (int index = 0; index < count; ++index)
            std::filesystem::create_hard_link(scratch.path("bank.json"), scratch.path(std::to_string(index)));
        std::string entries;
        for (int index = 0; index < count; ++index)
            entries +=
                QString(R"(%1{"name": "b%2", "file": "%2"})").arg(index == 0 ? "" : ",").arg(index).toStdString();
        scratch.write("in.json", inProject(R"("banks": [)" + entries + "]"));
    };
}

void addFileRows() {
    for (const auto& [reach, bytes] : {std::pair<std::string, std::uintmax_t>{"", 64 * mib + 1}, {", far", farBytes}}) {
        row("project file" + reach, text("in.json", "{", bytes), check, "limit of 64 MiB");
        row("bank file" + reach, text("in.json", "{", bytes), "check banked.json", "limit of 64 MiB");
        row("scenario file" + reach, text("in.json", "{", bytes), renderScenario, "limit of 64 MiB");
    }
    row("depth", list("in.json", "@", "[", 65, ""), check, "limit of 64 levels");
    row("depth, far", list("in.json", "@", "[", 5'000'000, ""), check, "limit of 64 levels");
    row("values", list("in.json", "[@]", "0", 3'000'001), check, "limit of 3000000 values");
    row("values, far", list("in.json", "[@]", "0,0,0,0,0,0,0,0,0,0", 3'000'000), check, "limit of 3000000 values");
    row("project", banks(4, 1, 64 * mib), check, "limit of 256 MiB");
    row("project, far", banks(400, 1, 64 * mib), check, "limit of 256 MiB");
    row("cues of two banks", banks(2, 125'001), check, "limit of 250000 cues");
    row("cues of many banks", banks(10, 125'001), check, "limit of 250000 cues");
}

void addValueRows() {
    for (const auto& [reach, bytes] : {std::pair<std::string, int>{"", 1025}, {", far", 5'000'000}}) {
        const auto tooLong = [&, &reach = reach, bytes = bytes](const char* name, const std::string& around) {
            row(name + reach, list("in.json", around, "a", bytes, ""), check, "1024 bytes");
        };
        tooLong("name", projectWith(R"("@": {})"));
        tooLong("alias", inCue(R"("aliases": ["@"])"));
        tooLong("path", inCue(R"("clips": ["@"])"));
        tooLong("spoken line", inCue(R"("text": "@")"));
        tooLong("pattern", inProject(R"("triggers": [{"message": "@"}])"));
    }
    row("pattern that unfolds", text("in.json", inProject(R"("triggers": [{"message": "((a{999}){999}){999}"}])")),
        check, "bad pattern");
    row("time", text("in.json", inCue(R"("delay_ms": 600001)")), check, "to 600000");
    row("play limit", text("in.json", inCue(R"("limit": 1000001)")), check, "to 1000000");
    row("cut", text("in.json", inCue(R"("clips": [{"file": "a.wav", "end_frame": 1000000000001}])")), check,
        "1000000000000");
    row("physical voices", text("in.json", inProject(R"("voices": {"physical": 4097})")), check, "to 4096");
    row("logical voices", text("in.json", inProject(R"("voices": {"logical": 65537})")), check, "to 65536");
    row("cache", text("in.json", inProject(R"("media": {"cache_mib": 65537})")), check, "to 65536");
    row("sounds kept", text("in.json", inProject(R"("media": {"max_sounds": 1000001})")), check, "to 1000000");
    row("queued loads", text("in.json", inProject(R"("media": {"queued_loads": 65537})")), check, "to 65536");
    row("workers", text("in.json", inProject(R"("media": {"workers": 5})")), check, "to 4");
}

void addScenarioRows() {
    const auto step = [](const char* name, const std::string& members, const char* message) {
        row(name, text("in.json", inStep(members)), renderScenario, message);
    };
    const std::string play = R"("do": "play", "cue": "a", )";
    row("duration", text("in.json", R"({"duration_ms": 10800001, "steps": []})"), renderScenario, "to 10800000");
    step("time of a step", play + R"("at_ms": 10800001)", "to 10800000");
    step("repeats", play + R"("count": 1000001)", "to 1000000");
    step("commands", play + R"("count": 1000000}, {"do": "stop")", "limit of 1000000 commands");
    step("commands, far", play + R"("count": 1000000, "every_ms": 1, "for_ms": 10800000)", "limit of 1000000 commands");
    step("parameters of a play", play + R"("parameters": {)" + repeated(R"("p#": 0)", 33) + "}",
         "limit of 32 parameters");
    step("notes", R"("do": "play_notes", "instrument": "i", "notes": ")" + std::string(257, 'A') + '"',
         "at most 256 notes");
    row("expectations", list("in.json", R"({"steps": [], "expect": [@]})", R"({"measure": "voices", "max": 1})", 1001),
        "test p.json in.json", "at most 1000");
}

/// A byte a sample.
InputWriter wav(std::uint32_t rateHz, std::uint32_t channels, std::uint32_t samples) {
    const std::string head = "RIFF" + littleEndian(36 + samples) + "WAVEfmt " + littleEndian(16) +
                             littleEndian(1 | channels << 16U) + littleEndian(rateHz) +
                             littleEndian(rateHz * channels) + littleEndian(channels | 8U << 16U) + "data" +
                             littleEndian(samples);
    return text("a.wav", head, head.size() + samples);
}

void addSoundRows() {
    for (const QString command : {"check p.json", "import a.wav --into new.cuestack.json"}) {
        const std::string by = ", " + command.section(' ', 0, 0).toStdString();
        row("low rate" + by, wav(999, 1, 100), command, "from 1000 to 384000");
        row("high rate" + by, wav(384'001, 1, 100), command, "from 1000 to 384000");
        if (!command.startsWith("import")) row("channels" + by, wav(48'000, 9, 90), command, "the most is 8");
        row("length" + by, wav(48'000, 1, (1U << 29U) + 2), command, "186 minutes");
        row("length, far" + by, wav(48'000, 2, 4'000'000'000), command, "93 minutes");
    }
    row("length of a render", wav(1000, 1, 10'800'002), "render p.json --cue a --out out.wav", "limit of 10800000 ms");
}

void addImportRows() {
    const auto importing = [](const std::string& name, const char* file, const InputWriter& input,
                              const QString& message) {
        row(name, input, QString("import %1 --into new.cuestack.json").arg(file), message);
    };
    const auto sized = [&](const char* file, const std::string& head, int limitMib) {
        const QString message = QString("limit of %1 MiB").arg(limitMib);
        importing(std::string("size of ") + file, file, text(file, head, limitMib * mib + 1), message);
        importing(std::string("size of ") + file + ", far", file, text(file, head, farBytes), message);
    };
    const std::string textHead(300'000, '\n'); // A hole among the first bytes would make it no text file.
    const std::string soundLine = "SOUND=MESG \"a\" \"a.wav\" 50\n";
    const std::string midiHead = "MThd" + fromHex("00000006 0000 0001 003C") + "MTrk";
    sized("in.csv", "name,gain_db\n" + textHead, 64);
    sized("in.mid", midiHead, 16);
    sized("in.xmi", xmiFile(sampleXmiEvents()), 16);
    sized("in.trk", SampleBank().bytes(), 256);
    sized("in.11k", "", 64);
    sized("in.nethackrc", soundLine + textHead, 8);
    sized("in.xml", "<SoundGroup>" + textHead, 1);
    sized("in.mus", musFile(sampleMusCode()), 1);
    const auto manyFiles = [](const Scratch& scratch) {
        std::filesystem::path file;
        for (int index = 0; index <= 250'000; ++index) {
            const std::string name = "many/" + std::to_string(index / 1000) + '/' + std::to_string(index) + ".wav";
            if (index % 1000 == 0)
                file = scratch.write(name, "");
            else
                std::filesystem::create_hard_link(file, scratch.path(name));
        }
    };
    importing("files at once", "many", manyFiles, "limit of 250000 files");
    importing("cells", "in.csv", list("in.csv", "name,gain_db\n@", "a,1\n", 10'000'000, ""), "20 million cells");
    importing("cells in CRLF lines", "in.csv", list("in.csv", "name,gain_db\r\n@", "a,1\r\n", 10'000'000, ""),
              "20 million cells");
    importing("cells, far", "in.csv", list("in.csv", "name,gain_db\n@", std::string(60, ','), 1'000'000, ""),
              "20 million cells");
    importing("length of MIDI", "in.mid", text("in.mid", midiHead + fromHex("0000000E 00903C40 8D9841803C00 00FF2F00")),
              "limit of 30 minutes");
    importing("length of XMI", "in.xmi", text("in.xmi", xmiFile(fromHex("903C64 8D9741"))), "limit of 30 minutes");
    importing("sequences", "in.xmi",
              text("in.xmi", xmiFile(fromHex("903C6401")) + repeated("EVNT" + fromHex("00000004 903C6401"), 256, "")),
              "limit of 256 sequences");
    importing("events", "in.xmi",
              text("in.xmi", xmiFile(fromHex("B0747F B0747F B0747F B0747F C001 B0757F B0757F B0757F B0757F"))),
              "limit of 4 MiB");
    importing("steps of a MUS", "in.mus", text("in.mus", musFile(fromHex("FF6100") + std::string(4097, '\1'))),
              "limit of 4096 steps");
    importing("code of a MUS", "in.mus", text("in.mus", musFile(std::string(65'537, '\1'))), "limit of 64 KiB");
    importing("sounds of a group", "in.xml",
              list("in.xml", "<SoundGroup>@</SoundGroup>", "<Sound>#.ogg</Sound>", 1025, ""), "limit of 1024 sounds");
    importing("SOUND lines", "in.nethackrc", list("in.nethackrc", "@", soundLine, 50'001, ""),
              "limit of 50000 SOUND lines");
    importing("NetHack pattern", "in.nethackrc", list("in.nethackrc", "SOUND=MESG \"@\" \"a.wav\" 50\n", "a", 256, ""),
              "at most 255 bytes");
}

void addScriptRows() {
    row("script file", text("in.js", "", 16 * mib + 1), renderScript, "limit of 16 MiB");
    row("script file, far", text("in.js", "", farBytes), renderScript, "limit of 16 MiB");
    row("script's time", text("in.js", "Sound.wait(10800000); Sound.wait(1);"), renderScript, "limit of three hours");
    row("script's commands at once", text("in.js", "for (;;) Sound.stop();"), renderScript, "limit of 10000 commands");
    row("script's callbacks", text("in.js", "for (;;) Sound.after(1, () => {});"), renderScript,
        "limit of 100000 callbacks");
    // A script passes these only by running that long.
    row("script's commands", text("in.js", "for (;; Sound.wait(10)) for (let i = 0; i < 5000; ++i) Sound.stop();"),
        renderScript, "limit of 1000000 commands", 1, 60);
    row("script with no wait", text("in.js", "for (;;);"), renderScript, "5000 ms without Sound.wait", 1, 60);
}

void addOptionRows() {
    const auto option = [](const char* command, const char* message) {
        row(command, text("in.json", R"({"steps": []})"), command, message, 2);
    };
    option("render p.json --out out.wav --duration-ms 10800001", "to 10800000");
    option("render p.json --out out.wav --duration-ms 1e300", "to 10800000");
    option("render p.json --out out.wav --block 1048577", "to 1048576");
    option("render p.json --out out.wav --seed 18446744073709551616", "to 18446744073709551615");
    option("play p.json --buffer-ms 4", "from 5 to 500");
    option("play p.json --buffer-ms 501", "from 5 to 500");
    option("sweep p.json in.json --setting voices.physical --from 1 --to 9 --values 257", "to 256");
}

} // namespace

void addLimitCases() {
    QTest::addColumn<InputWriter>("input");
    QTest::addColumn<QString>("command");
    QTest::addColumn<QString>("message");
    QTest::addColumn<int>("status");
    QTest::addColumn<int>("cpuSeconds");
    addCountRows();
    addFileRows();
    addValueRows();
    addScenarioRows();
    addSoundRows();
    addImportRows();
    addScriptRows();
    addOptionRows();
}

void writeCommonInputs(const Scratch& scratch) {
    scratch.writeWav("a.wav", {flat(0.5F, 100)});
    scratch.write("p.json", projectWith(R"("a": {"clips": ["a.wav"]})", R"("instruments": {"i": {"cue": "a"}})"));
    scratch.write("banked.json", inProject(R"("banks": [{"name": "b", "file": "in.json"}])"));
}

} // namespace cuestack::test
