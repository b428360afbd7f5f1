"""The pieces of the cues that have parts: steps by surface, a cannon's layers and an engine's loops. All are mono."""

import numpy as np

from ambience import bubble
from dsp import (Random, Signal, burst, clock, drift, echo_of, faded, grains, mixed, noise, outdoors, peaking_at,
                 with_rms, wrapped)
from effects import near, steel, whoosh, wood
from instruments import drum


def heel_and_toe(random: Random, heel: Signal, toe: Signal) -> Signal:
    return mixed([(0, heel), (near(random, 0.085, 0.2), 0.5 * toe)])


def step_grass(random: Random) -> Signal:
    def tread() -> Signal:
        return mixed([(0, burst(random, near(random, 140), 0.7, 0.022, attack=0.007)),
                      (0, 0.4 * burst(random, near(random, 2300), 0.8, 0.035, attack=0.014)),
                      (0.006, 0.15 * grains(random, 30, 0.03, 2800))])

    return heel_and_toe(random, tread(), tread())


def step_wood(random: Random) -> Signal:
    """A boot on the planks of a bridge."""
    def tread(hz: float) -> Signal:
        return mixed([(0, wood(random, near(random, hz), 0.035, 0.002)), (0, 0.2 * burst(random, 1400, 0.8, 0.006))])

    return outdoors(random, heel_and_toe(random, tread(125), tread(170)), -22, 0.3)


def step_water(random: Random) -> Signal:
    drops = peaking_at(0, mixed((start, bubble(random)) for start in random.exponential(0.07, 45).clip(max=0.3)))
    return mixed([(0, burst(random, near(random, 1300), 1, 0.05, attack=0.012)),
                  (0, 0.5 * burst(random, near(random, 220), 0.6, 0.025, attack=0.006)), (0.02, 0.7 * drops)])


def cannon_crack(random: Random) -> Signal:
    return outdoors(random, np.tanh(3 * mixed([(0, burst(random, near(random, 1100), 1.1, 0.028)),
                                               (0, 0.7 * burst(random, near(random, 350), 0.9, 0.045))])), -16)


def cannon_boom(random: Random) -> Signal:
    return np.asarray(np.tanh(1.6 * mixed([(0, drum(random, 56, 0.16)),
                                           (0, burst(random, 120, 1, 0.16, attack=0.003))])))


def cannon_echo(random: Random) -> Signal:
    """Off the sides of the valley, each duller than the last."""
    returns = mixed((start, level * burst(random, hz, 1, 0.09, attack=0.006))
                    for start, level, hz in ((0, 1, 420), (0.33, 0.5, 300), (0.8, 0.22, 200)))
    return mixed([(0, 0.5 * returns), (0, echo_of(random, returns, 1.5))])


def cannon_ball(random: Random) -> Signal:
    return mixed([(0, 0.3 * whoosh(random, 0.12, 2200, 1700)), (0, whoosh(random, 0.7, 1700, 450))])


def firing(random: Random, rpm: float) -> Signal:
    """One cylinder. Its resonances rise with the speed, so that a loop that is pitched meets its neighbour's tone."""
    scale = (rpm / 1000) ** 0.55
    return mixed([(0, wood(random, near(random, 85 * scale, 0.2), 0.016 / scale, 0.0016 / scale)),
                  (0, 0.9 * burst(random, 260 * scale, 1, 0.009 / scale, attack=0.001)),
                  (0.004, 0.05 * steel(random, near(random, 1100 * scale**0.5), 0.004))])


def engine(random: Random, rpm: float) -> Signal:
    """Four uneven cylinders. No two firings are alike, so two loops at one pitch add in power and cannot cancel."""
    seconds = 1.5
    count = round(seconds * rpm / 30)
    cylinders = [(firing(random, rpm), level) for level in (1, 0.7, 0.9, 0.6)]
    beats = mixed(((beat + random.uniform(0, 0.06)) * seconds / count,
                   cylinders[beat % 4][1] * mixed([(0, 0.6 * cylinders[beat % 4][0]), (0, firing(random, rpm))]))
                  for beat in range(count))
    pulse = 1 + 0.6 * np.cos(2 * np.pi * count / seconds * clock(seconds))
    intake = noise(random, seconds, 500 * (rpm / 1000) ** 0.55, 1) * pulse * np.exp(0.1 * drift(random, seconds, 6))
    return np.asarray(with_rms(0, wrapped(beats, seconds)) + 0.22 * intake)


def engine_stop(random: Random) -> Signal:
    """The last firings, ever slower, and a sigh of the valves."""
    starts = np.cumsum(0.036 * 1.13 ** np.arange(12)) - 0.036
    beats = [(start, 0.87**beat * firing(random, 800 - 30 * beat)) for beat, start in enumerate(starts)]
    return mixed([*beats, (0.75, 0.012 * faded(noise(random, 0.45, 1800, 0.7), 0.08, 0.35))])
