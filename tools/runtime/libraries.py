"""The other projects' libraries that are built into the runtime, from Debian's sources."""

import re
import shlex
import shutil
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import debian_archive
import rtaudio
import unicode_tables
from commands import JOBS, run, write_if_changed
from toolchain import LLVM, Target

HERE = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Library:
    """Paths are patterns in the source, with spaces between them. Only the parts that the engine calls are built."""

    title: str
    package: str
    licence: str
    licence_files: str
    modules: str  # Its names in pkg-config.
    headers: str
    include: str = "."  # The folder that the headers are named from.
    files: str = ""
    flags: tuple[str, ...] = ("-Oz",)
    public_flags: tuple[str, ...] = ()  # For its users too.
    own_files: tuple[Path, ...] = ()
    generate: Callable[[Path], None] | None = None
    licence_passages: tuple[tuple[str, str, str], ...] = ()  # A source file, and the first and last words of a licence.
    is_for_windows: bool = False  # And for no other target.
    system_libraries: str = ""

    @property
    def source(self) -> Path:
        return debian_archive.source(self.package)

    @property
    def name(self) -> str:
        return re.sub(r"\W", "_", self.title.lower().removeprefix("lib"))

    def matching(self, patterns: str) -> Iterator[Path]:
        for pattern in patterns.split():
            yield from sorted(self.source.glob(pattern)) or [self.source / pattern]

    def passage(self, file: str, first: str, last: str) -> str:
        text = (self.source / file).read_text("utf-8")
        start = text.index(first)
        return re.sub(r"^[ \t]*(//|\*)? ?", "", text[start:text.index(last, start) + len(last)], flags=re.M)


def unicode_data() -> Path:
    return debian_archive.unpacked("unicode", debian_archive.SOURCE_SUITE, ["unicode-data"])


def generate_re2_tables(source: Path) -> None:
    """Debian's source has only the scripts that make them."""
    folder = source / "re2"
    if (folder / "perl_groups.cc").exists():
        return
    reader = folder / "unicode.py"
    data = f"_UNICODE_DIR = {str(unicode_data() / 'usr/share/unicode')!r}"
    reader.write_text(re.sub(r"^_UNICODE_DIR = .*", lambda _: data, reader.read_text("utf-8"), flags=re.M), "utf-8")
    for table in ("unicode_casefold", "unicode_groups"):
        write_if_changed(folder / f"{table}.cc", run(sys.executable, folder / f"make_{table}.py"))
    write_if_changed(folder / "perl_groups.cc", run("perl", folder / "make_perl_groups.pl"))


def generate_ogg_types(source: Path) -> None:
    text = (source / "include/ogg/config_types.h.in").read_text("utf-8")
    text = re.sub(r"@(U?)SIZE(\d+)@", lambda size: f"{size[1].lower()}int{size[2]}_t", text)
    write_if_changed(source / "include/ogg/config_types.h", re.sub(r"@INCLUDE_\w+@", "1", text))


def c_files(folder: str, names: str) -> str:
    return " ".join(f"{folder}/{name}.c" for name in names.split())


