#pragma once

#include "engine/catalog/catalog.h"
#include "engine/catalog/field.h"

#include <QString>

namespace cuestack {

/// One setting of one record or, with no subject, of the voices.
struct Setting {
    Subject subject;
    const FieldInfo* field = nullptr;

    /// For a key that the subject is known to have.
    static Setting of(const Subject& subject, std::string_view key);
    /// Such as `stacks.steps.limit` or `voices.physical`. Throws `std::runtime_error`, which names what is unknown.
    static Setting numberAt(const std::string& path, const Catalog& catalog);
    static std::vector<Setting> numbersOf(const Subject& subject);

    // These need the subject to exist, but for `set`, which then does nothing.
    Value get(const Catalog& catalog) const;
    void set(Catalog& catalog, const Value& value) const;
    std::string pathIn(const Catalog& catalog) const;
    /// Such as "Limit of the stack steps".
    QString titleIn(const Catalog& catalog) const;

    bool operator==(const Setting&) const = default;
};

} // namespace cuestack
