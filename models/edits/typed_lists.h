#pragma once

#include "engine/json/json.h"

#include <QString>

/// Lists as they are typed into one cell. Double quotes keep a comma or a space. Reading throws `EditRefused`.
namespace cuestack {

/// `peace, "dawn, slow"`
QString namesText(const std::vector<std::string>& names);
std::vector<std::string> parseNames(const QString& typed);

/// `faction=rome, repeat=true`, as the members of an object.
QString valuesText(const std::vector<Json>& members);
std::vector<Json> parseValues(const QString& typed);

} // namespace cuestack
