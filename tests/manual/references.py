"""Checks what the manual points at, and what points at the manual. Each function yields its faults."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from pages import ROOT, Page

DOCS = ROOT / "docs"
LINK = re.compile(r"(!?)\[[^\]]*\]\((?!https?:)([^)#]*)#?([^)]*)\)")
OPTION = re.compile(r"(?<![\w-])--[a-z][a-z-]+")
SOURCE_FOLDERS = (".ci", "app", "engine", "models", "resources", "tests", "tools", "ui")


def target_of(page: Page, file: str) -> Path:
    return (page.path.parent / file).resolve() if file else page.path


def links(pages: list[Page]) -> Iterator[str]:
    anchors = {page.path: page.anchors() for page in pages}
    for page in pages:
        for _, file, anchor in LINK.findall(page.prose()):
            target = target_of(page, file)
            if not target.exists() or (anchor and anchor not in anchors.get(target, ())):
                yield f"{page}: the link to {file}#{anchor} leads nowhere"
            elif page.path.is_relative_to(DOCS) and not target.is_relative_to(DOCS):
                yield f"{page}: {file} is not installed with the manual"


def contents(pages: list[Page]) -> Iterator[str]:
    for index in (page for page in pages if page.path.name == "README.md"):
        listed = {target_of(index, file) for _, file, _ in LINK.findall(index.prose())}
        yield from (f"{index} does not list {page}" for page in pages
                    if page.path.name != "README.md" and page.path not in listed)


def pictures(pages: list[Page]) -> Iterator[str]:
    shown = {target_of(page, file) for page in pages for mark, file, _ in LINK.findall(page.prose()) if mark}
    names = re.findall(r"^shoot ([\w-]+)", (ROOT / "tools/screenshots").read_text(), re.MULTILINE)
    taken = {DOCS / f"pictures/{name}.png" for name in names}
    kept = {file for file in DOCS.rglob("*") if file.is_file() and file.suffix != ".md"}
    yield from (f"tools/screenshots does not take {file}" for file in shown - taken)
    yield from (f"no page shows {file}" for file in (taken | kept) - shown)


def source_paths(pages: list[Page]) -> Iterator[str]:
    for page in pages:
        for path in re.findall(r"`([\w.]+/[\w./-]*)[` ]", page.prose()):
            if path.partition("/")[0] in SOURCE_FOLDERS and not (ROOT / path).exists():
                yield f"{page}: there is no {path}"


def mentions_in_sources() -> Iterator[str]:
    for folder in SOURCE_FOLDERS:
        for file in (ROOT / folder).rglob("*"):
            if file.is_file() and file.suffix in ("", ".c", ".cpp", ".h", ".hpp", ".js", ".py", ".txt"):
                for page in re.findall(r"docs/[\w-]+\.md", file.read_text(encoding="utf-8", errors="replace")):
                    if not (ROOT / page).exists():
                        yield f"{file.relative_to(ROOT)}: there is no {page}"


def command_line(cli: Path) -> Iterator[str]:
    def help_of(*command: str) -> str:
        return subprocess.run([cli, *command, "--help"], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout

    text = (DOCS / "command-line.md").read_text(encoding="utf-8")
    commands = re.findall(r"^  ([a-z]+)  ", help_of(), re.MULTILINE)
    real = {option for command in commands for option in OPTION.findall(help_of(command))}
    described = set(OPTION.findall(text))
    yield from (f"docs/command-line.md has no example of {name}" for name in commands
                if f"cuestack-cli {name} " not in text)
    yield from (f"docs/command-line.md leaves out {option}" for option in real - described)
    yield from (f"docs/command-line.md: there is no option {option}" for option in described - real)
