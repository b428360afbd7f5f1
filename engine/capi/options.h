#pragma once

#include "engine/capi/results.h"
#include "engine/scenario/key_reader.h"

namespace cuestack::library {

/// A list as the object that a scenario would hold, so that one reader checks both. Throws `Refusal`.
Json objectOf(const cuestack_option* options);

/// Reads the keys of a call. An unknown one is an error, since nobody would see a warning.
class OptionReader {
public:
    explicit OptionReader(const Json& object) : keys_(object, {}, report_) {}

    KeyReader& keys() { return keys_; }
    /// Throws `Refusal` for the first fault so far.
    void check() const;
    /// The same, once every key has been read.
    void finish();

private:
    Problems problems_;
    ScenarioProblems report_{{}, problems_};
    KeyReader keys_;
};

} // namespace cuestack::library
