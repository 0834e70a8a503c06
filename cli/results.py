"""A result as JSON, which has stdout to itself."""

from __future__ import annotations

import contextlib
import json
import os
import sys

import click

_STREAM = "pcg.results"


def reserve_stdout() -> None:
    """Until the command ends, all that is printed goes to stderr, but for `print_json`."""
    context, stream = click.get_current_context(), sys.stdout
    if stream is sys.__stdout__:
        # Workers, and a plug-in's C library or child process, write to the descriptor itself.
        # It is not given back, since they may flush as late as the exit.
        stream = context.with_resource(os.fdopen(os.dup(1), "w", encoding="utf-8"))
        os.dup2(2, 1)
    context.with_resource(contextlib.redirect_stdout(sys.stderr))
    context.meta[_STREAM] = stream


def print_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2), click.get_current_context().meta.get(_STREAM))
