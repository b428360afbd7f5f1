#pragma once

#include "models/parts/part_access.h"
#include "tests/ui/support/editor.h"
#include "ui/parts/part_rows.h"

#include <QTest>

namespace cuestack::test {

/// The editor on a bank of these cues, with `c` selected. `a.wav`, `b.wav` and `d.wav` are a second of stereo at 0.1,
/// 0.2 and 0.4, so that a level tells which of them play.
struct PartsDesk : Editor {
    explicit PartsDesk(const std::string& cues, const std::string& more = {}) {
        for (const auto& [name, level] : {std::pair("a.wav", 0.1F), {"b.wav", 0.2F}, {"d.wav", 0.4F}})
            scratch.writeWav(name, {flat(level, 48'000), flat(level, 48'000)});
        scratch.write("game.cuestack.json",
                      R"({"cuestack": 2, "banks": [{"name": "main", "cues": {)" + cues + "}}]" + more + '}');
        if (!window.keeper().open(scratch.qtPath("game.cuestack.json"))) throw std::runtime_error("it did not open");
        QCoreApplication::processEvents();
        if (shownNames().contains("c")) clickCues({"c"});
        settle();
    }

    /// Until the files' lengths are known and shown.
    void settle() {
        const auto isRead = [this](const char* file) {
            const PeaksPtr peaks = workspace.peaks.outline(workspace.document.resolve(file));
            return peaks && peaks->isComplete();
        };
        if (!QTest::qWaitFor([&] { return isRead("a.wav") && isRead("b.wav") && isRead("d.wav"); }, 60'000))
            throw std::runtime_error("the files were not read");
        emit workspace.peaks.ready();
        QCoreApplication::processEvents();
    }

    PartRows* rows() const { return named<PartRows>(&window, "Parts"); }
    QWidget* canvas() const { return rows()->viewport(); }
    QPoint onName(std::size_t row) const {
        const RowGeometry& geometry = rows()->rowGeometry();
        return {RowGeometry::nameLeft + 10, geometry.topOf(row) + geometry.rowPixels / 2};
    }
    /// At this share of the lane's width.
    QPoint inLane(std::size_t row, double share) const {
        const RowGeometry& geometry = rows()->rowGeometry();
        return {geometry.laneLeft + qRound(share * geometry.laneWidth), onName(row).y()};
    }
    void clickAt(QPoint point, Qt::KeyboardModifiers modifiers = {}) const {
        rows()->setFocus();
        QTest::mouseClick(canvas(), Qt::LeftButton, modifiers, point);
    }
    void goInto(std::size_t row) const {
        clickAt(onName(row));
        QTest::mouseDClick(canvas(), Qt::LeftButton, {}, onName(row));
        QCoreApplication::processEvents();
    }

    const Cue& c() const { return cue("c"); }
    QString titles() const {
        QStringList all;
        for (const Cue& part : c().parts) all += titleOfPart(part);
        return all.join(' ');
    }
    bool comesToLevel(float level) {
        return QTest::qWaitFor([&] { return std::abs(ears.peakOver(480).left - level) < 1e-3; }, 20'000);
    }
};

} // namespace cuestack::test
