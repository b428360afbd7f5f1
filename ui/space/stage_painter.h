#pragma once

#include "ui/space/stage_view.h"

#include <QCoreApplication>

namespace cuestack {

/// Draws the stage as a view shows it at this moment.
class StagePainter {
    Q_DECLARE_TR_FUNCTIONS(StagePainter)

public:
    struct Label {
        QRectF place;
        QString name;
        QString note;
        bool isSilenced = false;
    };

    StagePainter(const StageView& view, const Workspace& workspace)
        : view_(view), stage_(workspace.stage), catalog_(workspace.catalog()) {}

    void paint(QPainter& painter) const;
    /// Those that there is room for, with the chosen sound's first.
    std::vector<Label> labels() const;

private:
    void paintFloor(QPainter& painter) const;
    void paintListener(QPainter& painter) const;
    void paintSound(QPainter& painter, const Stage::Sound& sound) const;
    /// The reach of its scatters, and the shots that are sounding.
    void paintShots(QPainter& painter, const Stage::Sound& sound) const;
    void paintLabels(QPainter& painter) const;
    QString noteOn(const Stage::Sound& sound) const;

    const StageView& view_;
    const Stage& stage_;
    const Catalog& catalog_;
};

} // namespace cuestack
