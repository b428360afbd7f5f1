#pragma once

#include "engine/json/json.h"

/// Turns the JSON of an older format into today's, as it is read. Nothing else knows of older formats.
namespace cuestack {

/// False, with nothing changed, when the project is not of an older format.
bool migrateProject(Json& root, const std::string& fileName, Problems& problems);
/// A bank file has no version of its own, so call this when its project was of an older format.
void migrateBankFile(Json& root, const std::string& fileName, Problems& problems);
/// A stack file has no version at all. A key counts as an older file's own when today's format refuses its value.
void migrateStackFile(Json& root, const std::string& fileName, Problems& problems);

/// What is wrong with an unknown key under which a refused value was set aside, now or before a save. Nothing for any
/// other key. The errors have no file, and their places start from the record that holds the key.
Problems errorsOfKeptKey(const Json& unknown);

} // namespace cuestack
