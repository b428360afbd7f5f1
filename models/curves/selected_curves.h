#pragma once

#include "models/curves/curve_edits.h"

namespace cuestack {

/// The curves that are heard on what is selected. Those of the current one are shown, and an edit reaches them all.
/// Each edit takes a draft that is still as the ancestry's catalog.
class SelectedCurves {
public:
    using Change = std::function<void(Catalog& draft, const CurveRef& curve)>;

    /// `all` holds `current`.
    SelectedCurves(Ancestry ancestry, const SettingsRef& current, std::vector<SettingsRef> all)
        : ancestry_(std::move(ancestry)), current_(current), all_(std::move(all)) {}

    /// Each where it is written, which may be a folder, a parent or a named falloff. The falloff comes first.
    std::vector<CurveRef> shown() const;

    /// An inherited curve becomes the current one's own first, but a named falloff is changed for all its users.
    void change(Catalog& draft, const CurveRef& shown, const Change& change) const;
    /// Returns its place among those shown afterwards.
    std::size_t add(Catalog& draft, ParameterId parameter, CurveTarget target) const;
    void remove(Catalog& draft, const CurveRef& shown) const;

    /// Each keeps the falloff that it is heard with, as points of its own. One with none gets the current one's.
    void useOwnFalloff(Catalog& draft) const;
    /// Makes a named falloff of the current one's points, and has them all use it.
    FalloffId shareFalloff(Catalog& draft, const QString& typedName) const;

private:
    std::optional<CurveRef> falloffOf(const SettingsRef& owner) const;
    std::vector<Point> falloffPoints() const;
    CurveRef madeOwn(Catalog& draft, const CurveRef& shown) const;
    std::vector<SettingsRef> others() const;
    /// To the rest of the selection.
    void copy(Catalog& draft, const CurveRef& curve) const;

    Ancestry ancestry_;
    SettingsRef current_;
    std::vector<SettingsRef> all_;
};

} // namespace cuestack
