"""Runs clang-tidy a folder at a time, and remembers what passed.

Most of clang-tidy's time goes on parsing Qt and standard headers, so the sources of one folder that share
their flags are checked as one translation unit.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

Flags = tuple[str, ...]

# The first version that skips system headers; earlier ones spend most of their time in Qt's.
CLANG_TIDY = "clang-tidy-22"
JOBS = 2
SOURCE_FOLDERS = ("engine", "models", "ui", "app", "tests")
SOURCE_SUFFIXES = (".cpp", ".c")
INCLUDE = re.compile(rb'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)
# Highway's sources include themselves once an instruction set, and a unit holds only one main().
STANDS_ALONE = re.compile(rb"hwy/foreach_target\.h|^int main\(|^BENCHMARK_MAIN\(", re.MULTILINE)
# What differs between build types is left out, so that they share their passes and assertions are checked too.
LEFT_OUT_FLAGS = ("-DNDEBUG", "-DQT_NO_DEBUG", "-Werror", "-Winvalid-pch")


class NotConfigured(Exception):
    """The build tree does not say how to compile a file."""


@dataclass(frozen=True)
class Unit:
    files: tuple[Path, ...]
    flags: Flags


def portable_flags(command: str) -> Flags:
    """The part of a g++ command that clang needs: no precompiled header, optimisation or output."""
    flags: list[str] = []
    words = iter(shlex.split(command))
    for word in words:
        if word == "-isystem":
            flags.append(word + next(words))
        elif word.startswith(("-I", "-D", "-W", "-std=", "-fPI", "-m")) and word not in LEFT_OUT_FLAGS:
            flags.append(word)
    return tuple(flags)


@cache
def included_names(file: Path) -> list[str]:
    return [os.fsdecode(name) for name in INCLUDE.findall(file.read_bytes())]


def sources_of(compiled: Path) -> list[Path]:
    """CMake joins a folder's sources in a file that only includes them."""
    if compiled.parent.name != "Unity":
        return [compiled]
    return [Path(name).resolve() for name in included_names(compiled)]


