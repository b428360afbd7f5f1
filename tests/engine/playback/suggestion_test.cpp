#include "engine/playback/control/name_suggester.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class SuggestionTest : public QObject {
    Q_OBJECT

private slots:
    void theLogOffersTheNearestNameOfEachKind() {
        Rig rig;
        rig.edit(rig.addCue("confirm", flat(1, 10)), [](Cue& cue) { cue.text = "Hold the bridge"; });
        rig.addCue({.name = "pair", .layers = {"konfirm"}});
        rig.addStack({.name = "radio"});
        rig.catalog.instruments.add({.name = "flute", .cue = "confirm"});
        rig.catalog.triggers.add({.event = "door_opened", .cue = "confirm"});
        Controller& engine = rig.engine();
        for (const char* name : {"confrim", "confrim.wav", "pair", "zebra"}) engine.play({name});
        engine.play({.cue = "confirm", .stack = "raido"});
        engine.send(PlayNotes{"flutte", "A"});
        engine.send(Say{"Hold the brigde"});
        engine.send(GameEvent{"Door_opened"});
        engine.logUnknownCue("confirn");
        rig.render(128);
        QStringList offers;
        for (const Decision& decision : rig.decisions)
            if (!decision.origin.nearest.empty()) offers += decision.origin.nearest.c_str();
        QCOMPARE(offers, (QStringList{"confirm", "confirm", "confirm", "radio", "flute", "Hold the bridge",
                                      "door_opened", "confirm"}));
        QCOMPARE(toJsonLine(rig.decisions.back()), R"({"frame": 0, "event": "ignored", "play": 0, "cue": "confirn", )"
                                                   R"("reason": "unknown_name", "nearest": "confirm"})");
        QVERIFY(explanationOf(rig.decisions.front()).ends_with(R"(path. Did you mean "confirm"?)"));
    }

    void aCueInAClosedBankIsNotOfferedForItself() {
        Rig rig;
        rig.addCue("step", flat(1, 10));
        rig.addCue("stop", flat(1, 10));
        rig.engine().send(CloseBank{"main"});
        QCOMPARE(rig.engine().nearestCue("Step"), "");
    }

    void aLargeProjectsAnswerHoldsUntilItsNextRevision() {
        Catalog catalog;
        for (int cue = 0; cue < 100'000; ++cue) catalog.cues.add({.name = "unit_step_" + std::to_string(cue)});
        playback::NameSuggester suggester;
        suggester.update(catalog);
        for (int frame = 0; frame < 2; ++frame)
            QCOMPARE(suggester.nearest(playback::NameKind::Cue, "unit_setp_73915"), "unit_step_73915");
        catalog.cues.add({.name = "unit_setp_73915b"});
        catalog.cues.remove(CueId(73'915));
        suggester.update(catalog);
        QCOMPARE(suggester.nearest(playback::NameKind::Cue, "unit_setp_73915"), "unit_setp_73915b");
    }
};

} // namespace cuestack::test

using cuestack::test::SuggestionTest;
CUESTACK_SUITE(SuggestionTest)
#include "suggestion_test.moc"
