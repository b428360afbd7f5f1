#!/usr/bin/python3
"""Synthesises the demo's audio. Needs espeak-ng, python3-numpy, python3-scipy and python3-soundfile."""

import argparse
import sys
import zlib
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Callable

import numpy as np
import soundfile

import ambience
import effects
import mastering
import music
import radio
from dsp import RATE_HZ, Random, Signal

AUDIO = Path(__file__).resolve().parents[2] / "resources/demo/audio"
BLOCK_FRAMES = 4096  # libsndfile's Vorbis encoder crashes on very large writes.


@dataclass(frozen=True)
class Recipe:
    file: str  # With several variations, `{}` stands for the number.
    synthesise: Callable[[Random], Signal]
    lufs: float
    variations: int = 1
    loop: bool = False


RECIPES = [
    Recipe("menu/click_{}.flac", effects.click, -30, 3),
    Recipe("menu/confirm.flac", effects.confirm, -20),
    Recipe("menu/error.flac", effects.error, -20),
    Recipe("menu/building_done.flac", effects.building_done, -20),
    Recipe("units/axe_{}.flac", effects.axe, -26, 4),
    Recipe("units/pick_{}.flac", effects.pick, -25, 4),
    Recipe("units/hammer_{}.flac", effects.hammer, -27, 4),
    Recipe("units/saw_{}.flac", effects.saw, -25, 3),
    Recipe("units/footstep_{}.flac", effects.footstep, -28, 5),
    Recipe("combat/sword_{}.flac", effects.sword, -23.5, 5),
    Recipe("combat/shield_{}.flac", effects.shield, -24, 4),
    Recipe("combat/arrow_fly_{}.flac", effects.arrow_fly, -24, 3),
    Recipe("combat/arrow_hit_{}.flac", effects.arrow_hit, -27, 3),
    Recipe("combat/catapult_{}.flac", effects.catapult, -22, 3),
    Recipe("combat/boulder_hit_{}.flac", effects.boulder_hit, -22, 3),
    Recipe("combat/horn_1.ogg", partial(effects.horn_call, notes=[(50, 0.45), (57, 1.3)]), -17),
    Recipe("combat/horn_2.ogg", partial(effects.horn_call, notes=[(57, 0.25), (57, 0.25), (62, 1.2)]), -17),
    Recipe("combat/horn_3.ogg", partial(effects.horn_call, notes=[(50, 0.3), (57, 0.3), (62, 0.5), (57, 0.9)]), -17),
    Recipe("ambience/forest.ogg", ambience.forest, -26, loop=True),
    Recipe("ambience/wind.ogg", ambience.wind, -25, loop=True),
    Recipe("ambience/river.ogg", ambience.river, -25, loop=True),
    Recipe("ambience/campfire.ogg", ambience.campfire, -28, loop=True),
    Recipe("music/dawn.ogg", music.dawn, -17),
    Recipe("music/peace.ogg", music.peace, -19, loop=True),
    Recipe("music/battle.ogg", music.battle, -19, loop=True),
    Recipe("music/harp_f.flac", music.harp_f, -24),
    Recipe("music/victory.ogg", music.victory, -17),
    Recipe("voice/scout_report.ogg",
           partial(radio.call, text="Scout here. Riders on the north road. Over.", voice="en-gb"), -19),
    Recipe("voice/hold_the_bridge.ogg",
           partial(radio.call, text="Understood. Hold the bridge. Out.", voice="en-us"), -19),
]


def write(file: Path, sound: Signal) -> Signal:
    """Gives what a decoder reads back."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with soundfile.SoundFile(file, "w", RATE_HZ, channels=mastering.columns(sound).shape[1]) as output:
        for start in range(0, len(sound), BLOCK_FRAMES):
            output.write(sound[start:start + BLOCK_FRAMES])
    return np.asarray(soundfile.read(file)[0])


def write_loop(file: Path, loop: Signal) -> Signal:
    """Vorbis codes the two ends apart, and its errors can leave a step. Moves the join until they agree."""
    for shift in range(100):
        decoded = write(file, np.roll(loop, -shift, axis=0))
        if mastering.seam_ratio(decoded) <= mastering.MAX_SEAM_RATIO:
            break
    return decoded


def make(name: str, recipe: Recipe) -> bool:
    # Seeded by name, so that adding a sound changes no other.
    random = np.random.default_rng(zlib.crc32(name.encode()))
    sound = mastering.mastered(recipe.synthesise(random), recipe.lufs, recipe.loop)
    decoded = (write_loop if recipe.loop else write)(AUDIO / name, sound)
    faults = mastering.faults(decoded, recipe.lufs, recipe.loop)
    print(f"{name:28}{len(decoded) / RATE_HZ:6.2f} s{mastering.loudness_lufs(decoded, recipe.loop):7.1f} LUFS"
          f"{mastering.peak_db(decoded):7.1f} dB peak  {', '.join(faults)}".rstrip(), flush=True)
    return not faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word", nargs="?", default="", help="make only the files with this in their path")
    word = parser.parse_args().word
    files = {recipe.file.format(number + 1): recipe for recipe in RECIPES for number in range(recipe.variations)}
    results = [make(name, recipe) for name, recipe in files.items() if word in name]
    if not results:
        parser.error(f"no sound has {word!r} in its path")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