LIBRARIES = (
    Library("fmt", "fmtlib", "MIT", "LICENSE.rst", "fmt", "include/fmt/*.h", "include", "src/format.cc",
            # The engine formats nothing by locale, and no number wider than 64 bits.
            public_flags=("-DFMT_STATIC_THOUSANDS_SEPARATOR=44", "-DFMT_USE_LONG_DOUBLE=0", "-DFMT_USE_FLOAT128=0")),
    Library("nlohmann/json", "nlohmann-json3", "MIT", "LICENSE.MIT", "nlohmann_json", "include/nlohmann/**/*.hpp",
            "include"),
    Library("readerwriterqueue", "readerwriterqueue", "BSD 2-clause", "LICENSE.md", "",
            "readerwriterqueue.h atomicops.h"),
    Library("Highway", "highway", "Apache 2.0", "LICENSE", "libhwy", "hwy/**/*.h",
            files="hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc", flags=("-Os",),
            public_flags=("-DHWY_STATIC_DEFINE",)),
    Library("RE2", "re2", "BSD 3-clause", "LICENSE", "re2", "re2/*.h", files="re2/*.cc util/rune.cc util/strutil.cc",
            flags=("-Oz", "-include", str(HERE / "re2_logging.h")), generate=generate_re2_tables,
            licence_passages=(("util/rune.cc", "The authors of this software", "PARTICULAR PURPOSE."),)),
    Library("utf8proc", "utf8proc", "MIT, and Unicode's for its tables and RE2's", "LICENSE.md", "libutf8proc",
            "utf8proc.h", files="packed/utf8proc.c", flags=("-Os", "-Ipacked"), public_flags=("-DUTF8PROC_STATIC",),
            own_files=(HERE / "unicode_tables.cpp",), generate=unicode_tables.generate),
    Library("libogg", "libogg", "BSD 3-clause", "COPYING", "ogg", "include/ogg/*.h", "include", "src/*.c", ("-O2",),
            generate=generate_ogg_types),
    Library("libvorbis", "libvorbis", "BSD 3-clause", "COPYING", "vorbis vorbisfile", "include/vorbis/*.h", "include",
            c_files("lib", "analysis bitrate block codebook envelope floor0 floor1 info lookup lpc lsp mapping0 mdct "
                           "psy registry res0 sharedbook smallft synthesis vorbisfile window"), ("-O2",)),
    Library("libFLAC", "flac", "BSD 3-clause", "COPYING.Xiph", "flac", "include/FLAC/*.h", "include",
            c_files("src/libFLAC", "bitmath bitreader cpu crc fixed format lpc md5 memory stream_decoder"),
            ("-O2", "-Isrc/libFLAC/include", '-DPACKAGE_VERSION=""', "-DFLAC__HAS_OGG=0", "-DFLAC__NO_ASM",
             "-DHAVE_LROUND", "-DHAVE_STDINT_H", "-DHAVE_FSEEKO", "-DHAVE_BSWAP16", "-DHAVE_BSWAP32",
             "-DENABLE_64_BIT_WORDS", "-D_FILE_OFFSET_BITS=64", "-Dfopen_utf8=fopen"), ("-DFLAC__NO_DLL",)),
    Library("zlib", "zlib", "zlib", "", "zlib", "zlib.h zconf.h",
            files=c_files(".", "adler32 crc32 inffast inflate inftrees zutil"), flags=("-O2",),
            licence_passages=(("zlib.h", "Copyright", "any source distribution."),)),
    Library("RtAudio", "rtaudio", "MIT", "LICENSE", "rtaudio", "mended/RtAudio.h", "mended", "mended/RtAudio.cpp",
            public_flags=("-D__WINDOWS_WASAPI__",), generate=rtaudio.mend, is_for_windows=True,
            system_libraries="ole32 ksuser"),
)


def built_into(target: Target) -> list[Library]:
    return [library for library in LIBRARIES if target.is_windows or not library.is_for_windows]


def install_headers(library: Library, target: Target) -> None:
    for header in library.matching(library.headers):
        name = header.relative_to(library.source / library.include)
        write_if_changed(target.prefix / "include" / name, header.read_bytes())
    links = [f"-l{name}" for name in [library.name] * bool(library.files) + library.system_libraries.split()]
    for module in library.modules.split():
        write_if_changed(target.prefix / f"lib/pkgconfig/{module}.pc",
                         f"Name: {module}\nDescription: {library.title}\n"
                         f"Version: {debian_archive.version_of(library.source)}\n"
                         f"Cflags: {shlex.join([f'-I{target.prefix}/include', *library.public_flags])}\n"
                         f"Libs: {shlex.join([f'-L{target.prefix}/lib', *links])}\n")


def ninja_path(path: Path) -> str:
    return re.sub(r"([ :$])", r"$\1", str(path))


def ninja_rules(library: Library, target: Target) -> Iterator[str]:
    objects = []
    for file in (*library.matching(library.files), *library.own_files):
        # A want of memory in a decoder's callback is thrown through the decoder.
        compiler = [f"{LLVM}/clang", *target.c_flags(), "-fexceptions"] if file.suffix == ".c" else [
            f"{LLVM}/clang++", *target.cxx_flags(), "-std=c++20"]
        command = [*compiler, *target.release_flags(), "-w", "-ffp-contract=off", *library.flags,
                   *library.public_flags, f"-I{library.source / library.include}", f"-I{target.prefix}/include"]
        command = [f"-I{library.source / word[2:]}" if word.startswith("-I") else word for word in command]
        objects.append(ninja_path(target.home / "libraries" / library.name / f"{file.stem}.o"))
        yield f"build {objects[-1]}: compile {ninja_path(file)}\n  compiler = {shlex.join(command)}\n"
    if objects:
        yield f"build {ninja_path(target.prefix / f'lib/lib{library.name}.a')}: archive {' '.join(objects)}\n"


def prepare(target: Target) -> None:
    launcher = "ccache" if shutil.which("ccache") else ""
    rules = [f"rule compile\n  command = {launcher} $compiler -MD -MF $out.d -c $in -o $out\n"
             "  depfile = $out.d\n  deps = gcc\n",
             f"rule archive\n  command = rm -f $out && {LLVM}/llvm-ar rcs $out $in\n"]
    for library in built_into(target):
        if library.generate:
            library.generate(library.source)
        install_headers(library, target)
        rules += ninja_rules(library, target)
    write_if_changed(target.home / "libraries/build.ninja", "".join(rules))
    run("ninja", "-C", target.home / "libraries", "-j", JOBS)
