"""What can be told of a built runtime without running it. Each check returns a line for the user, or raises."""

import re
from pathlib import Path

import static_library
from build import interface, shared_library
from commands import CACHE, ROOT, Failure, run
from toolchain import LLVM, Target

MOST_BYTES = 2_500_000
OLDEST_GLIBC = (2, 31)
# In glibc 2.31 these are all parts of the one C library.
LINUX_LIBRARIES = {"libc.so.6", "libm.so.6", "libdl.so.2", "libpthread.so.0", "ld-linux-x86-64.so.2",
                   "ld-linux-aarch64.so.1"}
# Every edition of Windows has these. COM is the way to WASAPI.
WINDOWS_LIBRARIES = {"msvcrt.dll", "kernel32.dll", "ole32.dll"}


def size(target: Target, folder: Path) -> str:
    found = shared_library(target, folder).stat().st_size
    if found > MOST_BYTES:
        raise Failure(f"the shared library has {found:,} bytes, where {MOST_BYTES:,} is the most")
    return f"{found:,} bytes"


def needs(target: Target, folder: Path) -> str:
    headers = run(LLVM / "llvm-objdump", "--private-headers", shared_library(target, folder))
    needed = set(map(str.lower, re.findall(r"(?:NEEDED|DLL Name:) +(\S+)", headers)))
    allowed = WINDOWS_LIBRARIES if target.is_windows else LINUX_LIBRARIES
    if not needed or needed - allowed:
        raise Failure(f"the shared library needs {sorted(needed)}")
    versions = [(int(major), int(minor)) for major, minor in re.findall(r"GLIBC_(\d+)\.(\d+)", headers)]
    if not target.is_windows and max(versions) > OLDEST_GLIBC:
        raise Failure("the shared library needs glibc {}.{}".format(*max(versions)))
    return "needs only " + ", ".join(sorted(needed))


def same_symbols(what: str, found: set[str]) -> None:
    if found != interface():
        raise Failure(f"{what} differs from tests/package/symbols.txt in {sorted(found ^ interface())}")


def symbols(target: Target, folder: Path) -> str:
    shared = shared_library(target, folder)
    if target.is_windows:
        exported = re.findall(r"Name: (\S+)", run(LLVM / "llvm-readobj", "--coff-exports", shared))
    else:
        exported = run(LLVM / "llvm-nm", "--dynamic", "--defined-only", "--format=just-symbols", shared).split()
    same_symbols("the shared library", set(exported))
    defined = static_library.defined_symbols(target, folder / "lib/libcuestack.a")
    same_symbols("the static library", {name for name in defined if not name.startswith(static_library.PREFIX)})
    return f"both libraries give the same {len(exported)} functions, and no other project's symbol"


def names_no_folder(_: Target, folder: Path) -> str:
    for file in filter(Path.is_file, folder.rglob("*")):
        for private in (ROOT, CACHE):
            if f"{private}/".encode() in file.read_bytes():
                raise Failure(f"{file} names {private}")
    return "no file names a folder of this machine"


def starts_no_thread(target: Target, folder: Path) -> str:
    imports = run(LLVM / "llvm-nm", "--dynamic", "--undefined-only", shared_library(target, folder))
    if starters := re.findall(r"\b(?:pthread_create|thrd_create|clone)\b", imports):
        raise Failure(f"the shared library calls {starters}")
    return "it has no call that starts a thread"
