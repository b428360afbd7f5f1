#include "engine/base/stored_path.h"
#include "engine/catalog/queries/line_index.h"
#include "engine/catalog/record_finder.h"
#include "tests/engine/catalog/project_texts.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

// moc misreads raw strings.
#ifndef Q_MOC_RUN
namespace {

const std::string twinNames = R"({"cuestack": 1,
    "banks": [{"name": "b", "cues": {"\u00c9p\u00e9e": {}, "\u00e9p\u00e9e": {}, "e\u0301pe\u0301e": {}}}],
    "buses": {"\u00c9p\u00e9e": {}, "\u00e9p\u00e9e": {}, "e\u0301pe\u0301e": {}}})";

const std::string namesByAlias = R"({"cuestack": 2,
    "banks": [{"name": "b", "cues": {"c": {"bus": "music", "stack": "talk", "clips": ["c.wav"],
               "curves": [{"parameter": "zoom", "target": "pan", "points": [[0, 0]]}]}}}],
    "stacks": {"speech": {"aliases": ["talk"]}}, "parameters": {"height": {"aliases": ["zoom"]}},
    "buses": {"score": {"aliases": ["music"]}, "drums": {"parent": "music"}},
    "scores": {"war": {"aliases": ["battle"], "steps": ["c"]}}, "triggers": [{"event": "e", "score": "battle"}]})";

const std::string clashingAliases = R"({"cuestack": 2,
    "buses": {"a": {"aliases": ["b", "old"]}, "b": {"aliases": ["old"]}},
    "banks": [{"name": "m", "cues": {"x": {"aliases": ["y"], "clips": ["x.wav"]}, "y": {"clips": ["y.wav"]}}},
              {"name": "n", "cues": {"z": {"aliases": ["y"], "clips": ["z.wav"]}}}]})";

} // namespace
#endif

class NameMatchingTest : public QObject {
    Q_OBJECT

private slots:
    void aNameIsFoundInAnyCaseAndForm() {
        for (const auto& [name, asked] : {std::pair{"Tu\u0308r", "t\u00fcr"},
                                          {"Straße", "STRASSE"},
                                          {"STRASSE", "straße"},
                                          {"ΟΔΟΣ", "οδος"},
                                          {"Дверь", "дВЕРЬ"},
                                          {"\u30c9\u30a2", "\uff84\uff9e\uff71"},
                                          {"\ubb38", "\u1106\u116e\u11ab"}}) {
            Catalog catalog;
            const BankId bank = catalog.banks.add({.name = "b", .aliases = {name}});
            const CueId cue = catalog.cues.add({.name = name, .bank = bank});
            QCOMPARE(catalog.find<Bank>(asked), bank);
            QCOMPARE(RecordFinder(catalog.banks).find(asked), bank);
            QCOMPARE(NameIndex(catalog).find(asked + std::string(".WAV"), {&bank, 1}), cue);
        }
        QVERIFY(!namesMatch("T\u00fcr", "Tur"));
        QVERIFY(namesMatch("A\xff", "a\xff") && !namesMatch("a\xff", "a\xfe"));
    }

    void namesThatTheReleaseToldApartAreEachFoundExactly() {
        const ReadProject read = readText(twinNames);
        QVERIFY(read.problems.empty());
        const Catalog& catalog = *read.catalog;
        const NameIndex names(catalog);
        const RecordFinder buses(catalog.buses);
        // The last differs from the first twin only in form, and from the others in case too.
        for (const auto& [asked, place] : {std::pair{"\u00c9p\u00e9e", 0},
                                           {"\u00e9p\u00e9e", 1},
                                           {"e\u0301pe\u0301e", 2},
                                           {"\u00c9pe\u0301e", 0},
                                           {"\u00e9pe\u0301e", 1}}) {
            QCOMPARE(names.find(asked, banksOpenAtStart(catalog)), CueId(place));
            QCOMPARE(catalog.find<Bus>(asked), BusId(place + 1));
            QCOMPARE(buses.find(asked), BusId(place + 1));
        }
        QCOMPARE(reportOf(read).count("needs its exact spelling"), 4);
    }

    void aReferenceMayUseAnAlias() {
        const ReadProject read = readText(namesByAlias);
        QCOMPARE(reportOf(read), "");
        QCOMPARE(read.catalog->parentOf(*read.catalog->find<Bus>("drums")), read.catalog->find<Bus>("score"));
    }

    void anAliasThatFindsAnotherRecordIsReported() {
        const QString report = reportOf(readText(clashingAliases));
        QCOMPARE(report.count("warning"), 3);
        for (const char* words : {"bus \"a\", aliases: \"b\" finds the bus \"b\" instead",
                                  "bus \"b\", aliases: \"old\" finds the bus \"a\" instead",
                                  "cue \"x\", aliases: \"y\" finds the cue \"y\" instead"})
            QVERIFY2(report.contains(words), qPrintable(report));
    }

    void aLineIgnoresThePunctuationOfAnyScript() {
        for (const auto& [text, asked, isFound] : {std::tuple{"Привет, мир!", "привет мир", true},
                                                   {"你好，世界！", "你好世界", true},
                                                   {"こんにちは、 世界。", "こんにちは世界", true},
                                                   {"مرحبا، كيف حالك؟", "مرحبا كيف حالك", true},
                                                   {"नमस्ते दुनिया।", "नमस्ते दुनिया", true},
                                                   {"L\u2019E\u0301TE\u0301\u202f!", "l'été", true},
                                                   {"Now here", "nowhere", false},
                                                   {"1.5 km", "15 km", false},
                                                   {"мой", "мои", false}}) {
            Catalog catalog;
            const BankId bank = catalog.banks.add({.name = "b"});
            catalog.cues.add({.name = "line", .bank = bank, .text = text});
            LineIndex lines;
            lines.update(catalog);
            QVERIFY2(lines.find(asked, {}, {&bank, 1}).has_value() == isFound, text);
        }
    }

    void aSlipIsCountedInCharacters() {
        QCOMPARE(nearestName("爆発", {"足音", "爆発音"}), "爆発音");
        QCOMPARE(nearestName("ДВРЕЬ", {"окно", "дверь"}), "дверь");
        QCOMPARE(nearestName("кот", {"кий"}), "");
    }

    void aPathFindsItsFileInEitherForm() {
        const Scratch scratch;
        const std::filesystem::path file = scratch.write("Tu\u0308ren/gr\u00fcn.wav", "x");
        QVERIFY(std::filesystem::equivalent(storedPath(scratch.path("T\u00fcren/gru\u0308n.wav")), file));
        QCOMPARE(storedPath(scratch.path("T\u00fcren/rot.wav")), scratch.path("T\u00fcren/rot.wav"));
    }
};

CUESTACK_SUITE(NameMatchingTest)
#include "name_matching_test.moc"
