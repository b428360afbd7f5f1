"""Brings a raw sound to its level, and checks what a decoder gives back."""

import numpy as np
from scipy import signal

from dsp import RATE_HZ, Signal, band_pass, faded, frames, gain

CEILING_DB = -3
MAX_SEAM_RATIO = 1
# The two stages of ITU-R BS.1770's K-weighting at 48 kHz.
K_WEIGHTING = [[1.53512485958697, -2.69169618940638, 1.19839281085285, 1, -1.69065929318241, 0.73248077421585],
               [1, -2, 1, 1, -1.99004745483398, 0.99007225036621]]


def decibels(amplitude: float) -> float:
    return float(20 * np.log10(max(amplitude, 1e-10)))


def peak_db(sound: Signal) -> float:
    return decibels(np.abs(sound).max())


def columns(sound: Signal) -> Signal:
    return sound.reshape(len(sound), -1)


def loudness_lufs(sound: Signal, loop: bool) -> float:
    """Of a whole loop, or of a one-shot's loudest 400 ms."""
    power = (signal.sosfilt(K_WEIGHTING, columns(sound), axis=0) ** 2).sum(axis=1)
    window = len(power) if loop else frames(0.4)
    return float(10 * np.log10(signal.fftconvolve(power, np.ones(window)).max() / window) - 0.691)


def mastered(sound: Signal, lufs: float, loop: bool) -> Signal:
    """Without rumble or fizz, and at the given loudness unless its peak is in the way."""
    if loop:
        # The second lap finds the filters as the first one left them.
        sound = band_pass(np.concatenate([sound, sound]), 35, 9000)[len(sound):]
    else:
        sound = band_pass(sound, 35, 9000)
        audible = np.flatnonzero(np.abs(columns(sound)).max(axis=1) > gain(peak_db(sound) - 54))
        sound = sound[:audible[-1]]
        sound = faded(sound, 0.0003, min(0.08, 0.3 * len(sound) / RATE_HZ))
    return sound * gain(min(lufs - loudness_lufs(sound, loop), CEILING_DB - peak_db(sound)))


def seam_ratio(loop: Signal) -> float:
    """The treble at the join, against the most that is usual nearby. A click gives several times 1."""
    reach = frames(0.1)
    roughness = np.abs(np.diff(np.concatenate([loop[-reach:], loop[:reach]]), n=2, axis=0))
    return float(roughness[reach - 2:reach].max() / np.percentile(roughness, 99.9))


def treble_db(sound: Signal) -> float:
    """The share of the energy that lies above 8 kHz."""
    power = np.abs(np.fft.rfft(sound, axis=0)) ** 2
    return decibels(np.sqrt(power[np.fft.rfftfreq(len(sound), 1 / RATE_HZ) > 8000].sum() / power.sum()))


def faults(decoded: Signal, lufs: float, loop: bool) -> list[str]:
    found = {
        "peaks too high": peak_db(decoded) > CEILING_DB + 1,
        "misses its loudness": abs(loudness_lufs(decoded, loop) - lufs) > 1.5,
        "has a DC offset": peak_db(columns(decoded).mean(axis=0)) > -60,
        "is harsh": treble_db(decoded) > -20,
        "clicks at its seam": loop and seam_ratio(decoded) > MAX_SEAM_RATIO,
        "clicks at its start or end": not loop and peak_db(decoded[[0, -1]]) > -60,
    }
    return [fault for fault, present in found.items() if present]
