"""The `tenfold` command: the engine when it has no arguments, else a subcommand for people.

A GUI is waiting for the handshake, so this module loads nothing until it knows which of the two is wanted.
"""

import sys

lazy from tenfold.cli._dispatch import run
lazy from tenfold.protocol.main import serve

INTERRUPTED = 130  # What a shell reports for Ctrl-C.


def main() -> int:
    """Run the command line in `sys.argv`, and return the exit status."""
    try:
        if len(sys.argv) > 1:
            return run(sys.argv[1:])
        return serve()
    except KeyboardInterrupt:
        return INTERRUPTED
