#!/usr/bin/env python3
"""Runs the examples of the README and the manual against an installed copy of a build, and checks their references.

Some examples play sound, so run it under tools/with-null-audio."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import not_run
import references
from examples import Reader
from pages import ROOT, Page, Stale, read_pages


def install(build: Path, prefix: Path) -> dict[str, str]:
    """The environment of a user who has installed Cuestack there."""
    subprocess.run(["cmake", "--install", build, "--prefix", prefix], check=True, stdout=subprocess.DEVNULL)
    libraries = next(prefix.rglob("cuestack.pc")).parents[1]
    return os.environ | {
        "PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "CMAKE_PREFIX_PATH": str(prefix),
        "PKG_CONFIG_PATH": str(libraries / "pkgconfig"),
        "LD_LIBRARY_PATH": str(libraries),
        "XDG_CACHE_HOME": str(prefix / "cache"),
        "XDG_CONFIG_HOME": str(prefix / "config"),
    }


def folder_for(page: Page, checkout: Path, prefix: Path) -> Path:
    """The README's examples run at the top of a checkout, and the manual's in its demo."""
    for name in ("demo", "templates"):
        shutil.copytree(ROOT / "resources" / name, checkout / "resources" / name)
    (checkout / "build").symlink_to(prefix)
    return checkout if page.path.parent == ROOT else checkout / "resources/demo"


def examples(pages: list[Page], prefix: Path, environment: dict[str, str]) -> Iterator[str]:
    skipped: set[str] = set()
    for page in filter(Page.blocks, pages):
        with tempfile.TemporaryDirectory() as checkout:
            reader = Reader(folder_for(page, Path(checkout), prefix), environment)
            for block in page.blocks():
                try:
                    reader.follow(block)
                except (Stale, ValueError, OSError, subprocess.TimeoutExpired) as error:
                    yield f"{page}:{block.line}: {error}"
        yield from (f"{page}: no command uses {name}" for name in reader.unused_files)
        skipped |= reader.skipped
        print(f"{page}: {len(page.blocks())} blocks, {reader.commands_run} commands run", flush=True)
    for start, reason in (not_run.COMMANDS | not_run.BLOCKS).items():
        if start in skipped:
            print(f"Not run: `{start}`. {reason}")
        else:
            yield f"tests/manual/not_run.py: no page has `{start}`"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build tree with the programs")
    build = parser.parse_args().build
    pages = read_pages()
    with tempfile.TemporaryDirectory() as folder:
        prefix = Path(folder)
        environment = install(build, prefix)
        faults = [*references.links(pages), *references.contents(pages), *references.pictures(pages),
                  *references.source_paths(pages), *references.mentions_in_sources(),
                  *references.command_line(prefix / "bin/cuestack-cli"), *examples(pages, prefix, environment)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
