#include "tests/support/random_parts.h"

namespace cuestack::test {
namespace {

constexpr unsigned randomCueCount = 6;

class PartGrower {
public:
    PartGrower(std::mt19937& random, bool mayCycle) : random_(random), mayCycle_(mayCycle) {}

    Cue grow(unsigned owner, unsigned depth) {
        Cue part;
        setSome(part);
        const unsigned kind = below(depth < 3 ? 4 : 2);
        if (kind == 0 && depth > 0) part.cue = nameAfter(owner);
        for (unsigned count = kind < 2 ? 0 : 1 + below(3); count > 0; --count)
            part.parts.push_back(grow(owner, depth + 1));
        if (!part.parts.empty()) part.mode = static_cast<ClipMode>(below(choicesOf(ClipMode{}).size()));
        if (const auto layer = below(8) == 0 ? nameAfter(owner) : std::nullopt) part.layers = {*layer};
        const bool isOnlyLayers = !part.layers.empty() && below(2) == 0;
        for (unsigned count = part.cue || kind >= 2 || isOnlyLayers ? 0 : 1 + below(2); count > 0; --count)
            part.clips.push_back({.file = "s" + std::to_string(++files_) + ".wav"});
        if (depth < 3 && below(6) == 0) part.tail = {grow(owner, depth + 1)};
        if (depth > 0 && below(3) == 0) part.when = {below(2) == 0 ? "grass" : "wood"};
        return part;
    }

private:
    unsigned below(std::size_t count) { return random_() % count; }

    std::optional<std::string> nameAfter(unsigned owner) {
        const unsigned other = below(randomCueCount);
        return other > owner || (mayCycle_ && below(3) == 0) ? std::optional("c" + std::to_string(other))
                                                             : std::nullopt;
    }

    void setSome(Cue& part) {
        const std::pair<const char*, Value> settings[] = {{"loop", true},
                                                          {"loop", false},
                                                          {"gain_db", -3.5},
                                                          {"delay_ms", 0.0},
                                                          {"delay_ms", 40.0},
                                                          {"priority", 100.0},
                                                          {"limit", Value()},
                                                          {"stream", Value()},
                                                          {"folder", std::string("a/b")},
                                                          {"falloff", std::string("near")},
                                                          {"falloff", Value()},
                                                          {"parameter", std::string("surface")}};
        for (unsigned count = below(4); count > 0; --count) {
            const auto& [key, value] = settings[below(std::size(settings))];
            fieldOf<Cue>(key).set(part, value);
        }
        if (below(8) == 0 && !fieldOf<Cue>("falloff").isSet(part)) part.falloff = {{0, 1}, {5, 0}};
        if (below(8) == 0) std::get<List<Cue, Curve>>(Schema<Cue>::lists).set(part, {});
    }

    std::mt19937& random_;
    bool mayCycle_;
    int files_ = 0;
};

} // namespace

Catalog randomPartsProject(std::mt19937& random, bool mayCycle) {
    Catalog catalog;
    const BankId bank = catalog.banks.add({.name = "main"});
    catalog.parameters.add({.name = "surface", .labels = {"grass", "wood"}});
    catalog.falloffs.add({.name = "near", .points = {{0, 1}, {9, 0}}});
    catalog.folders.add({{.name = "a", .gainDb = -6, .loop = true, .priority = 5}});
    catalog.folders.add({{.name = "a/b", .falloffName = "near"}});
    PartGrower grower(random, mayCycle);
    for (unsigned number = 0; number < randomCueCount; ++number) {
        Cue cue = grower.grow(number, 0);
        cue.name = "c" + std::to_string(number);
        cue.bank = bank;
        catalog.cues.add(std::move(cue));
    }
    return catalog;
}

} // namespace cuestack::test
