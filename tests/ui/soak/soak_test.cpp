#include "tests/support/suite.h"
#include "tests/ui/soak/mischief.h"

#include <QElapsedTimer>
#include <QTest>

#include <malloc.h>

namespace cuestack::test {

/// The real window plays the demo on a real device, in rounds of mischief. Each round must leave nothing behind.
class SoakTest : public QObject {
    Q_OBJECT

    static constexpr int patienceMs = 60'000;
    static constexpr int stepsInARound = 250;

    /// What is in use, not what the allocator keeps. The sanitizers' allocators read as 0.
    static double heapMb() {
        const struct mallinfo2 heap = mallinfo2();
        return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
    }

    /// Empty once the engine is at rest.
    static QString leftovers(const Audition& audition, const std::set<std::uint64_t>& unclosed) {
        const EngineStatus& status = audition.status();
        const std::map<QString, qint64> counts{{"voices", std::ssize(status.voices)},
                                               {"plays", status.plays},
                                               {"virtual plays", status.virtualPlays},
                                               {"paused plays", status.pausedPlays},
                                               {"ramps", status.rampingOut},
                                               {"emitters", status.emitters},
                                               {"scores", status.music.score ? 1 : 0},
                                               {"commands", static_cast<qint64>(status.pendingCommands)},
                                               {"plays open in the log", std::ssize(unclosed)}};
        QString text;
        for (const auto& [what, count] : counts)
            if (count != 0) text += QString("%1 %2; ").arg(count).arg(what);
        return text;
    }

private slots:
    void livePlaybackSurvivesMischief() {
        SoundServer server;
        QVERIFY(server.start());
        Editor editor;
        Workspace& workspace = editor.workspace;
        Audition& audition = workspace.audition;
        std::filesystem::copy(CUESTACK_SOURCE_DIR "/resources/demo", editor.scratch.path(),
                              std::filesystem::copy_options::recursive);
        QVERIFY(editor.window.keeper().open(editor.scratch.qtPath("demo.cuestack.json")));
        workspace.audio.setListsFindings(true);
        audition.chooseOutput({});

        std::set<std::uint64_t> unclosed;
        int starts = 0;
        int restarts = 0;
        const QObject listener;
        connect(&audition, &Audition::restarted, &listener, [&] { ++restarts; });
        connect(&audition, &Audition::decided, &listener, [&](const std::vector<Decision>& decisions) {
            for (const Decision& decision : decisions) {
                starts += decision.event == Event::Start ? 1 : 0;
                if (closesPlay(decision.event))
                    unclosed.erase(decision.play);
                else if (decision.play != 0)
                    unclosed.insert(decision.play);
            }
        });

        Mischief mischief(editor, server, 1 + qEnvironmentVariableIntValue("CUESTACK_SOAK_SEED"));
        const int soakSeconds = qEnvironmentVariableIntValue("CUESTACK_SOAK_SECONDS");
        std::vector<double> restingMb;
        QElapsedTimer clock;
        clock.start();
        while (restingMb.size() < 4 || clock.elapsed() / 1000 < soakSeconds) {
            QTRY_COMPARE_WITH_TIMEOUT(audition.outputStatus().state, OutputStatus::State::Device, patienceMs);
            for (int step = 0; step < stepsInARound; ++step) {
                mischief.step();
                QTest::qWait(10);
            }
            mischief.makeAmends();
            QVERIFY(!workspace.document.isModified());
            audition.stopAll();
            QTRY_COMPARE_WITH_TIMEOUT(leftovers(audition, unclosed), "", patienceMs);
            QTRY_VERIFY_WITH_TIMEOUT(editor.ears.peakOver(4800).left < 1e-5, patienceMs);

            audition.preview(
                {.cue = *workspace.document.names().find("campfire", banksOpenFirst(workspace.catalog()))});
            QTRY_VERIFY_WITH_TIMEOUT(workspace.problems.isCurrent() && workspace.audio.isCurrent(), patienceMs);
            restingMb.push_back(heapMb());
        }

        QStringList figures;
        for (const double mb : restingMb) figures += QString::number(mb, 'f', 1);
        qInfo().noquote() << restingMb.size() * stepsInARound << "steps," << starts << "starts,"
                          << audition.outputStatistics().outages
                          << "outages. MB of heap after each round:" << figures.join(' ');
        QCOMPARE(restarts, 0); // A new engine would hide what the old one had kept.
        QVERIFY(starts > 100);
        QVERIFY(audition.outputStatistics().outages > 0);
        for (const auto& [kind, count] : mischief.tally()) QVERIFY2(count > 0, kind.c_str());
    }
};

} // namespace cuestack::test

using cuestack::test::SoakTest;
CUESTACK_SUITE(SoakTest)
#include "soak_test.moc"
