#include "tests/engine/capi/game.h"

namespace cuestack::test {

std::string usualCatalog(const std::string& humKeys) {
    return catalogOf(R"("hum": {)" + humKeys + R"("loop": true, "bus": "sfx", "clips": ["hum.wav"]},
                        "hit": {"stack": "work", "clips": ["hit.wav"]},
                        "hello": {"text": "Hello there.", "speaker": "guard", "clips": ["hit.wav"]},
                        "fading": {"loop": true, "clips": ["hum.wav"], "curves": [
                            {"parameter": "zoom", "target": "gain_db", "points": [[0, 0], [1, -20]]}]},
                        "theme": {"tempo_bpm": 120, "loop": true, "clips": ["hum.wav"]})",
                     R"("stacks": {"work": {"limit": 2, "tracks": [{"target": "hit"}]}},
                        "buses": {"sfx": {}}, "parameters": {"zoom": {}},
                        "snapshots": {"quiet": {"buses": {"sfx": {"gain_db": -20}}}},
                        "scores": {"calm": {"steps": ["theme"]}}, "instruments": {"harp": {"cue": "hit"}},
                        "triggers": [{"message": "^You hit", "cue": "hit"}, {"event": "wind", "cue": "hum"},
                                     {"event": "won", "when": {"rank": 3}, "cue": "hit"}])");
}

Game::Game(const Options& options, const std::string& catalog) {
    scratch.writeWav("hum.wav", {flat(0.5F, 48000), flat(0.5F, 48000)});
    scratch.writeWav("hit.wav", {flat(0.25F, 4800), flat(0.25F, 4800)});
    Result<Engine> opened = Engine::open(scratch.write("catalog.json", catalog).string(), options);
    if (!opened) throw std::runtime_error(opened.message);
    engine = *std::move(opened);
}

Samples Game::render(std::size_t frames) const {
    Samples both(2 * frames);
    Samples left(engine.render(both.data(), frames));
    for (std::size_t frame = 0; frame < left.size(); ++frame) left[frame] = both[2 * frame];
    return left;
}

QStringList Game::log() const {
    QStringList lines;
    while (const std::optional<Decision> next = engine.nextDecision())
        lines += QString::fromStdString(next->event + ' ' + next->cue + ' ' + next->reason).simplified();
    return lines;
}

} // namespace cuestack::test
