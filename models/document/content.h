#pragma once

#include "engine/catalog/catalog.h"

#include <QMap>
#include <QString>

namespace cuestack {

/// Each scene's text, by its name. Copies share the texts.
using Scenes = QMap<QString, QByteArray>;

/// All that the designer edits, and that is saved, discarded and recovered as one. Copies are cheap.
struct Content {
    Catalog catalog;
    Scenes scenes;

    bool operator==(const Content&) const = default;
};

} // namespace cuestack
