#pragma once

#include "engine/catalog/field.h"

#include <QString>

namespace cuestack {

/// What a designer typed or dragged: a value, or an amount to add to each selected record's own.
struct Entry {
    Value value;
    bool isOffset = false;
    /// The offset counts from where its gesture began, so values that met the end of the range come apart again.
    bool isWholeGesture = false;
    /// The value is the default, but a setting that can be inherited is unset instead.
    bool resets = false;
    /// A gain, a pan or a pitch counts what folders add, as the table shows it.
    bool isTotal = false;
};

inline Entry resetOf(const FieldInfo& field) {
    return {.value = field.defaultValue, .resets = true};
}

/// Shown in place of a name, for a falloff that is written as points.
inline constexpr const char* unnamedFalloffText = "points";

/// As shown: "-4.5 dB", "L20", "no limit".
QString displayText(const FieldInfo& field, const Value& value);
/// Unrounded and without a unit, for typing over and for the clipboard. `parseEntry` reads it back unchanged.
QString exactText(const FieldInfo& field, const Value& value);

/// Reads "-3,5", "-3.5 dB", "+=3", "L20", "1.5 s", "yes" and the like, in any locale. Throws `EditRefused`.
Entry parseEntry(const FieldInfo& field, const QString& typed);

/// The value that an entry gives a record. An offset stops at the ends of the range; a value outside it throws
/// `EditRefused`.
Value applied(const FieldInfo& field, const Entry& entry, const Value& old);

} // namespace cuestack
