"""Chat exports: the samples that we wrote, and archives made to order."""

import io
import zipfile
from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "core" / "inputs" / "exports"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def files_in(folder):
    found = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}
