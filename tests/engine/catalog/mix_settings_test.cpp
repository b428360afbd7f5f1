#include "engine/catalog/files/project_writer.h"
#include "tests/engine/catalog/project_texts.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

// moc misreads raw strings.
#ifndef Q_MOC_RUN
namespace {

const std::string fullMix = R"({"cuestack": 1,
  "media": {"cache_mib": 64, "max_sounds": 9, "queued_loads": 8, "workers": 2, "stream_from_ms": 5000, "refuse_damaged": true},
  "banks": [{"name": "b", "preload": true, "cues": {"a": {"stream": false, "clips": ["a.wav"]}}}],
  "buses": {
    "master": {"limiter_ceiling_db": -1, "limiter_release_ms": 50},
    "hall": {"highpass_hz": 200, "lowpass_hz": 9000, "reverb_decay_ms": 900, "reverb_predelay_ms": 20},
    "music": {"sends": [{"bus": "HALL", "gain_db": -9}], "ducked_by": [{"bus": "hall", "hold_ms": 70}]}},
  "snapshots": {"pause": {"fade_ms": 250, "group": "screen", "buses": {"Music": {"gain_db": -6, "lowpass_hz": 800}}}}})";

std::vector<std::pair<std::string, QString>> mixSlips() {
    const auto buses = [](const std::string& members) { return R"("buses": {"hall": {}, )" + members + "}"; };
    return {
        {buses(R"("a": {"sends": [{"bus": "hal"}]})"),
         R"(bus "a", send 1: there is no bus "hal"; did you mean "hall"?)"},
        {buses(R"("a": {"sends": [{"bus": "hall"}, {"bus": "Hall"}]})"), "send 2: an earlier send names"},
        {buses(R"("a": {"sends": [{"bus": "b"}]}, "b": {"parent": "a"})"), R"(feeds itself through "b")"},
        {buses(R"("master": {"sends": [{"bus": "hall"}]})"), R"(feeds itself through "hall")"},
        {buses(R"("master": {"ducked_by": [{"bus": "hall"}]})"), "warning: bus \"master\", duck 1: never acts"},
        {buses(R"("a": {"ducked_by": [{"bus": "hall", "gain_db": 6}]})"), "gain_db: must be a number from -96 to 0"},
        {buses(R"("a": {"ducked_by": [{"bus": "hall", "atack_ms": 6}]})"), R"(did you mean "attack_ms"?)"},
        {buses(R"("a": {"reverb_decay_ms": 1.5})"), "reverb_decay_ms: must be a number from 100 to 20000"},
        {R"("snapshots": {"p": {"buses": {"sfx": {}}}})", R"(snapshot "p", buses: there is no bus "sfx")"},
        {R"("media": {"workers": 5})", "workers: must be a whole number from 2 to 4"},
    };
}

std::string projectHolding(const std::string& members) {
    return R"({"cuestack": 1, )" + members + "}";
}

} // namespace
#endif

class MixSettingsTest : public QObject {
    Q_OBJECT

private slots:
    void everySettingIsReadAndSurvivesASave() {
        QCOMPARE(reportOf(readText(fullMix)), "");
        const Catalog read = readText(fullMix).catalog.value();
        for (const Catalog& catalog : {read, readText(writeProjectFile(read)).catalog.value()}) {
            QVERIFY(catalog.media == (MediaLimits{64, 9, 8, 2, 5000, true}));
            QVERIFY(catalog.banks[{}].preload && catalog.cues[{}].stream == false);
            QCOMPARE(catalog.buses[masterBusId].limiterCeilingDb, -1);
            QVERIFY(catalog.buses[catalog.find<Bus>("hall").value()] == (Bus{.name = "hall",
                                                                             .highpassHz = 200,
                                                                             .lowpassHz = 9000,
                                                                             .reverbDecayMs = 900,
                                                                             .reverbPredelayMs = 20}));
            QVERIFY(catalog.buses[catalog.find<Bus>("music").value()] ==
                    (Bus{.name = "music", .sends = {{"HALL", -9}}, .duckedBy = {{.bus = "hall", .holdMs = 70}}}));
            QVERIFY(catalog.snapshots[{}] == (Snapshot{"pause", 250, "screen", {{"Music", -6, 800}}}));
        }
    }

    void aSlipIsNamed() {
        for (const auto& [members, words] : mixSlips()) {
            const QString report = reportOf(readText(projectHolding(members)));
            QVERIFY2(report.contains(words), qPrintable(words + " is not in " + report));
        }
    }
};

CUESTACK_SUITE(MixSettingsTest)
#include "mix_settings_test.moc"
