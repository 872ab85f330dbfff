"""The command line. Each command is the `command` of a module here, loaded when it is used."""

import os
import sys
import traceback
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

import click

from trainer.app.data import open_data
from trainer.cli import streams
from trainer.cli.options import coin_of, denomination_cents, meter_options, state_options
from trainer.errors import InputError
from trainer.files import home_dir
from trainer.gui.shell.alert import alert
from trainer.practice.record import Mode
from trainer.storage import damage

_COMMANDS = (
    "games", "machines", "solve", "analyze", "import", "compare", "chart", "exam",
    "progress", "log", "risk", "lab",
)  # fmt: skip
_WINDOW_ONLY = ("mode", "seed", "deal")
_BAD_INPUT, _INTERRUPTED = 2, 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = "import_" if cmd_name == "import" else cmd_name
        command: click.Command = import_module(f"trainer.cli.{module}").command
        return command


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option("-g", "--game", metavar="GAME", help="An id, a name such as '9/6 JoB', or a file.")
@click.option("--coins", type=int, help="The coins to bet.")
@state_options
@meter_options
@click.option("--mode", type=click.Choice([mode.value for mode in Mode], case_sensitive=False))
@click.option("--seed", type=int, help="Deal the same cards each time.")
@click.option("--deal", metavar="HAND", help="Start with this hand dealt.")
@click.version_option(None, "--version", package_name="vptrainer", prog_name="vptrainer")
@click.pass_context
def vptrainer(context: click.Context, /, **options: Any) -> None:
    """An exact video poker trainer. With no command, opens the window."""
    if context.invoked_subcommand is None:
        from trainer.app.launch import read_request
        from trainer.gui import preflight

        coin = options.pop("denomination")
        cents = None if coin is None else denomination_cents(coin_of(coin))
        request = read_request(**options, denomination_cents=cents)
        if problem := preflight.problem():
            raise InputError(problem)
        from trainer.gui.application import run

        context.exit(run(request))
    # Ignoring these would answer for another game than the one asked about.
    for name, value in options.items():
        if value is not None and value is not False and value != ():
            where = "is for the window" if name in _WINDOW_ONLY else "goes after the command"
            raise InputError(f"--{name.replace('_', '-')} {where}.")
    open_data(home_dir())
    context.call_on_close(_report_damage)


def _report_damage() -> None:
    for notice in damage.found_here(home_dir()):
        click.echo(f"vptrainer: {notice}", err=True)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    given = sys.argv[1:] if arguments is None else arguments
    is_unseen = sys.stderr is None and not set(given) & set(_COMMANDS)
    streams.prepare()
    try:
        status, problem = _run(arguments)
    except Exception:
        if is_unseen:
            alert(traceback.format_exc())
        raise
    if problem:
        click.echo(f"vptrainer: {problem}", err=True)
        if is_unseen:
            alert(problem)
    sys.exit(status)


def _run(arguments: Sequence[str] | None) -> tuple[int, str]:
    """The exit status, and what went wrong."""
    try:
        status = vptrainer.main(arguments, prog_name="vptrainer", standalone_mode=False)
        sys.stdout.flush()
    except click.ClickException as error:
        return _BAD_INPUT, error.format_message()
    except InputError as error:
        return _BAD_INPUT, str(error)
    except click.Abort:
        return _INTERRUPTED, ""
    except OSError as error:
        streams.drop_unwritten()
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        return _BAD_INPUT, f"{place}{error.strerror or error}"
    return status if isinstance(status, int) else 0, ""
