#include "engine/catalog/elements.h"

namespace cuestack {

std::string describe(const ElementPlace* place) {
    if (!place) return {};
    if (place->list.isSingle) return within(describe(place->outer), place->list.noun);
    const std::string which = place->list.isByName ? inQuotes(place->name) : std::to_string(place->index + 1);
    return within(describe(place->outer), place->list.noun + (' ' + which));
}

std::string within(std::string place, std::string_view part) {
    if (!place.empty() && !part.empty()) place += ", ";
    return place += part;
}

} // namespace cuestack