class Tidy:
    def __init__(self, root: Path, build: Path) -> None:
        self.root = root
        self.build = build
        self.config = root / ".clang-tidy"
        self.passed = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "cuestack/lint"
        version = subprocess.run([CLANG_TIDY, "--version"], check=True, stdout=subprocess.PIPE).stdout
        self.rules = re.sub(rb"Host CPU.*", b"", version) + self.config.read_bytes() + Path(__file__).read_bytes()

    def passes(self, files: list[Path]) -> bool:
        units = self.units(files)
        # The key is taken first, so that a file edited during the run is not recorded as passed.
        stamps = {unit: self.passed / self.key(unit) for unit in units}
        due = sorted((unit for unit in units if not stamps[unit].exists()), key=lambda unit: -len(unit.files))
        print(f"clang-tidy: {len(files)} files in {len(units)} units, {len(units) - len(due)} unchanged", flush=True)
        self.generate_moc_files(due)
        self.passed.mkdir(parents=True, exist_ok=True)
        with ThreadPoolExecutor(JOBS) as pool:
            return all(list(pool.map(lambda unit: self.check(unit, stamps[unit]), due)))

    def compiled_sources(self) -> dict[Path, Flags]:
        database = self.build / "compile_commands.json"
        if not database.exists():
            raise NotConfigured(f"there is no {database}; run ./run test first")
        # Sources are globbed, so the list is stale once a file is added.
        subprocess.run(["cmake", self.build], check=True, stdout=subprocess.DEVNULL)
        commands = {Path(entry["file"]).resolve(): entry["command"] for entry in json.loads(database.read_bytes())}
        return {source: portable_flags(command) for file, command in commands.items()
                for source in sources_of(file) if not source.is_relative_to(self.build)}

    def units(self, files: list[Path]) -> list[Unit]:
        sources = self.compiled_sources()
        groups: dict[tuple[Path, Flags], list[Path]] = defaultdict(list)
        for file in (file for file in files if file.suffix in SOURCE_SUFFIXES):
            if file not in sources:
                raise NotConfigured(f"{file} is not part of the build; configure it with "
                                    "-DCUESTACK_TESTS=ON -DCUESTACK_BENCHMARKS=ON")
            alone = file.suffix == ".c" or STANDS_ALONE.search(file.read_bytes())
            groups[file if alone else file.parent, sources[file]].append(file)
        for header in (file for file in files if file.suffix in (".h", ".hpp")):
            # An installed header has no sources beside it, and is checked where it is used.
            is_installed = header.is_relative_to(self.root / "engine/include")
            neighbours = [Unit(tuple(members), flags) for (_, flags), members in groups.items()
                          if is_installed or members[0].parent == header.parent]
            if not any(header in self.inputs(unit) for unit in neighbours):
                # No neighbour brings this header in, so it borrows the flags of the nearest source.
                nearest = max(sorted(sources), key=lambda source: (len(os.path.commonpath([source, header])),
                                                                   source.parent == header.parent))
                groups[header.parent, sources[nearest]].append(header)
        return [Unit(tuple(members), flags) for (_, flags), members in groups.items()]

    def inputs(self, unit: Unit) -> set[Path]:
        """The unit's files, and every project header that they might include."""
        folders = [Path(flag[2:]) for flag in unit.flags if flag.startswith(f"-I{self.root}")]
        folders = [folder for folder in folders if not folder.is_relative_to(self.build)]
        found = set(unit.files)
        unread = list(found)
        while unread:
            file = unread.pop()
            candidates = (folder / name for name in included_names(file) for folder in [file.parent, *folders])
            new = {header.resolve() for header in candidates if header.is_file()} - found
            found |= new
            unread += new
        return found

    def key(self, unit: Unit) -> str:
        """The same for the same text in any checkout."""
        flags = [flag.replace(str(self.build), "BUILD").replace(str(self.root), "ROOT") for flag in unit.flags]
        names = [str(file.relative_to(self.root)) for file in unit.files]
        texts = {str(file.relative_to(self.root)): hashlib.sha256(file.read_bytes()).hexdigest()
                 for file in self.inputs(unit)}
        return hashlib.sha256(self.rules + json.dumps([flags, names, texts], sort_keys=True).encode()).hexdigest()

    def generate_moc_files(self, units: list[Unit]) -> None:
        with_moc = [unit for unit in units
                    if any(name.endswith(".moc") for file in unit.files for name in included_names(file))]
        targets = {Path(flag).parent.name for unit in with_moc for flag in unit.flags
                   if flag.endswith("_autogen/include")}
        if targets:
            subprocess.run(["cmake", "--build", self.build, "-j", str(JOBS), "--target", *sorted(targets)], check=True)

    def check(self, unit: Unit, stamp: Path) -> bool:
        started = time.monotonic()
        root_pattern = re.sub(r"[][\\.^$*+?(){}|]", r"\\\g<0>", str(self.root))
        with tempfile.NamedTemporaryFile("w", prefix="unit-", suffix=".cpp") as joined:
            joined.writelines(f'#include "{file}"\n' for file in unit.files)
            joined.flush()
            alone = len(unit.files) == 1 and unit.files[0].suffix in SOURCE_SUFFIXES
            result = subprocess.run(
                [CLANG_TIDY, "--quiet", f"--config-file={self.config}",
                 f"--header-filter=^{root_pattern}/({'|'.join(SOURCE_FOLDERS)})/",
                 unit.files[0] if alone else joined.name, "--", "-Wno-unknown-warning-option", *unit.flags],
                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        name = (unit.files[0] if len(unit.files) == 1 else unit.files[0].parent).relative_to(self.root)
        passed = result.returncode == 0
        if passed:
            stamp.touch()
        findings = "" if passed else f"\n{result.stdout}"
        print(f"  {name}: {'passed' if passed else 'FAILED'} in {time.monotonic() - started:.0f} s{findings}",
              flush=True)
        return passed
