"""Menu, work and battle sounds. Each call gives a new variation."""

import numpy as np

from dsp import (Random, Signal, burst, clock, convolved, drift, faded, grains, high_pass, mixed, noise, outdoors,
                 peaking_at, phase_of, ringing)
from instruments import drum, horn, marimba

FREE_BAR_RATIOS = (1, 2.756, 5.404, 8.933, 13.34, 18.64)


def near(random: Random, value: float, share: float = 0.1) -> float:
    return value * random.uniform(1 - share, 1 + share)


def wood(random: Random, hz: float, decay_seconds: float, contact_seconds: float = 0.0004) -> Signal:
    """Many close modes, the higher ones damped sooner."""
    ratios = np.concatenate([[1], 1 + np.cumsum(random.uniform(0.25, 0.8, 22))])
    return ringing(((hz * ratio, random.choice([-1, 1]) * random.uniform(0.4, 1) / ratio**0.5,
                     decay_seconds / ratio**0.7) for ratio in ratios), contact_seconds)


def steel(random: Random, hz: float, decay_seconds: float) -> Signal:
    """A bar whose modes come in close pairs, which beat."""
    modes = [(near(random, hz * ratio, 0.03), random.uniform(0.4, 1)) for ratio in FREE_BAR_RATIOS]
    return ringing(((mode_hz * split, level * share, decay_seconds / (1 + mode_hz / 4500))
                    for mode_hz, level in modes for split, share in ((1, 1), (near(random, 1, 0.006), 0.5))), 0.0002)


def whoosh(random: Random, seconds: float, from_hz: float, to_hz: float) -> Signal:
    """Air past something fast: a band of noise that swells and slides."""
    progress = clock(seconds) / seconds
    bands = mixed((0, noise(random, seconds, from_hz * (to_hz / from_hz) ** place, 0.3)
                   * np.exp(-(((progress - place) / 0.2) ** 2))) for place in np.linspace(0, 1, 7))
    return peaking_at(0, faded(bands, 0.5 * seconds, 0.5 * seconds))


def creak(random: Random, seconds: float, from_hz: float, to_hz: float, body: Signal) -> Signal:
    """Stick and slip: an uneven train of tiny blows on a body."""
    rate = np.linspace(from_hz, to_hz, len(clock(seconds))) * (1 + 0.07 * drift(random, seconds, 25))
    slips = np.diff(np.floor(phase_of(rate) / (2 * np.pi)), prepend=0) * random.uniform(0.5, 1, len(rate))
    return peaking_at(0, convolved(faded(slips, 0.4 * seconds, 0.3 * seconds), body))


def chime(random: Random, notes: list[int], step_seconds: float, decay_seconds: float) -> Signal:
    bars = mixed((step * step_seconds, marimba(note, decay_seconds)) for step, note in enumerate(notes))
    return outdoors(random, bars, -20, 0.6)


def click(random: Random) -> Signal:
    return mixed([(0, wood(random, near(random, 880, 0.05), 0.009)), (0, 0.4 * marimba(69, 0.012))])


def confirm(random: Random) -> Signal:
    return chime(random, [74, 81], 0.085, 0.1)


def error(random: Random) -> Signal:
    return chime(random, [62, 58], 0.13, 0.075)


def building_done(random: Random) -> Signal:
    return chime(random, [62, 69, 74, 78], 0.1, 0.18)


def axe(random: Random) -> Signal:
    return outdoors(random, mixed([
        (0, wood(random, near(random, 260, 0.15), 0.032)), (0, 0.5 * wood(random, near(random, 110), 0.04, 0.003)),
        (0, 0.6 * burst(random, 1700, 0.9, 0.009)), (0.008, 0.25 * grains(random, 16, 0.03, 2200))]), -17)


def pick(random: Random) -> Signal:
    return outdoors(random, mixed([
        (0, 0.65 * steel(random, near(random, 1350), 0.05)), (0, burst(random, 1900, 1, 0.007)),
        (0, 0.55 * wood(random, near(random, 190), 0.016, 0.001)), (0.03, 0.2 * grains(random, 18, 0.06, 2000))]))


def hammer(random: Random) -> Signal:
    return outdoors(random, mixed([
        (0, wood(random, near(random, 390, 0.12), 0.026)), (0, 0.4 * wood(random, near(random, 170), 0.045, 0.002)),
        (0, 0.22 * steel(random, near(random, 2100), 0.022))]), -17)


