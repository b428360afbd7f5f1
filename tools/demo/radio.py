"""Spoken lines, in a room or as heard over a field radio."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
import soundfile
from scipy import signal

from dsp import RATE_HZ, Random, Signal, band_pass, burst, clock, faded, frames, mixed, noise, outdoors, peaking_at


def speech(text: str, voice: str, words_a_minute: int = 160) -> Signal:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "speech.wav"
        subprocess.run(["espeak-ng", "-v", voice, "-s", str(words_a_minute), "-p", "42", "-z", "-w", file, "--stdin"],
                       input=text, text=True, check=True)
        samples, rate_hz = soundfile.read(file)
    return np.asarray(signal.resample_poly(samples, RATE_HZ, rate_hz))


def line(random: Random, text: str, voice: str, seconds: float) -> Signal:
    """In a small room, at the slowest pace that is over in time."""
    for words_a_minute in range(120, 220, 4):
        words = speech(text, voice, words_a_minute)
        if len(words) <= frames(seconds - 0.05):
            return outdoors(random, words, -20, 0.3)[:frames(seconds)]
    raise ValueError(f"{text!r} does not fit in {seconds} s")


def call(random: Random, text: str, voice: str) -> Signal:
    """A key beep, the words over a faint carrier, and the squelch closing."""
    words = np.tanh(peaking_at(4, band_pass(speech(text, voice), 350, 2800)))
    seconds = len(words) / RATE_HZ + 0.24
    beep = faded(np.sin(2 * np.pi * 1175 * clock(0.07)), 0.008, 0.02)
    carrier = faded(noise(random, seconds, 1500, 0.9), 0.02, 0.02)
    squelch = burst(random, 1700, 0.7, 0.04, attack=0.008)
    return band_pass(mixed([(0, 0.13 * beep), (0, 0.005 * carrier), (0.16, words), (seconds - 0.03, 0.3 * squelch)]),
                     280, 3400, order=4)
