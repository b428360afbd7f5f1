#include "models/base/qt_text.h"
#include "models/document/edit_field.h"
#include "models/document/rename.h"
#include "models/edits/batch_rename.h"
#include "models/workspace/folder_commands.h"
#include "tests/bench/failure.h"
#include "tests/bench/memory.h"
#include "tests/bench/scale/generated_project.h"
#include "tests/bench/statistics.h"
#include "ui/cues/cues_panel.h"
#include "ui/shell/main_window.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QLineEdit>
#include <QTemporaryDir>
#include <QTimer>

#include <benchmark/benchmark.h>

namespace cuestack::bench {
namespace {

using Figures = std::map<std::string, double>;

/// Until the window has painted the result.
double timeMs(const std::function<void()>& step) {
    QElapsedTimer timer;
    timer.start();
    step();
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// The longest that the window's thread went without a turn of its event loop, until the result is painted.
double longestPauseMs(const std::function<void()>& step) {
    QElapsedTimer sinceTurn;
    qint64 longestNs = 0;
    const auto turn = [&] {
        longestNs = std::max(longestNs, sinceTurn.nsecsElapsed());
        sinceTurn.start();
    };
    QTimer pulse;
    QObject::connect(&pulse, &QTimer::timeout, turn);
    pulse.start(1);
    sinceTurn.start();
    timeMs(step);
    turn();
    return static_cast<double>(longestNs) / 1e6;
}

void waitUntil(const std::function<bool()>& condition) {
    while (!condition()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

double medianMs(int rounds, const std::function<double()>& measure) {
    std::vector<double> times(rounds);
    std::ranges::generate(times, measure);
    return median(times);
}

class Session {
public:
    explicit Session(int cues) : cues_(cues), file_(pathToQt(generateProject(pathFromQt(folder_.path()), cues))) {
        window_.resize(1366, 740);
        window_.show();
    }

    Figures measure() {
        Figures figures;
        figures["open_ms"] = medianMs(3, [&] { return timeMs([&] { window_.keeper().open(file_); }); });
        expect(model().rowCount() == cues_, "the table does not hold every cue");
        waitUntil([&] { return workspace_.problems.isCurrent(); });
        expect(workspace_.problems.problems().empty(), "the generated project has problems");
        figures["filter_ms"] = slowestKeystrokeMs();
        // Every other cue is the worst selection to carry through a sort.
        std::vector<CueId> scattered;
        for (int row = 0; row < cues_; row += 2) scattered.push_back(model().cueAt(row));
        workspace_.selection.selectCues(scattered);
        figures["sort_ms"] = slowestSortMs();
        figures["select_all_ms"] = medianMs(3, [&] {
            timeMs([&] { workspace_.selection.selectCues(scattered); });
            return timeMs([&] { table().selectAll(); });
        });
        measureEdits(figures);
        figures["peak_mb"] = peakMemoryMb();
        measurePauses(figures);
        measureFolders(figures);
        return figures;
    }

private:
    CueTable& table() { return window_.findChild<CuesPanel*>()->table(); }
    CueTableModel& model() { return table().cues(); }

    double slowestKeystrokeMs() {
        auto* filter = window_.findChild<CuesPanel*>()->findChild<QLineEdit*>();
        const QString typed = "step wood";
        double slowest = 0;
        for (int length = 0; length <= typed.size(); ++length)
            slowest = std::max(slowest, medianMs(3, [&] {
                                   timeMs([&] { filter->setText(length == 0 ? "s" : typed.left(length - 1)); });
                                   return timeMs([&] { filter->setText(typed.left(length)); });
                               }));
        expect(model().rowCount() > 0 && model().rowCount() < cues_ / 20, "the filter did not narrow the table");
        filter->clear();
        return slowest;
    }

    double slowestSortMs() {
        double slowest = 0;
        for (int column = model().columnCount() - 1; column >= 0; --column)
            slowest = std::max(slowest, medianMs(3, [&] {
                                   table().sortByColumn(cueColumnIndex("name"), Qt::DescendingOrder);
                                   return timeMs([&] { table().sortByColumn(column, Qt::AscendingOrder); });
                               }));
        return slowest;
    }

    void renameAll() {
        workspace_.document.edit("Rename", [&](Catalog& draft) {
            renameCues(draft, workspace_.document.names(),
                       renamesBy({.format = "sfx_{name}"}, draft, workspace_.selection.cues()));
        });
    }

    void measureEdits(Figures& figures) {
        QUndoStack& history = workspace_.document.undoStack();
        const QModelIndex gain = model().index(3, cueColumnIndex("gain_db"));
        const auto edit = [&] { return timeMs([&] { model().setData(gain, "-=0.1", Qt::EditRole); }); };
        const auto undo = [&] { return timeMs([&] { history.undo(); }); };
        timeMs([&] { table().selectRow(gain.row()); });
        figures["edit_one_ms"] = medianMs(21, edit);
        expect(history.index() == 21, "an edit was refused");
        figures["undo_one_ms"] = medianMs(21, undo);

        figures["peak_before_edit_all_mb"] = peakMemoryMb();

        timeMs([&] { table().selectAll(); });
        expect(std::ssize(workspace_.selection.cues()) == cues_, "not every cue is selected");
        figures["edit_all_ms"] = medianMs(3, edit);
        expect(history.index() == 3, "an edit of all cues was refused");
        figures["undo_all_ms"] = medianMs(3, undo);
        figures["rename_all_ms"] = medianMs(3, [&] {
            const double tookMs = timeMs([&] { renameAll(); });
            expect(history.index() == 1, "a rename of all cues was refused");
            undo();
            return tookMs;
        });
        expect(!workspace_.document.isModified(), "undo did not restore the project");
    }

    void measureFolders(Figures& figures) {
        Document& document = workspace_.document;
        QUndoStack& history = document.undoStack();
        history.clear();
        const auto timeAndUndo = [&](const std::function<void()>& step) {
            return medianMs(3, [&] {
                const int steps = history.index();
                const double tookMs = timeMs(step);
                expect(history.index() == steps + 1, "an edit of a folder was refused");
                timeMs([&] { history.undo(); });
                return tookMs;
            });
        };
        const auto fileAll = [&] { sendCuesToFolder(document, document.catalog().cues.ids(), "world/all"); };
        figures["move_all_to_folder_ms"] = timeAndUndo(fileAll);
        fileAll();
        const FolderId folder = *document.catalog().find<Folder>("world");
        timeMs([&] { workspace_.selection.reveal(folder); });
        expect(model().rowCount() == cues_, "the folder does not hold every cue");
        figures["rename_folder_ms"] = timeAndUndo([&] { rename(document, folder, "earth"); });

        const Value before = model().settingOf(model().cueAt(0), fieldOf<Cue>("gain_db"));
        figures["edit_folder_ms"] = medianMs(5, [&] {
            waitUntil([&] { return workspace_.problems.isCurrent(); });
            return timeMs([&] { editSetting(document, {{folder}}, fieldOf<Cue>("gain_db"), {-1.0, true}); });
        });
        expect(model().settingOf(model().cueAt(0), fieldOf<Cue>("gain_db")) != before,
               "the folder's gain is not shown");
    }

    static void turnDown(Document& document, const std::vector<CueId>& cues) {
        document.edit("Gain", [&](Catalog& draft) {
            for (const CueId id : cues) draft.cues.update(id, [](Cue& cue) { cue.gainDb = cue.gainDb - 1; });
        });
        timeMs([] {});
    }

    void measurePauses(Figures& figures) {
        Document& document = workspace_.document;
        figures["open_pause_ms"] = medianMs(3, [&] {
            return longestPauseMs([&] { expect(window_.keeper().open(file_), "the project did not open"); });
        });
        figures["save_pause_ms"] = medianMs(3, [&] {
            turnDown(document, document.catalog().cues.ids());
            return longestPauseMs([&] {
                window_.keeper().startSave();
                waitUntil([&] { return !window_.isWindowModified(); });
            });
        });
        Document other;
        other.open(document.file());
        const CueId changed = other.catalog().cues.ids().front();
        figures["reload_pause_ms"] = medianMs(3, [&] {
            turnDown(other, {changed});
            other.save();
            return longestPauseMs([&] {
                waitUntil(
                    [&] { return document.catalog().cues[changed].gainDb == other.catalog().cues[changed].gainDb; });
            });
        });
    }

    int cues_;
    QTemporaryDir folder_;
    QString file_;
    Workspace workspace_{{.silent = true}};
    MainWindow window_{workspace_};
};

void scale(benchmark::State& state) try {
    while (state.KeepRunning()) {
        const Figures small = Session(10'000).measure();
        for (const auto& [name, value] : Session(100'000).measure()) {
            state.counters[name + "_10k"] = small.at(name);
            state.counters[name + "_100k"] = value;
            state.counters[name + "_ratio"] = value / small.at(name);
        }
    }
} catch (const std::exception& error) {
    fail(state, error.what());
}

BENCHMARK(scale)->Iterations(1)->Unit(benchmark::kSecond);

} // namespace
} // namespace cuestack::bench
