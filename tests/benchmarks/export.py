"""A whole `make export`, with no stage cached. It runs only as `make bench ONLY=export`."""

import os
import tempfile
from pathlib import Path

from feedveil_export.support.folders import cache_folder
from support.timed_command import timed_command
from support.timing import against, show

MAX_MINUTES, MAX_MEGABYTES = 20, 4000


def main():
    if os.environ.get("ONLY") != "export":
        print("A rebuild takes many minutes. To time one, run `make bench ONLY=export`.")
        return
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "downloads").symlink_to(cache_folder("downloads"))
        outputs = ["--out", folder / "bundle", "--vectors", folder / "vectors.json"]
        environment = {**os.environ, "FEEDVEIL_CACHE_DIR": name}
        cost = timed_command("export", *outputs, environment=environment)
    minutes = cost.seconds / 60
    row = [
        *(f"{minutes:.1f}", against(minutes, MAX_MINUTES, at_most=True)[0], f"{cost.cores:.1f}"),
        *(f"{cost.megabytes:,.0f}", against(cost.megabytes, MAX_MEGABYTES, at_most=True)[0]),
    ]
    show("make export", ["minutes", "must", "cores", "peak MB", "must"], [row])


if __name__ == "__main__":
    main()
