"""What the engine tells a CECP GUI of itself."""

from tenfold import __version__
from tenfold.protocol import options
from tenfold.protocol.cecp.xboard import setup

# The other two have commands of their own.
_OFFERED = [option for option in options.OPTIONS if option not in (options.HASH, options.THREADS, options.CLEAR_HASH)]

# python-chess cannot set a name with a space, and keeps MultiPV to itself. GUIs pass on only the names that were
# announced, and users have stored the usual ones, so both are offered.
_PLAIN_NAMES: dict[str, options.Option] = {
    "ClearHash": options.CLEAR_HASH,
    "Lines": options.MULTIPV,
    **{option.name.replace(" ", ""): option for option in _OFFERED if " " in option.name},
}


def handshake() -> list[str]:
    named = {option.name: option for option in _OFFERED} | _PLAIN_NAMES
    return [
        "feature done=0",
        f'feature myname="Tenfold {__version__}" usermove=1 playother=1 analyze=1 draw=1 time=1 reuse=1',
        "feature colors=0 san=0 sigint=0 sigterm=0 nps=1 debug=1 memory=1 smp=1 exclude=1 highlight=1",
        games(),
        *(f'feature option="{name} -{option.cecp}"' for name, option in named.items()),
        "feature done=1",
    ]


def games() -> str:
    # XBoard copies the second and third word of a line into small buffers, so the long one comes fourth.
    return f'feature ping=1 setboard=1 variants="{",".join(setup.announced_names())}"'


def option_called(name: str) -> options.Option:
    """Raises `CommandError` if there is none."""
    return _PLAIN_NAMES.get(name.strip().title()) or options.find_option(name)
