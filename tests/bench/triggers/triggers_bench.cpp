#include "engine/catalog/queries/trigger_index.h"
#include "tests/bench/failure.h"
#include "tests/bench/statistics.h"

#include <chrono>
#include <random>
#include <regex>

namespace cuestack::bench {
namespace {

using TriggerClock = std::chrono::steady_clock;

double microsecondsSince(TriggerClock::time_point began) {
    return std::chrono::duration<double, std::micro>(TriggerClock::now() - began).count();
}

struct MessageRule {
    std::string pattern;
    std::string message; ///< One that it matches.
};

/// In the manner of a roguelike's: a few frames of sentence, many creatures, and what patterns people write.
std::vector<MessageRule> messageRules(int count) {
    std::mt19937 random(1);
    const auto word = [&] {
        std::string letters(5 + random() % 5, ' ');
        for (char& letter : letters) letter = static_cast<char>('a' + random() % 26);
        return letters;
    };
    std::vector<MessageRule> rules;
    while (std::ssize(rules) < count) {
        const std::string name = word();
        rules.insert(rules.end(),
                     {{"^You hear .* " + name, "You hear the distant cry of a " + name + " somewhere below."},
                      {"The " + name + " (hits|bites|misses)!$", "The " + name + " bites!"},
                      {"[0-9]+ gold pieces? from the " + name, "You take 125 gold pieces from the " + name + '.'},
                      {"You (kill|destroy) the " + name, "With a last blow. You destroy the " + name + '!'}});
    }
    return rules;
}

/// Each message is new, so no pattern has been run before. Half of them match nothing.
void triggers(benchmark::State& state) try {
    constexpr int ruleCount = 10'000;
    const std::vector<MessageRule> rules = messageRules(ruleCount);
    Catalog catalog;
    std::vector<std::regex> peers;
    for (const MessageRule& rule : rules) {
        catalog.triggers.add({.message = rule.pattern});
        peers.emplace_back(rule.pattern, std::regex::extended | std::regex::nosubs);
    }
    TriggerIndex index;
    auto began = TriggerClock::now();
    index.update(catalog);
    index.prepare();
    state.counters["compile_ms"] = microsecondsSince(began) / 1000;

    std::vector<double> own;
    std::vector<double> peer;
    for (std::size_t turn = 0; state.KeepRunning(); ++turn) {
        const std::size_t place = turn * 7 % rules.size();
        const bool matches = turn % 2 == 0;
        const std::string text =
            matches ? rules[place].message
                    : "You hear The door hits! You kill the " + std::to_string(turn) + " gold pieces from the lamp";
        began = TriggerClock::now();
        const std::optional<TriggerId> winner = index.forMessage(text);
        own.push_back(microsecondsSince(began));
        expect(winner == (matches ? std::optional(TriggerId(place)) : std::nullopt), "the wrong trigger won");
        if (turn % 51 != 0) continue;
        began = TriggerClock::now();
        const auto found = std::find_if(peers.rbegin(), peers.rend(),
                                        [&](const std::regex& one) { return std::regex_search(text, one); });
        peer.push_back(microsecondsSince(began));
        expect((found != peers.rend()) == matches, "the peer disagrees");
    }
    state.counters["median_us"] = median(own);
    state.counters["p99_us"] = quantile(own, 0.99);
    state.counters["worst_us"] = quantile(own, 1);
    state.counters["times_std_regex"] = median(peer) / median(own);
} catch (const std::exception& error) {
    fail(state, error.what());
}

BENCHMARK(triggers)->Iterations(2000)->Unit(benchmark::kMicrosecond);

} // namespace
} // namespace cuestack::bench
