#pragma once

#include "ui/stacks/card_table.h"
#include "ui/widgets/edge_scroll.h"

namespace cuestack {

/// What is being dragged over the cards, and where it would land.
class CardDrag {
public:
    enum class Carried { Nothing, Tracks, Stack, Sounds };

    CardDrag(const Workspace& workspace, CardTable& table);

    Carried carried() const { return carried_; }
    void carry(Carried carried, QPoint pointer);
    void end();

    /// Nothing below the last card.
    std::optional<TrackRef> trackPlaceAt(int y) const;
    std::size_t stackPlaceAt(int y) const;
    void paintDropLine(QPainter& painter) const;

private:
    const Workspace& workspace_;
    CardTable& table_;
    Carried carried_ = Carried::Nothing;
    QPoint pointer_;
    EdgeScroll edgeScroll_;
};

} // namespace cuestack
