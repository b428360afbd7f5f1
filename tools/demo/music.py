"""Four pieces in D, and an instrument's note.

A tune is written as NOTE:BEATS, a bar between each pair of bars, with `-` for a rest.
"""

from typing import Callable, Iterator

import numpy as np

from dsp import Random, Signal, faded, frames, gain, in_room, mixed, panned, wrapped
from instruments import drum, flute, harp, horn, lute, pad, shaker

PEACE_CHORDS = "D A Bm F#m G D Em A G A F#m Bm G Em A D"
PEACE_TUNE = """F#5:1.5 E5:.5 D5:1 | E5:2 A4:1 | B4:1 D5:1 F#5:1 | C#5:2 -:.5 A4:.5
    | B4:1.5 A4:.5 D5:1 | A4:1 D5:1 F#5:1 | G5:1.5 F#5:.5 E5:1 | E5:2 -:1
    | D5:1 G5:1 B5:1 | A5:1.5 G5:.5 E5:1 | F#5:1.5 E5:.5 C#5:1 | D5:2 -:.5 B4:.5
    | B4:1 D5:1 G5:1 | G5:1 F#5:.5 E5:.5 B4:1 | C#5:1 E5:1.5 C#5:.5 | D5:2 -:1"""

BATTLE_CHORDS = "Dm Dm Bb C Dm F C Am Bb F Gm Dm Bb C A A"
BATTLE_TUNE = """D4:1.5 D4:.5 A4:2 | G4:.5 F4:.5 E4:1 D4:1.5 -:.5 | F4:1.5 G4:.5 F4:1 D4:1 | E4:2 C4:1.5 -:.5
    | D4:1.5 D4:.5 A4:2 | C5:1.5 Bb4:.5 A4:1 F4:1 | G4:1.5 F4:.5 E4:1 G4:1 | A4:3 -:1
    | Bb4:1.5 C5:.5 D5:2 | C5:1.5 Bb4:.5 A4:2 | Bb4:1 A4:1 G4:1 Bb4:1 | A4:2 F4:1.5 -:.5
    | F4:1 G4:.5 A4:.5 Bb4:2 | G4:1 A4:.5 Bb4:.5 C5:2 | A4:1.5 G4:.5 E4:1 C#4:1 | E4:3 -:1"""


def pitch_class(name: str) -> int:
    return "C D EF G A B".index(name[0]) + name.count("#") - name.count("b")


def chord_notes(name: str) -> list[int]:
    """An open voicing from the bass up: root, fifth, octave, tenth, twelfth and double octave."""
    root = 42 + (pitch_class(name) - 42) % 12
    return [root + step for step in (0, 7, 12, 15 if name.endswith("m") else 16, 19, 24)]


class Score:
    def __init__(self, random: Random, beats_a_minute: float, beats_a_bar: int, chords: str) -> None:
        self.random = random
        self.beat_seconds = 60 / beats_a_minute
        self.beats_a_bar = beats_a_bar
        self.chords = [chord_notes(name) for name in chords.split()]
        self.seconds = len(self.chords) * beats_a_bar * self.beat_seconds
        self.parts: list[tuple[float, Signal]] = []

    def bars(self) -> Iterator[tuple[int, list[int]]]:
        """Each bar's first beat, and its chord."""
        return ((bar * self.beats_a_bar, chord) for bar, chord in enumerate(self.chords))

    def add(self, beat: float, sound: Signal, db: float, pan: float = 0) -> None:
        """Players are never quite even in time or strength."""
        stereo = panned(sound, pan) if sound.ndim == 1 else sound
        start = beat * self.beat_seconds + self.random.uniform(0.012, 0.022)
        self.parts.append((start, stereo * gain(db + self.random.uniform(-1, 1))))

    def add_tune(self, tune: str, instrument: Callable[[Random, int, float], Signal], db: float, pan: float) -> None:
        for bar, text in enumerate(tune.split("|")):
            beat = float(bar * self.beats_a_bar)
            for name, beats in (word.split(":") for word in text.split()):
                if name != "-":
                    note = pitch_class(name) + 12 * (int(name[-1]) + 1)
                    self.add(beat, instrument(self.random, note, float(beats) * self.beat_seconds), db, pan)
                beat += float(beats)
            assert beat == (bar + 1) * self.beats_a_bar, f"bar {bar + 1} does not add up: {text}"

    def add_pads(self, db: float) -> None:
        for beat, chord in self.bars():
            for note in chord[1:4]:
                self.add(beat, pad(self.random, note, self.beats_a_bar * self.beat_seconds), db)

    def add_arpeggio(self, beat: float, notes: list[int], step_beats: float, db: float) -> None:
        for step, note in enumerate(notes):
            seconds = (self.beats_a_bar - step * step_beats) * self.beat_seconds
            pan = float(np.interp(note, [42, 74], [-0.1, -0.55]))
            self.add(beat + step * step_beats, harp(note, seconds), db if step else db + 3, pan)

    def performance(self) -> Signal:
        return in_room(self.random, mixed(self.parts), wet_db=-10, decay_seconds=1.9)


