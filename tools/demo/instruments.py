"""The band. Pitches are MIDI note numbers, and every note peaks near 1."""

from functools import cache

import numpy as np

from dsp import (Random, Signal, burst, clock, drift, faded, frames, mixed, noise, panned, peaking_at, phase_of,
                 ringing)


def hertz(note: float) -> float:
    return float(440 * 2 ** ((note - 69) / 12))


@cache
def string(note: int, sustain_seconds: float, brightness_hz: float) -> Signal:
    """The modes of a string plucked off centre. It swings in two planes, one loud and brief, one quiet and long."""
    modes = []
    for number in range(1, 25):
        hz = hertz(note) * number * (1 + 2e-5 * (number**2 - 1))
        radiated = hz / (hz + 200) / (1 + (hz / brightness_hz) ** 2)
        amplitude = radiated * np.sin(np.pi * number * 0.17) / number**1.15
        decay = sustain_seconds / (1 + (hz / 1100) ** 1.4)
        modes += [(hz, amplitude, 0.35 * decay), (hz * 1.0007, 0.6 * amplitude, decay)]
    soundboard = [(105, 0.04, 0.03), (205, 0.04, 0.022), (390, 0.03, 0.012)]
    return faded(ringing([*modes, *soundboard], 0.00015), 0.002, 0.05)


def harp(note: int, seconds: float) -> Signal:
    """Damped after `seconds`, so that one chord does not ring through the next."""
    return faded(string(note, 1.1, 3000)[:frames(seconds + 0.35)], 1e-4, 0.35)


def lute(note: int, seconds: float) -> Signal:
    return faded(string(note, 0.5, 4500)[:frames(seconds + 0.1)], 1e-4, 0.1)


def flute(random: Random, note: int, seconds: float) -> Signal:
    seconds += 0.07
    time = clock(seconds)
    vibrato = np.sin(2 * np.pi * random.uniform(4.7, 5.2) * time) * np.clip((time - 0.25) / 0.5, 0, 1)
    phase = phase_of(hertz(note) * (1 + 0.004 * vibrato + 0.0008 * drift(random, seconds, 7)))
    tone = mixed((0, level * np.sin(number * phase)) for number, level in enumerate([1, 0.24, 0.13, 0.03, 0.015], 1))
    breath = (noise(random, seconds, 2000, 0.7) * (0.01 + 0.035 * np.exp(-time / 0.05))
              + 0.02 * noise(random, seconds, hertz(note), 0.1))
    swell = 0.78 + 0.22 * np.sin(np.pi * time / seconds) + 0.05 * vibrato
    return faded(0.85 * (tone + breath) * swell, 0.06, 0.13)


def horn(random: Random, note: int, seconds: float) -> Signal:
    """Brass grows brighter as it grows louder, and the lips slide up to the note."""
    seconds += 0.08
    time = clock(seconds)
    breath = faded(0.82 + 0.12 * np.sin(np.pi * time / seconds) + 0.15 * np.exp(-time / 0.15)
                   + 0.02 * drift(random, seconds, 6), 0.065, 0.16)
    phase = phase_of(hertz(note) * (1 - 0.03 * np.exp(-time / 0.03) + 0.0014 * drift(random, seconds, 9)))
    bell_hz = 280 + 950 * breath**2
    tone = mixed((0, np.sin(number * phase + 0.4 * number**2) / number**0.45
                  / (1 + (number * hertz(note) / bell_hz) ** 3)) for number in range(1, int(6000 / hertz(note))))
    return peaking_at(0, (tone + 0.012 * noise(random, seconds, 900, 0.8)) * breath)


def pad(random: Random, note: int, seconds: float) -> Signal:
    """Three muted bowed strings, slightly apart in pitch and place. Stereo."""
    seconds += 0.45

    def player(cents: float) -> Signal:
        hz = hertz(note + cents / 100) * (1 + 0.0012 * drift(random, seconds, 4))
        phase = phase_of(hz) + random.uniform(0, 2 * np.pi)
        return mixed((0, np.sin(number * phase) / number / (1 + (number * hertz(note) / 1000) ** 2))
                     for number in range(1, 11))

    section = mixed((0, panned(player(cents), pan)) for cents, pan in [(-6, -0.8), (0, 0), (6, 0.8)])
    return faded(0.4 * section, 0.5, 0.6)


def drum(random: Random, hz: float, decay_seconds: float) -> Signal:
    """The modes of a round skin, which sinks in pitch as the blow fades."""
    time = clock(7 * decay_seconds)
    phase = phase_of(hz * (1 + 0.25 * np.exp(-time / 0.03)))
    skin = mixed((0, np.sin(ratio * phase) * np.exp(-time * ratio / decay_seconds) * random.uniform(0.7, 1) / ratio)
                 for ratio in (1, 1.594, 2.136, 2.296, 2.653, 2.918, 3.156, 3.501))
    return peaking_at(0, mixed([(0, faded(skin, 0.002, decay_seconds)), (0, 0.6 * burst(random, 700, 1.1, 0.014))]))


def shaker(random: Random) -> Signal:
    return burst(random, 4800, 0.45, 0.024, attack=0.014)


def marimba(note: int, decay_seconds: float) -> Signal:
    """A bar carved so that its overtones lie at 4 and 10 times its pitch."""
    hz = hertz(note)
    return ringing([(hz, 1, decay_seconds), (4 * hz, 0.3, decay_seconds / 4), (10 * hz, 0.1, decay_seconds / 12)],
                   contact_seconds=0.0005)
