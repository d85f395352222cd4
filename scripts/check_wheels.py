"""Check that pip needs no compiler on any platform and Python that the docs name.

pip takes the newest version that is allowed, with or without a wheel. So the check resolves twice,
as pip would and with wheels only, and the two must agree.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from uv import find_uv_bin

UV = find_uv_bin()
PYPROJECT = Path(__file__).parents[1] / "pyproject.toml"
PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
PLATFORMS = [
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]
UNSUPPORTED = [
    ("x86_64-apple-darwin", "3.14"),  # ONNX Runtime has stopped building for Intel Macs.
    ("aarch64-pc-windows-msvc", "3.11"),  # PyYAML has no wheel.
]
OLDEST_MACOS = {"MACOSX_DEPLOYMENT_TARGET": "14.0"}


def resolve(platform: str, python: str, *options: str) -> set[str]:
    command = [UV, "pip", "compile", str(PYPROJECT), "--extra", "app", "--quiet"]
    command += ["--no-header", "--no-annotate", "--python-platform", platform]
    command += ["--python-version", python, "--no-python-downloads", *options]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | OLDEST_MACOS)
    return {done.stderr} if done.returncode else set(done.stdout.split())


def problems(platform: str, python: str) -> set[str]:
    as_pip_would = resolve(platform, python)
    if len(as_pip_would) == 1:  # The resolver's error.
        return as_pip_would
    wheels = resolve(platform, python, "--only-binary", ":all:")
    return wheels if len(wheels) == 1 else {f"no wheel: {pin}" for pin in as_pip_would - wheels}


def main() -> None:
    targets = [target for target in product(PLATFORMS, PYTHONS) if target not in UNSUPPORTED]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda target: problems(*target), targets))
    for (platform, python), lines in zip(targets, found, strict=True):
        print(platform, python, "; ".join(sorted(lines)) or "ok")
    sys.exit(any(found))


if __name__ == "__main__":
    main()
