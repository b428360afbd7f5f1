#include "engine/catalog/record_finder.h"

namespace cuestack {

Likeness likenessOf(std::string_view a, std::string_view b) {
    if (sameName(a, b)) return Likeness::Exact;
    if ((isAscii(a) && isAscii(b)) || matchKey(a) != matchKey(b)) return Likeness::None;
    return sameName(composed(a), composed(b)) ? Likeness::OtherForm : Likeness::OtherCase;
}

} // namespace cuestack
