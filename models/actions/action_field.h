#pragma once

#include "engine/commands/command_table.h"
#include "models/edits/entry.h"
#include "models/scenarios/label_field.h"

#include <memory>

namespace cuestack {

/// One key of an action's step, or one parameter among its `parameters`, as a setting that a form can show.
class ActionField : public FieldInfo {
public:
    /// `parameter` is the one whose value it holds, for the keys `value` and `parameters`.
    ActionField(const FieldInfo& info, const std::string& parameter, const Catalog& catalog);
    Q_DISABLE_COPY_MOVE(ActionField)
    ~ActionField() = default;

    bool isOwnValue() const { return std::string_view(key) == "parameters"; }
    /// Whether one editor can show both.
    bool isLike(const ActionField& other) const;

    bool isSetIn(const Json& step) const { return memberIn(step) != nullptr; }
    Value valueIn(const Json& step) const;
    // These throw `EditRefused`.
    void enter(Json& step, const Entry& entry, const Catalog& catalog) const;
    /// Gives it a value to start from, or takes it out.
    void toggle(Json& step, const Catalog& catalog) const;

private:
    const Json* memberIn(const Json& step) const;
    void put(Json& step, std::optional<Json> value) const;
    Json startingJson(const Catalog& catalog) const;

    std::string parameter_;
    std::string label_;
    std::unique_ptr<LabelField> labels_;
};

using ActionFields = std::vector<std::unique_ptr<ActionField>>;

/// Its command, what that needs, what else it sets, and its time.
ActionFields shownFieldsOf(const Json& step, const Catalog& catalog);
/// Those that it can do without, whether or not it sets them.
ActionFields optionalFieldsOf(const Json& step, const Catalog& catalog);

} // namespace cuestack
