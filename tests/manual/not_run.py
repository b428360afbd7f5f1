"""What the manual shows and its test cannot run, each by how it begins, with the reason."""

# Lines of `sh` blocks.
COMMANDS = {
    "./run": "It installs packages and rebuilds the tree that is under test. .ci/run runs it.",
    "tools/with-null-audio ./run": "It rebuilds the tree that is under test.",
    "tools/sanitize": "It builds everything again. .ci/run runs the engine's part.",
    "tools/time-editor": "It takes timings, which need a quiet machine.",
    "cmake -S . -B build": "It configures the tree that is under test, as ./run has done.",
    "cmake --build build": "It builds the tree that is under test, as ./run has done.",
    "sudo apt install": "It changes the system. tools/check-package unpacks and uses the same package.",
    "brew install": "It is for macOS.",
}

# Whole blocks.
BLOCKS = {
    "cmake --preset runtime-vcpkg": "It is for Windows.",
    "HAVE_SNDLIB": "It is for NetHack's own build.",
    "bits(s, i):": "It is a formula. engine.variation_test holds the engine to it.",
}


def entry_for(text: str, entries: dict[str, str]) -> str | None:
    return next((start for start in entries if text.startswith(start)), None)
