"""Find a Chromium, and start it with the built extension. `make run` and the tests share this."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, Playwright, sync_playwright

EXTENSION_SOURCE = Path(__file__).resolve().parent.parent / "extension"


def built_extension(target: str) -> Path:
    """The folder of one build: `target` is "chrome" or "firefox"."""
    output = EXTENSION_SOURCE / os.environ.get("FEEDVEIL_EXTENSION_DIR", ".output")
    folder = output / f"{target}-mv3"
    if not (folder / "manifest.json").is_file():
        raise FileNotFoundError(f"No extension is built in {folder}. Run `make extension`.")
    return folder


def find_chromium(playwright: Playwright) -> str:
    """FEEDVEIL_CHROMIUM, else the one on PATH, else Playwright's own, downloaded if need be.

    Branded Chrome is no candidate, because it ignores --load-extension.
    """
    if chosen := os.environ.get("FEEDVEIL_CHROMIUM"):
        if not (found := shutil.which(chosen)):
            raise FileNotFoundError(f"FEEDVEIL_CHROMIUM names {chosen}, which is not a program.")
        return found
    if found := shutil.which("chromium") or shutil.which("chromium-browser"):
        return found
    if not Path(playwright.chromium.executable_path).exists():
        download = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
        if subprocess.run(download, check=False).returncode:
            raise FileNotFoundError(
                "Chromium could not be downloaded. Install it, or set FEEDVEIL_CHROMIUM to one."
            )
    return playwright.chromium.executable_path


def launch_with_extension(
    playwright: Playwright, extension: Path, *flags: str, profile: str = "", **options: Any
) -> BrowserContext:
    """Start Chromium with one extension, in a throw-away profile unless one is named."""
    context = playwright.chromium.launch_persistent_context(
        profile,
        executable_path=find_chromium(playwright),
        args=[f"--disable-extensions-except={extension}", f"--load-extension={extension}", *flags],
        ignore_default_args=["--disable-extensions"],
        **options,
    )
    if not context.service_workers:
        context.wait_for_event("serviceworker")
    return context


if __name__ == "__main__":
    with sync_playwright() as started:
        try:
            print(find_chromium(started))
        except FileNotFoundError as error:
            sys.exit(str(error))
