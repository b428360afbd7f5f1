#pragma once

#include "tests/support/scratch.h"
#include "tests/ui/support/ears.h"
#include "tests/ui/support/hands.h"
#include "ui/waveform/wave_view.h"
#include "ui/waveform/waveform_panel.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>
#include <QTest>

namespace cuestack::test {

/// A waveform under a text field, in a window that takes its commands. Its wave is 800 pixels wide.
struct WaveDesk {
    /// Shows a cue with this JSON, beside `a.wav`, and waits for its file.
    explicit WaveDesk(const std::vector<Samples>& channels, const std::string& cueJson = R"({"clips": ["a.wav"]})") {
        QSettings().remove("waveform");
        QSettings().setValue("waveform/fitHeight", false);
        folder.writeWav("a.wav", channels);
        const std::string project = R"({"cuestack": 1, "banks": [{"name": "b", "cues": {"c": )" + cueJson + "}}]}";
        if (!workspace.document.open(folder.write("p.cuestack.json", project)).empty())
            throw std::runtime_error("the project does not open");
        workspace.catalog().cues.forEach([this](CueId id, const Cue&) { cueId = id; });

        panel = new WaveformPanel(workspace);
        auto* column = new QVBoxLayout(&window);
        column->setContentsMargins({});
        column->addWidget(field);
        column->addWidget(panel);
        window.addActions(panel->commands());
        showActive(window, {800 + 2 * WaveView::margin, 230});
        view = named<WaveView>(panel, "Waveform");
        view->setFocus();
        workspace.selection.select(cueId);
        awaitPeaks();
    }

    static void await(const std::function<bool()>& condition) {
        if (!QTest::qWaitFor(condition, 60'000)) throw std::runtime_error("it never happened");
        QCoreApplication::processEvents();
    }
    void awaitPeaks() const {
        await([this] { return !view->notice().startsWith("Reading") && !summary().contains("reading"); });
    }

    const Cue& cue() const { return workspace.catalog().cues[cueId]; }
    const Clip& clip() const { return *workspace.selection.clip(); }
    int undoSteps() { return workspace.document.undoStack().index(); }
    QString summary() const { return panel->findChild<QLabel*>()->text(); }

    /// In the middle of the lanes.
    QPoint at(Frames frame) const { return QPointF(view->axis().xOf(frame), view->lanes().center().y()).toPoint(); }
    QPoint handleOf(Marker marker) const { return view->handles().handleOf(marker).center().toPoint(); }
    void clickAt(QPoint point, Qt::KeyboardModifiers modifiers = {}) const {
        QTest::mouseClick(view, Qt::LeftButton, modifiers, point);
    }
    void dragBy(Marker marker, int pixels, Qt::KeyboardModifiers modifiers = {}) const {
        drag(view, handleOf(marker), handleOf(marker) + QPoint(pixels, 0), modifiers);
    }
    void movePressed(QPoint to) const {
        QMouseEvent move(QEvent::MouseMove, to, view->mapToGlobal(to), Qt::NoButton, Qt::LeftButton, {});
        QCoreApplication::sendEvent(view, &move);
    }
    void turnWheel(QPoint point, QPoint notches) const {
        QWheelEvent wheel(point, view->mapToGlobal(point), {}, 120 * notches, {}, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(view, &wheel);
    }

    Scratch folder;
    Ears ears;
    Workspace workspace{{.silent = true}, ears.tap()};
    CueId cueId{};
    QWidget window;
    QLineEdit* field = new QLineEdit;
    WaveformPanel* panel = nullptr;
    WaveView* view = nullptr;
};

} // namespace cuestack::test
