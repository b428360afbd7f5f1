"""Packs utf8proc's tables, which would otherwise be an eighth of the runtime. unicode_tables.cpp unpacks them."""

import tempfile
import zlib
from pathlib import Path

from commands import run, write_if_changed
from toolchain import LLVM

# Each table's element, and its size in bytes. The widest comes first, so that all are aligned.
TABLES = {"utf8proc_properties": ("utf8proc_property_t", 24),
          **{f"utf8proc_{name}": ("utf8proc_uint16_t", 2)
             for name in ("sequences", "stage1table", "stage2table", "combinations")}}


def compiled_tables(source: Path) -> dict[str, bytes]:
    """As this machine lays them out. So does every target: all are little-endian, with the same widths."""
    with tempfile.TemporaryDirectory() as work:
        run(LLVM / "clang", "-c", "-fdata-sections", source / "utf8proc.c", "-o", "tables.o", cwd=Path(work))
        run(LLVM / "llvm-objcopy", *(f"--dump-section=.rodata.{name}={name}" for name in TABLES), "tables.o",
            cwd=Path(work))
        return {name: (Path(work) / name).read_bytes() for name in TABLES}


def differences(table: bytes, stride: int) -> bytes:
    """Neighbours are alike, or count upwards, so their differences pack far better."""
    return bytes((byte - before) % 256 for byte, before in zip(table, bytes(stride) + table))


def generate(source: Path) -> None:
    """Writes packed/, with a copy of utf8proc.c that finds other tables beside it."""
    packed = source / "packed"
    names = ["const unsigned char* unpackedUnicodeTables(void);"]
    rows = []
    data = b""
    for name, table in compiled_tables(source).items():
        element, stride = TABLES[name]
        names += [f'_Static_assert(sizeof({element}) == {stride}, "the table was packed in another layout");',
                  f"#define {name} ((const {element}*)(unpackedUnicodeTables() + {len(data)}))"]
        rows.append(f"{{{len(data)}, {len(data) + len(table)}, {stride}}}")
        data += differences(table, stride)
    write_if_changed(packed / "utf8proc.c", (source / "utf8proc.c").read_bytes())
    write_if_changed(packed / "utf8proc_data.c", "\n".join(names) + "\n")
    write_if_changed(packed / "packed_tables.inc",
                     f"constexpr Table tables[] = {{{', '.join(rows)}}};\n"
                     f"constexpr std::size_t unpackedBytes = {len(data)};\n"
                     f"constexpr unsigned char packed[] = {{{','.join(map(str, zlib.compress(data, 9)))}}};\n")
