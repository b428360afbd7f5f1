"""Scenes as the command line renders them from a pack, to hold a runtime's samples and log against."""

import array
import math
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from commands import ROOT, Failure, run

DEMO = ROOT / "resources/demo"
MOST_DIFFERENCE_DB = -120


@dataclass(frozen=True)
class Scene:
    """Its files are named from the folder that it was rendered in."""

    pack: str
    scenario: str
    log: list[str]
    samples: "array.array[float]"

    def difference(self, log: str, raw: bytes) -> float:
        """The largest between two samples. Raises `Failure` for any in the log, and for one that is too large."""
        for number, (ours, theirs) in enumerate(zip_longest(self.log, log.splitlines()), 1):
            if ours != theirs:
                raise Failure(f"line {number} of the log of {self.scenario} is\n{theirs}\nand not\n{ours}")
        samples = array.array("f", raw)
        if len(samples) != len(self.samples) or not math.isfinite(sum(samples)):
            raise Failure(f"{self.scenario} does not give {len(self.samples)} finite samples")
        worst = max(abs(theirs - ours) for ours, theirs in zip(self.samples, samples))
        if worst > 10 ** (MOST_DIFFERENCE_DB / 20):
            raise Failure(f"the samples of {self.scenario} differ by {20 * math.log10(worst):.1f} dBFS")
        return worst


def samples_of(wav: bytes) -> "array.array[float]":
    at = 12
    while wav[at:at + 4] not in (b"data", b""):
        size = int.from_bytes(wav[at + 4:at + 8], "little")
        at += 8 + size + size % 2
    return array.array("f", wav[at + 8:at + 8 + int.from_bytes(wav[at + 4:at + 8], "little")])


def render(cli: Path, project: Path, scenarios: Sequence[Path], folder: Path) -> list[Scene]:
    pack = f"{project.parent.name}.cuepack"
    run(cli, "export", project, "--pack", pack, cwd=folder)
    scenes = []
    for scenario in scenarios:
        name = f"{project.parent.name}-{scenario.name}"
        shutil.copy(scenario, folder / name)
        run(cli, "render", pack, "--scenario", name, "--out", "cli.wav", "--log", "cli.log", cwd=folder)
        scenes.append(Scene(pack, name, (folder / "cli.log").read_text("utf-8").splitlines(),
                            samples_of((folder / "cli.wav").read_bytes())))
        if not scenes[-1].log or not any(scenes[-1].samples):
            raise Failure(f"the command line plays nothing in {scenario}")
    return scenes


def render_all(cli: Path, folder: Path) -> list[Scene]:
    """The demo's, and then a short one of names and patterns in other scripts, which the demo lacks."""
    unicode = Path(shutil.copytree(ROOT / "tests/package/unicode", folder / "unicode"))
    shutil.copytree(DEMO / "audio", unicode / "audio")
    return [*render(cli, DEMO / "demo.cuestack.json", sorted(DEMO.glob("scenarios/*.json")), folder),
            *render(cli, unicode / "project.json", [unicode / "scenario.json"], folder)]
