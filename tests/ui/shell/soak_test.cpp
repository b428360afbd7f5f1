#include "tests/support/suite.h"
#include "tests/ui/shell/mischief.h"

#include <QAbstractButton>
#include <QTest>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace cuestack::test {

/// The real window plays the demo on a real device, in rounds of mischief. Each round must leave nothing behind.
class SoakTest : public QObject {
    Q_OBJECT

    static constexpr int patienceMs = Soak::patienceMs;

    /// What is in use, not what the allocator keeps. Other allocators, such as the sanitizers', read as 0.
    static double heapMb() {
#ifdef __GLIBC__
        const struct mallinfo2 heap = mallinfo2();
        return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
#else
        return 0;
#endif
    }

    /// These have limits of their own, which they take longer than a short soak to reach.
    static void emptyHistories(Editor& editor) {
        editor.workspace.simulation.log = {};
        for (QAbstractButton* button : editor.window.findChildren<QAbstractButton*>())
            if (button->text() == "Clear") button->click();
    }

private slots:
    void livePlaybackSurvivesMischief() {
        Editor editor;
        Soak soak(editor.scratch);
        Workspace& workspace = editor.workspace;
        Audition& audition = workspace.audition;
        std::filesystem::copy(CUESTACK_SOURCE_DIR "/resources/demo", editor.scratch.path(),
                              std::filesystem::copy_options::recursive);
        QVERIFY(editor.window.keeper().open(editor.scratch.qtPath("demo.cuestack.json")));
        workspace.audio.setListsFindings(true);
        audition.chooseOutput({});
        audition.history().setRoom(500);

        int restarts = 0;
        const QObject listener;
        connect(&audition, &Audition::restarted, &listener, [&] { ++restarts; });
        connect(&audition, &Audition::decided, &listener, std::bind_front(&Soak::follow, &soak));

        Mischief mischief(editor, soak);
        std::vector<double> restingMb;
        while (soak.wantsAnotherRound()) {
            QTRY_COMPARE_WITH_TIMEOUT(audition.outputStatus().state, OutputStatus::State::Device, patienceMs);
            for (int step = 0; step < Soak::stepsInARound; ++step) {
                mischief.step();
                QTest::qWait(10);
            }
            mischief.makeAmends();
            QVERIFY(!workspace.document.isModified());
            audition.stopAll();
            QTRY_COMPARE_WITH_TIMEOUT(soak.leftovers(audition.status()), "", patienceMs);
            QTRY_VERIFY_WITH_TIMEOUT(editor.ears.peakOver(4800).left < 1e-5, patienceMs);

            audition.preview(
                {.cue = *workspace.document.names().find("campfire", banksOpenFirst(workspace.catalog()))});
            QTRY_VERIFY_WITH_TIMEOUT(workspace.problems.isCurrent() && workspace.audio.isCurrent(), patienceMs);
            emptyHistories(editor);
            // The first rounds fill the caches. A background replay takes memory only for a moment.
            constexpr std::size_t warmingRounds = 2;
            constexpr double slackMb = 10;
            if (restingMb.size() >= warmingRounds)
                QTRY_VERIFY2_WITH_TIMEOUT(heapMb() < restingMb[warmingRounds - 1] + slackMb,
                                          qPrintable(QString("%1 MB").arg(heapMb())), patienceMs);
            restingMb.push_back(heapMb());
        }

        QStringList figures;
        for (const double mb : restingMb) figures += QString::number(mb, 'f', 1);
        qInfo().noquote() << soak.rounds() * Soak::stepsInARound << "steps," << soak.starts() << "starts,"
                          << audition.outputStatistics().outages
                          << "outages. MB of heap after each round:" << figures.join(' ');
        QCOMPARE(restarts, 0); // A new engine would hide what the old one had kept.
        QVERIFY(soak.starts() > 100);
        QVERIFY(audition.outputStatistics().outages > 0);
        for (const auto& [kind, count] : mischief.tally()) QVERIFY2(count > 0, kind.c_str());
    }
};

} // namespace cuestack::test

using cuestack::test::SoakTest;
CUESTACK_SUITE(SoakTest)
#include "soak_test.moc"
