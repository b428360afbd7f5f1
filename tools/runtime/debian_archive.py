"""Sources and packages from Debian, through apt with private lists. It needs no root, and installs nothing."""

import functools
import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from commands import CACHE, Failure, run, write_if_changed

SOURCE_SUITE = "bookworm"
OLD_SUITE = "bullseye"  # Debian 11, with glibc 2.31.
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


def configured_mirror(label: str) -> str | None:
    addresses = run("apt-get", "indextargets", "--format", "$(REPO_URI)", f"Label: {label}").split()
    return addresses[0] if addresses else None


def mirror(suite: str) -> str:
    """Debian moves a release to another server when its support ends, so the old one can have its own."""
    old = os.environ.get("CUESTACK_OLD_DEBIAN_MIRROR") if suite == OLD_SUITE else None
    address = old or os.environ.get("CUESTACK_DEBIAN_MIRROR") or configured_mirror("Debian")
    if not address:
        raise Failure("apt knows no Debian mirror. Run apt-get update, or set CUESTACK_DEBIAN_MIRROR to one.")
    return address


@functools.cache
def apt(suite: str) -> list[str]:
    """The apt-get command that sees only this suite, with fresh lists."""
    home = CACHE / "apt" / suite
    for folder in ("lists/partial", "cache/archives/partial", "none"):
        (home / folder).mkdir(parents=True, exist_ok=True)
    places = [f"{mirror(suite)} {suite}"]
    if suite == SOURCE_SUITE and (security := configured_mirror("Debian-Security")):
        places.append(f"{security} {suite}-security")
    kinds = ["deb", "deb-src"] if suite == SOURCE_SUITE else ["deb"]
    write_if_changed(home / "sources.list",
                     "".join(f"{kind} [signed-by={KEYRING}] {place} main\n" for kind in kinds for place in places))
    settings = {"Dir::Etc::SourceList": home / "sources.list", "Dir::Etc::SourceParts": home / "none",
                "Dir::State::Lists": home / "lists", "Dir::State::status": os.devnull, "Dir::Cache": home / "cache",
                "APT::Architectures": "amd64,arm64" if suite == OLD_SUITE else "amd64"}
    command = ["apt-get", "-qq", *(f"-o{name}={value}" for name, value in settings.items())]
    run(*command, "update", "--error-on=any")
    return command


@contextmanager
def made_whole(folder: Path) -> Iterator[Path]:
    """A path to make the folder at, in an empty one for downloads. An interrupted run leaves no half of it."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as work:
        made = Path(work) / "made"
        yield made
        shutil.rmtree(folder, ignore_errors=True)
        made.rename(folder)


def source(package: str, only: Sequence[str] = ()) -> Path:
    """The package's source with Debian's patches, or `only` some paths of a huge one, as its authors released them."""
    folder = CACHE / "sources" / package
    if not folder.exists() or not all((folder / path).exists() for path in only):
        print(f"Fetching the source of {package}", flush=True)
        with made_whole(folder) as made:
            run(*apt(SOURCE_SUITE), "source", "--only-source", "--download-only", package, cwd=made.parent)
            description = next(made.parent.glob("*.dsc"))
            if only:
                made.mkdir()
                release = next(file for file in made.parent.glob("*.orig.tar.*") if file.suffix != ".asc")
                run("tar", "-xf", release, "-C", made, "--strip-components=1",
                    "--wildcards", "--no-wildcards-match-slash", "--exclude=*/*/test", *(f"*/{path}" for path in only))
            else:
                run("dpkg-source", "--no-check", "--extract", description, made)  # apt has checked it.
            shutil.copy(description, made / "debian.dsc")
    return folder


def version_of(source_folder: Path) -> str:
    return str(re.findall(r"^Version: (?:\d+:)?(\S+)", (source_folder / "debian.dsc").read_text("utf-8"), re.M)[0])


def unpacked(name: str, suite: str, packages: Sequence[str]) -> Path:
    """A folder with the files of these packages, whose links stay inside it."""
    folder = CACHE / "packages" / name
    if not folder.exists():
        print(f"Fetching {', '.join(packages)} of Debian {suite}", flush=True)
        with made_whole(folder) as made:
            run(*apt(suite), "download", *packages, cwd=made.parent)
            for package in made.parent.glob("*.deb"):
                run("dpkg-deb", "--extract", package, made)
            for link in [path for path in made.rglob("*") if path.is_symlink() and path.readlink().is_absolute()]:
                inside = os.path.relpath(made / link.readlink().relative_to("/"), link.parent)
                link.unlink()
                link.symlink_to(inside)
    return folder
