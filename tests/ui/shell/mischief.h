#pragma once

#include "tests/models/support/random_edits.h"
#include "tests/support/soak.h"
#include "tests/ui/support/editor.h"

namespace cuestack::test {

/// Does to an open editor what a designer and a bad day would: plays, edits, undoes, closes banks, replaces
/// sound files and takes the device away.
class Mischief {
public:
    Mischief(Editor& editor, Soak& soak);

    void step();
    /// Undoes every edit, and brings back every file, bank and the device. It stops nothing.
    void makeAmends();
    /// How often each kind of step was taken.
    const std::map<std::string, int>& tally() const { return tally_; }

private:
    void add(const char* kind, int weight, const std::function<void()>& deed);
    void addPlaying();
    void addEditing();

    std::size_t below(std::size_t count) { return soak_.below(count); }
    bool either() { return soak_.either(); }
    /// Nothing happens when edits have removed every record of the kind.
    template <class Record, class Deed>
    std::function<void()> withAny(Deed deed);

    Editor& editor_;
    Document& document_;
    Audition& audition_;
    Soak& soak_;
    RandomEdits edits_;
    std::vector<std::string> sounds_;
    std::vector<std::pair<std::string, std::function<void()>>> deeds_;
    std::map<std::string, int> tally_;
};

} // namespace cuestack::test
