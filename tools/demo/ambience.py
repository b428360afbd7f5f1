"""Stereo loops, and single birds. A loop's noise and its swells repeat exactly, and its events wrap round the end."""

from typing import Callable

import numpy as np

from dsp import (Random, Signal, burst, clock, drift, faded, gain, grains, in_room, mixed, noise, outdoors, panned,
                 phase_of, with_rms, wrapped)


def bed(random: Random, seconds: float, centre_hz: float, octaves: float, swell: Signal) -> Signal:
    """Wide noise with an RMS of 1. The sides share a part, so that it has a middle and survives in mono."""
    left, middle, right = (noise(random, seconds, centre_hz, octaves) * swell for _ in range(3))
    return with_rms(0, np.column_stack([left + 0.7 * middle, right + 0.7 * middle]))


def whistle(random: Random, seconds: float, contour_hz: list[float]) -> Signal:
    time = clock(seconds)
    hz = np.interp(time, np.linspace(0, seconds, len(contour_hz)), contour_hz)
    phase = phase_of(hz * (1 + 0.012 * np.sin(2 * np.pi * random.uniform(35, 60) * time)))
    return faded(np.sin(phase) + 0.04 * np.sin(2 * phase), 0.3 * seconds, 0.5 * seconds)


def warbler(random: Random) -> Signal:
    """A wandering phrase of slurred notes."""
    lengths = random.uniform(0.07, 0.2, random.integers(5, 9))
    starts = np.cumsum(lengths + 0.04) - lengths
    return mixed((start, random.uniform(0.5, 1) * whistle(random, seconds, list(random.uniform(1800, 3100, 3))))
                 for start, seconds in zip(starts, lengths))


def finch(random: Random) -> Signal:
    """A trill that swells and falls."""
    count = int(random.integers(9, 14))
    return mixed((0.075 * step, 0.6 * np.sin(np.pi * (step + 1) / (count + 1))
                  * whistle(random, 0.05, [4300 - 60 * step, 3200 - 50 * step])) for step in range(count))


def tit(random: Random) -> Signal:
    """Two notes, three times over."""
    return mixed((0.36 * call + start, 0.5 * whistle(random, 0.12, contour)) for call in range(3)
                 for start, contour in ((0, [3650.0, 3800, 3700]), (0.16, [2900.0, 2800])))


def cuckoo(random: Random) -> Signal:
    return mixed((1.1 * call + start, 0.35 * whistle(random, seconds, contour)) for call in range(2)
                 for start, seconds, contour in ((0, 0.16, [700.0, 745, 720]), (0.3, 0.26, [590.0, 587, 575])))


def bird(random: Random, song: Callable[[Random], Signal]) -> Signal:
    """Mono, and with no wait before its first note."""
    sound = song(random)
    return outdoors(random, sound[np.flatnonzero(sound)[0]:], -11, 1)


def leaves(random: Random) -> Signal:
    """Short and even, for a cue that adds its own gusts."""
    seconds = 5
    flutter = np.exp(0.15 * drift(random, seconds, 9))
    return 0.7 * bed(random, seconds, 2000, 0.9, flutter) + bed(random, seconds, 380, 1, np.ones_like(flutter))


def forest(random: Random) -> Signal:
    seconds = 18
    breeze = np.exp(0.3 * drift(random, seconds, 0.2))
    leaves = bed(random, seconds, 2000, 0.9, breeze * np.exp(0.15 * drift(random, seconds, 9)))
    singers = [(0.5, warbler, -0.5), (2.9, finch, 0.7), (5.0, tit, 0.2), (6.9, warbler, -0.45), (8.8, cuckoo, 0.55),
               (11.2, finch, -0.8), (12.9, warbler, -0.5), (15.4, tit, 0.3)]
    birds = in_room(random, mixed((start, panned(song(random), pan)) for start, song, pan in singers), -7, 1.4)
    air = bed(random, seconds, 380, 1, breeze)
    return mixed([(0, gain(-35) * leaves), (0, gain(-32) * air), (0, gain(-14) * wrapped(birds, seconds))])


def wind(random: Random) -> Signal:
    """A gust is louder and higher at once."""
    seconds = 14
    gust = drift(random, seconds, 0.22) + 0.15 * drift(random, seconds, 1.5)
    rush = [level * bed(random, seconds, hz, 0.6, np.exp(depth * gust))
            for hz, level, depth in ((130, 0.7, 0.15), (350, 1, 0.3), (850, 0.5, 0.5), (2000, 0.14, 0.6))]
    howl = [0.17 * bed(random, seconds, 480 * 2 ** (0.28 * strength), 0.045, np.exp(-3 * (gust - strength) ** 2))
            for strength in np.linspace(-0.5, 1.5, 6)]
    return mixed((0, part) for part in rush + howl)


def bubble(random: Random) -> Signal:
    """A small bubble rings higher and more briefly than a large one, and rises in pitch as it surfaces."""
    hz = float(np.clip(1150 * 2 ** random.normal(0, 0.75), 260, 4500))
    damping = 0.043 * hz + 0.0014 * hz**1.5
    time = clock(6 / damping)
    ring = np.sin(phase_of(hz * (1 + random.uniform(0.03, 0.14) * damping * time))) * np.exp(-damping * time)
    return faded(ring * random.uniform(0.3, 1) ** 3 * (900 / hz) ** 0.15, 0.001, 0.003)


def river(random: Random) -> Signal:
    seconds = 10
    bubbles = mixed((start, panned(bubble(random), random.uniform(-0.85, 0.85)))
                    for start in random.uniform(0, seconds, 330 * seconds))
    flow = bed(random, seconds, 750, 1.3, np.exp(0.12 * drift(random, seconds, 3)))
    return with_rms(0, wrapped(in_room(random, bubbles, -12, 0.5), seconds)) + 0.45 * flow


def campfire(random: Random) -> Signal:
    seconds = 10
    flames = bed(random, seconds, 140, 0.9, np.exp(0.28 * drift(random, seconds, 4)))
    hiss = bed(random, seconds, 2600, 0.8, np.exp(0.45 * drift(random, seconds, 6)))
    ticks = [burst(random, random.uniform(1200, 4200), 0.7, random.uniform(0.0006, 0.002))
             * random.uniform(0.3, 1) ** 3 for _ in range(26 * seconds)]
    snaps = [grains(random, 6, 0.025, 1300) * random.uniform(0.6, 1.2) for _ in range(2 * seconds)]
    crackle = mixed((random.uniform(0, seconds), panned(sound, random.uniform(-0.6, 0.6))) for sound in ticks + snaps)
    return 0.04 * flames + 0.007 * hiss + wrapped(in_room(random, crackle, -18, 0.4), seconds)
