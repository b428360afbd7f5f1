#pragma once

#include "tests/edits/random_edits.h"
#include "tests/support/sound_server.h"
#include "tests/ui/editor/editor.h"

namespace cuestack::test {

/// Does to an open editor, by a seed, what a designer and a bad day would: plays, edits, undoes, closes banks, replaces
/// sound files and takes the device away.
class Mischief {
public:
    Mischief(Editor& editor, SoundServer& server, unsigned seed);

    void step();
    /// Undoes every edit, and brings back every file, bank and the device. It stops nothing.
    void makeAmends();
    /// How often each kind of step was taken.
    const std::map<std::string, int>& tally() const { return tally_; }

private:
    enum class Device { Running, Frozen, Killed };

    void add(const char* kind, int weight, const std::function<void()>& deed);
    void addPlaying();
    void addEditing();
    void replaceFile();
    void toggleDevice();

    std::size_t below(std::size_t count) { return random_() % count; }
    bool either() { return below(2) == 0; }
    /// Nothing happens when edits have removed every record of the kind.
    template <class Record, class Deed>
    std::function<void()> withAny(Deed deed);

    Editor& editor_;
    Document& document_;
    Audition& audition_;
    SoundServer& server_;
    std::mt19937 random_;
    RandomEdits edits_;
    Device device_ = Device::Running;
    std::vector<std::string> sounds_;
    std::map<std::string, std::string> replacedBytes_;
    std::vector<std::pair<std::string, std::function<void()>>> deeds_;
    std::map<std::string, int> tally_;
};

} // namespace cuestack::test
