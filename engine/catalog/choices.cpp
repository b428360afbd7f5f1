#include "engine/catalog/choices.h"

#include <array>

namespace cuestack {

std::span<const Choice> choicesOf(ClipMode /*overload*/) {
    static constexpr std::array<Choice, 9> choices{{{"shuffle", "Shuffle"},
                                                    {"random", "Random"},
                                                    {"cycle", "Cycle"},
                                                    {"join", "Join"},
                                                    {"together", "Together"},
                                                    {"sequence", "Sequence"},
                                                    {"switch", "Switch"},
                                                    {"blend", "Blend"},
                                                    {"scatter", "Scatter"}}};
    return choices;
}

std::span<const Choice> choicesOf(StopAt /*overload*/) {
    static constexpr std::array<Choice, 2> choices{{{"now", "At once"}, {"loop_end", "Loop's end"}}};
    return choices;
}

std::span<const Choice> choicesOf(CurveShape /*overload*/) {
    static constexpr std::array<Choice, 3> choices{
        {{"straight", "Straight"}, {"amplitude", "Amplitude"}, {"equal_power", "Equal power"}}};
    return choices;
}

std::span<const Choice> choicesOf(ParameterSource /*overload*/) {
    static constexpr std::array<Choice, 3> choices{{{"game", "The game"}, {"lfo", "LFO"}, {"envelope", "Envelope"}}};
    return choices;
}

std::span<const Choice> choicesOf(LfoShape /*overload*/) {
    static constexpr std::array<Choice, 5> choices{
        {{"sine", "Sine"}, {"triangle", "Triangle"}, {"square", "Square"}, {"saw", "Saw"}, {"random", "Random"}}};
    return choices;
}

std::span<const Choice> choicesOf(WhenFull /*overload*/) {
    static constexpr std::array<Choice, 5> choices{{{"discard", "Discard"},
                                                    {"steal_oldest", "Steal oldest"},
                                                    {"steal_quietest", "Steal quietest"},
                                                    {"steal_lowest", "Steal lowest"},
                                                    {"wait", "Wait"}}};
    return choices;
}

std::span<const Choice> choicesOf(Space /*overload*/) {
    static constexpr std::array<Choice, 3> choices{{{"3d", "3D"}, {"2d", "2D"}, {"none", "None"}}};
    return choices;
}

std::span<const Choice> choicesOf(CurveTarget /*overload*/) {
    static constexpr std::array<Choice, 4> choices{
        {{"gain_db", "Gain"}, {"pan", "Pan"}, {"pitch_st", "Pitch"}, {"lowpass_hz", "Low-pass"}}};
    return choices;
}

std::span<const Choice> choicesOf(Gender /*overload*/) {
    static constexpr std::array<Choice, 3> choices{{{"male", "Male"}, {"female", "Female"}, {"neutral", "Neutral"}}};
    return choices;
}

std::span<const Choice> choicesOf(StepKind /*overload*/) {
    static constexpr std::array<Choice, 5> choices{
        {{"play", "Play"}, {"pick", "Pick one"}, {"jump", "Jump"}, {"offer", "Offer hand-over"}, {"stop", "Stop"}}};
    return choices;
}

std::span<const Choice> choicesOf(Sync /*overload*/) {
    static constexpr std::array<Choice, 4> choices{
        {{"now", "At once"}, {"beat", "Next beat"}, {"bar", "Next bar"}, {"end", "Track's end"}}};
    return choices;
}

std::span<const Choice> choicesOf(BankEncoding /*overload*/) {
    static constexpr std::array<Choice, 3> choices{{{"copy", "Copy"}, {"flac", "FLAC"}, {"ogg", "Ogg Vorbis"}}};
    return choices;
}

std::span<const Choice> choicesOf(PitchClass /*overload*/) {
    static constexpr std::array<Choice, 12> choices{{{"C", "C"},
                                                     {"C#", "C#"},
                                                     {"D", "D"},
                                                     {"D#", "D#"},
                                                     {"E", "E"},
                                                     {"F", "F"},
                                                     {"F#", "F#"},
                                                     {"G", "G"},
                                                     {"G#", "G#"},
                                                     {"A", "A"},
                                                     {"A#", "A#"},
                                                     {"B", "B"}}};
    return choices;
}

} // namespace cuestack
