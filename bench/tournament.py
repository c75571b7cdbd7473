"""Matches under cutechess-cli: `capablanca` against Fairy-Max and Sjaak II, and `grand` against Sjaak II.

Tenfold plays half of each match over UCI and half over CECP, and each seeded opening with both colours. Games are saved
in FOLDER as they end, and a second run plays only what is missing, so use a new folder for a new version or clock.
The exit status is 1 if Tenfold forfeited a game, or some are missing.
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from engines import find_program, warm_up

from tenfold import Board

US = "Tenfold"
OPENING_PLIES = 4
OPPONENT_MARGIN_MS = 1000  # A forfeit tells us nothing, so the opponent may overstep its clock. Tenfold may not.
POINTS_FOR_WHITE = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}

Opening = tuple[str, ...]


@dataclass(frozen=True)
class Match:
    variant: str
    opponent: str
    protocol: str  # Tenfold's, by cutechess's name for it.
    pairs: int

    @property
    def name(self) -> str:
        return f"{self.variant}-{self.opponent}-{self.protocol}"


@dataclass(frozen=True)
class Game:
    opening: Opening
    as_white: bool
    points: float | None  # Tenfold's; None if there is no result.
    forfeit: bool
    ending: str


PAIRINGS = [("capablanca", "fairymax", 13), ("capablanca", "sjaakii", 13), ("grand", "sjaakii", 10)]


def openings(match: Match) -> list[Opening]:
    """Different quiet openings in SAN, the same on every run."""
    dice = random.Random(match.name)
    found: dict[Opening, None] = {}
    while len(found) < match.pairs:
        board = Board(match.variant)
        line = []
        for _ in range(OPENING_PLIES):
            # Pawn and knight moves hang little. Sorted, so that the generator's order does not matter.
            moves = [move for move in board.legal_moves if str(board.piece_at(move.from_square or "")) in "PNpn"]
            line.append(dice.choice(sorted(san for san in map(board.san, moves) if not set(san) & set("x+#"))))
            board.push_san(line[-1])
        found[tuple(line)] = None
    return list(found)


def read_games(path: Path) -> Iterator[Game]:
    text = path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""
    for record in re.split(r"^(?=\[Event )", text, flags=re.MULTILINE)[1:]:
        tags = dict(re.findall(r'^\[(\w+) "(.*)"\]', record, flags=re.MULTILINE))
        if tags.get("Termination") == "unterminated" or "{" not in record:
            continue  # Cut short by Ctrl-C.
        as_white = tags["White"] == US
        points = POINTS_FOR_WHITE.get(tags["Result"])
        last_comment = " ".join(re.findall(r"\{([^}]*)\}", record)[-1].split())
        ending = last_comment.split(", ", maxsplit=1)[-1]
        for colour in ("White", "Black"):
            ending = ending.replace(colour, tags[colour])
        yield Game(
            opening=tuple(re.findall(r"(\S+)\s+\{book", record)),
            as_white=as_white,
            points=points if as_white or points is None else 1 - points,
            forfeit="Termination" in tags,  # cutechess leaves the tag out when a game ends by the rules.
            ending=ending,
        )


def played(match: Match, folder: Path) -> dict[tuple[Opening, bool], Game]:
    """The match's games so far. Where resuming played one again, the first counts, unless the second was forfeited."""
    games: dict[tuple[Opening, bool], Game] = {}
    for game in read_games(folder / f"{match.name}.pgn"):
        if (game.opening, game.as_white) not in games or game.forfeit:
            games[game.opening, game.as_white] = game
    return games


def missing(match: Match, folder: Path) -> list[Opening]:
    games = played(match, folder)
    return [line for line in openings(match) if (line, True) not in games or (line, False) not in games]


