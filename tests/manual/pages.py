"""Reads the README and the manual's pages."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCED = re.compile(r"^ *(`{3,}|~{3,})(.*)\n((?:.*\n)*?) *\1 *$", re.MULTILINE)


class Stale(Exception):
    """The manual says something that is not so."""


@dataclass(frozen=True)
class Block:
    line: int
    language: str
    name: str
    text: str


@dataclass(frozen=True)
class Page:
    path: Path
    text: str

    def __str__(self) -> str:
        return str(self.path.relative_to(ROOT))

    def blocks(self) -> list[Block]:
        found = []
        for match in FENCED.finditer(self.text):
            language, _, name = match[2].strip().partition(" ")
            found.append(Block(self.text.count("\n", 0, match.start()) + 1, language, name, match[3]))
        return found

    def prose(self) -> str:
        return FENCED.sub("", self.text)

    def anchors(self) -> set[str]:
        """As GitHub and the editor's viewer make them."""
        headings = re.findall(r"^#+ (.*)", self.prose(), re.MULTILINE)
        return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def read_pages() -> list[Page]:
    paths = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
    return [Page(path, path.read_text(encoding="utf-8")) for path in paths]
