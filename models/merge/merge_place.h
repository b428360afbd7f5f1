#pragma once

#include "models/merge/outline.h"

#include <QString>

namespace cuestack {

/// Where a merge stands: what a conflict there is called, and how the value there merges.
struct MergePlace {
    std::string setting;
    QString part;                     ///< Such as `Gain`.
    QString holder;                   ///< Such as `the cue "axe"`. Empty at the top.
    const Outline* outline = nullptr; ///< Of the object here, or of the elements of the list here.
    const FieldInfo* field = nullptr;
    const ListInfo* list = nullptr;
    bool isGroup = false;   ///< It only holds other settings, so to be absent is to be empty.
    bool isElement = false; ///< Of a list, or a tail.
    bool isWhole = false;   ///< It is one value, whatever it holds.

    QString label() const;
    MergePlace within(const std::string& key, const QString& name) const;
    MergePlace member(const std::string& key) const;
    MergePlace element(std::ptrdiff_t index) const;
};

} // namespace cuestack
