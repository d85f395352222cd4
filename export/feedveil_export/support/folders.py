"""Where the rebuild reads and keeps things."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def local_data_folder() -> Path | None:
    """A folder of REPO/PATH files to use in place of downloads."""
    folder = os.environ.get("FEEDVEIL_DATA_DIR")
    return Path(folder) if folder else None


def cache_folder(name: str) -> Path:
    folder = Path(os.environ.get("FEEDVEIL_CACHE_DIR") or user_cache_path("feedveil")) / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder
