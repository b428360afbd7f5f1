"""Clang for each target, with the oldest C library that the runtime supports and a C++ library built from source."""

import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path

import debian_archive
from commands import CACHE, JOBS, run, write_if_changed

LLVM_VERSION = "22"
LLVM = Path(f"/usr/lib/llvm-{LLVM_VERSION}/bin")


def llvm_source() -> Path:
    return debian_archive.source(f"llvm-toolchain-{LLVM_VERSION}", only=(
        "cmake", "compiler-rt", "libc", "libcxx", "libcxxabi", "libunwind", "llvm/cmake", "runtimes", "third-party"))


@dataclass(frozen=True)
class Target:
    name: str
    triple: str
    debian_architecture: str

    @property
    def is_windows(self) -> bool:
        return "windows" in self.triple

    @property
    def home(self) -> Path:
        return CACHE / "targets" / self.name

    @property
    def prefix(self) -> Path:
        """Where every library that is built in is installed. The build can see no others."""
        return self.home / "prefix"

    @property
    def toolchain_file(self) -> Path:
        return self.home / "toolchain.cmake"

    @property
    def sysroot(self) -> Path:
        if self.is_windows:
            packages = ["mingw-w64-common", "mingw-w64-x86-64-dev"]
            return debian_archive.unpacked("mingw", debian_archive.SOURCE_SUITE, packages) / "usr"
        packages = [f"{name}:{self.debian_architecture}" for name in ("libc6", "libc6-dev", "linux-libc-dev")]
        return debian_archive.unpacked(f"glibc-{self.debian_architecture}", debian_archive.OLD_SUITE, packages)

    def c_flags(self) -> list[str]:
        # libc++ names this function of locales, which Debian's MinGW does not declare. The runtime never calls it.
        own = ["-D_iswctype_l(c,type,locale)=iswctype(c,type)"] if self.is_windows else [
            "-fPIC", "-fvisibility=hidden"]
        return [f"--target={self.triple}", f"--sysroot={self.sysroot}", "-ffunction-sections", "-fdata-sections",
                f"-ffile-prefix-map={CACHE}/=", *own]

    def cxx_flags(self) -> list[str]:
        return [*self.c_flags(), "-nostdinc++", "-isystem", f"{self.prefix}/include/c++/v1"]

    def release_flags(self) -> list[str]:
        """Code is compiled to LLVM's bitcode, so that the link optimises all of it together."""
        # With frame pointers, a function needs an unwind table only if an exception can pass it, and then a small one.
        frames = ["-fno-omit-frame-pointer", "-momit-leaf-frame-pointer", "-fno-asynchronous-unwind-tables",
                  "-fno-unwind-tables"]
        return ["-flto", "-DNDEBUG", *([] if self.is_windows else frames)]

    def link_flags(self) -> list[str]:
        """With none of GCC's files."""
        return ["-fuse-ld=lld", "--rtlib=compiler-rt", "--unwindlib=none", "-nostdlib++",
                f"-resource-dir={self.prefix}", f"-L{self.prefix}/lib"]

    def cmake_settings(self) -> dict[str, str]:
        return {"CMAKE_SYSTEM_NAME": "Windows" if self.is_windows else "Linux",
                "CMAKE_SYSTEM_PROCESSOR": self.triple.partition("-")[0],
                "CMAKE_AR": f"{LLVM}/llvm-ar", "CMAKE_RANLIB": f"{LLVM}/llvm-ranlib",
                "CMAKE_RC_COMPILER": f"{LLVM}/llvm-windres",
                **{f"CMAKE_{language}_COMPILER": f"{LLVM}/{compiler}"
                   for language, compiler in (("C", "clang"), ("ASM", "clang"), ("CXX", "clang++"))},
                **{f"CMAKE_{language}_COMPILER_TARGET": self.triple for language in ("C", "ASM", "CXX")}}


TARGETS = {target.name: target for target in (Target("linux", "x86_64-unknown-linux-gnu", "amd64"),
                                              Target("windows", "x86_64-w64-windows-gnu", "amd64"),
                                              Target("arm64", "aarch64-unknown-linux-gnu", "arm64"))}


