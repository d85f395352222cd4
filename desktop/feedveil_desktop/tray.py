"""The icon in the tray, or in the Mac's menu bar."""

import os
import sys
import time
from threading import Thread
from typing import Any

from PIL import Image

from feedveil_desktop import ICON
from feedveil_desktop.program import Program
from feedveil_server.logs import log_failure

SECONDS_TO_STOP = 15


def show_while_running(program: Program) -> None:
    """Call it on the main thread, which macOS requires."""
    try:
        from pystray import Icon, Menu, MenuItem
    except Exception as error:  # Importing it connects to the display, and there may be none.
        log_failure("showing the tray icon", error)
        program.run()
        return

    log_in = program.start_at_log_in
    menu = Menu(
        MenuItem("Open Feedveil", lambda: program.open(), default=True),
        MenuItem("Backups", lambda: program.open("backups")),
        MenuItem("Forgotten password", lambda: program.open("password")),
        MenuItem(
            "Start when I log in",
            lambda: log_in.switch(on=not log_in.is_on()),
            checked=lambda _item: log_in.is_on(),
        ),
        Menu.SEPARATOR,
        MenuItem("Quit (notifications will stop)", lambda: program.quit()),
    )
    icon = Icon("feedveil", Image.open(ICON), "Feedveil", menu)
    log_in.on_change = icon.update_menu
    if sys.platform == "darwin":
        _open_when_launched_again(program)

    if Icon.__module__ == "pystray._xorg":
        _listen_for_clicks(icon)

    def run_then_leave() -> None:
        try:
            program.run()
        finally:
            Thread(target=icon.stop, daemon=True).start()
            # All is saved. A tray's loop can miss the request to stop, and a program that
            # lingered would keep the next launch from starting.
            time.sleep(1)
            os._exit(0)

    server = Thread(target=run_then_leave, daemon=True)

    def start(_icon: Icon) -> None:
        server.start()
        icon.visible = True

    icon.run(start)
    program.quit()  # The desktop may have gone first, as at log-out.
    server.join(SECONDS_TO_STOP)


def _listen_for_clicks(icon: Any) -> None:
    """pystray handles clicks on X11, but does not ask for them."""
    from Xlib import X

    mask = X.ExposureMask | X.StructureNotifyMask | X.ButtonPressMask
    icon._window.change_attributes(event_mask=mask)


def _open_when_launched_again(program: Program) -> None:
    """macOS starts no second process: it tells the first."""
    from AppKit import NSApplication, NSObject

    class Delegate(NSObject):
        def applicationShouldHandleReopen_hasVisibleWindows_(
            self, _app: object, _any: bool
        ) -> bool:
            program.open()
            return False

    NSApplication.sharedApplication().setDelegate_(Delegate.alloc().init().retain())
