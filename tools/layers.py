#!/usr/bin/env python3
"""Checks the source tree's layout: the order of includes, the size of folders, and that tests mirror the code."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MOST_FILES = 40

# From the bottom up. A folder includes only itself and those before it.
LAYERS = {
    "engine": """include/cuestack base json catalog catalog/queries catalog/files commands catalog/checks dsp
                 media/codecs media/extra_codecs media/encoders media packs
                 playback/api playback/shared playback/mixer playback/rules playback/renderer playback/control scenario
                 devices devices/live devices/jack devices/linux devices/rtaudio devices/none
                 capi integrations/examples integrations/nethack""",
    "models": """base files settings edits edits/guards curves parts merge document
                 formats/sheet formats/midi formats/dreamfactory formats/fighters formats/nethack formats/sound_group
                 formats audio/conversion audio/peaks audio/layout audio/measuring
                 problems problems/audio export/tags export
                 import/sounds import/offers import/synthesis import
                 audition scenarios/replay scenarios script stacks workspace
                 actions labels tables""",
    "ui": """theme widgets conflicts files devices waveform import stacks mixer parts actions inspector browser cues
             music triggers space log scenarios problems console shell""",
    "app": "cli editor qml_menu",
}
ORDER = [f"{layer}/{folder}" for layer, folders in LAYERS.items() for folder in folders.split()]
# Tests of the whole product, and what tests share.
UNMIRRORED = ("bench", "fuzz", "manual", "package", "support")
INCLUDE = re.compile(r'^\s*#\s*include\s*"([^"]+)/[^/"]+"', re.MULTILINE)


def sources(top: str) -> list[Path]:
    files = (ROOT / top).rglob("*")
    return sorted(file.relative_to(ROOT) for file in files if file.suffix in (".h", ".hpp", ".c", ".cpp"))


def order_faults(file: Path) -> Iterator[str]:
    folder = file.parent.as_posix()
    if folder not in ORDER:
        yield f"{file}: its folder has no place in tools/layers.py"
        return
    allowed = ORDER[:ORDER.index(folder) + 1]
    for included in INCLUDE.findall((ROOT / file).read_text("utf-8")):
        if (ROOT / included).is_dir() and included not in allowed:
            yield f"{file}: includes {included}, which does not come before {folder}"


def faults() -> Iterator[str]:
    code = [file for layer in LAYERS for file in sources(layer)]
    tests = sources("tests")
    for file in code:
        yield from order_faults(file)
    for folder, count in Counter(file.parent for file in code + tests).items():
        if count > MOST_FILES:
            yield f"{folder}: {count} files, where {MOST_FILES} is the most"
    for folder in sorted({file.parent.relative_to("tests") for file in tests}):
        if not (ROOT / folder).is_dir() and not set(folder.parts) & set(UNMIRRORED):
            yield f"tests/{folder}: there is no {folder} for it to mirror"


def passes() -> bool:
    found = list(faults())
    for fault in found:
        print(fault)
    return not found


if __name__ == "__main__":
    sys.exit(0 if passes() else 1)
