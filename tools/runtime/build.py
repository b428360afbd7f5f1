#!/usr/bin/env python3
"""Builds the runtime into build/runtime/TARGET. `./run runtime` installs what this needs, and calls it."""

import argparse
import shlex
import shutil
import sys
from pathlib import Path

import libraries
import notices
import static_library
import toolchain
from commands import JOBS, ROOT, Failure, run
from toolchain import TARGETS, Target

OUTPUT = ROOT / "build/runtime"


def interface() -> set[str]:
    return set((ROOT / "tests/package/symbols.txt").read_text("utf-8").split())


def shared_library(target: Target, folder: Path) -> Path:
    return folder / "lib" / ("libcuestack.dll" if target.is_windows else "libcuestack.so.1")


def link_flags(target: Target, whole_program: Path) -> str:
    # Each folder has had its own optimisation by now, so the link's is for size.
    for_size = [f"-mllvm,{option}" for option in ("-enable-merge-functions", "-inlinedefault-threshold=50",
                                                  "-inlinehint-threshold=50", "-funcspec-max-clones=0")]
    own = ["-Xlink=-lldsavetemps:prelink", "--no-insert-timestamp"] if target.is_windows else [
        f"--lto-obj-path={whole_program}", "--no-undefined", "--as-needed", "-O2", "--build-id", "-z,now"]
    return shlex.join(f"-Wl,{flag}" for flag in ["--icf=all", *for_size, *own])


def build(target: Target, has_threads: bool = True) -> Path:
    toolchain.prepare(target)
    libraries.prepare(target)
    name = target.name if has_threads else f"{target.name}-no-threads"
    tree = OUTPUT / "trees" / name
    folder = OUTPUT / name
    print(f"Building {folder.relative_to(ROOT)}", flush=True)
    # CMake reads a toolchain file's flags only the first time.
    if (tree / "CMakeCache.txt").exists() and (
            target.toolchain_file.stat().st_mtime > (tree / "CMakeCache.txt").stat().st_mtime):
        shutil.rmtree(tree)
    whole_program = tree / ("bin/libcuestack.dll.lto.obj" if target.is_windows else "cuestack.o")
    run("cmake", "-S", ROOT, "-B", tree, "-G", "Ninja", "--toolchain", target.toolchain_file, "-DCUESTACK_RUNTIME=ON",
        f"-DCUESTACK_THREADS={has_threads}", "-DCMAKE_BUILD_TYPE=Release",
        f"-DCMAKE_CXX_FLAGS_RELEASE=-O2 -fno-rtti {' '.join(target.release_flags())}",
        f"-DCMAKE_SHARED_LINKER_FLAGS_RELEASE={link_flags(target, whole_program)}",
        "-DCMAKE_INSTALL_LIBDIR=lib", "-DCMAKE_INSTALL_BINDIR=lib")
    run("cmake", "--build", tree, "--parallel", JOBS, "--", "-k", "0", "--quiet")

    shutil.rmtree(folder, ignore_errors=True)
    run("cmake", "--install", tree, "--prefix", folder, "--strip")
    static_library.make(target, whole_program, interface(), folder / "lib/libcuestack.a")
    # The package's file includes every one that is named so.
    (folder / "lib/cmake/Cuestack/CuestackConfig-static.cmake").write_text(static_library.cmake_target(target), "utf-8")
    (folder / "THIRD-PARTY-NOTICES.txt").write_text(notices.text_for(target), "utf-8")
    shared = shared_library(target, folder)
    print(f"{shared.relative_to(ROOT)} has {shared.stat().st_size:,} bytes")
    return folder


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run runtime", description="Builds the runtime into build/runtime/TARGET.")
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--no-threads", action="store_true", help="with no thread at all, into TARGET-no-threads")
    arguments = parser.parse_args()
    try:
        build(TARGETS[arguments.target], not arguments.no_threads)
    except Failure as failure:
        print(f"runtime: {failure}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
