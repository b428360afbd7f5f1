"""Runs other programs for the scripts that build and check the runtime."""

import os
import shlex
import subprocess
from collections.abc import Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "cuestack/runtime"
JOBS = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)


class Failure(Exception):
    """Its text is all that the user needs to see."""


def run(*command: str | Path, cwd: Path | None = None, env: Mapping[str, str] | None = None,
        timeout_s: float | None = None) -> str:
    """The program's standard output. All that it printed is shown only if it fails."""
    words = list(map(str, command))
    try:
        done = subprocess.run(words, cwd=cwd, env=os.environ | dict(env or {}), stdin=subprocess.DEVNULL,
                              capture_output=True, encoding="utf-8", errors="replace", timeout=timeout_s)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(f"{words[0]} did not run to its end: {error}") from error
    if done.returncode != 0:
        raise Failure(f"this ended with status {done.returncode}: {shlex.join(words)}\n{done.stdout}{done.stderr}")
    return done.stdout


def write_if_changed(file: Path, content: str | bytes) -> None:
    """Keeps the time of a file that is right already, so that nothing is rebuilt for it."""
    data = content.encode() if isinstance(content, str) else content
    if not file.is_file() or file.read_bytes() != data:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
