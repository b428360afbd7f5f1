#pragma once

// Apart from the tests, since moc loses its way in raw strings like these.
namespace cuestack::test {

inline constexpr const char* sheetProject = R"("stacks": {"s": {}}, "parameters": {"p": {}}, "banks": [
    {"name": "main", "cues": {"door": {"gain_db": -2, "pitch_st": 3, "limit": 4, "aliases": ["gate"]}, "twin": {}}},
    {"name": "other", "cues": {"twin": {}}}])";

inline constexpr const char* awkwardProject =
    R"("stacks": {"none": {}}, "parameters": {"p": {}}, "banks": [{"name": "@b", "cues": {
    "=1+1": {"pan": -0.25, "fade_in_ms": 1.125, "stack": "none", "text": "a,\"b\";\r\n=c ", "stream": false, "mode": "cycle",
             "clips": [{"file": "-a|b.wav", "gain_db": 1}, "c.wav"], "layers": ["007"], "aliases": ["+x", "y"],
             "falloff": [[0, 1], [2.5, 0]], "curves": [{"parameter": "p", "target": "pan", "points": [[0, 1]]}]},
    "007": {"loop": true}, "'q": {}, "mar 1": {}, "Größe;\"x\"": {}}}])";

inline constexpr const char* chimeStacks = R"({"chimes": {"limit": 2, "tracks": [
    {"target": "Sfx\\Bell.wav", "priority": 5}, {"target": "gone.ogg"}, {"target": "click"}, {"target": "ghost"}]}})";
inline constexpr const char* catalogWithLayers =
    R"({"cuestack": 1, "buses": {"far": {}}, "banks": [{"name": "b", "cues": {
    "gong": {"gain_db": -2, "bus": "far", "layers": ["ring"], "clips": [{"file": "m/a.wav", "start_frame": 2}]},
    "ring": {"clips": ["m/a.wav"]}, "unused": {}}}]})";
inline constexpr const char* handMadeCues = R"("banks": [{"name": "main", "cues": {
    "../up:x": {"gain_db": 6, "pan": 1, "clips": [{"file": "a.wav", "start_frame": 480, "end_frame": 2880, "gain_db": -6.0206}]}}}],
    "triggers": [{"message": "^a [0-9]+", "cue": "../up:x", "gain_db": -12.02}, {"message": "say \"x\"", "cue": "a.wav"},
                 {"event": "e", "cue": "a.wav"}])";

} // namespace cuestack::test