def install_llvm_part(target: Target, folder: str, settings: dict[str, str]) -> None:
    flags = shlex.join(target.c_flags())
    settings = target.cmake_settings() | {
        "CMAKE_BUILD_TYPE": "MinSizeRel", "CMAKE_INSTALL_PREFIX": str(target.prefix),
        "CMAKE_EXE_LINKER_FLAGS": shlex.join(target.link_flags()),
        **{f"CMAKE_{language}_FLAGS": flags for language in ("C", "ASM", "CXX")}} | settings
    options = [f"-D{name}={value}" for name, value in settings.items()]
    tree = target.home / Path(folder).name
    stamp = tree / "installed"
    if stamp.exists() and stamp.read_text("utf-8") == str(options):
        return
    source = llvm_source() / folder
    print(f"Building LLVM's {tree.name} for {target.name}", flush=True)
    shutil.rmtree(tree, ignore_errors=True)
    run("cmake", "-S", source, "-B", tree, "-G", "Ninja", *options)
    run("cmake", "--build", tree, "--parallel", JOBS, "--target", "install")
    stamp.write_text(str(options), "utf-8")


def prepare(target: Target) -> None:
    install_llvm_part(target, "compiler-rt/lib/builtins", {
        "CMAKE_TRY_COMPILE_TARGET_TYPE": "STATIC_LIBRARY", "COMPILER_RT_DEFAULT_TARGET_ONLY": "ON",
        "COMPILER_RT_BUILD_CRT": "ON", "LLVM_ENABLE_PER_TARGET_RUNTIME_DIR": "ON",
        "LLVM_CMAKE_DIR": "", "CMAKE_DISABLE_FIND_PACKAGE_LLVM": "ON"})
    install_llvm_part(target, "runtimes", {
        "LLVM_ENABLE_RUNTIMES": "libunwind;libcxxabi;libcxx", "LLVM_INCLUDE_TESTS": "OFF",
        "CMAKE_DISABLE_FIND_PACKAGE_LLVM": "ON", "CMAKE_DISABLE_FIND_PACKAGE_Clang": "ON",
        **{f"{part}_{name}": value for part in ("LIBUNWIND", "LIBCXXABI", "LIBCXX")
           for name, value in (("ENABLE_SHARED", "OFF"), ("USE_COMPILER_RT", "ON"), ("ENABLE_ASSERTIONS", "OFF"))},
        "LIBUNWIND_HIDE_SYMBOLS": "ON", "LIBCXXABI_HERMETIC_STATIC_LIBRARY": "ON",
        "LIBCXX_HERMETIC_STATIC_LIBRARY": "ON", "LIBCXX_INCLUDE_BENCHMARKS": "OFF", "LIBCXX_INSTALL_MODULES": "OFF",
        "LIBCXX_ENABLE_TIME_ZONE_DATABASE": "OFF",
        # No C++ type leaves the runtime, so it can have the newer layouts, in which a std::function is far smaller.
        "LIBCXX_ABI_VERSION": "2",
        # The demangler is large, and would only name an exception that nothing caught.
        "LIBCXXABI_NON_DEMANGLING_TERMINATE": "ON",
        # The unwinder walks its own frames, so it alone stays out of the optimisation of the whole.
        "LIBCXXABI_ADDITIONAL_COMPILE_FLAGS": "-flto", "LIBCXX_ADDITIONAL_COMPILE_FLAGS": "-flto"})

    links = shlex.join(target.link_flags())
    settings = target.cmake_settings() | {
        "CMAKE_C_FLAGS_INIT": shlex.join(target.c_flags()), "CMAKE_CXX_FLAGS_INIT": shlex.join(target.cxx_flags()),
        **{f"CMAKE_{kind}_LINKER_FLAGS_INIT": links for kind in ("EXE", "SHARED", "MODULE")},
        "CMAKE_CXX_STANDARD_LIBRARIES": "-lc++ -lc++abi -lunwind" + ("" if target.is_windows else " -lpthread -ldl"),
        "CMAKE_FIND_ROOT_PATH": str(target.prefix), "CMAKE_PREFIX_PATH": "/",
        **{f"CMAKE_FIND_ROOT_PATH_MODE_{kind}": "ONLY" for kind in ("INCLUDE", "LIBRARY", "PACKAGE")},
        "CMAKE_FIND_ROOT_PATH_MODE_PROGRAM": "NEVER", "PKG_CONFIG_USE_CMAKE_PREFIX_PATH": "OFF",
        "ENV{PKG_CONFIG_LIBDIR}": f"{target.prefix}/lib/pkgconfig", "ENV{PKG_CONFIG_PATH}": ""}
    write_if_changed(target.toolchain_file, "".join(f'set({name} "{value}")\n' for name, value in settings.items()))