def dawn(random: Random) -> Signal:
    """An introduction that dies away on the dominant, just as the peace theme is due."""
    score = Score(random, 90, 3, "D G Em A")
    for beat, chord in score.bars():
        score.add_arpeggio(beat, chord, 0.5 if beat < 9 else 0.14, -10)
    score.add_pads(-21)
    score.add_tune("-:3 | -:1 B4:1 D5:1 | E5:1.5 D5:.5 B4:1 | A4:1.5 -:1.5", flute, -15, 0.25)
    return faded(score.performance()[:frames(score.seconds)], 0.005, 0.9)


def peace(random: Random) -> Signal:
    score = Score(random, 90, 3, PEACE_CHORDS)
    for beat, chord in score.bars():
        score.add_arpeggio(beat, [chord[index] for index in (0, 1, 2, 3, 4 if beat % 2 else 5, 3)], 0.5, -10)
        if 24 <= beat < 45:
            score.add(beat, drum(random, 73, 0.16), -15, 0.1)
            for offset in (1, 2, 2.5):
                score.add(beat + offset, shaker(random), -29, 0.5)
    score.add_pads(-21)
    score.add_tune(PEACE_TUNE, flute, -14, 0.25)
    return wrapped(score.performance(), score.seconds)


def battle(random: Random) -> Signal:
    score = Score(random, 120, 4, BATTLE_CHORDS)
    for beat, chord in score.bars():
        for step, index in enumerate((0, 1, 1, 2, 1, 1, 3, 2)):
            accent_db = 0 if step % 3 == 0 else -4
            score.add(beat + step / 2, lute(chord[index], 0.35), -7 + accent_db, -0.45)
            score.add(beat + step / 2, shaker(random), -24 + accent_db, 0.55)
            if beat >= 32:
                score.add(beat + step / 2, lute(chord[(5, 4, 3)[step % 3]], 0.3), -14 + accent_db, 0.5)
        score.add(beat, harp(chord[0] - 12, 1.9), -11)
        for offset, db in ((0, -5), (1.5, -9), (3, -8)):
            score.add(beat + offset, drum(random, 73, 0.17), db)
        ends_phrase = beat % 16 == 12
        for offset in (1, 2, 2.5, 3.25, 3.5, 3.75) if ends_phrase else (1, 2.5, 3.5):
            score.add(beat + offset, drum(random, 147 if offset < 3 else 110, 0.08), -12, 0.3)
    score.add_pads(-20)
    score.add_tune(BATTLE_TUNE, horn, -7, 0.12)
    return wrapped(score.performance(), score.seconds)


def harp_f(random: Random) -> Signal:
    """One note from the middle of the scale, so that none is pitched far."""
    return harp(65, 1.5)


def victory(random: Random) -> Signal:
    score = Score(random, 120, 2, "Bb C D D")
    score.add_tune("F4:1 F4:.5 Bb4:.5 | G4:1 G4:.5 C5:.5 | D5:2", horn, -7, 0.15)
    score.add_tune("D4:1 D4:.5 F4:.5 | E4:1 E4:.5 G4:.5 | F#4:2", horn, -11, -0.25)
    for beat, chord in score.bars():
        score.add_arpeggio(beat, chord, 0.1, -12)
        if beat < 6:
            score.add(beat, drum(random, 73, 0.22), -7)
    score.add_pads(-20)
    return score.performance()
