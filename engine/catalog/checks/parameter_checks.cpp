#include "engine/catalog/checks/parameter_checks.h"

#include "engine/catalog/queries/cue_parts.h"
#include "engine/catalog/queries/parameter_values.h"

#include <fmt/format.h>

#include <cmath>

namespace cuestack {
namespace {

/// The values of a parameter that no part of a switch has taken yet. A label is the stretch from its place to the next.
class OpenValues {
public:
    explicit OpenValues(const Parameter& parameter) : parameter_(parameter) {
        if (!parameter.labels.empty())
            starts_[static_cast<double>(parameter.labels.size())] = 0;
        else if (parameter.min <= parameter.max)
            starts_[std::nextafter(parameter.max, HUGE_VAL)] = parameter.min;
    }

    bool empty() const { return starts_.empty(); }

    /// False when none of them was open.
    bool take(double from, double below) {
        if (!parameter_.labels.empty()) std::tie(from, below) = std::pair(std::ceil(from), std::ceil(below));
        bool took = false;
        for (auto open = starts_.upper_bound(from); from < below && open != starts_.end() && open->second < below;) {
            took = true;
            if (open->second < from) starts_[from] = open->second;
            if (open->first > below)
                open->second = below;
            else
                open = starts_.erase(open);
        }
        return took;
    }

