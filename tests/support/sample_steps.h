#pragma once

#include "engine/commands/command_table.h"

namespace cuestack::test {

/// Has a record of each kind, named "some".
Catalog sampleCatalog();
/// A step with every key of the command, none at its default. The play that it acts on has the label "some".
Json sampleStep(const CommandType& type);

} // namespace cuestack::test
