#pragma once

#include "engine/catalog/catalog.h"
#include "engine/catalog/field.h"
#include "engine/commands/command_table.h"
#include "engine/scenario/expectation.h"

#include <QString>

/// Scenarios are edited as JSON, so that what the tables do not show is kept.
namespace cuestack {

/// Not set when it is absent, or is a list or an object.
Value valueIn(const Json& object, std::string_view key);
/// In its place, or at the end. A value that is not set removes the member.
void setMember(Json& object, std::string_view key, const Value& value);
/// Makes the list if need be. Throws `EditRefused` for a member that is no list.
std::vector<Json>& listIn(Json& scenario, const char* key);

/// Null when its `do` names none.
const CommandType* commandOf(const Json& step);

Json emptyScenario();
/// With the keys that it needs. A name is the first of its kind in the project.
Json newStep(const CommandType& command, const Catalog& catalog);
/// Across its range, or to its last label.
Json newParameterMove(const Parameter& parameter);
/// The one whose `value` the step gives, or null.
const Parameter* parameterSetBy(const Json& step, const Catalog& catalog);
/// For a step that has come to name another parameter: gives it a value that this one can take.
void fitValueToParameter(Json& step, const Catalog& catalog);
/// A count is of drops.
Json newExpectation(Measure measure, std::optional<double> min, double max);

/// Such as "10, -4". Throws `EditRefused`.
Json parsePosition(const QString& typed);
QString positionText(const Json& position);

} // namespace cuestack