def saw(random: Random) -> Signal:
    """A push and a lighter pull, the teeth plucking one plank."""
    plank = wood(random, near(random, 430), 0.005)

    def stroke(seconds: float, teeth_hz: float) -> Signal:
        dust = faded(noise(random, seconds, 2000, 0.7), 0.4 * seconds, 0.3 * seconds)
        return mixed([(0, creak(random, seconds, 0.7 * teeth_hz, teeth_hz, plank)), (0, 0.08 * dust)])

    push = near(random, 0.33)
    return outdoors(random, mixed([(0, stroke(push, near(random, 190))),
                                   (push + 0.03, 0.6 * stroke(near(random, 0.27), near(random, 240)))]), -24, 0.3)


def footstep(random: Random) -> Signal:
    """Heel, then toe, on a gravel path."""
    def tread(weight: float) -> Signal:
        return mixed([(0, weight * burst(random, near(random, 190), 0.7, 0.02, attack=0.005)),
                      (0.004, 0.75 * grains(random, 70, 0.028, 1500))])

    return mixed([(0, tread(1)), (near(random, 0.085, 0.2), 0.6 * tread(0.6))])


def sword(random: Random) -> Signal:
    """Two blades meet, and slide apart."""
    blades = [(0, 0.7 * high_pass(steel(random, near(random, hz, 0.15), 0.15), 1200)) for hz in (290, 430, 610, 1150)]
    return outdoors(random, mixed([*blades, (0, 0.7 * burst(random, 2400, 0.9, 0.008)),
                                   (0.01, 0.12 * whoosh(random, 0.15, 2600, 4200))]))


def shield(random: Random) -> Signal:
    return outdoors(random, mixed([
        (0, wood(random, near(random, 150), 0.05, 0.0008)), (0, 0.5 * drum(random, near(random, 95), 0.05)),
        (0, 0.2 * steel(random, near(random, 520), 0.075)), (0, 0.45 * burst(random, 1300, 0.9, 0.011))]))


def arrow_fly(random: Random) -> Signal:
    string_hz = near(random, 135)
    bowstring = ringing(((string_hz * number, 1 / number, 0.05 / number**0.5) for number in range(1, 12)), 0.0008)
    flight = whoosh(random, near(random, 0.42), near(random, 3000), near(random, 900))
    return mixed([(0, 0.55 * bowstring), (0, 0.25 * burst(random, 1200, 0.8, 0.006)), (0.01, 0.8 * flight)])


def arrow_hit(random: Random) -> Signal:
    """The point goes in and the shaft quivers."""
    quiver_hz, shaft = near(random, 36, 0.15), wood(random, near(random, 420), 0.008)
    quiver = [(swing / quiver_hz, 0.33 * 0.72**swing * shaft) for swing in range(1, 12)]
    return outdoors(random, mixed([(0, wood(random, near(random, 230), 0.02)),
                                   (0, 0.5 * burst(random, 2200, 0.8, 0.004)), *quiver]))


def catapult(random: Random) -> Signal:
    """The ropes strain, the latch goes, the arm hits its beam and the stone flies off."""
    strain = near(random, 0.42)
    return outdoors(random, mixed([
        (0, 0.3 * creak(random, strain, 24, near(random, 65), wood(random, near(random, 310), 0.011))),
        (strain, 0.4 * wood(random, near(random, 620), 0.012)), (strain, 0.3 * whoosh(random, 0.2, 250, 700)),
        (strain + 0.16, wood(random, near(random, 88), 0.08, 0.0012)),
        (strain + 0.16, 0.6 * drum(random, near(random, 58), 0.12)),
        (strain + 0.27, 0.25 * wood(random, near(random, 120), 0.04, 0.0015)),
        (strain + 0.2, 0.22 * whoosh(random, 0.75, 900, 280))]), -15, 0.9)


def boulder_hit(random: Random) -> Signal:
    return outdoors(random, mixed([
        (0, 0.7 * drum(random, near(random, 52), 0.13)), (0, burst(random, 160, 1.1, 0.13, attack=0.003)),
        (0, 0.5 * burst(random, 1000, 1, 0.03)), (0.04, 0.45 * grains(random, 90, 0.2, 1100))]), -15, 0.9)


def horn_call(random: Random, notes: list[tuple[int, float]]) -> Signal:
    """Pitches and lengths in seconds, blown across a valley."""
    starts = np.cumsum([0.0] + [seconds for _, seconds in notes])
    call = mixed((start, horn(random, note, seconds)) for start, (note, seconds) in zip(starts, notes))
    return outdoors(random, call, -11, 1.6)
