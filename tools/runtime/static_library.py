"""Makes the static library from the same machine code as the shared one."""

from pathlib import Path

import libraries
from commands import run
from toolchain import LLVM, Target

PREFIX = "cuestack_private_"


def system_libraries(target: Target) -> list[str]:
    """What a program that links the static library also links. All are parts of the system."""
    named = [name for library in libraries.built_into(target) for name in library.system_libraries.split()]
    return named if target.is_windows else [*named, "m", "dl", "pthread"]


def defined_symbols(target: Target, library: Path) -> set[str]:
    # On Windows, the compiler names a constant after its value, so that equal ones merge, and marks its features.
    harmless = ("__real@", "__xmm@", "__ymm@", "__zmm@", "@feat.") if target.is_windows else ()
    names = run(LLVM / "llvm-nm", "--defined-only", "--extern-only", "--format=just-symbols", library).split()
    return {name for name in names if not name.endswith(":") and not name.startswith(harmless)}


def make(target: Target, whole_program: Path, interface: set[str], library: Path) -> None:
    """`whole_program` is the one object that the shared library's link optimised everything into.

    Most of its symbols are local by then. Those left, and those of the unwinder and of the compiler's helpers, get a
    prefix, so that they can neither replace a game's own nor be replaced by them.
    """
    work = whole_program.parent
    joined = work / "joined.a"
    joined.unlink(missing_ok=True)
    builtins = next(target.prefix.glob("lib/*/libclang_rt.builtins.a"))
    run(LLVM / "llvm-ar", "qcsL", joined, whole_program, target.prefix / "lib/libunwind.a", builtins)
    renames = work / "renames.txt"
    renames.write_text("".join(f"{name} {PREFIX}{name}\n"
                               for name in sorted(defined_symbols(target, joined) - interface)), "utf-8")
    # .drectve would have a game export the interface, as the DLL does.
    run(LLVM / "llvm-objcopy", f"--redefine-syms={renames}", "--remove-section=.drectve", joined, library)


def cmake_target(target: Target) -> str:
    return f"""if(NOT TARGET Cuestack::static)
    add_library(Cuestack::static STATIC IMPORTED)
    set_target_properties(Cuestack::static PROPERTIES
        IMPORTED_LOCATION "${{_IMPORT_PREFIX}}/lib/libcuestack.a"
        INTERFACE_INCLUDE_DIRECTORIES "${{_IMPORT_PREFIX}}/include"
        INTERFACE_COMPILE_DEFINITIONS CUESTACK_STATIC
        INTERFACE_LINK_LIBRARIES "{';'.join(system_libraries(target))}")
endif()
"""
