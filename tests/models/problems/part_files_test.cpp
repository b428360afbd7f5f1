#include "models/document/disk_watcher.h"
#include "models/problems/problem_fixes.h"
#include "models/problems/project_check.h"
#include "tests/models/problems/audio/listening.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class PartFilesTest : public QObject {
    Q_OBJECT

    static void openGun(Listening& project) {
        project.writeWav("here.wav", {hum(0.1)});
        project.open("'gun\\\", part 7': {'mode': 'together', 'parts': [{'clips': ['here.wav']}, "
                     "{'tail': {'clips': ['here.wav', 'gone.wav']}, 'clips': ['gone.wav']}]}");
    }

    static const Cue& gunOf(const Listening& project) { return project.document.catalog().cues[{}]; }

private slots:
    void aMissingSoundIsFoundInItsPartAndMendedThere() {
        Listening project;
        openGun(project);
        Problems problems = checkProject(project.document.catalog(), project.document.file());
        std::erase_if(problems, [](const Problem& problem) { return problem.kind != ProblemKind::MissingSound; });
        QCOMPARE(problems.size(), 2U);
        QVERIFY(problems[0].place.ends_with("\", part 2, clip 1"));
        QVERIFY(problems[1].place.ends_with("\", part 2, tail, clip 2"));
        QCOMPARE(partPathOf(problems[1]).text(), "2.tail");
        QCOMPARE(clipIndexOf(problems[1]), 1U);

        QVERIFY(relinkSounds(project.document, {{"gone.wav", "found.wav"}}));
        QCOMPARE(gunOf(project).parts[1].clips[0].file, "found.wav");
        QCOMPARE(gunOf(project).parts[1].tail[0].clips[1].file, "found.wav");
        project.document.undoStack().undo();
        QVERIFY(fixProblems(project.document, {&problems[1]}, Fix::Remove));
        QCOMPARE(countClips(gunOf(project)), 2U);
    }

    void saveAsKeepsThePathsOfParts() {
        Listening project;
        openGun(project);
        std::filesystem::create_directory(project.path("copy"));
        project.document.saveAs(project.path("copy/game.cuestack.json"));
        QCOMPARE(gunOf(project).parts[0].clips[0].file, "../here.wav");
        QCOMPARE(gunOf(project).parts[1].tail[0].clips[0].file, "../here.wav");
    }

    void aPartsFileIsWatched() {
        Listening project;
        openGun(project);
        const DiskWatcher watcher(project.document);
        bool isNoticed = false;
        connect(&watcher, &DiskWatcher::soundsChanged, this, [&](const std::vector<std::filesystem::path>& files) {
            isNoticed = isNoticed || files.at(0).filename() == "here.wav";
        });
        // The watcher may not have had its first look yet, so the file changes until it is noticed.
        for (int frames = 100; frames < 130 && !isNoticed; ++frames) {
            project.writeWav("here.wav", {hum(0.1, frames)});
            static_cast<void>(QTest::qWaitFor([&] { return isNoticed; }, 2000));
        }
        QVERIFY(isNoticed);
    }
};

CUESTACK_SUITE(PartFilesTest)
#include "part_files_test.moc"
