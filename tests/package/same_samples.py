#!/usr/bin/env python3
"""Succeeds if a float WAV holds exactly the samples of a raw file, and they are not all silence."""

import sys
from pathlib import Path


def samples_of(wav: bytes) -> bytes:
    at = 12
    while True:
        size = int.from_bytes(wav[at + 4:at + 8], "little")
        if wav[at:at + 4] in (b"data", b""):
            return wav[at + 8:at + 8 + size]
        at += 8 + size + size % 2


def main() -> int:
    expected = samples_of(Path(sys.argv[1]).read_bytes())
    return 0 if any(expected) and expected == Path(sys.argv[2]).read_bytes() else 1


if __name__ == "__main__":
    sys.exit(main())