    /// The first few.
    std::string text() const {
        constexpr std::size_t mostListed = 5;
        std::string text;
        std::size_t listed = 0;
        const auto add = [&](const std::string& value) {
            text += ++listed > mostListed ? " and more" : (text.empty() ? "" : ", ") + value;
        };
        for (const auto& [below, from] : starts_) {
            if (parameter_.labels.empty() && listed <= mostListed)
                add(from == parameter_.max ? numberText(from)
                                           : numberText(from) + " to " + numberText(std::min(below, parameter_.max)));
            if (parameter_.labels.empty()) continue;
            for (auto place = static_cast<std::size_t>(from);
                 static_cast<double>(place) < below && listed <= mostListed; ++place)
                add(inQuotes(parameter_.labels[place]));
        }
        return text;
    }

private:
    const Parameter& parameter_;
    std::map<double, double> starts_; ///< By the end of each stretch, which is not in it.
};

/// Null when the setting acts.
const char* whyIdle(const Parameter& parameter, std::string_view key) {
    if (!parameter.labels.empty()) return "has no effect on a parameter with labels";
    if (key == "min" || key == "max" || key == "source") return nullptr;
    if (key.starts_with("lfo_"))
        return parameter.source == ParameterSource::Lfo ? nullptr : R"(has no effect unless the source is "lfo")";
    if (key.ends_with("_ms") || key == "sustain_percent")
        return parameter.source == ParameterSource::Envelope ? nullptr
                                                             : R"(has no effect unless the source is "envelope")";
    return parameter.source == ParameterSource::Game ? nullptr : "has no effect on a parameter that moves by itself";
}

} // namespace

void checkParameter(const Parameter& parameter, const Reporter& report) {
    for (const Field<Parameter>& field : fieldsOf<Parameter>())
        if (const char* why = whyIdle(parameter, field.key); why && field.get(parameter) != field.defaultValue)
            report.warn(field.key, why);
    std::unordered_map<std::string, std::string_view> spellings;
    for (const std::string& label : parameter.labels)
        if (const auto [first, isFirst] = spellings.emplace(matchKey(label), label); !isFirst)
            (sameName(first->second, label) ? report.fail("labels", {}) : report.warn("labels", {})).message =
                fmt::format("{} and {} are alike, since labels ignore letter case; keep one", inQuotes(first->second),
                            inQuotes(label));
    for (const LabelAlias& alias : parameter.labelAliases)
        if (spellings.contains(matchKey(alias.name)))
            report.warn("label_aliases", inQuotes(alias.name) + " has no effect, since it is a label too");
        else if (!spellings.contains(matchKey(alias.label)))
            report.warn("label_aliases", fmt::format("{} has no effect, since there is no label {}",
                                                     inQuotes(alias.name), inQuotes(alias.label)));
    if (!parameter.labels.empty()) return;
    const double initial = parameter.defaultValue;
    if (parameter.min >= parameter.max)
        report.fail("", fmt::format("max {} must be above min {}", parameter.max, parameter.min));
    // A default that is left out reads as 0, and stands for the nearest end.
    else if (initial != 0 && (initial < parameter.min || initial > parameter.max))
        report.fail("default", fmt::format("must be from {} to {}, not {}", parameter.min, parameter.max, initial));
}

void checkCurves(const std::vector<Curve>& curves, const Reporter& report) {
    for (std::size_t index = 0; index < curves.size(); ++index)
        if (const Curve& curve = curves[index];
            curve.shape != CurveShape::Straight && curve.target != CurveTarget::GainDb)
            report.about("curve", index, curve.line.number).warn("shape", "has no effect, since only a gain takes it");
}

std::optional<std::size_t> CaseChecker::placeOf(const std::string& label, ParameterId id, const Reporter& report) {
    const Parameter& parameter = parameters_[id];
    const auto [entry, isNew] = labels_.try_emplace(id);
    Labels& labels = entry->second;
    if (isNew) {
        labels.all.assign(parameter.labels.begin(), parameter.labels.end());
        for (std::size_t place = 0; place < labels.all.size(); ++place)
            labels.places.emplace(foldCase(labels.all[place]), place);
        for (std::size_t place = 0; place < labels.all.size(); ++place)
            labels.places.emplace(matchKey(labels.all[place]), place);
    }
    for (const std::string& key : {foldCase(label), matchKey(label)})
        if (const auto found = labels.places.find(key); found != labels.places.end()) return found->second;
    if (const auto aliased = parameter.labelAliases.empty() ? std::nullopt : parameter.findLabel(label)) return aliased;
    Finding& found =
        report.fail("when", fmt::format("the parameter {} has no label {}", inQuotes(parameter.name), inQuotes(label)));
    if (labels.all.empty()) found.message += "; for a number, use when_from and when_below";
    found.kind = ProblemKind::UnknownLabel;
    found.value = label;
    found.candidates = &labels.all;
    return std::nullopt;
}

void CaseChecker::checkSwitch(const std::string& parameter, const std::vector<Cue>& parts, const Reporter& report) {
    const std::optional<ParameterId> id = finder_.find(parameter);
    if (!id) return;
    OpenValues open(parameters_[*id]);
    std::optional<std::size_t> fallback;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const Cue& part = parts[index];
        const Reporter ofPart = report.about("part", index, part.line.number);
        const bool hasRange = part.whenFrom || part.whenBelow;
        if (part.when.empty() && !hasRange) {
            if (fallback)
                ofPart.warn("",
                            fmt::format("never plays, since part {} is already for any other value", *fallback + 1));
            fallback = fallback.value_or(index);
            continue;
        }
        bool plays = hasRange && open.take(part.whenFrom.value_or(-HUGE_VAL), part.whenBelow.value_or(HUGE_VAL));
        for (const std::string& label : part.when) {
            const std::optional<std::size_t> place = placeOf(label, *id, ofPart);
            plays = !place || open.take(static_cast<double>(*place), static_cast<double>(*place + 1)) || plays;
        }
        if (!plays)
            ofPart.warn("", fmt::format("never plays, since {} cannot have its values, or earlier parts take them",
                                        inQuotes(parameter)));
    }
    if (!fallback && !open.empty())
        report.warn("", fmt::format("is silent when {} is {}, since no part is for that and none is the default",
                                    inQuotes(parameter), open.text()));
}

void CaseChecker::checkBlend(const std::string& parameter, const std::vector<Cue>& parts,
                             const Reporter& report) const {
    const std::optional<ParameterId> id = finder_.find(parameter);
    if (!id) return;
    const auto [min, max] = rangeOf(parameters_[*id]);
    std::multimap<double, std::size_t> places;
    for (std::size_t index = 0; index < parts.size(); ++index)
        places.emplace(placeInBlend(parts[index].at, index, parts.size(), min, max), index);
    for (auto place = places.begin(); place != places.end(); ++place) {
        const auto warn = [&](const std::string& message) {
            report.about("part", place->second, parts[place->second].line.number).warn("at", message);
        };
        const auto before = place == places.begin() ? places.end() : std::prev(place);
        const auto after = std::next(place);
        if ((before != places.end() && before->first >= max) ||
            (after != places.end() && after->first <= min && after->first > place->first))
            warn(fmt::format("is never heard, since {} only goes from {} to {}", inQuotes(parameter), min, max));
        else if (before != places.end() && before->first == place->first)
            warn(fmt::format("lies where part {} does, so the blend jumps from one to the other", before->second + 1));
    }
}

} // namespace cuestack
