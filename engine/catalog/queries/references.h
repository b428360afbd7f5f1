#pragma once

#include "engine/catalog/catalog.h"

#include <functional>

/// Every place where one record names another, as the schema's references give them.
namespace cuestack {

/// One name in one record. Valid only during the visit.
struct Use {
    Subject user;
    const KindInfo& target;
    const ReferenceInfo& reference;
    const ElementPlace* element; ///< Null when the record itself holds the name.
    int line = 0;
    const std::string& name;

    /// Such as `step 2` or `stinger`.
    std::string part() const;
};

using UseVisit = std::function<void(const Use&)>;

/// Each use of a name of that kind, whether or not it finds a record. Kinds and records come in the order saved.
void forEachUse(const Catalog& catalog, const KindInfo& target, const UseVisit& visit);
/// Each name that one record uses, of any kind.
void forEachUseBy(const Catalog& catalog, const Subject& user, const UseVisit& visit);
/// Each name that may be a sound's path as well as a cue's name, such as a track's target.
void forEachSoundUse(const Catalog& catalog, const UseVisit& visit);
/// Whether a record of this kind can hold such a name.
bool namesSounds(const KindInfo& kind);

/// What becomes of a name: its new text, or nothing for what its reference's `onDelete` says.
using UseRewrite = std::function<std::optional<std::string>(const Use&)>;

/// Copies only the records that change, so `rewrite` may be asked twice about a name. A keyed element goes if its new
/// name is in its list already. When a trigger goes, those after it move up. Remove a target afterwards, since
/// `UseParent` looks it up.
void rewriteUses(Catalog& draft, const KindInfo& target, const UseRewrite& rewrite);
void rewriteSoundUses(Catalog& draft, const UseRewrite& rewrite);

/// The names that a reference's member holds, const if it is.
template <class Member>
auto namesIn(Member& member) {
    using Name = std::conditional_t<std::is_const_v<Member>, const std::string, std::string>;
    if constexpr (requires { member.has_value(); })
        return member ? std::span<Name>(&*member, 1) : std::span<Name>();
    else if constexpr (std::is_same_v<Member, Name>)
        return std::span<Name>(&member, 1);
    else
        return std::span<Name>(member);
}

/// Calls `visit(name)` for each name of a `Target` in a record that need not be in a catalog, const if it is.
template <class Target, class Record, class Visit>
void forEachNameOf(Record& record, const Visit& visit) {
    forEachHolder(record, [&]<class Holder>(Holder& holder, const ElementPlace*) {
        forEachReference<std::remove_const_t<Holder>>([&]<class Row>(const Row& reference) {
            if constexpr (std::is_same_v<typename Row::Target, Target>)
                for (auto& name : namesIn(holder.*reference.member)) visit(name);
        });
    });
}

} // namespace cuestack
