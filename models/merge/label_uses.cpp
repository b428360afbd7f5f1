#include "models/merge/label_uses.h"

#include "engine/catalog/queries/cue_parts.h"
#include "engine/catalog/queries/parameter_values.h"
#include "engine/catalog/queries/sound_tree.h"
#include "models/edits/uses.h"

#include <map>

namespace cuestack {
namespace {

class LabelFollower {
public:
    LabelFollower(const Catalog& catalog, ParameterId id, const Parameter& before)
        : finder_(catalog.parameters), id_(id), before_(before), after_(catalog.parameters[id]) {
        for (std::size_t place = 0; place < before.labels.size(); ++place) {
            places_.push_back(labelPlaceAfter(before, after_, place));
            moves_ = moves_ || places_.back() != place;
        }
    }

    bool isNamedBy(const std::optional<std::string>& name) const { return name && finder_.find(*name) == id_; }

    /// The members of a step or an action. `parameter` is the one that it sets.
    void followStep(const std::optional<std::string>& parameter, std::vector<Json>& members) const {
        for (Json& member : members) {
            if (member.key == "value" && isNamedBy(parameter)) followValue(member);
            if (member.key != "parameters") continue;
            for (Json& own : member.items)
                if (isNamedBy(own.key)) followValue(own);
        }
    }

    void followCurve(Curve& curve) const {
        if (!moves_ || after_.labels.empty() || curve.points.empty() || !isNamedBy(curve.parameter)) return;
        std::map<std::size_t, double> levels;
        for (std::size_t place = 0; place < places_.size(); ++place)
            if (places_[place]) levels[*places_[place]] = curve.at(static_cast<double>(place));
        curve.points.clear();
        for (const auto& [place, level] : levels) {
            // A curve holds fewer points than a parameter does labels.
            const std::size_t count = curve.points.size();
            if (count > 1 && curve.points[count - 1].y == level && curve.points[count - 2].y == level)
                curve.points.pop_back();
            curve.points.push_back({static_cast<double>(place), level});
        }
    }

    void followCase(Cue& part) const {
        if (moves_ && part.when.empty() && (part.whenFrom || part.whenBelow)) spellOutRange(part);
        const auto isRemoved = [&](const std::string& label) {
            const std::optional<std::size_t> place = before_.findLabel(label);
            return place && !places_[*place];
        };
        // With no label left it would become the default.
        if (!std::ranges::all_of(part.when, isRemoved)) std::erase_if(part.when, isRemoved);
        for (std::string& label : part.when) label = followed(label);
    }

    void followBlend(std::vector<Cue>& parts) const {
        // While labels are being typed in, parts with no place go on spreading over them.
        if (after_.labels.empty() || (!moves_ && before_.labels.size() < parts.size())) return;
        for (std::size_t index = 0; index < parts.size(); ++index) {
            const auto placeAmong = [&](const Parameter& labels) {
                return placeInBlend(parts[index].at, index, parts.size(), 0, rangeOf(labels).max);
            };
            double at = placeAmong(before_);
            if (const std::size_t place = labelPlaceAt(before_, at); at == static_cast<double>(place))
                at = places_[place] ? static_cast<double>(*places_[place]) : at - 0.5;
            if (at != placeAmong(after_)) parts[index].at = at;
        }
    }

private:
    std::string followed(const std::string& label) const {
        const std::optional<std::size_t> place = before_.findLabel(label);
        if (!place || !places_[*place]) return label;
        const std::string& now = after_.labels[*places_[*place]];
        return now == before_.labels[*place] && after_.findLabel(label) == places_[*place] ? label : now;
    }

    void followValue(Json& value) const {
        if (value.type == Json::Type::Number && moves_) {
            value.text = labelAt(before_, std::exchange(value.number, 0));
            value.type = Json::Type::String;
        }
        if (value.type == Json::Type::String) value.text = followed(value.text);
    }

    void spellOutRange(Cue& part) const {
        for (std::size_t place = 0; place < places_.size(); ++place)
            if (const auto value = static_cast<double>(place);
                value >= part.whenFrom.value_or(value) && value < part.whenBelow.value_or(value + 1))
                part.when.push_back(before_.labels[place]);
        if (!part.when.empty()) part.whenFrom = part.whenBelow = std::nullopt;
    }

