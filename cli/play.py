"""Learn, play and analyse any of the games on a board in the browser. Games are saved as they are played."""

import argparse
import socket
import threading
import webbrowser

from tenfold import TenfoldError
from tenfold.cli._common import whole_number
from tenfold.movegen.variants import catalog
from tenfold.support.errors import require_range
from tenfold.web import server, store

USUAL_PORT = 8100
_LOOPBACK = "127.0.0.1"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("variant", nargs="?", metavar="VARIANT", help="the game to start with (default: the gallery)")
    parser.add_argument(
        "--port", type=whole_number(0), metavar="N", help=f"0 for any (default: {USUAL_PORT}, or any if that is taken)"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.epilog = "The environment variable TENFOLD_DATA chooses the folder for saved games."


def _listen(port: int | None) -> socket.socket:
    require_range("--port", port or 0, 0, 65535)
    try:
        return socket.create_server((_LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        raise TenfoldError(f"cannot listen on port {port}: {error.strerror}") from None


def run(args: argparse.Namespace) -> int:
    place = f"#/new/{catalog.find(args.variant).name}" if args.variant is not None else ""
    games = store.Store(store.default_folder())
    with _listen(args.port) as listener:
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/{place}"
        print(f"The board is at {address}\nGames are saved in {games.folder}\nCtrl-C stops the server.")
        if not args.no_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.serve(listener, games)
    return 0
