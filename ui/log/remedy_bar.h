#pragma once

#include "models/scenarios/adviser.h"

#include <QWidget>

namespace cuestack {

/// An adviser's remedies, each with its cost and a button that applies it. Hidden while there is nothing to say.
class RemedyBar final : public QWidget {
    Q_OBJECT

public:
    RemedyBar(Adviser& adviser, const Document& document);
};

} // namespace cuestack
