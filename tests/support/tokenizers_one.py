"""transformers holds .venv at tokenizers 0.23, but a plain install of Feedveil gets 1.x."""

import os
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parents[2] / "build" / "tokenizers-1"


def environment_with_tokenizers_one():
    if not (FOLDER / "tokenizers").exists():
        install = ["install", "--quiet", "--no-deps", "--target", FOLDER, "tokenizers>=1,<2"]
        subprocess.run([sys.executable, "-m", "pip", *install], check=True, capture_output=True)
    return {**os.environ, "PYTHONPATH": str(FOLDER)}
