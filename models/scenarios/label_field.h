#pragma once

#include "engine/catalog/curve_records.h"

#include <QtGlobal>

namespace cuestack {

/// Describes the `value` of a step that sets a parameter with labels, as a choice among them.
class LabelField : public FieldInfo {
public:
    explicit LabelField(const Parameter& parameter)
        : FieldInfo{.key = "value", .label = "To", .help = "The label that it takes.", .type = FieldType::Choice},
          labels_(parameter.labels) {
        for (const std::string& one : labels_) choices_.push_back({one.c_str(), one.c_str()});
        choices = choices_;
    }
    Q_DISABLE_COPY_MOVE(LabelField)
    ~LabelField() = default;

    bool isFor(const Parameter& parameter) const { return labels_ == parameter.labels; }

private:
    std::vector<std::string> labels_;
    std::vector<Choice> choices_;
};

} // namespace cuestack
