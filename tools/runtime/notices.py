"""The third-party notices of a runtime. Its build sees no libraries but those that are listed here."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import debian_archive
import libraries
import toolchain
from toolchain import Target


def section(title: str, source: Path, licence: str, texts: Iterable[str]) -> str:
    heading = f"{title}, from Debian's source {debian_archive.version_of(source)}: {licence}"
    return "\n\n".join([f"{heading}\n{'=' * len(heading)}", *(text.strip("\n") for text in texts if text)])


def read(files: Iterable[Path]) -> list[str]:
    return [file.read_text("utf-8", errors="replace") for file in files]


def copyrights_in(library: libraries.Library) -> str:
    """A licence file does not name everyone whose code a library holds."""
    text = "\n".join(read(library.matching(f"{library.headers} {library.files}")))
    holders = re.findall(r"(?:SPDX-FileCopyrightText:|Copyright(?: \(c\))?) +(\d{4}.*?)[ */]*$", text, re.M | re.I)
    return "\n".join(f"Copyright {holder}" for holder in sorted({" ".join(holder.split()) for holder in holders}))


def sections(target: Target) -> Iterator[str]:
    for library in libraries.built_into(target):
        yield section(library.title, library.source, library.licence,
                      [copyrights_in(library), *read(library.matching(library.licence_files)),
                       *(library.passage(*place) for place in library.licence_passages)])
    llvm = toolchain.llvm_source()
    for title, folder in (("libc++", "libcxx"), ("libc++abi", "libcxxabi"), ("libunwind", "libunwind"),
                          ("compiler-rt", "compiler-rt")):
        yield section(f"LLVM's {title}", llvm, "Apache 2.0 with LLVM exceptions", read([llvm / folder / "LICENSE.TXT"]))
    if target.is_windows:
        notice = "COPYING.MinGW-w64-runtime/COPYING.MinGW-w64-runtime.txt"
        mingw = debian_archive.source("mingw-w64", only=[notice])
        yield section("The MinGW-w64 runtime", mingw, "ZPL 2.1 and others", read([mingw / notice]))


def text_for(target: Target) -> str:
    opening = "The Cuestack runtime holds code of the projects below. Ship this file with a game that uses it."
    return "\n\n\n".join([opening, *sections(target)]) + "\n"