def play(match: Match, folder: Path, clock: str, concurrency: int) -> None:
    lines = missing(match, folder)
    if not lines:
        return
    print(f"\n{match.name}: {2 * len(lines)} games", flush=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        # As moves, not as positions: cutechess cannot set Fairy-Max up on ten files.
        book = Path(scratch, "openings.pgn")
        book.write_text("".join(f'[Variant "{match.variant}"]\n\n{" ".join(line)} *\n\n' for line in lines))
        ours = [f"name={US}", f"cmd={find_program('tenfold')}", f"proto={match.protocol}"]
        theirs = [f"name={match.opponent}", f"cmd={find_program(match.opponent)}", "proto=xboard"]
        command = [
            find_program("cutechess-cli"),
            *("-variant", match.variant, "-concurrency", str(concurrency), "-recover"),
            *("-engine", *ours, f"stderr={folder / f'{match.name}.log'}"),
            *("-engine", *theirs, f"timemargin={OPPONENT_MARGIN_MS}"),
            *("-each", f"tc={clock}", f"dir={scratch}"),
            *("-openings", f"file={book}", "format=pgn", "-repeat", "-games", "2", "-rounds", str(len(lines))),
            *("-pgnout", str(folder / f"{match.name}.pgn")),
        ]
        subprocess.run(command, check=True)


def summarize(title: str, games: list[Game]) -> None:
    points = Counter(game.points for game in games if not game.forfeit)
    score = f"{(points[1] + points[0.5] / 2) / points.total():.1%}" if points else "no score"
    forfeits = Counter(game.points == 1 for game in games if game.forfeit)
    print(
        f"{title}: {len(games)} games; over the board +{points[1]} ={points[0.5]} -{points[0]}, {score};"
        f" forfeits: {forfeits[False]} by {US}, {forfeits[True]} by the opponent"
    )


def report(matches: list[Match], folder: Path) -> bool:
    """Print the scores and how every game ended. True if all were played and Tenfold forfeited none."""
    games = {match: list(played(match, folder).values()) for match in matches}
    for variant, opponent, _ in PAIRINGS:
        halves = [match for match in matches if (match.variant, match.opponent) == (variant, opponent)]
        if halves:
            summarize(f"\n{variant} against {opponent}", [game for match in halves for game in games[match]])
        for match in halves:
            summarize(f"  over {match.protocol}", games[match])
            for ending, count in Counter(game.ending for game in games[match]).most_common():
                print(f"    {count:>4}  {ending}")
    forfeited = any(game.forfeit and game.points != 1 for match in matches for game in games[match])
    return not forfeited and not any(missing(match, folder) for match in matches)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="where the games are kept")
    parser.add_argument("--only", default="", metavar="TEXT", help="matches with this in their name: grand, uci, ...")
    parser.add_argument("--pairs", type=int, help="openings for each protocol (default: 13, and 10 in grand)")
    parser.add_argument("--tc", default="2+0.02", help="the clock, in seconds (default: 2+0.02)")
    parser.add_argument("--concurrency", type=int, default=1, help="games at once (default: 1)")
    parser.add_argument("--report", action="store_true", help="play nothing, and report the games so far")
    args = parser.parse_args()
    if args.concurrency < 1 or (args.pairs is not None and not 1 <= args.pairs <= 10_000):
        parser.error("--concurrency must be above 0, and --pairs from 1 to 10000")
    every_match = [
        Match(variant, opponent, protocol, args.pairs or pairs)
        for variant, opponent, pairs in PAIRINGS
        for protocol in ("uci", "xboard")
    ]
    matches = [match for match in every_match if args.only in match.name]
    if not matches:
        parser.error(f"the matches are {', '.join(match.name for match in every_match)}")
    folder = args.folder.resolve()
    if not args.report:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            warm_up(find_program("tenfold"))
            for match in matches:
                play(match, folder, args.tc, args.concurrency)
        except (KeyboardInterrupt, subprocess.CalledProcessError) as error:
            print(f"\nStopped. {error}", file=sys.stderr)
    return 0 if report(matches, folder) else 1


if __name__ == "__main__":
    sys.exit(main())
