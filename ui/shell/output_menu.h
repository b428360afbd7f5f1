#pragma once

#include "models/audition/audition.h"

#include <QMenu>

namespace cuestack {

/// Chooses the output device, and remembers it.
class OutputMenu final : public QMenu {
public:
    OutputMenu(Audition& audition, QWidget* parent);

private:
    void fill();

    Audition& audition_;
};

} // namespace cuestack
