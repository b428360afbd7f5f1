#include "models/parts/part_roles.h"

#include "engine/base/unicode.h"
#include "engine/catalog/queries/parameter_values.h"
#include "models/base/qt_text.h"

#include <QRegularExpression>
#include <QStringList>

#include <cmath>
#include <numeric>
#include <set>

namespace cuestack {
namespace {

QStringList wordsOfTitle(const QString& title) {
    static const QRegularExpression between("[ _./-]+");
    return title.split(between, Qt::SkipEmptyParts);
}

/// To about a thousandth of the range, so that a third of it is a number that can be read.
double placeAlong(const Parameter& parameter, double share) {
    if (share <= 0 || parameter.max <= parameter.min) return parameter.min;
    if (share >= 1) return parameter.max;
    const double step = std::pow(10.0, std::floor(std::log10(parameter.max - parameter.min)) - 3);
    const double exact = std::lerp(parameter.min, parameter.max, share);
    return QString::number(std::round(exact / step) * step, 'g', 13).toDouble();
}

double evenPlace(const Parameter& parameter, std::size_t index, std::size_t parts) {
    return placeAlong(parameter, placeInBlend({}, index, parts, 0, 1));
}

void giveFreeLabels(Cue& holder, const PartSteps& steps, const Parameter& parameter) {
    std::vector<std::string> free = parameter.labels;
    for (const Cue& part : holder.parts)
        for (const std::string& taken : part.when)
            if (const std::optional<std::size_t> place = parameter.findLabel(taken))
                std::erase(free, parameter.labels[*place]);
    const auto give = [&](Cue& part, std::vector<std::string>::iterator label) {
        if (label == free.end()) return;
        part.when = {*label};
        free.erase(label);
    };
    for (const std::size_t step : steps) {
        const QString title = ' ' + wordsOfTitle(titleOfPart(holder.parts[step])).join(' ') + ' ';
        give(holder.parts[step], std::ranges::find_if(free, [&](const std::string& label) {
                 return title.contains(' ' + wordsOfTitle(toQt(label)).join(' ') + ' ', Qt::CaseInsensitive);
             }));
    }
    for (const std::size_t step : steps)
        if (holder.parts[step].when.empty()) give(holder.parts[step], free.begin());
}

/// A free end of the range, or else the middle of the widest gap.
double freePlaceInBlend(const std::set<double>& taken, const Parameter& parameter) {
    if (taken.empty() || *taken.begin() > parameter.min) return parameter.min;
    if (*taken.rbegin() < parameter.max || taken.size() == 1) return parameter.max;
    std::pair<double, double> widest;
    for (auto low = taken.begin(), high = std::next(low); high != taken.end(); low = high++)
        if (*high - *low > widest.second - widest.first) widest = {*low, *high};
    return std::midpoint(widest.first, widest.second);
}

/// Words come before numbers, so that an idle is below 1500.
std::optional<double> strengthOf(const Cue& part) {
    static const std::vector<QStringList> steps{{"idle"},
                                                {"low", "lo", "slow", "soft", "light", "calm"},
                                                {"mid", "med", "medium"},
                                                {"high", "hi", "fast", "hard", "heavy"},
                                                {"max", "top", "full", "redline"}};
    static const QRegularExpression lastNumber(R"((\d+)\D*$)");
    const QString title = titleOfPart(part);
    const QStringList words = wordsOfTitle(title.toLower());
    // The words that the titles share come first.
    for (auto word = words.rbegin(); word != words.rend(); ++word)
        for (auto step = steps.begin(); step != steps.end(); ++step)
            if (step->contains(*word)) return static_cast<double>(step - steps.end());
    const QRegularExpressionMatch number = lastNumber.match(title);
    return number.hasMatch() ? std::optional(number.captured(1).toDouble()) : std::nullopt;
}

} // namespace

void copyPlace(Cue& part, const Cue& other) {
    for (const char* key : {"at", "when_from", "when_below"}) fieldOf<Cue>(key).copy(part, other);
}

void copyRole(Cue& part, const Cue& other) {
    copyPlace(part, other);
    fieldOf<Cue>("weight").copy(part, other);
    part.when = other.when;
}

void forgetRole(Cue& part) {
    copyRole(part, Cue());
}

void shareOut(Cue& holder, ClipMode mode, const Parameter& parameter) {
    const std::size_t count = holder.parts.size();
    PartSteps all;
    for (Cue& part : holder.parts) {
        const std::size_t index = all.emplace_back(all.size());
        const auto edge = [&](std::size_t before) {
            return placeAlong(parameter, static_cast<double>(before) / static_cast<double>(count));
        };
        forgetRole(part);
        if (mode == ClipMode::Blend) part.at = evenPlace(parameter, index, count);
        if (mode != ClipMode::Switch || !parameter.labels.empty()) continue;
        if (index > 0) part.whenFrom = edge(index);
        if (index + 1 < count) part.whenBelow = edge(index + 1);
    }
    if (mode == ClipMode::Switch) giveFreeLabels(holder, all, parameter);
}

void makeRoomFor(Cue& holder, const PartSteps& added, ClipMode mode, const Parameter& parameter) {
    const std::size_t before = holder.parts.size() - added.size();
    if (mode == ClipMode::Switch && before == 0) return shareOut(holder, mode, parameter);
    if (mode == ClipMode::Switch) return giveFreeLabels(holder, added, parameter);
    if (mode != ClipMode::Blend) return;
    std::set<double> taken;
    bool wasEven = true;
    for (std::size_t step = 0, index = 0; step < holder.parts.size(); ++step) {
        if (std::ranges::binary_search(added, step)) continue;
        const double even = evenPlace(parameter, index++, before);
        std::optional<double>& at = holder.parts[step].at;
        at = at.value_or(even);
        wasEven = wasEven && at == even;
        taken.insert(*at);
    }
    if (wasEven) return shareOut(holder, mode, parameter);
    for (const std::size_t step : added)
        taken.insert(holder.parts[step].at.emplace(freePlaceInBlend(taken, parameter)));
}

void sortFromLowToHigh(std::vector<Cue>& parts) {
    if (std::ranges::all_of(parts, [](const Cue& part) { return strengthOf(part).has_value(); }))
        std::ranges::stable_sort(parts, {}, strengthOf);
}

bool riseAlongParameter(std::span<const Cue> parts) {
    const auto breaksOrder = [](const Cue& part, const Cue& next) {
        return part.at && next.at ? *part.at > *next.at : !part.whenBelow || part.whenBelow != next.whenFrom;
    };
    return std::ranges::adjacent_find(parts, breaksOrder) == parts.end();
}

std::vector<std::string> labelsFor(const std::vector<Cue>& parts) {
    std::vector<QStringList> titles;
    titles.reserve(parts.size());
    for (const Cue& part : parts) titles.push_back(wordsOfTitle(titleOfPart(part)));
    const auto startsAlike = [&](const QStringList& words) { return words.size() > 1 && words[0] == titles[0][0]; };
    while (titles.size() > 1 && std::ranges::all_of(titles, startsAlike))
        for (QStringList& words : titles) words.removeFirst();
    std::vector<std::string> labels;
    std::set<std::string> seen;
    for (const QStringList& words : titles)
        if (const std::string label = words.join('_').toStdString();
            !label.empty() && labels.size() < limits::labelsPerParameter && seen.insert(matchKey(label)).second)
            labels.push_back(label);
    return labels;
}

std::vector<std::optional<std::size_t>> casesOf(std::span<const Cue> parts, const Parameter& parameter) {
    std::vector<std::optional<std::size_t>> cases(parameter.labels.size());
    std::optional<std::size_t> fallback;
    for (std::size_t index = parts.size(); index-- > 0;) {
        if (isFallback(parts[index])) fallback = index;
        for (const std::string& label : parts[index].when)
            if (const std::optional<std::size_t> place = parameter.findLabel(label)) cases[*place] = index;
    }
    for (std::optional<std::size_t>& taken : cases)
        if (!taken) taken = fallback;
    return cases;
}

void toggleLabel(Cue& holder, std::size_t part, const Parameter& parameter, const std::string& label) {
    const auto isIt = [&](const std::string& other) { return isSameLabel(parameter, label, other); };
    if (part >= holder.parts.size() || std::erase_if(holder.parts[part].when, isIt) > 0) return;
    for (Cue& other : holder.parts) std::erase_if(other.when, isIt);
    holder.parts[part].when.push_back(label);
}

} // namespace cuestack
