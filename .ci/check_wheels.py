"""Checks that Scarbook installs with no compiler on each kind of laptop, and that no dependency is unbounded."""

import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1] / "pyproject.toml"
PLATFORMS = ("aarch64-apple-darwin", "x86_64-apple-darwin", "x86_64-pc-windows-msvc", "x86_64-manylinux_2_28")
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")


def why_not(platform, python):
    target = ["--python-platform", platform, "--python-version", python]
    command = ["uv", "pip", "compile", "--quiet", "--only-binary", ":all:", *target, PROJECT]
    ended = subprocess.run(command, cwd=PROJECT.parent, capture_output=True, text=True)
    return ended.returncode and f"{platform}, Python {python}: {ended.stderr}"


def main():
    project = tomllib.loads(PROJECT.read_text("utf-8"))["project"]
    needed = [*project["dependencies"], *project["optional-dependencies"]["postgres"]]
    versions = [requirement.partition(";")[0] for requirement in needed]
    faults = [f"{each} has no upper bound." for each in versions if "<" not in each and "==" not in each]
    with ThreadPoolExecutor(5) as pool:
        faults += filter(None, pool.map(lambda target: why_not(*target), product(PLATFORMS, PYTHONS)))
    if faults:
        sys.exit("\n".join(faults))
    print(f"Every dependency is bounded, and has wheels for macOS, Windows and Linux on Python {', '.join(PYTHONS)}.")


if __name__ == "__main__":
    main()
