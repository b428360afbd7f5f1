"""The templates' effects: a house, guns, a cockpit and a dungeon. All are mono."""

import numpy as np

from dsp import (Random, Signal, burst, clock, drift, echo_of, faded, gain, grains, mixed, noise, outdoors, peaking_at,
                 phase_of, ringing, wrapped)
from effects import creak, near, steel, whoosh, wood
from instruments import drum

# A bell's hum, prime, minor third, fifth, nominal and upper partials, each with its level.
BELL_PARTIALS = ((0.5, 0.35), (1, 0.7), (1.19, 0.6), (1.5, 0.25), (2, 1), (2.52, 0.3), (3.01, 0.35), (4.1, 0.15))


def knock(random: Random) -> Signal:
    door = wood(random, 135, 0.035, 0.0015)
    return outdoors(random, mixed([(0, door), (0.19, 0.8 * door), (0.37, 0.9 * door)]), -14, 0.5)


def door(random: Random) -> Signal:
    """The latch lifts, and the hinge complains."""
    return outdoors(random, mixed([(0, 0.5 * steel(random, 900, 0.015)), (0, 0.5 * wood(random, 210, 0.02)),
                                   (0.12, 0.6 * creak(random, 0.8, 45, 130, wood(random, 480, 0.012)))]), -15, 0.5)


def bell(random: Random) -> Signal:
    stroke = ringing((587 * ratio, level, 0.42 / ratio**0.6) for ratio, level in BELL_PARTIALS)
    return mixed([(0, stroke), (0, 0.2 * burst(random, 2500, 0.6, 0.004))])


def cricket(random: Random) -> Signal:
    """Two chirps of four pulses."""
    pulse = faded(np.sin(2 * np.pi * near(random, 4200, 0.03) * clock(0.02)), 0.006, 0.01)
    return mixed((chirp + 0.032 * number, pulse) for chirp in (0, 0.26) for number in range(4))


def pendulum(random: Random) -> Signal:
    beats = [(start, mixed([(0, wood(random, hz, 0.014)), (0, 0.3 * wood(random, 190, 0.04, 0.001))]))
             for start, hz in ((0.2, 980), (1.2, 760))]
    return wrapped(outdoors(random, mixed(beats), -12, 0.6), 2) + gain(-58) * noise(random, 2, 600, 1.5)


def shot(random: Random, body_hz: float, decay_seconds: float) -> Signal:
    """The crack, the blast and the bolt, driven into saturation."""
    return np.asarray(np.tanh(2 * mixed([
        (0, 0.8 * burst(random, 2200, 0.9, 0.006, attack=0.0002)),
        (0, burst(random, near(random, 4 * body_hz), 1.2, decay_seconds)),
        (0, 0.7 * drum(random, near(random, body_hz), decay_seconds)),
        (0.045, 0.1 * steel(random, near(random, 1300), 0.012))])))


def shot_echo(random: Random) -> Signal:
    return echo_of(random, burst(random, 450, 1, 0.03), 1.3)


def casing(random: Random) -> Signal:
    """Brass that bounces, each hop shorter than the last."""
    hz = near(random, 2700)
    return mixed((0.3 * (1 - 0.6**hop), 0.6**hop * steel(random, hz, 0.025)) for hop in range(4))


def reload(random: Random) -> Signal:
    def clack(hz: float) -> Signal:
        return mixed([(0, 0.6 * steel(random, hz, 0.014)), (0, wood(random, hz / 3, 0.012))])

    return mixed([(0, 0.6 * clack(1100)), (0.04, 0.15 * whoosh(random, 0.16, 1200, 2200)), (0.5, clack(750)),
                  (0.78, 0.6 * clack(1250)), (0.88, clack(900))])


def machine(random: Random, hz: int, roar_hz: float, roar: float, whine_hz: int) -> Signal:
    """A loop of a shaft's harmonics, rushing air and a whine. Whole hertz close on themselves."""
    seconds = 3
    time = clock(seconds)
    shaft = mixed((0, np.sin(2 * np.pi * (hz * number * time + random.random())) / number) for number in range(1, 14))
    air = noise(random, seconds, roar_hz, 1.3) * np.exp(0.1 * drift(random, seconds, 8))
    whine = np.sin(2 * np.pi * whine_hz * time + 2 * drift(random, seconds, 2))
    return mixed([(0, 0.5 * shaft), (0, roar * air), (0, 0.05 * whine)])


def heartbeat(random: Random) -> Signal:
    beats = [(0.1, burst(random, 70, 0.4, 0.04, attack=0.015)), (0.36, 0.7 * burst(random, 90, 0.4, 0.03, attack=0.01))]
    return wrapped(mixed(beats), 0.8) + gain(-54) * noise(random, 0.8, 300, 1.5)


def warning(random: Random, beeps: list[tuple[float, float]], beep_seconds: float, seconds: float) -> Signal:
    """A loop of evenly spaced beeps, each sliding from one pitch to another, over a headset's hiss."""
    def beep(from_hz: float, to_hz: float) -> Signal:
        phase = phase_of(np.linspace(from_hz, to_hz, len(clock(beep_seconds))))
        return faded(np.sin(phase) + 0.15 * np.sin(3 * phase), 0.008, 0.008)

    tones = mixed((0.005 + number * beep_seconds, beep(*pitches)) for number, pitches in enumerate(beeps))
    return wrapped(tones, seconds) + gain(-56) * noise(random, seconds, 1200, 1)


def missile(random: Random) -> Signal:
    return mixed([(0, 0.6 * burst(random, 300, 1, 0.05)), (0, 0.5 * burst(random, 1500, 1, 0.2, attack=0.04)),
                  (0.02, whoosh(random, 1.4, 1800, 350))])


def coins(random: Random) -> Signal:
    return mixed([(0, 0.2 * grains(random, 12, 0.06, 2500)),
                  *((start, random.uniform(0.3, 1) * steel(random, near(random, 2300, 0.25), 0.04))
                    for start in random.uniform(0, 0.3, 9))])


def fountain(random: Random) -> Signal:
    """Drops in a basin, in a stone room."""
    def drop() -> Signal:
        time = clock(0.09)
        ring = np.sin(phase_of(random.uniform(600, 1700) * (1 + 7 * time))) * np.exp(-time / 0.014)
        return faded(ring * random.uniform(0.4, 1) ** 2, 0.001, 0.01)

    seconds = 4
    drops = mixed((start, drop()) for start in random.uniform(0, seconds, 40 * seconds))
    return peaking_at(0, wrapped(outdoors(random, drops, -6, 1.2), seconds)) + 0.03 * noise(random, seconds, 1400, 1)
