"""Hears a runtime through private sound systems, and compares the recording with the tone that it was asked to play."""

import array
import cmath
import json
import math
import os
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from commands import ROOT, Failure, run

GAME = ROOT / "tests/package/plays_aloud.c"
TONE_HZ = 997
TONE_LEVEL = 0.5
MOST_ERROR_DB = -110
PATIENCE_S = 120
PULSE, ALSA = "libpulse.so.0", "libasound.so.2"


@dataclass(frozen=True)
class Case:
    title: str
    backend: str = "rtaudio"
    rate_hz: int = 48000
    missing: tuple[str, ...] = ()  # The libraries that cannot be loaded.


LINUX_CASES = (
    Case("PulseAudio"),
    Case("PulseAudio at 44.1 kHz", "pulse", 44100),
    Case("ALSA's PulseAudio plugin", "alsa"),
    Case("with no libasound", missing=(ALSA,)),
    Case("ALSA's file plugin, with no libpulse", missing=(PULSE,)),
    Case("with neither library", missing=(PULSE, ALSA)),
)
WINDOWS_CASES = (Case("WASAPI"), Case("WASAPI at 44.1 kHz", "wasapi", 44100))


def tone(frame: int, rate_hz: int) -> complex:
    """Left and right are a quarter turn apart, so a lost frame or a swap of sides shows, and no frame is silent."""
    return cmath.rect(TONE_LEVEL, 2 * math.pi * TONE_HZ * frame / rate_hz)


def write_catalog(folder: Path) -> None:
    """Its one cue is a second of the tone."""
    samples = b"".join(struct.pack("<ff", value.real, value.imag) for value in (tone(n, 48000) for n in range(48000)))
    header = struct.pack("<4sI4s4sIHHIIHH4sI", b"RIFF", 36 + len(samples), b"WAVE", b"fmt ", 16, 3, 2, 48000, 8 * 48000,
                         8, 32, b"data", len(samples))
    (folder / "tone.wav").write_bytes(header + samples)
    catalog = {"cuestack": 2, "banks": [{"name": "main", "cues": {"tone": {"clips": ["tone.wav"]}}}]}
    (folder / "catalog.json").write_text(json.dumps(catalog), "utf-8")


def error_db(recording: bytes, rate_hz: int) -> float:
    """The worst frame's error, against the tone. Only the time of its start is taken from the recording."""
    samples = array.array("f", recording[:len(recording) // 8 * 8])
    # An underrun inserts silent frames.
    frames = [frame for frame in map(complex, samples[::2], samples[1::2]) if abs(frame) > TONE_LEVEL / 2]
    if abs(len(frames) - rate_hz) > 2:
        raise Failure(f"{len(frames)} frames were heard, and not {rate_hz}")
    ringing = 0 if rate_hz == 48000 else rate_hz // 100
    steady = range(ringing, len(frames) - ringing)
    turn = sum(frames[n] / tone(n, rate_hz) for n in steady)
    turn = 1 if rate_hz == 48000 else turn / abs(turn)
    worst = max(abs(frames[n] - turn * tone(n, rate_hz)) for n in steady)
    return 20 * math.log10(max(worst / TONE_LEVEL, 1e-10))


def record(file: Path, rate_hz: int, command: Sequence[str]) -> int:
    """Inside with-null-audio."""
    with file.open("wb") as out, subprocess.Popen(
            ["parec", "--raw", "--format=float32le", f"--rate={rate_hz}", "--channels=2", "--latency-msec=50",
             f"--device={os.environ['NULL_AUDIO_MONITOR']}"], stdout=out) as recorder:
        try:
            wait_for_more(file, 8)
            status = subprocess.run(command, timeout=PATIENCE_S).returncode
            wait_for_more(file, 8 * rate_hz // 4)
            return status
        finally:
            recorder.terminate()


def wait_for_more(file: Path, size: int) -> None:
    goal, deadline = file.stat().st_size + size, time.monotonic() + PATIENCE_S
    while file.stat().st_size < goal:
        if time.monotonic() > deadline:
            raise Failure("parec records nothing")
        time.sleep(0.02)


def play(case: Case, game: Sequence[str | Path], env: Mapping[str, str], folder: Path) -> tuple[dict[str, str], bytes]:
    """What the game printed, and what was heard."""
    write_catalog(folder)
    recording, written = folder / "recording.raw", folder / "written.raw"
    device = f'type file file "{written}" format raw slave.pcm {{ type null }}' if case.missing else "type pulse"
    (folder / "alsa.conf").write_text(
        "pcm.plug { @args [ SLAVE ] @args.SLAVE { type string } type plug slave.pcm $SLAVE }\n"
        f"pcm.default {{ {device} }}\n", "utf-8")
    # The loader stops at the first file of the name, and refuses an empty one.
    for library in case.missing:
        (folder / library).touch()
    libraries = os.pathsep.join(filter(None, [str(folder), env.get("LD_LIBRARY_PATH")]))
    printed = run(ROOT / "tools/with-null-audio", sys.executable, __file__, recording, str(case.rate_hz),
                  "env", f"LD_LIBRARY_PATH={libraries}", *game, "catalog.json", case.backend, cwd=folder,
                  env={**env, "NULL_AUDIO_RATE": str(case.rate_hz), "ALSA_CONFIG_PATH": str(folder / "alsa.conf")})
    report = dict(line.split("=", 1) for line in printed.splitlines() if "=" in line)
    if report.get("closed") != "yes":  # Wine can exit with 0 after a crash.
        raise Failure(f"the game did not reach its end: {printed}")
    return report, (written if case.missing == (PULSE,) else recording).read_bytes()


def hear(case: Case, game: Sequence[str | Path], env: Mapping[str, str]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        report, recording = play(case, game, env, Path(folder))
    if len(case.missing) == 2:
        if report["state"] != "silent" or not all(library in report["problem"] for library in case.missing):
            raise Failure(f"it does not say why it is silent: {report}")
        return "time runs, and it says why it is silent"
    if report["state"] != "playing" or report["rate_hz"] != str(case.rate_hz):
        raise Failure(f"it does not play at {case.rate_hz} Hz: {report}")
    error = error_db(recording, case.rate_hz)
    if error > MOST_ERROR_DB:
        raise Failure(f"the recording is {error:.0f} dB from the tone: {report}")
    return f"heard within {error:.0f} dB"


def check(game: Sequence[str | Path], is_windows: bool, env: Mapping[str, str] | None = None) -> Iterator[str]:
    """A line for each case that passes. `game` runs a build of GAME, under Wine if need be. Raises `Failure`."""
    for case in WINDOWS_CASES if is_windows else LINUX_CASES:
        # On a busy machine the server or the recorder can lose sound, but a fault of ours shows every time.
        for tries_left in (2, 1, 0):
            try:
                yield f"{case.title}: {hear(case, game, env or {})}"
                break
            except Failure as failure:
                if not tries_left:
                    raise Failure(f"{case.title}: {failure}") from failure


if __name__ == "__main__":
    sys.exit(record(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3:]))
