#include "engine/playback/api/decision.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QJsonObject>

using namespace cuestack;

class DecisionTest : public QObject {
    Q_OBJECT

private slots:
    void aLineIsSpeltAsTheContractShows() {
        QCOMPARE(toJsonLine({4800, Event::Drop, Reason::StackFull, 12, "sword", "unit_actions"}),
                 R"({"frame": 4800, "event": "drop", "play": 12, "cue": "sword", "stack": "unit_actions", )"
                 R"("reason": "stack_full"})");
    }

    void namesStayTextAndFramesStayWhole() {
        const std::string name = "a\"b\\c\n足音";
        const QByteArray line = QByteArray::fromStdString(
            toJsonLine({.frame = 500'000'000, .play = 1, .cue = name, .file = name, .track = 0}));
        QVERIFY(!line.contains('\n') && line.contains("500000000,"));
        const QJsonObject object = QJsonDocument::fromJson(line).object();
        QCOMPARE(object.keys(), (QStringList{"cue", "event", "file", "frame", "play", "track"}));
        QCOMPARE(object["cue"].toString().toStdString(), name);
        QCOMPARE(object["file"].toString().toStdString(), name);
    }
};

CUESTACK_SUITE(DecisionTest)
#include "decision_test.moc"
