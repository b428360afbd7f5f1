#include "models/audition/selection_render.h"

#include "tests/models/export/exporting.h"
#include "tests/support/sound_files.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class SelectionRenderTest : public QObject {
    Q_OBJECT

    /// Each level that is held for 10 ms or more, and for how many ms, such as "0.1x100 0.2x50".
    static QString stepsOf(const Samples& samples) {
        QStringList steps;
        for (auto first = samples.begin(); first != samples.end();) {
            const auto end =
                std::find_if(first, samples.end(), [&](float sample) { return std::abs(sample - *first) > 1e-5; });
            if (end - first >= 480)
                steps += QString("%1x%2").arg(qRound(*first * 100) / 100.0).arg(qRound((end - first) / 48.0));
            first = end;
        }
        return steps.join(' ');
    }

private slots:
    void theWholeSoundOrOnePartIsRendered_data() {
        QTest::addColumn<QString>("cue");
        QTest::addColumn<QString>("part");
        QTest::addColumn<QString>("expected");
        const QString music = "'mode': 'sequence', 'stop_at': 'loop_end', 'tail': {'clips': ['three.wav']}, "
                              "'parts': ['one', {'loop': true, 'clips': ['two.wav']}]";
        QTest::newRow("parts sum")
            << "'mode': 'together', 'chance_percent': 1, 'parts': ['one', {'clips': ['two.wav']}]"
            << ""
            << "0.3x50 0.1x50";
        QTest::newRow("an intro, one pass and the tail") << music << ""
                                                         << "0.1x100 0.2x50 0.3x20";
        QTest::newRow("its loop alone") << music << "2"
                                        << "0.2x50";
        QTest::newRow("its tail alone") << music << "tail"
                                        << "0.3x20";
        QTest::newRow("a loop from the folder") << "'folder': 'loops', 'clips': ['one.wav']"
                                                << ""
                                                << "0.1x100";
        QTest::newRow("a folder that holds both counts once") << "'folder': 'half', 'parts': ['halved']"
                                                              << ""
                                                              << "0.1x50";
        QTest::newRow("a sequence that loops")
            << "'mode': 'sequence', 'loop': true, 'parts': ['one', {'clips': ['two.wav']}]"
            << ""
            << "0.1x100 0.2x50";
        QTest::newRow("a short loop fills a long one's pass")
            << "'mode': 'together', 'loop': true, 'parts': ['one', {'clips': ['two.wav']}]"
            << ""
            << "0.3x100";
        QTest::newRow("a tail that loops")
            << "'loop': true, 'stop_at': 'loop_end', 'clips': ['two.wav'], 'tail': {'cue': 'one', 'loop': true}"
            << ""
            << "0.2x50 0.1x100";
        QTest::newRow("a scatter for its time") << "'mode': 'scatter', 'interval_ms': 200, 'parts': ['one']"
                                                << ""
                                                << "0.1x100 0x100 0.1x100 0x100 0.1x100";
    }

    void theWholeSoundOrOnePartIsRendered() {
        QFETCH(QString, cue);
        QFETCH(QString, part);
        QFETCH(QString, expected);
        const Scratch scratch;
        scratch.writeWav("one.wav", {flat(0.1F, 4800)});
        scratch.writeWav("two.wav", {flat(0.2F, 2400)});
        scratch.writeWav("three.wav", {flat(0.3F, 960)});
        std::string text = projectWith("'a': {'pan': -1, " + cue.toStdString() +
                                           "}, 'one': {'clips': ['one.wav']}, "
                                           "'halved': {'folder': 'half', 'clips': ['two.wav']}",
                                       "'folders': {'loops': {'loop': true}, 'half': {'gain_db': -6}}");
        std::ranges::replace(text, '\'', '"');
        scratch.write("p.json", text);
        const Catalog catalog = catalogIn(scratch, "p.json");
        QVERIFY(renderWavs(catalog, scratch.path(),
                           {{.cues = {*catalog.find<Cue>("a")},
                             .file = scratch.path("out.wav"),
                             .part = PartPath::parse(part.toStdString()).value(),
                             .scatterSeconds = 0.505}}));
        QCOMPARE(stepsOf(decodeAudio(scratch.path("out.wav")).left), expected);
    }
};

CUESTACK_SUITE(SelectionRenderTest)
#include "selection_render_test.moc"
