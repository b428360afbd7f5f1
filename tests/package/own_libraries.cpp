// A game with its own C++ library, and its own functions under the names of those that the runtime holds.
// own_libraries PACK plays the demo's Ogg and FLAC sounds, and has exceptions thrown on both sides.
#include <cuestack/cuestack.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <vector>

#define NEVER_CALLED(name)                                                                                             \
    extern "C" void name() {                                                                                           \
        std::puts("the runtime called the game's " #name);                                                             \
        std::exit(1);                                                                                                  \
    }

// NOLINTBEGIN(readability-identifier-naming): the other libraries' names
NEVER_CALLED(ov_open_callbacks)
NEVER_CALLED(ogg_sync_init)
NEVER_CALLED(FLAC__stream_decoder_new)
NEVER_CALLED(crc32)
NEVER_CALLED(inflate)
NEVER_CALLED(utf8proc_map)
// NOLINTEND(readability-identifier-naming)

namespace {

bool isHeard(const char* pack, const char* cue) {
    auto engine = cuestack::Engine::open(pack, cuestack::Options().offline());
    std::vector<float> samples(2 * 24000);
    engine->play("é");
    engine->play(cue);
    engine->render(samples.data(), samples.size() / 2);
    return std::any_of(samples.begin(), samples.end(), [](float sample) { return sample != 0; });
}

bool failsWithItsHandler(const char* pack) {
    auto engine = cuestack::Engine::open(pack, cuestack::Options().offline());
    engine->setTriggerHandler(CUESTACK_TRIGGER_ALL,
                              [](const cuestack_trigger& trigger) -> bool { throw std::runtime_error(trigger.text); });
    return engine->message("thrown by the game").message == "thrown by the game";
}

} // namespace

int main(int count, char** words) {
    if (count != 2) return 2;
    const bool works = isHeard(words[1], "wind") && isHeard(words[1], "click") && failsWithItsHandler(words[1]) &&
                       !cuestack::Engine::open("absent.cuepack");
    std::puts(works ? "works" : "fails");
}
