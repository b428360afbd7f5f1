#!/usr/bin/python3
"""Synthesises the audio of the demo and the templates. Needs espeak-ng, and Python's numpy, scipy and soundfile."""

import argparse
import sys
import zlib
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Callable

import numpy as np
import soundfile
from scipy import signal

import ambience
import dungeon
import effects
import instruments
import mastering
import music
import pieces
import props
import radio
import themes
from dsp import RATE_HZ, Random, Signal, frames

RESOURCES = Path(__file__).resolve().parents[2] / "resources"
SMALL_RATE_HZ = 24000  # Mastering leaves little above 9 kHz.
BLOCK_FRAMES = 4096  # libsndfile's Vorbis encoder crashes on very large writes.


@dataclass(frozen=True)
class Recipe:
    file: str  # With several variations, `{}` stands for the number.
    synthesise: Callable[[Random], Signal]
    lufs: float
    variations: int = 1
    loop: bool = False
    seconds: float | None = None  # Silence is added up to this length.
    rate_hz: int = RATE_HZ


def spoken(name: str, text: str, voice: str, seconds: float, rate_hz: int = RATE_HZ) -> Recipe:
    return Recipe(f"lines/{name}.ogg", partial(radio.line, text=text, voice=voice, seconds=seconds), -19,
                  seconds=seconds, rate_hz=rate_hz)


def underground(name: str, synthesise: Callable[..., Signal], lufs: float, **settings: object) -> Recipe:
    return Recipe(f"dungeon/{name}.ogg", partial(synthesise, **settings), lufs, rate_hz=SMALL_RATE_HZ)


def radioed(name: str, text: str, voice: str) -> Recipe:
    return Recipe(f"lines/{name}.ogg", partial(radio.call, text=text, voice=voice), -19)


def chunk(name: str, style: Callable[..., Signal], chords: str, tune: str, rate_hz: int) -> Recipe:
    return Recipe(f"themes/{name}.ogg", partial(style, chords=chords, tune=tune), -21, seconds=3, rate_hz=rate_hz)


def tone(name: str, beeps: list[tuple[float, float]], beep_seconds: float, seconds: float) -> Recipe:
    return Recipe(f"cockpit/{name}.ogg",
                  partial(props.warning, beeps=beeps, beep_seconds=beep_seconds, seconds=seconds), -24, loop=True)


