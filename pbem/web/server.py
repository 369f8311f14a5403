"""Listens for the links' requests, on waitress, and ticks their games meanwhile."""

import logging
import socket
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from waitress.server import create_server

from pbem.reading.problems import Refusal
from pbem.web.application import application
from pbem.web.pages import MOST_GAMES_KEPT, draw_ahead
from pbem.web.ticker import Ticker

_THREADS = 32
_MOST_READ = 20_000_000
"""A body up to this is read before it is refused, or its sender might never see the answer."""


def listening(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        reason = str(getattr(error, "strerror", "") or error).partition(" (while")[0]
        cause = f"Nothing can listen on {host}, port {port}: {reason}."
        fix = "If `pbem serve` is running already, stop it. Or give another --host or --port."
        raise Refusal.because(cause, fix) from None


def serve(
    games: Sequence[Path],
    listener: socket.socket,
    tick: Callable[[Path], None],
    complain: Callable[[str], None],
) -> None:
    """Until it is interrupted."""
    logging.getLogger("waitress").setLevel(logging.CRITICAL)  # it would log paths, and so tokens
    # A thread that reads a file waits this long for a slow check to give way, at each read.
    sys.setswitchinterval(0.0002)

    def tick_and_draw(game: Path) -> None:
        tick(game)
        if len(games) <= MOST_GAMES_KEPT:
            draw_ahead(game)

    ticker = Ticker(games, tick_and_draw)
    server = create_server(
        application(games, ticker.hurry, complain),
        sockets=[listener],
        threads=_THREADS,
        max_request_body_size=_MOST_READ,
        connection_limit=400,
        channel_timeout=60,
        ident="pbem",
    )
    ticker.start()
    try:
        server.run()
    finally:
        ticker.stop()
        server.close()
