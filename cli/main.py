"""The entry point: finds the commands, and turns errors into one line and an exit status."""

from __future__ import annotations

import gc
import importlib
import os
import pkgutil
import sys
from typing import Any

import click

from pcg import PcgError, __version__, unknown

from . import commands
from .progress import compile_notice

INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 500_000


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"{commands.__name__}.{cmd_name}")
        command: click.Command = module.command
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in self.list_commands(ctx) and not ctx.resilient_parsing:
            raise unknown("command", args[0], self.list_commands(ctx))
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PcgError as error:
            if os.environ.get("PCG_TRACEBACK"):
                raise
            report(error)
            ctx.exit(error.exit_status)
        except click.UsageError as error:
            report(" ".join(error.format_message().split()))
            ctx.exit(error.exit_code)
        except MemoryError:
            report("out of memory; lower the size, or use fewer workers")
            ctx.exit(PcgError.exit_status)
        except KeyboardInterrupt:
            click.echo("interrupted", err=True)
            ctx.exit(INTERRUPTED)


def report(error: object) -> None:
    for line in str(error).splitlines():
        click.echo(f"error: {line}", err=True)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="pcg")
@click.pass_context
def pcg(context: click.Context) -> None:
    """Say what you want; get levels that provably meet it.

    \b
    Try:  pcg generate maze --require path_length=150
    """
    context.obj = context.with_resource(compile_notice())


def main() -> None:
    # Nothing here uses BLAS, whose threads slow NumPy's import and compete with our workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    # Imports make a great many objects that live to the end. Collecting among them, and again on
    # the way out, would take a fifth of a short run.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        pcg(prog_name="pcg")
    except Exception as error:
        from pcg import plugin_error

        if os.environ.get("PCG_TRACEBACK") or not (blamed := plugin_error(error)):
            raise
        report(blamed)
        sys.exit(blamed.exit_status)
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
