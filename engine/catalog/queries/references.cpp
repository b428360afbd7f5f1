#include "engine/catalog/queries/references.h"

#include <set>
#include <unordered_map>

namespace cuestack {
namespace {

/// Which references a walk is about. The default is all.
struct UseFilter {
    const KindInfo* target = nullptr;
    bool onlySounds = false;

    template <class Row>
    bool passes(const Row& reference) const {
        return (!target || target == &kindOf<typename Row::Target>)&&(!onlySounds || reference.mayBeFile);
    }

    /// Saves walking a table that cannot hold one. `Outer` stops the search in a type that holds its own like.
    template <class Record, class... Outer>
    bool reaches() const {
        bool isFound = false;
        if constexpr (Described<Record> && !(std::is_same_v<Record, Outer> || ...)) {
            forEachReference<Record>([&](const auto& reference) { isFound = isFound || passes(reference); });
            forEachList<Record>([&]<class Element>(const List<Record, Element>&) {
                isFound = isFound || reaches<Element, Record, Outer...>();
            });
        }
        return isFound;
    }
};

/// The names under which an action gives its play values of parameters.
constexpr auto ownValues = referenceTo<Parameter>(&CueAction::unknown, {.key = "parameters"});

bool holdsOwnValues(const Json& member) {
    return member.key == ownValues.key && member.type == Json::Type::Object;
}

template <class Record, class Visit>
void visitUsesIn(const Subject& user, const Record& record, UseFilter filter, const Visit& visit) {
    forEachHolder(record, [&]<class Holder>(const Holder& holder, const ElementPlace* place) {
        forEachReference<Holder>([&]<class Row>(const Row& reference) {
            if (!filter.passes(reference)) return;
            for (const std::string& name : namesIn(holder.*reference.member))
                visit(Use{user, kindOf<typename Row::Target>, reference, place, holder.line.number, name});
        });
        if constexpr (std::is_same_v<Holder, CueAction>)
            for (const Json& member : holder.unknown)
                if (holdsOwnValues(member) && filter.passes(ownValues))
                    for (const Json& value : member.items)
                        visit(Use{user, kindOf<Parameter>, ownValues, place, holder.line.number, value.key});
    });
}

void visitUses(const Catalog& catalog, UseFilter filter, const UseVisit& visit) {
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if (!filter.reaches<Record>()) return;
        for (const auto id : catalog.inOrder<Record>()) visitUsesIn(id, tableOf<Record>(catalog)[id], filter, visit);
    });
}

class UseRewriter {
public:
    UseRewriter(Catalog& draft, UseFilter filter, const UseRewrite& rewrite)
        : draft_(draft), filter_(filter), rewrite_(rewrite) {}

    void rewriteAll() {
        forEachKind([&]<class Record>(std::type_identity<Record>) {
            if (filter_.reaches<Record>()) rewriteRecords<Record>(tableOf<Record>(draft_).ids());
        });
    }

    template <class Record>
    void rewriteRecords(const std::vector<IdOf<Record>>& ids) {
        RecordTable<Record>& table = tableOf<Record>(draft_);
        const std::size_t count = table.size();
        for (const auto id : ids) {
            user_ = id;
            bool changes = false;
            visitUsesIn(id, table[id], filter_,
                        [&](const Use& use) { changes = changes || rewrite_(use) != use.name; });
            if (!changes) continue;
            if (Record record = table[id]; rewriteHolder(record, nullptr))
                table.set(id, std::move(record));
            else
                table.remove(id);
        }
        if (!Named<Record> && table.size() < count) table.assign(table.records());
    }

private:
    /// False when the holder must go.
    template <class Holder>
    bool rewriteHolder(Holder& holder, const ElementPlace* place) {
        bool hasLost = false;
        bool goes = false;
        forEachReference<Holder>([&](const auto& reference) {
            if (!filter_.passes(reference) || rewriteNames(holder, reference, place)) return;
            hasLost = true;
            goes = goes || (place && reference.onDelete == OnDelete::RemoveElement);
        });
        forEachList<Holder>([&]<class Element>(const List<Holder, Element>& list) {
            if constexpr (Described<Element>) rewriteElements(holder.*list.member, list, place);
        });
        if constexpr (std::is_same_v<Holder, CueAction>)
            if (filter_.passes(ownValues)) rewriteOwnValues(holder, place);
        if constexpr (requires { Schema<Holder>::isSpent(holder); })
            goes = goes || (hasLost && Schema<Holder>::isSpent(holder));
        return !goes;
    }

