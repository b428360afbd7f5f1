#include "tests/bench/calls/called_engine.h"
#include "tests/bench/failure.h"
#include "tests/bench/sound_file.h"

#include <cuestack/cuestack.h>

#include <QTemporaryDir>

#include <array>
#include <fstream>
#include <string>

namespace cuestack::bench {
namespace {

constexpr const char* calledCatalog = R"({"cuestack": 2, "voices": {"physical": 256},
    "parameters": {"distance": {"max": 10}, "engine_speed": {"max": 10}},
    "buses": {"world": {"curves": [{"parameter": "distance", "target": "gain_db", "points": [[2, 0], [8, -18]]}]}},
    "banks": [{"name": "main", "cues": {
        "sword_hit": {"bus": "world", "clips": ["clip.wav"], "falloff": [[0, 1], [10, 0.1]]},
        "campfire": {"bus": "world", "clips": ["clip.wav"], "falloff": [[0, 1], [10, 0.1]], "loop": true},
        "waterfall": {"bus": "world", "clips": ["clip.wav"], "falloff": [[0, 1], [10, 0.1]], "loop": true}}}]})";

/// Through the shared library, with its options made anew for each call.
class CalledCuestack final : public CalledEngine {
public:
    CalledCuestack(Call call, const std::vector<float>& clip) : call_(call) {
        const std::filesystem::path folder = folder_.path().toStdString();
        writeMono(folder / "clip.wav", clip);
        std::ofstream(folder / "catalog.json") << calledCatalog;
        const cuestack_result opened = cuestack_open((folder / "catalog.json").string().c_str(), nullptr,
                                                     CUESTACK_OPTIONS(cuestack_text("backend", "host")), &engine_);
        expect(opened.status == CUESTACK_OK, opened.message);
        note(cuestack_preload_bank(engine_, "main"));
        note(cuestack_wait_for_media(engine_));
        for (int index = 0; index < callsPerFrame; ++index) {
            emitters_[index] = "torch_" + std::to_string(1000 + index);
            if (call != Call::Play && call != Call::SetEmitter)
                note(cuestack_play(engine_, "campfire", CUESTACK_OPTIONS(cuestack_position("position", 0, 0, 1)),
                                   &plays_[index]));
        }
    }

    ~CalledCuestack() override { cuestack_close(engine_); }

    void call(bool isNear) override {
        for (int index = 0; index < callsPerFrame; ++index) {
            const double distance = distanceOf(index, isNear);
            switch (call_) {
            case Call::Play:
                note(cuestack_play(engine_, "sword_hit",
                                   CUESTACK_OPTIONS(cuestack_position("position", 0, 0, distance)), &plays_[index]));
                break;
            case Call::SetPlay:
                note(cuestack_set_play(plays_[index], CUESTACK_OPTIONS(cuestack_position("position", 0, 0, distance))));
                break;
            case Call::SetPlayGain:
                note(cuestack_set_play(plays_[index], CUESTACK_OPTIONS(cuestack_number("gain_db", -2 * distance))));
                break;
            case Call::SetEmitter:
                note(cuestack_set_emitter(engine_, emitters_[index].c_str(), index % 2 == 0 ? "campfire" : "waterfall",
                                          CUESTACK_OPTIONS(cuestack_position("position", 0, 0, distance))));
                break;
            case Call::SetParameter:
                note(cuestack_set_parameter(engine_, index % 2 == 0 ? "distance" : "engine_speed", distance, nullptr));
                break;
            case Call::SetListener:
                note(cuestack_set_listener(engine_, CUESTACK_OPTIONS(cuestack_position("position", 0, 0, -distance))));
                break;
            case Call::MovePlays: moves_[index] = {plays_[index], {0, 0, distance}}; break;
            }
        }
        if (call_ == Call::MovePlays) note(cuestack_move_plays(engine_, moves_.data(), moves_.size(), nullptr));
    }

    void render(std::span<StereoFrame> block) override { cuestack_render(engine_, &block.front().left, block.size()); }

    void check() override {
        expect(refusals_ == 0, "a call was refused");
        for (cuestack_decision line; cuestack_next_decision(engine_, &line) != 0;)
            expect(line.event == std::string_view("start") || line.event == std::string_view("end"), line.json);
    }

private:
    void note(cuestack_result result) { refusals_ += result.status == CUESTACK_OK ? 0 : 1; }

    Call call_;
    QTemporaryDir folder_;
    cuestack_engine engine_{};
    std::array<cuestack_play_handle, callsPerFrame> plays_{};
    std::array<cuestack_move, callsPerFrame> moves_{};
    std::array<std::string, callsPerFrame> emitters_;
    int refusals_ = 0;
};

} // namespace

std::unique_ptr<CalledEngine> callCuestack(Call call, const std::vector<float>& clip) {
    return std::make_unique<CalledCuestack>(call, clip);
}

} // namespace cuestack::bench
