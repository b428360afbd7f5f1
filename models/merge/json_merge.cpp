#include "models/merge/json_merge.h"

#include "engine/json/json_comments.h"
#include "models/merge/element_match.h"
#include "models/merge/order_merge.h"
#include "models/merge/part_json.h"

#include <QObject>

#include <set>

namespace cuestack {
namespace {

/// A point or a set of weights, whose numbers mean something only together.
bool isNumeric(const Json& list) {
    return std::ranges::any_of(
        list.items, [](const Json& item) { return item.type == Json::Type::Number || item.type == Json::Type::Array; });
}

/// A trim that was made for one sound must not land on another, so such an element merges whole.
bool isReplaced(ElementVersions element, const Outline* outline) {
    const auto isAnother = [&](const Json* side) {
        if (!side || side->type != Json::Type::Object || element.base->type != Json::Type::Object) return false;
        return outline->isCue ? isAnotherPart(*element.base, *side)
                              : outline->identity(*side) != outline->identity(*element.base);
    };
    return outline && element.base && (isAnother(element.mine) || isAnother(element.theirs));
}

void spellOut(Json& element, const Outline* outline) {
    if (!outline || !outline->shorthandKey || element.type != Json::Type::String) return;
    element.type = Json::Type::Object;
    element.add(outline->shorthandKey, Json::ofString(std::exchange(element.text, {})));
}

Json spelledOut(Json list, const Outline* outline) {
    for (Json& item : list.items) spellOut(item, outline);
    return list;
}

/// The members of a cue that say what it plays and, if `withMode`, how.
Json soundOf(const Json& cue, bool withMode) {
    Json sound = Json::object();
    for (const Json& member : cue.items)
        if ((withMode && member.key == "mode") || std::ranges::count(soundKeys, member.key) > 0)
            sound.items.push_back(withoutComments(member));
    return sound;
}

class JsonMerger {
public:
    explicit JsonMerger(ConflictResolver& resolver) : resolver_(resolver) {}

    /// `strays` gets the comments that one side gave to a value that goes.
    std::optional<Json> merge(ElementVersions value, const MergePlace& place, Comments& strays) {
        if (const std::optional<Side> side = resolver_.plainSide(value.base, value.mine, value.theirs)) {
            const Json* kept = side == Side::Mine ? value.mine : value.theirs;
            return kept ? std::optional(*kept) : std::nullopt;
        }
        std::array<Json, 3> spelt;
        if (place.isElement) {
            Json* copy = spelt.data();
            for (const Json** side : {&value.base, &value.mine, &value.theirs})
                if (*side && (*side)->type == Json::Type::String) {
                    spellOut(*copy = **side, place.outline);
                    *side = copy++;
                }
            if (isReplaced(value, place.outline)) return mergeWhole(value, place, strays);
        }
        const Json& either = value.mine ? *value.mine : *value.theirs;
        const Json empty{.type = either.type};
        const bool isArray = either.type == Json::Type::Array;
        std::array sides{value.base, value.mine, value.theirs};
        for (const Json*& side : sides)
            if (!side && (isArray || place.isGroup)) side = &empty;
        const auto hasParts = [&](const Json* side) {
            return side && side->type == either.type &&
                   (isArray ? !isNumeric(*side) : side->type == Json::Type::Object);
        };
        if (place.isWhole || !std::ranges::all_of(sides, hasParts)) return mergeWhole(value, place, strays);

        const auto [base, mine, theirs] = sides;
        Json merged{.type = either.type, .key = either.key};
        merged.comments = mergeComments(base->comments, mine->comments, theirs->comments);
        if (!isArray)
            mergeMembers(*base, *mine, *theirs, place, merged);
        else if (!mergeElements(spelledOut(*base, place.outline), spelledOut(*mine, place.outline),
                                spelledOut(*theirs, place.outline), place, merged))
            return mergeWhole(value, place, strays);
        if (merged.items.empty() && merged.comments.empty() && !(value.mine && value.theirs)) return std::nullopt;
        return merged;
    }

private:
    std::optional<Json> mergeWhole(ElementVersions value, const MergePlace& place, Comments& strays) {
        const auto bare = [](const Json* side) { return side ? std::optional(withoutComments(*side)) : std::nullopt; };
        const auto commentsOf = [](const Json* side) { return side ? commentsIn(*side) : Comments(); };
        const Conflict conflict{place.setting,    place.label(),      bare(value.base),
                                bare(value.mine), bare(value.theirs), place.field};
        std::optional<Side> side = resolver_.plainSide(&conflict.base, &conflict.mine, &conflict.theirs);
        if (!side) side = resolver_.resolve(conflict);
        std::optional<Json> merged = side == Side::Mine ? conflict.mine : conflict.theirs;
        if (merged && !(value.mine && value.theirs)) return value.mine ? *value.mine : *value.theirs;

        const Comments comments =
            mergeComments(commentsOf(value.base), commentsOf(value.mine), commentsOf(value.theirs));
        if (merged)
            placeComments(*merged, comments);
        else
            for (const Comment& stray : comments.all())
                strays.add({.place = CommentPlace::Closing, .text = stray.text});
        return merged;
    }

