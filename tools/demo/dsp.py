"""Building blocks of the demo's sounds. A signal is mono, or has one column a channel."""

from typing import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy import signal

Signal = NDArray[np.float64]
Random = np.random.Generator

RATE_HZ = 48000


def frames(seconds: float) -> int:
    return round(seconds * RATE_HZ)


def clock(seconds: float) -> Signal:
    """The time of each frame."""
    return np.arange(frames(seconds), dtype=np.float64) / RATE_HZ


def gain(db: float) -> float:
    return float(10 ** (db / 20))


def peaking_at(db: float, sound: Signal) -> Signal:
    return sound * (gain(db) / float(np.abs(sound).max()))


def with_rms(db: float, sound: Signal) -> Signal:
    return sound * (gain(db) / float(np.sqrt(np.mean(sound**2))))


def low_pass(sound: Signal, hz: float, order: int = 2) -> Signal:
    return np.asarray(signal.sosfilt(signal.butter(order, hz, "lowpass", fs=RATE_HZ, output="sos"), sound, axis=0))


def high_pass(sound: Signal, hz: float, order: int = 2) -> Signal:
    return np.asarray(signal.sosfilt(signal.butter(order, hz, "highpass", fs=RATE_HZ, output="sos"), sound, axis=0))


def band_pass(sound: Signal, low_hz: float, high_hz: float, order: int = 2) -> Signal:
    return low_pass(high_pass(sound, low_hz, order), high_hz, order)


def convolved(sound: Signal, response: Signal) -> Signal:
    return np.asarray(signal.fftconvolve(sound, response))


def faded(sound: Signal, in_seconds: float, out_seconds: float) -> Signal:
    time = np.arange(len(sound)) / RATE_HZ
    rise, fall = np.minimum(time / in_seconds, 1), np.minimum(time[::-1] / out_seconds, 1)
    return np.asarray((sound.T * (np.sin(rise * np.pi / 2) * np.sin(fall * np.pi / 2)) ** 2).T)


def phase_of(hz: Signal) -> Signal:
    return np.asarray(2 * np.pi * np.cumsum(hz) / RATE_HZ)


def panned(sound: Signal, pan: float) -> Signal:
    angle = (pan + 1) * np.pi / 4
    return np.outer(sound, [np.cos(angle), np.sin(angle)])


def mixed(parts: Iterable[tuple[float, Signal]]) -> Signal:
    """The sum of sounds, each given with its start in seconds."""
    placed = [(frames(start), sound) for start, sound in parts]
    total = np.zeros((max(start + len(sound) for start, sound in placed), *placed[0][1].shape[1:]))
    for start, sound in placed:
        total[start:start + len(sound)] += sound
    return total


def wrapped(sound: Signal, seconds: float) -> Signal:
    """A loop: whatever rings on past its end is heard over its start."""
    length = frames(seconds)
    loop = np.zeros((length, *sound.shape[1:]))
    for start in range(0, len(sound), length):
        lap = sound[start:start + length]
        loop[:len(lap)] += lap
    return loop


def noise(random: Random, seconds: float, centre_hz: float, octaves: float) -> Signal:
    """A bell-shaped band of pink noise with an RMS of 1. It is built as a spectrum, so it loops."""
    length = frames(seconds)
    hz = np.fft.rfftfreq(length, 1 / RATE_HZ)[1:]
    shape = np.exp(-0.5 * (np.log2(hz / centre_hz) / octaves) ** 2) / np.sqrt(hz)
    spectrum = shape * (random.standard_normal(len(hz)) + 1j * random.standard_normal(len(hz)))
    return with_rms(0, np.fft.irfft(np.concatenate([[0], spectrum]), length))


def drift(random: Random, seconds: float, hz: float) -> Signal:
    """A random curve with an RMS of 1, made of waves up to about `hz`. It loops."""
    cycles = np.arange(1, round(3 * hz * seconds) + 2)
    spectrum = np.exp(-((cycles / (hz * seconds)) ** 2) + 2j * np.pi * random.random(len(cycles)))
    return with_rms(0, np.fft.irfft(np.concatenate([[0], spectrum]), frames(seconds)))


def burst(random: Random, centre_hz: float, octaves: float, decay_seconds: float, attack: float = 0.0005) -> Signal:
    seconds = attack + 8 * decay_seconds
    sound = noise(random, seconds, centre_hz, octaves) * np.exp(-clock(seconds) / decay_seconds)
    return peaking_at(0, faded(sound, attack, decay_seconds))


def ringing(modes: Iterable[tuple[float, float, float]], contact_seconds: float = 0.0003) -> Signal:
    """A struck object, from each mode's frequency, amplitude and decay time. A longer contact is a softer blow."""
    def ring(hz: float, amplitude: float, decay_seconds: float) -> Signal:
        time = clock(8 * decay_seconds)
        return faded(amplitude * np.sin(2 * np.pi * hz * time) * np.exp(-time / decay_seconds), 1e-5, decay_seconds)

    response = mixed((0, ring(*mode)) for mode in modes if mode[0] < 12000)
    return peaking_at(0, convolved(response, np.hanning(frames(contact_seconds) + 2)))


def grains(random: Random, count: int, spread_seconds: float, centre_hz: float) -> Signal:
    """Splinters, gravel or debris: tiny bursts that thin out."""
    starts = random.exponential(spread_seconds, count).clip(max=4 * spread_seconds)
    return peaking_at(0, mixed(
        (start, burst(random, centre_hz * 2 ** random.normal(0, 0.45), 0.4, random.uniform(0.001, 0.004))
         * random.uniform(0.2, 1) * np.exp(-0.6 * start / spread_seconds)) for start in starts))


def echo_of(random: Random, sound: Signal, decay_seconds: float) -> Signal:
    """Diffuse reverberation, 60 dB down after `decay_seconds`, and sooner in the treble."""
    time = clock(decay_seconds)
    bands = [(180, 1.0, 0.45), (600, 0.9, 0.8), (1800, 0.65, 1.0), (5000, 0.35, 0.8)]
    tail = mixed((0, level * noise(random, decay_seconds, hz, 0.7) * np.exp(-6.9 * time / (decay_seconds * share)))
                 for hz, share, level in bands)
    response = mixed([(0.014, faded(tail, 0.012, 0.05))])
    return convolved(sound, response / np.linalg.norm(response))


def outdoors(random: Random, sound: Signal, wet_db: float = -20, decay_seconds: float = 0.45) -> Signal:
    return mixed([(0, sound), (0, gain(wet_db) * echo_of(random, sound, decay_seconds))])


def in_room(random: Random, stereo: Signal, wet_db: float, decay_seconds: float) -> Signal:
    wet = np.column_stack([echo_of(random, stereo.mean(axis=1), decay_seconds) for _ in range(2)])
    return mixed([(0, stereo), (0, gain(wet_db) * wet)])
