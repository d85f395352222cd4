"""The parents' program: the family server, with a tray icon and desktop notifications."""

from pathlib import Path

ICON = Path(__file__).with_name("icon.png")
OPEN_REQUEST = "open-dashboard"
"""A launch asks for the dashboard by leaving this file in the data folder."""
