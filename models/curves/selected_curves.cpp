#include "models/curves/selected_curves.h"

#include "models/base/qt_text.h"
#include "models/edits/record_edits.h"
#include "models/edits/subjects.h"

#include <QObject>

namespace cuestack {
namespace {

/// Whether a curve has the parameter and the target of this one.
auto twinOf(const Catalog& catalog, const Curve& curve) {
    const SubjectFinder find = finderOf(catalog, kindOf<Parameter>);
    return [find, curve, parameter = find(curve.parameter)](const Curve& other) {
        return other.target == curve.target && (sameName(other.parameter, curve.parameter) ||
                                                (parameter != Subject() && find(other.parameter) == parameter));
    };
}

} // namespace

std::optional<CurveRef> SelectedCurves::falloffOf(const SettingsRef& owner) const {
    const Catalog& catalog = ancestry_.catalog();
    CurveRef falloff{owner};
    if (const Cue* own = settingsAt(catalog, owner)) {
        if (!setsKey(*own, "falloff")) falloff.owner = ancestry_.sourceOf(owner, "falloff").value_or(owner);
        if (const std::optional<std::string>& name = settingsAt(catalog, falloff.owner)->falloffName) {
            const std::optional<FalloffId> named = catalog.find<Falloff>(*name);
            if (!named) return std::nullopt;
            falloff.owner = {*named};
        }
    } else if (!falloff.isNamedFalloff() || !exists(catalog, owner.record)) {
        return std::nullopt;
    }
    return pointsOf(catalog, falloff).empty() ? std::nullopt : std::optional(falloff);
}

std::vector<Point> SelectedCurves::falloffPoints() const {
    const std::optional<CurveRef> falloff = falloffOf(current_);
    return falloff ? pointsOf(ancestry_.catalog(), *falloff) : startingFalloff();
}

std::vector<CurveRef> SelectedCurves::shown() const {
    std::vector<CurveRef> curves;
    if (const std::optional<CurveRef> falloff = falloffOf(current_)) curves.push_back(*falloff);
    const Cue* own = settingsAt(ancestry_.catalog(), current_);
    const SettingsRef owner =
        own && !setsKey(*own, "curves") ? ancestry_.sourceOf(current_, "curves").value_or(current_) : current_;
    for (std::size_t index = 0; index < curvesOf(ancestry_.catalog(), owner).size(); ++index)
        curves.push_back({owner, index});
    return curves;
}

CurveRef SelectedCurves::madeOwn(Catalog& draft, const CurveRef& shown) const {
    if (shown.isNamedFalloff()) return shown;
    overrideKey(draft, ancestry_, {current_}, shown.key());
    return {current_, shown.index};
}

std::vector<SettingsRef> SelectedCurves::others() const {
    std::vector<SettingsRef> others = all_;
    std::erase(others, current_);
    return others;
}

void SelectedCurves::copy(Catalog& draft, const CurveRef& curve) const {
    if (all_.size() < 2) return;
    const Catalog source = draft;
    if (const Curve* model = curveAt(source, curve)) {
        const auto isTwin = twinOf(source, *model);
        const auto put = [&](std::vector<Curve>& curves) {
            auto own = std::ranges::find_if(curves, isTwin);
            if (own == curves.end()) own = curves.insert(own, {.parameter = model->parameter, .target = model->target});
            std::tie(own->points, own->shape, own->bend) = std::tie(model->points, model->shape, model->bend);
        };
        return changeListOfEach(draft, ancestry_, others(), &Cue::curves, put);
    }
    const Field<Cue>& field = fieldOf<Cue>("falloff");
    const std::vector<Point>& points = pointsOf(source, curve);
    const std::optional<std::string> name =
        curve.isNamedFalloff() ? std::optional(nameOf(source, curve.owner.record).toStdString()) : std::nullopt;
    std::vector<SettingsRef> differing = all_;
    std::erase_if(differing, [&](const SettingsRef& other) {
        const Cue& heard = holderOf(field, *settingsAt(source, other), ancestry_.inheritedBy(other));
        return heard.falloffName == name && (name || heard.falloff == points);
    });
    changeSettingsOfEach(draft, differing, [&](Cue& cue, std::size_t place) {
        setCueField(cue, field, {name ? Value(*name) : Value()}, ancestry_.inheritedBy(differing[place]));
        if (!name) giveFalloffPoints(cue, points);
    });
}

void SelectedCurves::change(Catalog& draft, const CurveRef& shown, const Change& change) const {
    const CurveRef own = madeOwn(draft, shown);
    change(draft, own);
    copy(draft, own);
    // Copying a curve to the rest is no reason for the current one to override it.
    const bool isAsInherited = own.index ? curvesOf(draft, own.owner) == curvesOf(draft, shown.owner)
                                         : pointsOf(draft, own) == pointsOf(draft, shown);
    if (own != shown && isAsInherited) revertKey(draft, ancestry_, {current_}, shown.key());
}

std::size_t SelectedCurves::add(Catalog& draft, ParameterId parameter, CurveTarget target) const {
    overrideKey(draft, ancestry_, {current_}, "curves");
    const CurveRef added = addCurve(draft, current_, parameter, target);
    copy(draft, added);
    return *added.index + (falloffOf(current_) ? 1 : 0);
}

void SelectedCurves::remove(Catalog& draft, const CurveRef& shown) const {
    const Catalog& catalog = ancestry_.catalog();
    if (!shown.index) return setSettingOfEach(draft, ancestry_, all_, fieldOf<Cue>("falloff"), {}, catalog);
    if (!settingsAt(catalog, current_)) return removeCurve(draft, shown);
    const auto isTwin = twinOf(catalog, *curveAt(catalog, shown));
    changeListOfEach(draft, ancestry_, {current_}, &Cue::curves, [&](std::vector<Curve>& curves) {
        curves.erase(curves.begin() + static_cast<std::ptrdiff_t>(*shown.index));
    });
    changeListOfEach(draft, ancestry_, others(), &Cue::curves, [&](std::vector<Curve>& curves) {
        if (const auto twin = std::ranges::find_if(curves, isTwin); twin != curves.end()) curves.erase(twin);
    });
}

void SelectedCurves::useOwnFalloff(Catalog& draft) const {
    if (std::holds_alternative<FalloffId>(current_.record)) addFalloff(draft, current_);
    const std::vector<Point> usual = falloffPoints();
    changeSettingsOfEach(draft, all_, [&](Cue& cue, std::size_t place) {
        const std::optional<CurveRef> heard = falloffOf(all_[place]);
        giveFalloffPoints(cue, heard ? pointsOf(ancestry_.catalog(), *heard) : usual);
    });
}

FalloffId SelectedCurves::shareFalloff(Catalog& draft, const QString& typedName) const {
    const std::string name = checkedName(typedName);
    if (draft.find<Falloff>(name))
        throw EditRefused(QObject::tr("There is already a falloff %1.").arg(quotedText(name)));
    const FalloffId id = addRecord(draft, Falloff{.name = name, .points = falloffPoints()});
    setSettingOfEach(draft, ancestry_, all_, fieldOf<Cue>("falloff"), {name}, ancestry_.catalog());
    return id;
}

} // namespace cuestack
