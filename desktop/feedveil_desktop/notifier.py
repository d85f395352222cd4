"""Desktop notifications."""

import asyncio
from collections.abc import Callable
from concurrent.futures import wait
from threading import Event, Thread

from desktop_notifier import DEFAULT_SOUND, DesktopNotifier, Icon, Urgency

from feedveil_desktop import ICON

SECONDS_TO_APPEAR = 10


class Notifier:
    def __init__(self, on_click: Callable[[], None]) -> None:
        self._on_click = on_click
        self._loop = asyncio.new_event_loop()  # It keeps running, to hear of clicks.
        Thread(target=self._loop.run_forever, daemon=True).start()
        self._desktop = DesktopNotifier("Feedveil", Icon(path=ICON))
        # macOS asks the parent, who should not first meet that question in an emergency.
        asyncio.run_coroutine_threadsafe(self._desktop.request_authorisation(), self._loop)

    def show(self, title: str, sentence: str, *, urgent: bool) -> bool:
        """Returns whether the desktop took it."""
        taken = Event()
        sending = self._desktop.send(
            title,
            sentence,
            urgency=Urgency.Critical if urgent else Urgency.Normal,
            sound=DEFAULT_SOUND if urgent else None,
            on_dispatched=taken.set,
            on_clicked=self._on_click,
        )
        attempt = asyncio.run_coroutine_threadsafe(sending, self._loop)
        wait([attempt], SECONDS_TO_APPEAR)
        return taken.is_set()
