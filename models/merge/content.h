#pragma once

#include "engine/catalog/catalog.h"

#include <QMap>
#include <QString>

namespace cuestack {

/// Each scenario's text, by its name. Copies share the texts.
using Scenarios = QMap<QString, QByteArray>;

/// All that the designer edits, and that is saved, discarded and recovered as one. Copies are cheap.
struct Content {
    Catalog catalog;
    Scenarios scenarios;

    bool operator==(const Content&) const = default;
};

} // namespace cuestack
