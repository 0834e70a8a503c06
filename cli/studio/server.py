"""Listening on loopback, and running until Ctrl-C."""

from __future__ import annotations

import contextlib
import socket
import sys
import threading
import webbrowser

import click
import uvicorn

from pcg import InputError
from pcg.verbs.studio import Store, Studio

from .app import application

HOST, USUAL_PORT = "127.0.0.1", 8642
_THREAD_TURN_SECONDS = 0.0005
"""How long a search may keep the interpreter from a request. Python's 5 ms would slow play."""


def listen(port: int | None) -> socket.socket:
    if port is None:
        with contextlib.suppress(OSError):
            return socket.create_server((HOST, USUAL_PORT))
    try:
        return socket.create_server((HOST, port or 0))
    except OSError:
        raise InputError(f"cannot listen on port {port}", "choose another --port") from None


def serve(store: Store, listener: socket.socket, *, browse: bool) -> None:
    port = listener.getsockname()[1]
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    sys.setswitchinterval(_THREAD_TURN_SECONDS)
    studio = Studio(store)
    threading.Thread(target=studio.warm_up, daemon=True).start()
    app = application(studio, port)
    config = uvicorn.Config(
        app, log_level="warning", ws="none", lifespan="off", timeout_graceful_shutdown=2
    )
    address = f"http://{HOST}:{port}/"
    click.echo(address)
    click.echo(f"The studio is running, and saves to {store.path}. Ctrl-C stops it.", err=True)
    if browse:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    with contextlib.closing(store):
        uvicorn.Server(config).run([listener])