    void rewriteOwnValues(CueAction& action, const ElementPlace* place) {
        const auto values = std::ranges::find_if(action.unknown, holdsOwnValues);
        if (values == action.unknown.end() || values->items.empty()) return;
        for (Json& value : std::exchange(values->items, {}))
            if (const auto now = rewrite_({user_, kindOf<Parameter>, ownValues, place, action.line.number, value.key}))
                setMember(*values, *now, std::move(value));
        if (values->items.empty()) action.unknown.erase(values);
    }

    /// False when a name was lost.
    template <class Holder, class Target, class Member>
    bool rewriteNames(Holder& holder, const Reference<Target, Holder, Member>& reference, const ElementPlace* place) {
        Member& member = holder.*reference.member;
        std::vector<std::string> kept;
        for (const std::string& name : namesIn(member))
            if (auto now = rewrite_({user_, kindOf<Target>, reference, place, holder.line.number, name}))
                kept.push_back(std::move(*now));
            else if (reference.onDelete == OnDelete::UseParent)
                kept.push_back(parentOfBus(name));
        const bool isWhole = kept.size() == namesIn(member).size();
        if constexpr (std::is_same_v<Member, std::vector<std::string>>)
            member = std::move(kept);
        else if (!kept.empty())
            member = std::move(kept.front());
        else if (!isWhole)
            member = Holder().*reference.member;
        return isWhole;
    }

    template <class Element>
    void rewriteElements(std::vector<Element>& elements, const ListInfo& list, const ElementPlace* outer) {
        if (!filter_.reaches<Element>()) return;
        const std::vector<Element> before = elements;
        std::vector<std::size_t> kept;
        for (std::size_t index = 0; index < elements.size(); ++index)
            if (const ElementPlace place = placeIn(outer, list, index, before[index]);
                rewriteHolder(elements[index], &place))
                kept.push_back(index);
        if constexpr (Keyed<Element>) {
            const auto isRenamed = [&](std::size_t at) { return identityOf(elements[at]) != identityOf(before[at]); };
            std::set<std::string> taken;
            for (const std::size_t index : kept)
                if (!isRenamed(index)) taken.insert(identityOf(elements[index]));
            for (const std::size_t index : std::exchange(kept, {}))
                if (!isRenamed(index) || taken.insert(identityOf(elements[index])).second) kept.push_back(index);
        }
        if (kept.size() < elements.size()) rearrange(elements, kept);
    }

    const std::string& parentOfBus(const std::string& name) {
        const auto [parent, isNew] = parents_.try_emplace(name, masterBusName);
        if (const std::optional<BusId> bus = isNew ? draft_.find<Bus>(name) : std::nullopt)
            parent->second = draft_.buses[draft_.parentOf(*bus).value_or(masterBusId)].name;
        return parent->second;
    }

    Catalog& draft_;
    UseFilter filter_;
    const UseRewrite& rewrite_;
    Subject user_;
    std::unordered_map<std::string, std::string> parents_;
};

} // namespace

std::string Use::part() const {
    if (!element) return reference.key;
    return element->list.isByName ? within(describe(element->outer), element->list.key) : describe(element);
}

void forEachUse(const Catalog& catalog, const KindInfo& target, const UseVisit& visit) {
    visitUses(catalog, {.target = &target}, visit);
}

void forEachUseBy(const Catalog& catalog, const Subject& user, const UseVisit& visit) {
    visitSubject(user, [&]<class Record>(std::type_identity<Record>, auto id) {
        visitUsesIn(user, tableOf<Record>(catalog)[id], {}, visit);
    });
}

void forEachSoundUse(const Catalog& catalog, const UseVisit& visit) {
    visitUses(catalog, {.onlySounds = true}, visit);
}

bool namesSounds(const KindInfo& kind) {
    bool names = false;
    visitKind(kind, [&]<class Record>(std::type_identity<Record>) {
        names = UseFilter{.onlySounds = true}.reaches<Record>();
    });
    return names;
}

void rewriteUses(Catalog& draft, const KindInfo& target, const UseRewrite& rewrite) {
    UseRewriter(draft, {.target = &target}, rewrite).rewriteAll();
}

void rewriteSoundUses(Catalog& draft, const UseRewrite& rewrite) {
    UseRewriter(draft, {.onlySounds = true}, rewrite).rewriteAll();
}

} // namespace cuestack
