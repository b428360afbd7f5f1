#pragma once

#include "models/document/document.h"

/// Edits of a parameter's labels, each one undo step. Switches, blends, curves, actions and scenarios keep to the
/// labels that they were made for. What was only for a label that is removed goes on naming it, as a problem to mend.
namespace cuestack {

/// At the end. Commas part several.
bool addLabels(Document& document, ParameterId parameter, const QString& typed);
/// The old name becomes an alias, so that a game built with it goes on working.
bool renameLabel(Document& document, ParameterId parameter, std::size_t place, const QString& typed);
/// Commas part several. Whatever used an alias that goes gets the label.
bool setLabelAliases(Document& document, ParameterId parameter, std::size_t place, const QString& typed);
bool swapLabels(Document& document, ParameterId parameter, std::size_t one, std::size_t other);
/// The places are rising.
bool removeLabels(Document& document, ParameterId parameter, const std::vector<std::size_t>& places);

} // namespace cuestack
