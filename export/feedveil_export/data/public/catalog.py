"""The pinned public data sets, and checked access to their files."""

import csv
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import pooch

from feedveil.errors import FeedveilError
from feedveil_export.support.folders import cache_folder, local_data_folder

Row = dict[str, str]


@dataclass(frozen=True)
class DataSet:
    name: str
    citation: str
    licence: str
    open: bool
    repo: str
    commit: str
    files: dict[str, str]
    host: str = "https://raw.githubusercontent.com"

    def path(self, file_name: str) -> Path:
        """The file whose path ends so, after checking its SHA-256."""
        path = next(path for path in self.files if f"/{path}".endswith(f"/{file_name}"))
        local = local_data_folder()
        return self._local(local / self.repo / path, path) if local else self._download(path)

    def rows(
        self, file_name: str, columns: Sequence[str] | None = None, quoted: bool = True
    ) -> Iterator[Row]:
        with self.path(file_name).open(encoding="utf-8", newline="") as file:
            yield from csv.DictReader(
                file,
                columns,
                delimiter="," if file_name.endswith(".csv") else "\t",
                quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
            )

    def lines(self, file_name: str) -> list[str]:
        return self.path(file_name).read_bytes().decode().rstrip("\n").split("\n")

    def _local(self, file: Path, path: str) -> Path:
        if not file.is_file():
            raise FeedveilError(f"{file} is missing. Unset FEEDVEIL_DATA_DIR to download it.")
        if pooch.file_hash(str(file)) != self.files[path]:
            raise FeedveilError(f"{file} is not the published file: its SHA-256 differs.")
        return file

    def _download(self, path: str) -> Path:
        url = f"{self.host}/{self.repo}/{self.commit}/{quote(path)}"
        try:
            return Path(pooch.retrieve(url, self.files[path], path=cache_folder("downloads")))
        except ValueError as error:
            raise FeedveilError(f"{url} is not the published file: its SHA-256 differs.") from error
        except OSError as error:
            raise FeedveilError(
                f"Could not download {url} ({type(error).__name__}). "
                "To use local copies, set FEEDVEIL_DATA_DIR."
            ) from error


CATALOG = {
    name: DataSet(name, **entry)
    for name, entry in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")).items()
}
