#pragma once

#include "tests/engine/capi/game.h"
#include "tests/support/zip_files.h"

namespace cuestack::test {

/// Its cues may use `media/a.wav`, which holds this level.
inline std::vector<ZippedFile> filesOfPack(const std::string& catalog, double level, std::size_t frames = 4800) {
    return {{"catalog.json", catalog}, {"media/a.wav", flatWav(level, frames)}};
}

inline std::string loopingCue(const std::string& name, const std::string& keys = {}) {
    return '"' + name + R"(": {)" + keys + R"("loop": true, "clips": ["media/a.wav"]})";
}

/// A pack with one looping cue.
inline std::string packOf(const std::string& cue, double level, const std::string& keys = {},
                          std::size_t frames = 4800) {
    return zipOf(filesOfPack(catalogOf(loopingCue(cue, keys)), level, frames));
}

/// Opened from `game.cuepack` in its scratch folder.
struct PackedGame : Game {
    explicit PackedGame(const std::string& pack, const Options& options = Options().offline()) {
        Result<Engine> opened = Engine::open(scratch.write("game.cuepack", pack).string(), options);
        if (!opened) throw std::runtime_error(opened.message);
        engine = *std::move(opened);
    }
};

/// Of this cue alone.
inline double levelOfCue(const Game& game, const std::string& cue) {
    game.engine.stopAll();
    game.engine.play(cue);
    return game.level();
}

inline Status addBytes(const Game& game, const std::string& name, const std::string& pack) {
    return game.engine.addPackMemory(name, pack.data(), pack.size());
}

} // namespace cuestack::test
