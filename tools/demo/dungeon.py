"""The Roguelike template's doors, beasts and magic. All are mono."""

import numpy as np

from dsp import (Random, Signal, band_pass, burst, clock, drift, faded, grains, mixed, noise, outdoors, peaking_at,
                 phase_of, with_rms)
from effects import creak, footstep, near, steel, wood
from instruments import drum


def in_stone(random: Random, sound: Signal) -> Signal:
    return outdoors(random, sound, -14, 0.5)


def contour(seconds: float, values: list[float]) -> Signal:
    """Straight lines through evenly spaced values."""
    return np.asarray(np.interp(clock(seconds), np.linspace(0, seconds, len(values)), values))


def door_close(random: Random) -> Signal:
    return in_stone(random, mixed([(0, 0.3 * creak(random, 0.2, 110, 60, wood(random, 480, 0.012))),
                                   (0.2, wood(random, 110, 0.05, 0.002)), (0.23, 0.4 * steel(random, 900, 0.015))]))


def rattle(random: Random) -> Signal:
    """A latch that does not give."""
    return in_stone(random, mixed((start, mixed([(0, 0.6 * steel(random, near(random, 750), 0.014)),
                                                 (0, wood(random, 170, 0.02))])) for start in (0, 0.09, 0.2, 0.28)))


def crash(random: Random) -> Signal:
    planks = [(start, random.uniform(0.2, 0.5) * wood(random, near(random, 330, 0.4), 0.03))
              for start in random.uniform(0.08, 0.5, 6)]
    return in_stone(random, mixed([(0, wood(random, 100, 0.06, 0.0015)), (0, 0.7 * burst(random, 900, 1.2, 0.05)),
                                   (0.01, 0.6 * grains(random, 60, 0.1, 1600)), *planks]))


def blow(random: Random, hz: float, decay_seconds: float) -> Signal:
    """On something soft."""
    return mixed([(0, drum(random, hz, decay_seconds)), (0, 0.8 * burst(random, 5 * hz, 1, decay_seconds / 2))])


def stairs(random: Random) -> Signal:
    return in_stone(random, mixed((0.2 * step, 0.8**step * footstep(random)) for step in range(4)))


def chewing(random: Random) -> Signal:
    return mixed((0.2 * bite, grains(random, 40, 0.025, 1200)) for bite in range(3))


def bubbles(random: Random, count: int, seconds: float) -> Signal:
    def bubble() -> Signal:
        time = clock(0.09)
        ring = np.sin(phase_of(random.uniform(500, 1300) * (1 + 8 * time))) * np.exp(-time / 0.016)
        return faded(ring, 0.001, 0.01)

    starts = np.linspace(0, seconds, count) * random.uniform(0.8, 1, count)
    return in_stone(random, mixed((start, bubble()) for start in starts))


def splash(random: Random) -> Signal:
    return mixed([(0, burst(random, 1300, 1, 0.09, attack=0.01)), (0.08, 0.2 * bubbles(random, 12, 0.5))])


def glass(random: Random) -> Signal:
    return mixed([(0, 0.8 * burst(random, 2600, 0.6, 0.02)),
                  *((start, np.exp(-5 * start) * steel(random, near(random, 2100, 0.3), 0.03))
                    for start in random.uniform(0, 0.35, 12))])


def explosion(random: Random) -> Signal:
    return np.asarray(np.tanh(2 * mixed([(0, burst(random, 160, 1.3, 0.18, attack=0.003)),
                                         (0, 0.6 * burst(random, 900, 1, 0.05)),
                                         (0.1, 0.15 * grains(random, 50, 0.2, 1200))])))


def zap(random: Random) -> Signal:
    seconds = 0.45
    phase = phase_of(contour(seconds, [1900, 700, 350, 200]))
    return faded(np.sin(phase + 2 * np.sin(0.37 * phase)) + 0.2 * noise(random, seconds, 2200, 0.7), 0.004, 0.3)


def hiss(random: Random) -> Signal:
    return faded(noise(random, 0.6, 3200, 0.45), 0.03, 0.35)


def tone(random: Random, seconds: float, pitches_hz: list[float]) -> Signal:
    """A whistle, a squeak or a wail."""
    phase = phase_of(contour(seconds, pitches_hz) * (1 + 0.012 * drift(random, seconds, 14)))
    return faded(np.sin(phase) + 0.2 * np.sin(2 * phase), 0.02, seconds / 3)


def cry(random: Random, seconds: float, pitches_hz: list[float], mouth_hz: float, roughness: float) -> Signal:
    """A throat's harmonics and breath, through one resonance of the mouth."""
    phase = phase_of(contour(seconds, pitches_hz) * (1 + 0.05 * roughness * drift(random, seconds, 40)))
    throat = mixed((0, np.sin(number * phase) / number) for number in range(1, int(5000 / max(pitches_hz))))
    source = with_rms(0, throat) * np.exp(0.5 * roughness * drift(random, seconds, 30))
    mouth = band_pass(source + 0.3 * roughness * noise(random, seconds, mouth_hz, 1), mouth_hz / 1.6, mouth_hz * 1.6)
    return peaking_at(0, faded(mouth, 0.015, seconds / 2))


def bark(random: Random) -> Signal:
    return in_stone(random, mixed((start, cry(random, 0.14, [330, 440, 260], 900, 0.6)) for start in (0, 0.24)))
