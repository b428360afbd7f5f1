#pragma once

#include "models/document/document.h"
#include "models/edits/field_edits.h"

#include <QWidget>

namespace cuestack {

/// Shows one setting and reports what the designer asks of it. It never changes by itself: the document does that.
class FieldEditor : public QWidget {
    Q_OBJECT

public:
    /// Nothing means that the selected records differ.
    virtual void showValue(const std::optional<Value>& value) = 0;
    /// Dims it and slants its text.
    void showInherited(bool isInherited);
    bool isInherited() const { return graphicsEffect() != nullptr; }
    /// What a reset gives, where that is not the default.
    virtual void setResetValue(const Value& /*value*/) {}

signals:
    void entered(const cuestack::Entry& entry, cuestack::Gesture gesture);
    /// From the box beside the setting that an effect is on with.
    void switched(bool isOn);
};

/// The editor that suits the field's type, named and explained from the field table, with the field's key as its
/// object name. The document supplies the names of stacks and buses, and is told of text that cannot be read.
FieldEditor* makeFieldEditor(const FieldInfo& field, Document& document);

} // namespace cuestack