    /// The side whose sound stands, where one has turned clips into parts or the like and the other has changed them.
    std::optional<Side> settleSound(const Json& base, const Json& mine, const Json& theirs, const MergePlace& place) {
        const std::string_view own = soundKeyOf(mine);
        const std::string_view other = soundKeyOf(theirs);
        if (own == other || own.empty() || other.empty()) return std::nullopt;
        const std::array sounds{soundOf(base, false), soundOf(mine, false), soundOf(theirs, false)};
        if (resolver_.plainSide(&sounds[0], &sounds[1], &sounds[2])) return std::nullopt;
        const std::string key(soundKeyOf(base).empty() ? "parts" : soundKeyOf(base));
        const MergePlace sound = place.within(key, QObject::tr("the sound"));
        return resolver_.resolve(
            {sound.setting, sound.label(), soundOf(base, true), soundOf(mine, true), soundOf(theirs, true)});
    }

    /// New members go last, by key.
    void mergeMembers(const Json& base, const Json& mine, const Json& theirs, const MergePlace& place, Json& merged) {
        const std::optional<Side> sound =
            place.outline && place.outline->isCue ? settleSound(base, mine, theirs, place) : std::nullopt;
        const auto add = [&](const std::string& key) {
            if (sound && (key == "mode" || std::ranges::count(soundKeys, key) > 0)) {
                if (const Json* member = (sound == Side::Mine ? mine : theirs).find(key))
                    merged.items.push_back(*member);
            } else if (auto member = merge({base.find(key), mine.find(key), theirs.find(key)}, place.member(key),
                                           merged.comments)) {
                merged.items.push_back(std::move(*member));
            }
        };
        std::set<std::string> newKeys;
        for (const Json* side : {&mine, &theirs})
            for (const Json& member : side->items) newKeys.insert(member.key);
        for (const Json& member : base.items)
            if (newKeys.erase(member.key) > 0) add(member.key);
        std::ranges::for_each(newKeys, add);
    }

    /// False when both sides may have rewritten one element past knowing, so that keeping both would double it.
    bool mergeElements(const Json& base, const Json& mine, const Json& theirs, const MergePlace& place, Json& merged) {
        const std::vector<ElementVersions> all = matchElements(base, mine, theirs, place.outline);
        const auto hasObjectOnlyIn = [&](const Json* ElementVersions::*side) {
            return std::ranges::any_of(all, [&](const ElementVersions& element) {
                return element.*side && (element.*side)->type == Json::Type::Object &&
                       std::ranges::count(std::array{element.base, element.mine, element.theirs}, nullptr) == 2;
            });
        };
        if (std::ranges::all_of(std::array{&ElementVersions::base, &ElementVersions::mine, &ElementVersions::theirs},
                                hasObjectOnlyIn))
            return false;

        std::vector<std::optional<Json>> results;
        for (const ElementVersions& element : all) {
            const std::ptrdiff_t index = element.base   ? element.base - base.items.data()
                                         : element.mine ? element.mine - mine.items.data()
                                                        : element.theirs - theirs.items.data();
            results.push_back(merge(element, place.element(index), merged.comments));
        }
        const auto orderOf = [&](const Json* ElementVersions::*side) {
            Order order;
            for (std::size_t number = 0; number < all.size(); ++number)
                if (all[number].*side && results[number]) order.push_back(number);
            std::ranges::sort(order, {}, [&](std::size_t number) { return all[number].*side; });
            return order;
        };
        const auto textOf = [&](std::size_t number) {
            const Json& element = *results[number];
            const Json& lead = place.outline && !element.items.empty() ? element.items.front() : element;
            return lead.type == Json::Type::String ? lead.text : writeJsonLine(element);
        };
        for (const std::size_t number : mergeOrder(orderOf(&ElementVersions::base), orderOf(&ElementVersions::mine),
                                                   orderOf(&ElementVersions::theirs), textOf, place, resolver_))
            merged.items.push_back(std::move(*results[number]));
        return true;
    }

    ConflictResolver& resolver_;
};

} // namespace

std::optional<Json> mergeJson(const Json* base, const Json* mine, const Json* theirs, const MergePlace& place,
                              ConflictResolver& resolver) {
    Comments strays;
    return JsonMerger(resolver).merge({base, mine, theirs}, place, strays);
}

} // namespace cuestack
