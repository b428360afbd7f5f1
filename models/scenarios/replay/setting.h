#pragma once

#include "engine/catalog/field.h"
#include "engine/scenario/logged_sounds.h"

#include <QString>

namespace cuestack {

/// One setting of one record, of a part of a cue or, with no subject, of the voices.
struct Setting {
    Subject subject;
    const FieldInfo* field = nullptr;
    PartPath part;

    /// For a key that the subject is known to have.
    static Setting of(const Subject& subject, std::string_view key, const PartPath& part = {});
    /// Where a play's value of this key is really set: by its part or cue, by one above it, or by a folder. If none
    /// sets it, where it would be. Nothing for a plain file, or for what the catalog no longer has.
    static std::optional<Setting> behind(const Decision& decision, std::string_view key, const Catalog& catalog,
                                         LoggedSounds& sounds);
    /// Such as `stacks.steps.limit`, `cues.gun.parts.2.gain_db` or `voices.physical`. Throws `std::runtime_error`,
    /// which names what is unknown.
    static Setting numberAt(const std::string& path, const Catalog& catalog);
    static std::vector<Setting> numbersOf(const Subject& subject, const PartPath& part = {});

    bool existsIn(const Catalog& catalog) const;
    // These need it to exist, but for `set` and `copy`, which then do nothing.
    /// Where it is not set, what it inherits. Gain, pan and pitch are its own share of their sums.
    Value get(const Catalog& catalog) const;
    void set(Catalog& catalog, const Value& value) const;
    /// As it is written, set or not.
    void copy(Catalog& to, const Catalog& from) const;
    std::string pathIn(const Catalog& catalog) const;
    /// Such as "the stack steps" or "part 2 of the cue gun".
    QString ownerIn(const Catalog& catalog) const;
    /// Such as "Limit of the stack steps".
    QString titleIn(const Catalog& catalog) const;

    bool operator==(const Setting&) const = default;
};

} // namespace cuestack
