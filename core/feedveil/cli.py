"""The `feedveil` command. The server's and the rebuild's subcommands join by entry point."""

import atexit
import gc
import os
import sys
from functools import cache, partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

from feedveil.errors import FeedveilError
from feedveil.text import terminal_safe

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

# Names only: each is imported when it is called, so that `check` starts quickly.
OWN_COMMANDS = [click.Command(name) for name in ("check", "scan", "who", "report")]
EXTRAS = {"feedveil_server": "server", "feedveil_export": "export", "feedveil_study": "export"}


@cache
def _plugins() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group="feedveil.commands")}


def _extra_for(command: str | None) -> str | None:
    point = _plugins().get(command or "")
    return EXTRAS.get(point.module.split(".")[0]) if point else None


def _missing_extra(command: str | None, extra: str) -> click.ClickException:
    return click.ClickException(
        f"`feedveil {command}` needs the [{extra}] extra. "
        f'In a clone of Feedveil, run: pip install ".[{extra}]"'
    )


def _stand_in(name: str, extra: str) -> click.Command:
    def refuse() -> None:
        raise _missing_extra(name, extra)

    settings = {"ignore_unknown_options": True, "allow_extra_args": True}
    return click.Command(name, settings, refuse, help=f"Needs the [{extra}] extra.")


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *sorted(_plugins())]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.commands:
            return getattr(import_module(f"feedveil.commands.{cmd_name}"), cmd_name)
        if cmd_name not in _plugins():
            return None
        try:
            return _plugins()[cmd_name].load()
        except ModuleNotFoundError:
            if extra := _extra_for(cmd_name):
                return _stand_in(cmd_name, extra)
            raise

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ModuleNotFoundError as error:
            if extra := _extra_for(ctx.invoked_subcommand):
                raise _missing_extra(ctx.invoked_subcommand, extra) from error
            raise

    def main(self, *arguments: Any, **settings: Any) -> Any:
        """Click itself ends quietly on Ctrl-C and on a closed pipe."""
        try:
            return super().main(*arguments, **settings)
        except (FeedveilError, OSError, MemoryError) as error:
            cause = "There is not enough memory." if isinstance(error, MemoryError) else str(error)
            click.ClickException(terminal_safe(cause)).show()
            try:
                sys.stdout.flush()
            except OSError:
                sys.stdout = None  # Or Python would try again as it exits, with a second message.
            sys.exit(1)


@click.group(cls=Commands, commands=OWN_COMMANDS)
@click.version_option(package_name="feedveil")
@click.pass_context
def main(context: click.Context) -> None:
    """Find cyberbullying in text, on this device."""
    if context.invoked_subcommand in main.commands:
        # NumPy would start threads for matrix work that we never ask of it.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # Messages hold no cycles, yet the collector would look through them again and again.
        context.call_on_close(partial(gc.set_threshold, *gc.get_threshold()))
        gc.set_threshold(200_000)
        # The system frees our memory at once, where the collector would take it apart.
        atexit.register(gc.freeze)
