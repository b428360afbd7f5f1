#pragma once

#include "models/document/document.h"

#include <random>

namespace cuestack::test {

/// Makes edits of every kind, chosen by a seed. Names come from a short list, so that clashes and refusals are common.
class RandomEdits {
public:
    /// `sounds` is a folder to import from.
    RandomEdits(Document& document, std::filesystem::path sounds, unsigned seed);

    /// Tries one edit, and returns the name of its kind.
    std::string step();
    std::size_t kindCount() const { return kinds_.size(); }

private:
    using Change = std::function<void(Catalog&)>;

    void addCueKinds();
    void addBankKinds();
    void addStackKinds();
    void addBusKinds();
    void addCurveKinds();
    void addSettingKinds();
    void addDraftKind(const char* kind, const Change& change);

    std::size_t below(std::size_t count) { return random_() % count; }
    template <class Record>
    typename Record::Id any();
    template <class Record>
    void setAnyField();
    std::vector<CueId> someCues();
    std::string anyName();

    Document& document_;
    std::filesystem::path sounds_;
    std::mt19937 random_;
    std::vector<std::pair<std::string, std::function<void()>>> kinds_;
};

} // namespace cuestack::test
