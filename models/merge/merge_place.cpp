#include "models/merge/merge_place.h"

#include "models/base/qt_text.h"

#include <QObject>

namespace cuestack {
namespace {

MergePlace placeOfElement(const MergePlace& list, const std::string& key, const QString& name) {
    MergePlace place = list.within(key, QString("%1 %2").arg(list.list ? list.list->noun : QObject::tr("item"), name));
    // "clip 2 of the cue" needs no "of the clips".
    if (list.list) place.holder = list.holder;
    place.outline = list.outline;
    place.isElement = true;
    return place;
}

} // namespace

QString MergePlace::label() const {
    return holder.isEmpty() ? part : QObject::tr("%1 of %2").arg(part, holder);
}

MergePlace MergePlace::within(const std::string& key, const QString& name) const {
    return {setting.empty() ? key : setting + '.' + key, name, label()};
}

MergePlace MergePlace::member(const std::string& key) const {
    if (list && list->isByName) return placeOfElement(*this, key, toQt(inQuotes(key)));
    MergePlace place = within(key, toQt(inQuotes(key)));
    if (!outline) return place;
    const auto known = std::ranges::find(outline->members, key, &Outline::Member::key);
    if (known == outline->members.end()) return place;
    place.part = known->field ? known->field->label : QObject::tr("the %1").arg(toQt(key).replace('_', ' '));
    place.outline = known->inner ? &known->inner() : nullptr;
    place.field = known->field;
    // A tail stands in no list, so it is an element itself.
    const bool isElement = known->list && known->list->isSingle;
    place.list = known->list && !isElement ? &*known->list : nullptr;
    place.isGroup = !known->field && !isElement;
    place.isElement = isElement;
    place.isWhole = known->list && known->list->shape == ListShape::Whole;
    return place;
}

MergePlace MergePlace::element(std::ptrdiff_t index) const {
    return placeOfElement(*this, std::to_string(index), QString::number(index + 1));
}

} // namespace cuestack
