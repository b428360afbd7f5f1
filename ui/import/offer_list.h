#pragma once

#include "models/tables/proposal_model.h"

#include <QScrollArea>

class QCheckBox;
class QVBoxLayout;

namespace cuestack {

/// The switches and sequences that an import's preview offers, a line each. It hides itself while there are none.
class OfferList : public QScrollArea {
    Q_OBJECT

public:
    OfferList(ProposalModel& model, QWidget* parent);

private:
    void rebuild();
    void addLine(std::size_t offer, QVBoxLayout* lines);
    void showTicks();

    ProposalModel& model_;
    std::map<std::size_t, QCheckBox*> ticks_; ///< By offer.
};

} // namespace cuestack