DEMO = [
    Recipe("menu/click_{}.flac", effects.click, -30, 3),
    Recipe("menu/confirm.flac", effects.confirm, -20),
    Recipe("menu/error.flac", effects.error, -20),
    Recipe("menu/building_done.flac", effects.building_done, -20),
    Recipe("units/axe_{}.flac", effects.axe, -26, 4),
    Recipe("units/pick_{}.flac", effects.pick, -25, 4),
    Recipe("units/hammer_{}.flac", effects.hammer, -27, 4),
    Recipe("units/saw_{}.flac", effects.saw, -25, 3),
    Recipe("units/footstep_{}.flac", effects.footstep, -28, 5),
    Recipe("steps/step_grass_{}.flac", pieces.step_grass, -29, 3),
    Recipe("steps/step_wood_{}.flac", pieces.step_wood, -27, 3),
    Recipe("steps/step_water_{}.flac", pieces.step_water, -27, 3),
    *(Recipe(f"engine/engine_{name}.flac", partial(pieces.engine, rpm=rpm), -22, loop=True)
      for name, rpm in (("idle", 800), ("cruise", 2000), ("race", 4000))),
    Recipe("engine/engine_stop.flac", pieces.engine_stop, -26),
    Recipe("cannon/crack_{}.flac", pieces.cannon_crack, -21, 2),
    Recipe("cannon/boom.flac", pieces.cannon_boom, -19),
    Recipe("cannon/echo.flac", pieces.cannon_echo, -26),
    Recipe("cannon/ball.flac", pieces.cannon_ball, -26),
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
    Recipe("meadow/leaves.ogg", ambience.leaves, -30, loop=True),
    Recipe("meadow/warbler_{}.ogg", partial(ambience.bird, song=ambience.warbler), -24, 3),
    Recipe("meadow/finch_{}.ogg", partial(ambience.bird, song=ambience.finch), -25, 2),
    Recipe("meadow/tit.ogg", partial(ambience.bird, song=ambience.tit), -25),
    Recipe("meadow/cuckoo.ogg", partial(ambience.bird, song=ambience.cuckoo), -26),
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

TEMPLATES = [
    Recipe("house/knock.flac", props.knock, -23),
    Recipe("house/door.flac", props.door, -24),
    Recipe("house/bell.flac", props.bell, -21),
    Recipe("house/cricket.flac", props.cricket, -26),
    Recipe("house/pendulum.ogg", props.pendulum, -32, loop=True),
    chunk("waltz_1", themes.waltz, "G D", "B4:1 D5:1 G5:1 | F#5:1.5 D5:1 -:.5", 22050),
    chunk("waltz_2", themes.waltz, "C D", "E5:1.5 D5:.5 C5:1 | A4:2.5 -:.5", 11025),
    chunk("waltz_3", themes.waltz, "D G", "C5:1 A4:1 F#4:1 | G4:2.5 -:.5", 22050),
    chunk("prowl_1", themes.prowl, "Em C", "E4:2 F#4:1 | G4:2 -:1", 22050),
    chunk("prowl_2", themes.prowl, "Am B", "A4:1 G4:1 E4:1 | D#4:2 -:1", 11025),
    spoken("porter_1", "Good evening, madam.", "en-gb", 1.6),
    spoken("guest_1", "Has the last ferry gone?", "en-us+f3", 2.0),
    spoken("porter_2", "An hour ago, and there will be no other until the fog has lifted.", "en-gb", 4.3),
    spoken("guest_2", "Then who is that, ringing the harbour bell?", "en-us+f3", 3.1),
    spoken("porter_3", "Nobody, madam. They took that bell down, and sold it, eleven years ago.", "en-gb", 5.2),
    Recipe("guns/rifle_{}.flac", partial(props.shot, body_hz=95, decay_seconds=0.04), -19, 3),
    Recipe("guns/pistol_{}.flac", partial(props.shot, body_hz=160, decay_seconds=0.025), -22, 2),
    Recipe("guns/echo.ogg", props.shot_echo, -28),
    Recipe("guns/casing_{}.flac", props.casing, -32, 2),
    Recipe("guns/reload.flac", props.reload, -28),
    Recipe("guns/generator.ogg", partial(props.machine, hz=50, roar_hz=400, roar=0.12, whine_hz=900), -26, loop=True),
    radioed("match_start", "The match has begun.", "en-us"),
    radioed("rangers_start", "Rangers, move out.", "en-gb"),
    Recipe("cockpit/engine.ogg", partial(props.machine, hz=85, roar_hz=500, roar=0.9, whine_hz=2600), -23, loop=True),
    Recipe("cockpit/heartbeat.ogg", props.heartbeat, -27, loop=True),
    Recipe("cockpit/missile.ogg", props.missile, -20),
    tone("stall", [(400, 400)], 0.18, 0.25),
    tone("pull_up", [(450, 1100), (450, 1100)], 0.3, 1),
    tone("radar_search", [(1000, 1000)], 0.12, 1.2),
    tone("radar_lock", [(1000, 1000), (1330, 1330)], 0.2, 0.4),
    tone("missile_inbound", [(1800, 1800)], 0.06, 0.125),
    tone("seeker", [(520, 620), (620, 520)], 0.1, 0.2),
    tone("low_fuel", [(880, 880), (660, 660)], 0.25, 1.5),
    tone("gear", [(280, 280)], 0.5, 1),
    radioed("cleared", "Tower. Cleared for take off.", "en-gb"),
    radioed("bandit", "Bandit, six o'clock. Break left.", "en-us"),
    Recipe("dungeon/coins.ogg", props.coins, -24),
    Recipe("dungeon/fountain.ogg", props.fountain, -26, loop=True),
    Recipe("dungeon/flute_f.ogg", partial(instruments.flute, note=77, seconds=0.3), -21),
    Recipe("dungeon/bugle_f.ogg", partial(instruments.horn, note=65, seconds=0.3), -21),
    underground("horn_f", instruments.horn, -20, note=53, seconds=0.4),
    underground("drum", instruments.drum, -22, hz=95, decay_seconds=0.12),
    underground("door_close", dungeon.door_close, -25),
    underground("rattle", dungeon.rattle, -25),
    underground("crash", dungeon.crash, -23),
    underground("hurt", dungeon.blow, -26, hz=150, decay_seconds=0.04),
    underground("fall", dungeon.blow, -24, hz=70, decay_seconds=0.09),
    underground("stairs", dungeon.stairs, -27),
    underground("chewing", dungeon.chewing, -28),
    underground("drip", dungeon.bubbles, -26, count=2, seconds=0.6),
    underground("bubbles", dungeon.bubbles, -25, count=22, seconds=1),
    underground("splash", dungeon.splash, -23),
    underground("glass", dungeon.glass, -23),
    underground("explosion", dungeon.explosion, -18),
    underground("zap", dungeon.zap, -22),
    underground("hiss", dungeon.hiss, -24),
    underground("whistle", dungeon.tone, -22, seconds=0.5, pitches_hz=[2000, 2300, 2300, 2250]),
    underground("squeak", dungeon.tone, -24, seconds=0.16, pitches_hz=[1500, 2100, 1700]),
    underground("wail", dungeon.tone, -22, seconds=1.2, pitches_hz=[330, 560, 520, 400, 300]),
    underground("growl", dungeon.cry, -22, seconds=0.8, pitches_hz=[70, 95, 60], mouth_hz=450, roughness=1),
    underground("meow", dungeon.cry, -22, seconds=0.55, pitches_hz=[520, 760, 700, 480], mouth_hz=1400, roughness=0.1),
    underground("buzz", dungeon.cry, -23, seconds=0.9, pitches_hz=[190, 215, 185, 205], mouth_hz=1200, roughness=0.2),
    underground("bark", dungeon.bark, -22),
    spoken("greeting", "Welcome to NetHack!", "en-gb", 1.6, SMALL_RATE_HZ),
    spoken("shop_welcome", "Welcome!", "en-gb", 0.9, SMALL_RATE_HZ),
    spoken("shop_thanks", "Thank you for shopping!", "en-gb", 1.6, SMALL_RATE_HZ),
    spoken("priest_thanks", "I thank thee for thy contribution.", "en-gb", 2.4, SMALL_RATE_HZ),
    spoken("priestess_thanks", "I thank thee for thy contribution.", "en-us+f3", 2.4, SMALL_RATE_HZ),
    spoken("cheapskate", "Cheapskate.", "en-gb", 1.1, SMALL_RATE_HZ),
    spoken("follow_me", "Please follow me.", "en-us", 1.4, SMALL_RATE_HZ),
    spoken("drop_that_gold", "Please drop that gold and follow me.", "en-us", 2.5, SMALL_RATE_HZ),
    spoken("move_along", "Move along!", "en-us", 1.1, SMALL_RATE_HZ),
    spoken("leave_the_fountain", "Hey, stop using that fountain!", "en-us", 2.3, SMALL_RATE_HZ),
]


def write(file: Path, sound: Signal, rate_hz: int = RATE_HZ) -> Signal:
    """Gives what a decoder reads back. Only the file is at `rate_hz`."""
    file.parent.mkdir(parents=True, exist_ok=True)
    sound = signal.resample_poly(sound, rate_hz, RATE_HZ)
    with soundfile.SoundFile(file, "w", rate_hz, channels=mastering.columns(sound).shape[1]) as output:
        for start in range(0, len(sound), BLOCK_FRAMES):
            output.write(sound[start:start + BLOCK_FRAMES])
    return np.asarray(signal.resample_poly(soundfile.read(file)[0], RATE_HZ, rate_hz))


def write_loop(file: Path, loop: Signal) -> Signal:
    """Vorbis codes the two ends apart, and its errors can leave a step. Moves the join until they agree."""
    for shift in range(100):
        decoded = write(file, np.roll(loop, -shift, axis=0))
        if mastering.seam_ratio(decoded) <= mastering.MAX_SEAM_RATIO:
            break
    return decoded


def make(folder: Path, name: str, recipe: Recipe) -> bool:
    # Seeded by name, so that adding a sound changes no other.
    random = np.random.default_rng(zlib.crc32(name.encode()))
    sound = mastering.mastered(recipe.synthesise(random), recipe.lufs, recipe.loop)
    if recipe.rate_hz == SMALL_RATE_HZ:
        sound = np.pad(sound, (frames(0.012), 0))  # Vorbis smears an attack backwards, and further at a low rate.
    if recipe.seconds:
        sound = np.pad(sound, (0, max(0, frames(recipe.seconds) - len(sound))))
    decoded = write_loop(folder / name, sound) if recipe.loop else write(folder / name, sound, recipe.rate_hz)
    faults = mastering.faults(decoded, recipe.lufs, recipe.loop)
    print(f"{name:30}{len(decoded) / RATE_HZ:6.2f} s{mastering.loudness_lufs(decoded, recipe.loop):7.1f} LUFS"
          f"{mastering.peak_db(decoded):7.1f} dB peak  {', '.join(faults)}".rstrip(), flush=True)
    return not faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word", nargs="?", default="", help="make only the files with this in their path")
    word = parser.parse_args().word
    files = [(folder, recipe.file.format(number + 1), recipe)
             for folder, recipes in (("demo/audio", DEMO), ("templates/audio", TEMPLATES))
             for recipe in recipes for number in range(recipe.variations)]
    results = [make(RESOURCES / folder, name, recipe) for folder, name, recipe in files if word in f"{folder}/{name}"]
    if not results:
        parser.error(f"no sound has {word!r} in its path")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
