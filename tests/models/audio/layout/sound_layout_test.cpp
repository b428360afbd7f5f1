#include "models/audio/layout/sound_layout.h"

#include "models/audio/layout/resolved_sound.h"
#include "tests/models/export/exporting.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class SoundLayoutTest : public QObject {
    Q_OBJECT

    static void describe(const SoundLayout& layout, QStringList& words) {
        words += QString(layout.isTypical ? "%1+%2%3" : "(%1+%2%3)")
                     .arg(qRound(1000 * layout.startSeconds))
                     .arg(qRound(1000 * layout.seconds))
                     .arg(layout.isEndless ? "..." : "");
        for (const auto* list : {&layout.parts, &layout.tail})
            for (const SoundLayout& below : *list) describe(below, words);
    }

private slots:
    // Each file is named for its length in ms. The whole comes first, and what is not typical is in brackets.
    void eachPartHasItsStartAndLength_data() {
        QTest::addColumn<QString>("cue");
        QTest::addColumn<QString>("expected");
        QTest::newRow("delays add, and pitch shortens")
            << "'mode': 'together', 'delay_ms': 10, 'pitch_st': 12, 'parts': [{'clips': ['400']}, "
               "{'cue': 'second', 'delay_ms': 40, 'pitch_st': -12}]"
            << "10+1040 10+200 50+1000";
        QTest::newRow("cuts, and the longest take") << "'mode': 'together', 'parts': [{'clips': ['100', {'file': "
                                                       "'900', 'start_frame': 200, 'end_frame': 500}]}]"
                                                    << "0+300 0+300";
        QTest::newRow("a join") << "'mode': 'together', 'parts': [{'mode': 'join', 'clips': ['100', '200']}]"
                                << "0+300 0+300";
        QTest::newRow("a gap beats a crossfade")
            << "'mode': 'sequence', 'gap_ms': 50, 'crossfade_ms': 20, 'parts': [{'clips': ['100']}, 'second']"
            << "0+1150 0+100 150+1000";
        QTest::newRow("a crossfade is cut to fit")
            << "'mode': 'sequence', 'crossfade_ms': 150, 'parts': ['second', {'clips': ['400']}, {'clips': ['100']}]"
            << "0+1250 0+1000 850+400 1150+100";
        QTest::newRow("and there is none into a delay")
            << "'mode': 'sequence', 'crossfade_ms': 50, 'parts': ['second', {'delay_ms': 10, 'clips': ['400']}]"
            << "0+1410 0+1000 1010+400";
        QTest::newRow("a loop holds a sequence, and the tail follows its pass")
            << "'mode': 'sequence', 'tail': {'clips': ['50']}, 'parts': [{'clips': ['100']}, "
               "{'loop': true, 'clips': [{'file': '400', 'loop_end_frame': 300}]}, 'second']"
            << "0+400... 0+100 100+300... (400+1000) 400+50";
        QTest::newRow("a choice takes its longest part that has a weight")
            << "'mode': 'random', 'parts': [{'clips': ['100']}, {'clips': ['200']}, {'cue': 'second', 'weight': 0}]"
            << "0+200 (0+100) 0+200 (0+1000)";
        QTest::newRow("a switch takes the first label")
            << "'mode': 'switch', 'parameter': 'surface', 'parts': ['second', {'when': 'Grass', 'clips': ['100']}]"
            << "0+100 (0+1000) 0+100";
        QTest::newRow("or the range of the default")
            << "'mode': 'switch', 'parameter': 'speed', 'parts': [{'when_below': 5, 'cue': 'second'}, "
               "{'when_from': 5, 'clips': ['100']}]"
            << "0+100 (0+1000) 0+100";
        QTest::newRow("a scatter is endless") << "'mode': 'scatter', 'parts': [{'clips': ['100']}]"
                                              << "0+100... 0+100";
        QTest::newRow("what is not known takes no time")
            << "'mode': 'sequence', 'parts': [{'clips': ['gone']}, 'nobody', 'a', 'second']"
            << "0+1000 0+0 0+0 0+0 0+1000";
    }

    void eachPartHasItsStartAndLength() {
        QFETCH(QString, cue);
        QFETCH(QString, expected);
        std::string text = projectWith("'a': {" + cue.toStdString() + "}, 'second': {'clips': ['1000']}",
                                       "'parameters': {'surface': {'labels': ['grass', 'wood']}, "
                                       "'speed': {'max': 10, 'default': 5}}");
        std::ranges::replace(text, '\'', '"');
        const Scratch scratch;
        scratch.write("p.json", text);
        const Catalog catalog = catalogIn(scratch, "p.json");
        const SoundNode tree = SoundResolver(catalog, NameIndex(catalog)).treeOf(*catalog.find<Cue>("a"));
        const auto sizeOfFile = [](const std::string& file) {
            return file == "gone" ? std::nullopt : std::optional(SoundSize{std::stoi(file), 1000, 1});
        };
        QStringList words;
        describe(layOut(tree, catalog, sizeOfFile), words);
        QCOMPARE(words.join(' '), expected);
    }
};

CUESTACK_SUITE(SoundLayoutTest)
#include "sound_layout_test.moc"
