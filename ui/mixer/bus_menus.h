#pragma once

#include "models/workspace/workspace.h"

class QMenu;
class QWidget;

namespace cuestack {

/// Its items name buses, so it closes when they may have gone. It deletes itself.
QMenu* makeBusMenu(QWidget* parent, const Document& document);

/// Every other bus, ticked where this one has a `Send` or a `Duck` that names it. Choosing one adds or removes that.
template <class Link>
void addLinkChoices(QMenu& menu, Workspace& workspace, BusId bus);
/// A switch for each effect, and the choices of sends and of ducks.
void addEffectChoices(QMenu& menu, Workspace& workspace, BusId bus);

/// Few enough letters for a strip, such as "LP Lim Send".
QString effectsInShort(const Bus& bus);
/// A line for each effect, send and duck.
QStringList effectsInFull(const Bus& bus);

} // namespace cuestack
