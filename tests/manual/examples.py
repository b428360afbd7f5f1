"""Runs a page's fenced blocks in order, in a copy of the demo. The words after a block's opening fence say how:

sh            Each command must exit with 0.
console       The same for each `$ command`, which must also print the lines below it. `...` stands for any lines, and a
              following `$ echo $?` gives another exit status.
json part     Keys that replace those of the demo project, which must then pass `check` with no warning.
LANGUAGE PATH An excerpt, whose lines must be in that file of the checkout. Other tests build and run the file.
LANGUAGE NAME Saved as NAME for later commands. JSON is loaded, and CMakeLists.txt is built. Any other file must be
              named by a later command.
"""

import json
import re
import subprocess
from pathlib import Path

import not_run
from pages import ROOT, Block, Stale

PROJECT = "demo.cuestack.json"
DECIMAL = re.compile(r"(-?\d+\.\d+)")


def is_same_line(shown: str, printed: str) -> bool:
    """Another processor's vector code can round a level's last digit the other way."""
    ours, theirs = DECIMAL.split(shown.rstrip()), DECIMAL.split(printed.rstrip())
    return ours[::2] == theirs[::2] and all(
        abs(float(a) - float(b)) < 1.5 / 10 ** len(a.partition(".")[2]) for a, b in zip(ours[1::2], theirs[1::2]))


def is_same_output(shown: list[str], printed: list[str]) -> bool:
    if not shown:
        return not printed
    if shown[0] == "...":
        return any(is_same_output(shown[1:], printed[skipped:]) for skipped in range(len(printed) + 1))
    return bool(printed) and is_same_line(shown[0], printed[0]) and is_same_output(shown[1:], printed[1:])


def lines_of(block: Block) -> list[str]:
    return block.text.replace("\\\n", " ").splitlines()


class Reader:
    """Someone who follows one page from top to bottom."""

    def __init__(self, folder: Path, environment: dict[str, str]) -> None:
        self.folder = folder
        self.environment = environment
        self.unused_files: set[str] = set()
        self.skipped: set[str] = set()
        self.commands_run = 0

    def follow(self, block: Block) -> None:
        if entry := not_run.entry_for(block.text, not_run.BLOCKS):
            self.skipped.add(entry)
        elif (block.language, block.name) == ("sh", ""):
            self.run_commands(block)
        elif (block.language, block.name) == ("console", ""):
            self.run_transcript(block)
        elif (block.language, block.name) == ("json", "part"):
            project = json.loads((self.folder / PROJECT).read_text()) | json.loads("{" + block.text + "}")
            (self.folder / "part.json").write_text(json.dumps(project))
            self.load_json("part.json")
        elif "/" in block.name:
            self.find_excerpt(block)
        elif block.name:
            self.save(block)
        else:
            raise Stale("nothing runs this block: see tests/manual/examples.py, or list it in not_run.py")

    def run(self, command: str, status: int = 0) -> str:
        self.unused_files -= set(command.split())
        self.commands_run += 1
        result = subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=self.folder, env=self.environment,
                                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                encoding="utf-8", timeout=120)
        if result.returncode != status:
            raise Stale(f"`{command}` exits with {result.returncode}, not {status}:\n{result.stdout}")
        return result.stdout

    def run_cleanly(self, command: str) -> None:
        """A misspelt key or a missing sound is only a warning, but makes a bad example."""
        printed = self.run(command)
        if "warning:" in printed:
            raise Stale(f"`{command}` warns:\n{printed}")

    def run_commands(self, block: Block) -> None:
        moves = ""
        for command in filter(None, lines_of(block)):
            if entry := not_run.entry_for(command, not_run.COMMANDS):
                self.skipped.add(entry)
            elif command.startswith("cd "):
                moves += command + " && "
            else:
                self.run_cleanly(moves + command)

    def run_transcript(self, block: Block) -> None:
        before, *turns = ("\n" + "\n".join(lines_of(block))).split("\n$ ")
        if before:
            raise Stale("a transcript begins with `$ command`")
        while turns:
            command, *shown = turns.pop(0).splitlines()
            status = int(turns.pop(0).splitlines()[1]) if turns and turns[0].startswith("echo $?") else 0
            printed = self.run(command, status)
            if not is_same_output(shown, printed.splitlines()):
                raise Stale(f"`{command}` prints:\n{printed}")

    def find_excerpt(self, block: Block) -> None:
        def unindented(text: str) -> str:
            return "\n".join(line.strip() for line in text.splitlines())

        if unindented(block.text) not in unindented((ROOT / block.name).read_text(encoding="utf-8")):
            raise Stale(f"these lines are not in {block.name}")

    def save(self, block: Block) -> None:
        (self.folder / block.name).write_text(block.text, encoding="utf-8")
        if block.language == "json":
            self.load_json(block.name)
        elif block.language == "jsonc":
            self.run_cleanly(f"cuestack-cli check {block.name}")
        elif block.name == "CMakeLists.txt":
            self.run("cmake -S . -B cmake-build -G Ninja && cmake --build cmake-build")
        else:
            self.unused_files.add(block.name)

    def load_json(self, name: str) -> None:
        keys = json.loads((self.folder / name).read_text(encoding="utf-8"))
        if "expect" in keys:
            self.run_cleanly(f"cuestack-cli test {PROJECT} {name}")
        elif "steps" in keys:
            self.run_cleanly(f"cuestack-cli render {PROJECT} --scenario {name} --out scenario.wav --log scenario.log")
            if '"event": "missing"' in (self.folder / "scenario.log").read_text(encoding="utf-8"):
                raise Stale("it plays something that the demo lacks")
        else:
            self.run_cleanly(f"cuestack-cli check {name}")
