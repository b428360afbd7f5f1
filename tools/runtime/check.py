#!/usr/bin/env python3
"""Builds the runtimes, and uses each as a game would. `./run runtime check` installs what this needs, and calls it."""

import argparse
import math
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import build
import debian_archive
import hearing
import inspection
import scenes
import static_library
from commands import CACHE, ROOT, Failure, run
from toolchain import LLVM, TARGETS, Target

RENDERER = ROOT / "engine/integrations/examples/render_scenario.c"
OLD_DEBIAN = CACHE / "debian-11"
AS_ROOT = [] if os.geteuid() == 0 else ["sudo"]
WINE = ["env", f"WINEPREFIX={CACHE / 'wine'}", "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml=", "wine"]
PATIENCE_S = 600
# Each one's target, whether it has threads, and the compiler that a game for it would use here.
BUILDS = {"linux": ("linux", True, "gcc"), "no-threads": ("linux", False, "gcc"),
          "windows": ("windows", True, "x86_64-w64-mingw32-gcc"), "arm64": ("arm64", True, "aarch64-linux-gnu-gcc")}


def install_old_debian() -> None:
    if not (OLD_DEBIAN / "installed").exists():
        print("Installing Debian 11 in a folder", flush=True)
        suite = debian_archive.OLD_SUITE
        run(*AS_ROOT, "rm", "-rf", "--one-file-system", OLD_DEBIAN)
        run(*AS_ROOT, "/usr/sbin/debootstrap", "--variant=minbase", suite, OLD_DEBIAN, debian_archive.mirror(suite))
        run(*AS_ROOT, "touch", OLD_DEBIAN / "installed")


@dataclass(frozen=True)
class Trial:
    """One built runtime, and a folder that holds the scenes' files."""

    target: Target
    runtime: Path
    compiler: str
    work: Path

    def link_shared(self, source: Path) -> Path:
        """A game that needs no newer C library than the runtime does, with the runtime beside it."""
        shutil.copy(build.shared_library(self.target, self.runtime), self.work)
        game = self.work / f"{source.stem}.exe"
        beside = [] if self.target.is_windows else ["-Wl,-rpath,$ORIGIN"]
        run(LLVM / "clang", *self.target.c_flags(), "-c", f"-I{self.runtime}/include", source, "-o", "game.o",
            cwd=self.work)
        run(LLVM / "clang", *self.target.c_flags(), *self.target.link_flags(), "game.o", f"-L{self.runtime}/lib",
            "-lcuestack", *beside, "-o", game, cwd=self.work)
        return game

    def link_static(self, source: Path, compiler: str) -> Path:
        game = self.work / f"{source.stem}-static.exe"
        run(compiler, "-DCUESTACK_STATIC", f"-I{self.runtime}/include", source, self.runtime / "lib/libcuestack.a",
            *(f"-l{name}" for name in static_library.system_libraries(self.target)), "-Wl,--fatal-warnings", "-o", game)
        return game

    def launcher(self, game: Path, is_on_old_glibc: bool) -> list[str | Path]:
        if self.target.is_windows:
            return [*WINE, game]
        if self.target.name == "arm64":
            return ["qemu-aarch64", "-L", self.target.sysroot if is_on_old_glibc else "/usr/aarch64-linux-gnu", game]
        if not is_on_old_glibc:
            return [game]
        return [*AS_ROOT, "chroot", f"--userspec={os.getuid()}:{os.getgid()}", OLD_DEBIAN,
                "env", f"--chdir=/{self.work.relative_to(OLD_DEBIAN)}", "LD_LIBRARY_PATH=.", f"./{game.name}"]

    def renders(self, game: Sequence[str | Path], wanted: Sequence[scenes.Scene]) -> str:
        raw = self.work / "game.raw"
        worst = 0.0
        for scene in wanted:
            raw.write_bytes(b"")
            log = run(*game, scene.pack, scene.scenario, raw.name, cwd=self.work, timeout_s=PATIENCE_S)
            worst = max(worst, scene.difference(log, raw.read_bytes()))
        # The refusal is an exception inside the runtime, so this tries its unwinder.
        try:
            run(*game, "absent.cuepack", wanted[0].scenario, raw.name, cwd=self.work, timeout_s=PATIENCE_S)
            raise Failure("a missing pack is opened")
        except Failure as refusal:
            if "status 1:" not in str(refusal) or "absent.cuepack" not in str(refusal).partition("\n")[2]:
                raise
        return f"{len(wanted)} scenes give the same log, and " + (
            f"samples within {20 * math.log10(worst):.1f} dBFS" if worst else "the same samples")

    def keeps_to_its_own_libraries(self, pack: str) -> str:
        game = self.link_static(ROOT / "tests/package/own_libraries.cpp", "g++")
        if (printed := run(game, pack, cwd=self.work, timeout_s=PATIENCE_S)) != "works\n":
            raise Failure(f"a game with its own libraries prints: {printed}")
        return "a C++ game with its own Vorbis, FLAC and zlib works"


def results(name: str, work: Path, wanted: Sequence[scenes.Scene]) -> Iterator[str]:
    target_name, has_threads, compiler = BUILDS[name]
    target = TARGETS[target_name]
    runtime = build.build(target, has_threads)
    for inspect in (inspection.size, inspection.needs, inspection.symbols, inspection.names_no_folder,
                    *([] if has_threads else [inspection.starts_no_thread])):
        yield inspect(target, runtime)
    trial = Trial(target, runtime, compiler, work)
    yield "shared: " + trial.renders(trial.launcher(trial.link_shared(RENDERER), is_on_old_glibc=True), wanted)
    static = trial.link_static(RENDERER, compiler)
    yield "static: " + trial.renders(trial.launcher(static, is_on_old_glibc=False), wanted)
    if name == "linux":
        yield "static: " + trial.keeps_to_its_own_libraries(wanted[0].pack)
    if name in ("linux", "windows"):
        yield from hearing.check(trial.launcher(trial.link_shared(hearing.GAME), is_on_old_glibc=False),
                                 target.is_windows)


def check(names: Sequence[str], cli: Path) -> list[str]:
    """Those that fail."""
    needs_old_debian = any(BUILDS[name][0] == "linux" for name in names)
    if needs_old_debian:
        install_old_debian()
    failed = []
    with tempfile.TemporaryDirectory(dir=OLD_DEBIAN / "tmp" if needs_old_debian else None) as work:
        wanted = scenes.render_all(cli, Path(work))
        for name in names:
            try:
                for line in results(name, Path(work), wanted):
                    print(f"{name}: {line}", flush=True)
            except Failure as failure:
                print(f"{name} fails: {failure}", file=sys.stderr)
                failed.append(name)
    return failed


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run runtime check", description="Builds runtimes and checks them.")
    parser.add_argument("names", metavar="BUILD", nargs="*", help=f"of {', '.join(BUILDS)}; by default all")
    parser.add_argument("--cli", type=Path, default=ROOT / "build/bin/cuestack-cli", help="to compare with")
    arguments = parser.parse_args()
    for name in set(arguments.names) - set(BUILDS):
        parser.error(f"there is no build {name}")
    try:
        failed = check(arguments.names or list(BUILDS), arguments.cli.resolve())
    except Failure as failure:
        print(f"runtime: {failure}", file=sys.stderr)
        return 1
    print(f"runtime: failed for {', '.join(failed)}" if failed else "runtime: passed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