    RecordFinder<Parameter> finder_;
    ParameterId id_;
    const Parameter& before_;
    Parameter after_;
    std::vector<std::optional<std::size_t>> places_; ///< Where each label of `before_` now is.
    bool moves_ = false;
};

/// A part's parameter may come from a folder, a parent or the part that names its cue.
void followInParts(Catalog& draft, const NameIndex& names, const LabelFollower& follower) {
    const Inheritance inheritance(draft);
    const std::vector<BankId> banks = banksOpenFirst(draft);
    std::map<std::pair<CueId, PartPath>, ClipMode> choosers;
    draft.cues.forEach([&](CueId id, const Cue& cue) {
        if (!isComposite(cue)) return;
        forEachNode(soundTreeOf(id, {draft.cues, names, inheritance, banks}), [&](const SoundNode& node) {
            if (!node.parts.empty() && !node.wasLayers && follower.isNamedBy(node.settings.parameter))
                choosers.emplace(std::pair(node.source.cue, node.source.path), node.settings.mode);
        });
    });
    for (const auto& [where, mode] : choosers) {
        Cue cue = draft.cues[where.first];
        std::vector<Cue>& parts = partAt(cue, where.second)->parts;
        for (Cue& part : parts) follower.followCase(part);
        if (mode == ClipMode::Blend) follower.followBlend(parts);
        if (cue != draft.cues[where.first]) draft.cues.set(where.first, std::move(cue));
    }
}

void followInRecord(Catalog& draft, const Subject& user, const LabelFollower& follower) {
    visitSubject(user, [&]<class Record>(std::type_identity<Record>, auto id) {
        Record record = tableOf<Record>(draft)[id];
        forEachHolder(record, [&]<class Holder>(Holder& holder, const ElementPlace*) {
            if constexpr (std::is_same_v<Holder, Curve>) follower.followCurve(holder);
            if constexpr (std::is_same_v<Holder, CueAction>) follower.followStep(holder.parameter, holder.unknown);
        });
        if (record != tableOf<Record>(draft)[id]) tableOf<Record>(draft).set(id, std::move(record));
    });
}

QByteArray followedInScenario(const QByteArray& text, const LabelFollower& follower) {
    Problems ignored;
    const std::optional<Json> scenario = parseJson(text.toStdString(), {}, ignored).root;
    if (!scenario) return text;
    Json draft = *scenario;
    for (Json& list : draft.items)
        for (Json& step : list.key == "steps" ? std::span(list.items) : std::span<Json>()) {
            const Json* parameter = step.find("parameter");
            follower.followStep(parameter ? std::optional(parameter->text) : std::nullopt, step.items);
        }
    return draft == *scenario ? text : QByteArray::fromStdString(writeJson(draft));
}

} // namespace

void giveLabel(Parameter& parameter, std::size_t place, const std::string& label) {
    const std::string old = std::exchange(parameter.labels.at(place), label);
    std::erase_if(parameter.labelAliases, [&](const LabelAlias& alias) {
        return namesMatch(alias.name, label) || namesMatch(alias.name, old);
    });
    for (LabelAlias& alias : parameter.labelAliases)
        if (namesMatch(alias.label, old)) alias.label = label;
    if (!namesMatch(old, label)) parameter.labelAliases.push_back({old, label});
}

void followLabels(Content& draft, const NameIndex& names, ParameterId parameter, const Parameter& before) {
    if (before.labels.empty()) return;
    const LabelFollower follower(draft.catalog, parameter, before);
    followInParts(draft.catalog, names, follower);
    for (const Subject& user : usersOf(draft.catalog, parameter)) followInRecord(draft.catalog, user, follower);
    for (const QString& name : draft.scenarios.keys())
        draft.scenarios[name] = followedInScenario(draft.scenarios.value(name), follower);
}

bool namesLabel(Content content, ParameterId parameter, const std::string& label) {
    // Its uses are what a rename would change.
    Parameter only = content.catalog.parameters[parameter];
    only.labels = {label};
    only.labelAliases.clear();
    content.catalog.parameters.set(parameter, only);
    content.catalog.parameters.update(parameter, [&](Parameter& record) { giveLabel(record, 0, label + '2'); });
    const Content unfollowed = content;
    followLabels(content, NameIndex(content.catalog), parameter, only);
    return content != unfollowed;
}

} // namespace cuestack
