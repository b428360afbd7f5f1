"""The adventure template's themes, in mono chunks of two bars. Each dies away in time, so they join in any order."""

from dsp import Random, Signal, faded, frames
from instruments import drum, flute, horn, lute
from music import Score


def chunk_of(score: Score) -> Signal:
    return faded(score.performance().mean(axis=1)[:frames(score.seconds)], 0.005, 0.25)


def waltz(random: Random, chords: str, tune: str) -> Signal:
    score = Score(random, 120, 3, chords)
    for beat, chord in score.bars():
        score.add(beat, lute(chord[0], 0.8), -6)
        for offset in (1, 2):
            for note in chord[2:5]:
                score.add(beat + offset, lute(note, 0.2), -16)
    score.add_tune(tune, flute, -13, 0)
    return chunk_of(score)


def prowl(random: Random, chords: str, tune: str) -> Signal:
    score = Score(random, 120, 3, chords)
    for beat, chord in score.bars():
        score.add(beat, drum(random, 73, 0.15), -9)
        for step, index in enumerate((0, 1, 2, 1, 3)):
            score.add(beat + step / 2, lute(chord[index], 0.2), -8)
    score.add_tune(tune, horn, -12, 0)
    return chunk_of(score)
