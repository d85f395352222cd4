# PyInstaller's recipe for the parents' program. `make app` runs it.
#
# The result is a folder, not one file: one file unpacks itself among the temporary files, which
# Windows and systemd clear out from under a program that runs for weeks.

import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

ROOT = Path(SPECPATH).parent
PACKAGES = [
    ROOT / "core/feedveil",
    ROOT / "server/feedveil_server",
    ROOT / "desktop/feedveil_desktop",
]
ICON = str(ROOT / "desktop/feedveil_desktop/icon.png")
# The program needs none of these, though libraries that it uses import some of them if they can.
LEFT_OUT = """
    IPython aiohttp babel email_validator feedveil_export feedveil_study fsspec huggingface_hub
    hypothesis matplotlib mypy networkx numpy.f2py onnx pandas psycopg pygments pytest rich scipy
    setuptools sklearn sympy tkinter torch transformers
""".split()
# A 2 MB table, which takes far longer to analyse than to copy.
LANGUAGE_TABLE = "eld.resources.ngrams.ngramsM60"


def is_data(path):
    if "__pycache__" in path.parts or "phone_page/model" in path.as_posix():
        return False  # The page for phones is served with the package's own model.
    return path.is_file() and (path.suffix != ".py" or "migrations" in path.parts)


analysis = Analysis(
    [str(ROOT / "desktop/feedveil_desktop/__main__.py")],
    pathex=[str(package.parent) for package in PACKAGES],
    datas=[
        *(
            (str(file), str(file.parent.relative_to(package.parent)))
            for package in PACKAGES
            for file in filter(is_data, package.rglob("*"))
        ),
        (str(ROOT / "extension/sites"), "feedveil_server/sites"),
        (str(ROOT / "LICENSE"), "."),
        *collect_data_files("desktop_notifier"),
        *collect_data_files("wtforms"),
        *collect_data_files("eld", include_py_files=True, includes=["**/ngramsM60.py"]),
        # Apprise finds its plug-ins by listing their folder.
        *collect_data_files("apprise", include_py_files=True, excludes=["**/__pycache__"]),
    ],
    hiddenimports=[
        "feedveil_server.flat_reports",  # For a migration, and those are read as data.
        *collect_submodules("apprise"),
        "desktop_notifier.resources",
        # Its own hook finds nothing where there is no display.
        {"linux": "pystray._xorg", "darwin": "pystray._darwin"}.get(sys.platform, "pystray._win32"),
    ],
    excludes=[*LEFT_OUT, LANGUAGE_TABLE],
)
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    name="Feedveil",
    console=False,
    icon=None if sys.platform == "linux" else ICON,
    exclude_binaries=True,
)
folder = COLLECT(program, analysis.binaries, analysis.datas, name="Feedveil")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Feedveil.app",
        icon=ICON,
        bundle_identifier="org.feedveil.parents",
        version=version("feedveil"),
        info_plist={
            "LSUIElement": True,  # In the menu bar, and not in the Dock.
            "NSLocalNetworkUsageDescription": "Your child's browser connects to this computer.",
        },
    )
