"""Run the tests on other Pythons and on the oldest libraries, and check that every system has wheels."""

import argparse
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from environment import ROOT, enter

UV = (sys.executable, "-m", "uv", "--quiet")
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
SYSTEMS = (
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-unknown-linux-gnu",
)


def works(*command) -> bool:
    return subprocess.call(list(map(str, command)), cwd=ROOT) == 0


def wheels(folder: Path, system: str) -> bool:
    """Whether the versions that an installer picks unasked are ones that have wheels."""

    def picked(python: str, *flags: str) -> bytes | None:
        compile_ = ("pip", "compile", "pyproject.toml", "--no-header", "--python-platform", system)
        done = subprocess.run(
            [*UV, *compile_, "--python-version", python, *flags, "-o", folder / "picked"], cwd=ROOT
        )
        return (folder / "picked").replace(folder / "read").read_bytes() if done.returncode == 0 else None

    return all(
        (unasked := picked(each)) and unasked == picked(each, "--only-binary", ":all:") for each in PYTHONS
    )


def suite(folder: Path, python: str, lowest: bool = False) -> bool:
    install = (*UV, "pip", "install", "--python", folder)
    needs = tomllib.loads(Path(ROOT, "pyproject.toml").read_text())["project"]["dependencies"]
    pins = [each.replace(">=", "==") for each in needs if lowest and ">=" in each]
    return (
        works(*UV, "venv", "--python", python, folder)
        and works(*install, "-e", ".[dev]", *pins)
        and works(folder / "bin" / "python", "-m", "pytest", "-q", "--numprocesses", 4, "--dist", "worksteal")
    )


def main() -> int:
    enter("uv")
    checks = {system: (wheels, system) for system in SYSTEMS}
    checks |= {python: (suite, python) for python in PYTHONS} | {"lowest": (suite, PYTHONS[0], True)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="CHECK", help=f"any of: {', '.join(checks)} (all)")
    names = parser.parse_args().names or checks
    if unknown := set(names) - set(checks):
        parser.error(f"there is no check called {min(unknown)}. Choose from: {', '.join(checks)}.")
    failed = 0
    for name in names:
        check, *arguments = checks[name]
        with tempfile.TemporaryDirectory() as folder:
            passed = check(Path(folder), *arguments)
        print(f"== {name}: {'passed' if passed else 'FAILED'}", flush=True)
        failed += not passed
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
