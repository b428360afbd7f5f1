#include "models/problems/similar_names.h"

#include "models/base/qt_text.h"

#include <QRegularExpression>

#include <set>

namespace cuestack {
namespace {

/// Sorted and folded, with numbers less their leading zeros.
std::vector<std::string> wordsOf(const std::string& name) {
    static const QRegularExpression word(R"(0*\K[0-9]+|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+)");
    std::set<std::string> words;
    for (const QRegularExpressionMatch& match : word.globalMatch(toQt(name)))
        words.insert(match.captured().toCaseFolded().toStdString());
    return {words.begin(), words.end()};
}

/// From 0 to 1. A take number alone says nothing.
double likeness(const std::vector<std::string>& a, const std::vector<std::string>& b) {
    std::vector<std::string> shared;
    std::set_intersection(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(shared));
    if (std::ranges::all_of(shared, [](const std::string& word) { return word[0] >= '0' && word[0] <= '9'; })) return 0;
    return 2.0 * static_cast<double>(shared.size()) / static_cast<double>(a.size() + b.size());
}

} // namespace

void SimilarNames::add(std::size_t id, const std::string& name) {
    for (const std::string& word : wordsById_[id] = wordsOf(name)) idsByWord_[word].push_back(id);
}

std::vector<std::size_t> SimilarNames::like(const std::string& name, std::size_t effort) const {
    constexpr double leastLikeness = 0.4;
    const std::vector<std::string> words = wordsOf(name);
    std::vector<const std::vector<std::size_t>*> rarestFirst;
    for (const std::string& word : words)
        if (const auto ids = idsByWord_.find(word); ids != idsByWord_.end()) rarestFirst.push_back(&ids->second);
    std::ranges::stable_sort(rarestFirst, {}, [](const auto* ids) { return ids->size(); });

    std::set<std::size_t> compared;
    std::vector<std::pair<double, std::size_t>> ranked;
    for (const std::vector<std::size_t>* ids : rarestFirst)
        for (auto id = ids->begin(); id != ids->end() && compared.size() < effort; ++id) {
            if (!compared.insert(*id).second) continue;
            if (const double score = likeness(words, wordsById_.at(*id)); score >= leastLikeness)
                ranked.emplace_back(-score, *id);
        }
    std::ranges::sort(ranked);
    std::vector<std::size_t> best(ranked.size());
    std::ranges::transform(ranked, best.begin(), [](const auto& entry) { return entry.second; });
    return best;
}

} // namespace cuestack
